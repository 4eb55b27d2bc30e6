"""Profiles that are learned from pairs, and the shipped ones, on sentences that they never saw."""

import pairs
from harness import Harness

SEEDS = range(1, 6)
# The highest WER of the correct text, and the widest gap between `recognition` and the truth.
LEARNED: dict[str, tuple[float, float | None]] = {
    "persian-hard": (36, 3), "urdu-everyday": (37, 4), "tunisian": (47, 4),
    "ottoman": (51, None)}
# None of these files went into the profile, though the titles and its words share a source.
# The limits keep each from getting worse than the manual says.
SHIPPED = {("fa-latin", "persian-hard"): (31.5, 5), ("ur-latin", "urdu-everyday"): (39.5, 7),
           ("ar-latin", "arabic-titles"): (16.5, 4)}
FEW_WORDS = 500


def judge(harness: Harness, name: str, figures: list[pairs.Figures], wer: float,
          gap: float | None) -> None:
    mean = pairs.mean(figures)
    spread = f"{min(each.wer for each in figures):.1f} to {max(each.wer for each in figures):.1f}"
    harness.check(name, mean.wer <= wer and (gap is None or mean.widest_gap() <= gap),
                  f"{mean}; the WER of one split is {spread}")


def check_starting(harness: Harness, profile: str, corpus: str) -> None:
    """A page of pairs should do better with a shipped model than without."""
    rows, test = pairs.split(harness.data / "pairs" / f"{corpus}.tsv", SEEDS[0])
    few = pairs.take_words(rows, FEW_WORDS)
    started = pairs.learn(harness, few, harness.scratch / profile, "--profile", profile)
    own = pairs.learn(harness, few, harness.scratch / f"{profile}-own")
    both, alone, shipped = (pairs.measure(harness, each, test, SEEDS[0]).wer
                            for each in (str(started), str(own), profile))
    harness.check(f"{FEW_WORDS} words of {corpus}, starting from {profile}",
                  both < alone,
                  f"WER {both:.1f}; from nothing {alone:.1f}; {profile} alone {shipped:.1f}")


def check(harness: Harness) -> None:
    for corpus, limits in LEARNED.items():
        figures = []
        for seed in SEEDS:
            rows, test = pairs.split(harness.data / "pairs" / f"{corpus}.tsv", seed)
            profile = pairs.learn(harness, rows, harness.scratch / f"{corpus}-{seed}")
            figures.append(pairs.measure(harness, profile, test, seed))
        judge(harness, f"learned from {corpus}", figures, *limits)
    for (name, corpus), limits in SHIPPED.items():
        path = harness.data / "pairs" / f"{corpus}.tsv"
        judge(harness, f"{name} on {corpus}",
              [pairs.measure(harness, name, pairs.split(path, seed)[1], seed) for seed in SEEDS],
              *limits)
        check_starting(harness, name, corpus)
