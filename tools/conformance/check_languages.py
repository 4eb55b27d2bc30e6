"""The shipped tables on real text: keyboards, letters, Uyghur, and the hint of a profile."""

import re

from harness import Harness, read_table

KURDISH = {"ckb", "garrusi-2026", "kmr", "sdh"}
# A file, the profile that the hint must name if any, and those that it may name besides.
HINTS: list[tuple[str, str | None, set[str]]] = [
    ("kurdish/sorani-dev", "ckb", KURDISH), ("kurdish/garrusi-as-typed", "sdh", KURDISH),
    ("pairs/uyghur", "ug-latin", set()), ("pairs/pashto", None, set()),
    ("pairs/persian-hard", "fa-latin", set()), ("pairs/urdu-everyday", "ur-latin", set()),
    ("pairs/arabic-titles", "ar-latin", set())]


def texts(harness: Harness, name: str, column: str = "arabic") -> list[str]:
    return [row[column] for row in read_table(harness.data / f"{name}.tsv")]


def score(harness: Harness, profile: str, references: list[str],
          hypotheses: list[str]) -> tuple[float, int]:
    """The WER in percent, and the errors that are called recognition."""
    files = [harness.write_segments(name, ((str(n), text) for n, text in enumerate(side)))
             for name, side in (("written", references), ("heard", hypotheses))]
    system = harness.json("score", *files, "--profile", profile, "--resamples", "0")["systems"][0]
    return system["stages"][-1]["words"]["rate"] * 100, system["attribution"]["recognition"]


def check_typing(harness: Harness) -> None:
    persian = texts(harness, "pairs/persian-news") + texts(harness, "pairs/persian-hard")
    for profile in ("basic", "fa"):
        for name, joint in (("a space", " "), ("nothing", "")):
            retyped = [text.replace("\u200c", joint) for text in persian]
            harness.equal(f"Persian, {profile}, ZWNJ against {name}, recognition",
                          score(harness, profile, persian, retyped)[1], 0)
    keyboard = str.maketrans("يكیک0123456789", "یکيك۰۱۲۳۴۵۶۷۸۹")
    for profile, name in (("fa", "persian-news"), ("ur", "urdu-everyday"), ("ar", "tunisian")):
        written = texts(harness, f"pairs/{name}")
        harness.equal(f"{name}, {profile}, typed on another keyboard, WER",
                      score(harness, profile, written,
                            [text.translate(keyboard) for text in written])[0], 0)


def check_coverage(harness: Harness) -> None:
    for profile, name in (("fa", "pairs/persian-everyday"), ("ur", "pairs/urdu-everyday"),
                          ("ps", "pairs/pashto"), ("ar", "pairs/arabic-titles"),
                          ("ckb-arabic", "kurdish/sorani-train"), ("ug-latin", "pairs/uyghur")):
        path = harness.scratch / "lines.txt"
        path.write_text("\n".join(texts(harness, name)), "utf-8")
        lost = harness.json("convert", path, "--profile", profile)["unmapped"]["chars"]
        harness.equal(f"{name}, {profile}, unmapped characters", [c["char"] for c in lost], [])


def check_hints(harness: Harness) -> None:
    for name, best, others in HINTS:
        # A few of the titles are lists, which are refused before the scripts are looked at.
        rows = [row for row in read_table(harness.data / f"{name}.tsv")
                if not row["latin"].startswith("['")]
        sides = [harness.write_segments(side, ((str(n), row[side]) for n, row in enumerate(rows)))
                 for side in ("latin", "arabic")]
        printed = harness.run("score", *sides, "--resamples", "0").stderr
        named = set(re.findall(r"^  --profile ([\w-]+)", printed, re.MULTILINE)) - {"plain"}
        holds = best in named if best else "--pairs" in printed
        harness.check(f"{name}, the hint names", holds and named <= others | {best},
                      ", ".join(sorted(named)) or "learn --pairs")


def check(harness: Harness) -> None:
    wer, _ = score(harness, "ug-latin", texts(harness, "pairs/uyghur", "latin"),
                   texts(harness, "pairs/uyghur"))
    harness.check("uyghur, ug-latin, WER", wer <= 0.5, f"{wer:.2f}% (at most 0.5%)")
    for part in (check_typing, check_coverage, check_hints):
        part(harness)
