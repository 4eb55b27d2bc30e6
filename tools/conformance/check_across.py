"""The recogniser's share and its range, on real output against a reference in another script."""

from pathlib import Path

import pairs
from harness import Harness, read_table

URDU = ("urdu-xlsr", "urdu-xlsr-lm", "urdu-correct")
SHIPPED = dict.fromkeys(URDU, "ur-latin") | {"arabic-tdnn": "ar-latin"}
# In points.
WIDEST_GAP = 5.5
RANGE_TOLERANCE = 1
WIDEST_MEAN_RANGE = 14


def read(harness: Harness, name: str) -> pairs.Rows:
    return read_table(harness.data / "asr" / "across" / f"{name}.tsv")


def check_range(harness: Harness, name: str, profile: str | Path, label: str) -> pairs.Estimate:
    rows = read(harness, name)
    found = pairs.estimate(harness, profile, rows, [row["output"] for row in rows])
    harness.check(f"the range of {name} under {label}",
                  found.low - RANGE_TOLERANCE <= found.truth <= found.high + RANGE_TOLERANCE,
                  str(found))
    return found


def check(harness: Harness) -> None:
    profile = pairs.learn(harness, read(harness, "urdu-pairs"), harness.scratch / "across")
    own = [check_range(harness, name, profile, "own pairs") for name in URDU]
    gap = max(abs(each.recognition - each.truth) for each in own)
    harness.check("the worst gap under own pairs", gap <= WIDEST_GAP, f"{gap:.1f}")
    width = pairs.mean(own).high - pairs.mean(own).low
    harness.check("the mean width under own pairs", width <= WIDEST_MEAN_RANGE, f"{width:.1f}")
    for name, shipped in SHIPPED.items():
        check_range(harness, name, shipped, shipped)
