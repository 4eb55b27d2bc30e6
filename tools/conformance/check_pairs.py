"""Profiles that are learned from pairs, and the shipped ones, on sentences that they never saw."""

import pairs
from harness import Harness

SEEDS = range(1, 6)
# The highest WER of the correct text.
LEARNED = {"persian-hard": 36.0, "urdu-everyday": 37.0, "tunisian": 47.0, "ottoman": 51.0}
# None of these files went into the profile, though the titles and its words share a source.
# These limits are no goals: they lie just above what the first shipped models measured, and only
# keep later ones from being worse.
SHIPPED = {("fa-latin", "persian-hard"): 31.5, ("ur-latin", "urdu-everyday"): 39.5,
           ("ar-latin", "arabic-titles"): 16.5}
FEW_WORDS = 500


def judge(harness: Harness, name: str, splits: list[list[pairs.Estimate]], wer: float) -> None:
    correct, damaged = map(pairs.mean, zip(*splits))
    harness.check(name, correct.wer <= wer,
                  f"WER {correct.wer:.1f}; correct text: {correct}; damaged: {damaged}")


def check_starting(harness: Harness, profile: str, corpus: str) -> None:
    """A page of pairs should do better with a shipped model than without."""
    rows, test = pairs.split(harness.data / "pairs" / f"{corpus}.tsv", SEEDS[0])
    few = pairs.take_words(rows, FEW_WORDS)
    started = pairs.learn(harness, few, harness.scratch / profile, "--profile", profile)
    own = pairs.learn(harness, few, harness.scratch / f"{profile}-own")
    both, alone, shipped = (pairs.estimate(harness, each, test, [row["arabic"] for row in test]).wer
                            for each in (str(started), str(own), profile))
    harness.check(f"{FEW_WORDS} words of {corpus}, starting from {profile}",
                  both < alone,
                  f"WER {both:.1f}; from nothing {alone:.1f}; {profile} alone {shipped:.1f}")


def check(harness: Harness) -> None:
    for corpus, limit in LEARNED.items():
        splits = []
        for seed in SEEDS:
            rows, test = pairs.split(harness.data / "pairs" / f"{corpus}.tsv", seed)
            profile = pairs.learn(harness, rows, harness.scratch / f"{corpus}-{seed}")
            splits.append(pairs.measure(harness, profile, test, seed))
        judge(harness, f"learned from {corpus}", splits, limit)
    for (name, corpus), limit in SHIPPED.items():
        path = harness.data / "pairs" / f"{corpus}.tsv"
        judge(harness, f"{name} on {corpus}",
              [pairs.measure(harness, name, pairs.split(path, seed)[1], seed) for seed in SEEDS],
              limit)
        check_starting(harness, name, corpus)
