"""A checked sample of 600 words measures real output's rate in its own script."""

import csv
import math
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from statistics import mean
from typing import Any, NamedTuple

from harness import Harness, read_table

SEEDS = range(1, 201)
# The program scores these samples, and must agree with `estimate`, which scores them all.
SCORED_SEEDS = SEEDS[::25]
MOST_ERROR, LEAST_COVERAGE = 1.5, 0.92
# The plain fold below and the shipped tables differ in a few rare letters.
FOLD_TOLERANCE = 0.2
ONE_KEYBOARD = str.maketrans("كيىهۂأإ", "کییہہاا")


def plain_words(text: str) -> list[str]:
    kinds = ((letter, unicodedata.category(letter))
             for letter in unicodedata.normalize("NFKC", text).lower().translate(ONE_KEYBOARD))
    return "".join(" " if kind[0] == "P" else letter
                   for letter, kind in kinds if kind not in ("Mn", "Cf")).split()


def distance(correct: list[str], heard: list[str]) -> int:
    row = list(range(len(heard) + 1))
    for i, word in enumerate(correct, 1):
        above, row = row, [i]
        for j, other in enumerate(heard):
            row.append(min(above[j] + (word != other), above[j + 1] + 1, row[j] + 1))
    return row[-1]


class Segment(NamedTuple):
    words: int
    recognition: int
    errors: int


def estimate(segments: dict[str, Segment], ids: list[str]) -> list[float]:
    """The rate and the ends of its interval, as docs/reference/control.md defines them."""
    drawn = [segments[key] for key in ids]
    count, words = len(drawn), sum(one.words for one in drawn)
    all_words = sum(one.words for one in segments.values())
    shift = sum(one.errors - one.recognition for one in drawn) / words
    seen = sum(one.errors for one in drawn) / all_words
    rate = max(sum(one.recognition for one in segments.values()) / all_words + shift, seen)
    residuals = [one.errors - one.recognition - shift * one.words for one in drawn]
    squares = 4 + sum(value ** 2 for value in residuals)
    t = 1.96 + 2.372 / (count - 1) + 2.822 / (count - 1) ** 2
    half = t * math.sqrt(squares * count / (count - 1))
    skew = sum(value ** 3 for value in residuals) / squares * (2 * t * t + 1) / 6
    scale = math.sqrt(1 - count / len(segments)) / words
    return [rate, max(rate - scale * (half + max(-skew, 0)), seen),
            rate + scale * (half + max(skew, 0))]


def agrees(own: Any, expected: list[float]) -> bool:
    return own["caveat"] is None and all(
        abs(found - value) * 100 <= FOLD_TOLERANCE
        for found, value in zip([own["rate"], *own["ci95"]], expected))


def check_file(harness: Harness, name: str, label: str, profile: str | Path) -> None:
    rows = {row["id"]: row for row in read_table(harness.data / "asr" / "across" / f"{name}.tsv")}
    reference, output = (
        harness.write_segments(column, ((key, row[column]) for key, row in rows.items()))
        for column in ("latin", "output"))

    def score(ids: Iterable[str], *options: str | Path) -> Any:
        control = harness.write_segments("control", ((key, rows[key]["arabic"]) for key in ids))
        return harness.json("score", reference, output, "--profile", profile, "--control", control,
                            "--resamples", "0", *options)["systems"][0]["own_script"]

    table = harness.scratch / "sampled.csv"
    exact = score(rows, "--csv", table, "--last-stage", "--exact-csv")
    with table.open(encoding="utf-8", newline="") as file:
        segments = {row["id"]: Segment(int(row["words"]), int(row["errors_recognition"]), distance(
            *(plain_words(rows[row["id"]][column]) for column in ("arabic", "output"))))
            for row in csv.DictReader(file)}
    truth = (sum(one.errors for one in segments.values()) /
             sum(one.words for one in segments.values()))
    title = f"{name}, {label}"
    harness.check(f"{title}: exact with the whole control",
                  agrees(exact, [truth] * 3) and exact["ci95"] == [exact["rate"]] * 2,
                  f"{exact['rate']:.2%} for a true {truth:.2%}")
    drawn = {seed: [row["id"] for row in harness.json("sample", reference, "--seed", str(seed))
                    ["rows"] if row["id"] in segments] for seed in SEEDS}
    found = {seed: estimate(segments, ids) for seed, ids in drawn.items()}
    harness.equal(f"{title}: seeds where the program differs from the definition",
                  [seed for seed in SCORED_SEEDS if not agrees(score(drawn[seed]), found[seed])],
                  [])
    error = 100 * math.sqrt(mean((rate - truth) ** 2 for rate, _, _ in found.values()))
    held = mean(low <= truth <= high for _, low, high in found.values())
    width = 100 * mean(high - low for _, low, high in found.values())
    harness.check(f"{title}: root mean square error", error <= MOST_ERROR, f"{error:.2f} points")
    harness.check(f"{title}: the interval holds the truth", held >= LEAST_COVERAGE,
                  f"{held:.1%} of samples, {width:.1f} points wide")


def check(harness: Harness) -> None:
    pairs = harness.data / "asr" / "across" / "urdu-pairs.tsv"
    learned = harness.scratch / "urdu-for-samples"
    harness.output("learn", pairs, "--ref-text-column", "latin", "--pairs", pairs,
                   "--hyp-text-column", "arabic", "--out", learned)
    for name in ("urdu-xlsr", "urdu-xlsr-lm", "urdu-correct"):
        check_file(harness, name, "own pairs", learned / "profile.json")
    check_file(harness, "arabic-tdnn", "ar-latin", "ar-latin")
