"""NIST scoring gives NIST's totals, the published LibriSpeech counts, and sclite's own answers."""

import csv
import random
import re
import shutil
import subprocess
from pathlib import Path
from typing import Any

from harness import Harness, read_table

EDITS = ("hits", "sub", "del", "ins")
LIBRISPEECH = {"rnnt": [1501, 225, 195], "rnnt-lm": [1084, 187, 196]}
SCLITE_FLAGS = {"--optional-words": "-D", "--fragments": "-F"}
PLAIN = "a b c A d;tag".split()
MARKED = "a b ab ba (a) (b) a- -b (a-) -a- - @ b*".split()
# Name, vocabulary, share of choices, segments, most words in a segment, options.
RANDOM_CASES = (("words", PLAIN, 0.0, 1000, 14, ""),
                ("choices", PLAIN, 0.3, 1000, 14, ""),
                ("marked words", MARKED, 0.2, 1000, 14, "--optional-words --fragments"),
                ("long segments", MARKED, 0.05, 4, 1500, "--optional-words"))


def words(result: Any) -> Any:
    return result["systems"][0]["stages"][-1]["words"]


def random_text(dice: random.Random, vocabulary: list[str], length: int, choices: float) -> str:
    def alternative() -> str:
        return random_text(dice, vocabulary, dice.randint(0, 3), choices / 3) or "@"

    return " ".join("{ " + " / ".join(alternative() for _ in range(dice.randint(1, 4))) + " }"
                    if dice.random() < choices else dice.choice(vocabulary) for _ in range(length))


def sclite_edits(files: list[Path], options: list[str]) -> dict[str, list[int]]:
    start = ["sclite"] if shutil.which("sclite") else ["sctk", "sclite"]
    report = subprocess.run(
        [*start, "-r", str(files[0]), "-h", str(files[1]), *"-i spu_id -o pra stdout -f 0".split(),
         *(SCLITE_FLAGS[option] for option in options)],
        capture_output=True, encoding="utf-8", check=True).stdout
    return {key: [int(count) for count in counts.split()] for key, counts in
            re.findall(r"^id: \((.*)\)\nScores: \(#C #S #D #I\) (.*)$", report, re.M)}


def check_random(harness: Harness, name: str, texts: list[list[str]], options: list[str]) -> None:
    files = [harness.scratch / f"{side}.trn" for side in ("ref", "hyp")]
    for path, side in zip(files, texts):
        path.write_text("".join(f"{text} (s-{n})\n" for n, text in enumerate(side)), "utf-8")
    table = harness.scratch / "nist.csv"
    harness.output("score", *files, "--nist", *options, "--resamples", "0", "--csv", table)
    with open(table, encoding="utf-8-sig", newline="") as file:
        found = {row["id"]: [int(row[f"word_{edit}"]) for edit in EDITS]
                 for row in csv.DictReader(file)}
    expected = sclite_edits(files, options)
    agreeing = sum(found.get(key) == edits for key, edits in expected.items())
    harness.check(f"sclite on random {name}", agreeing == len(texts[0]),
                  f"{agreeing} of {len(texts[0])} segments agree")


def check(harness: Harness) -> None:
    folder = harness.data / "formats" / "sclite"
    for row in read_table(folder / "expected.tsv"):
        found = words(harness.json("score", folder / row["ref"], folder / row["hyp"],
                                   *row["args"].split()))
        harness.equal(f"{row['ref']} {row['args']}", [found[key] for key in ("n", *EDITS)],
                      [int(row[key]) for key in ("words", *EDITS)])

    folder = harness.data / "asr" / "librispeech"
    for system, published in LIBRISPEECH.items():
        for option in ("--costs sclite", "--nist"):
            found = words(harness.json("score", folder / "ref.tsv", folder / f"{system}.tsv",
                                       *option.split()))
            harness.equal(f"{system} {option}", [found[key] for key in EDITS[1:]], published)

    dice = random.Random(1)
    for name, vocabulary, choices, count, longest, options in RANDOM_CASES:
        texts = [[random_text(dice, vocabulary, dice.randint(0, longest), choices)
                  for _ in range(count)] for _ in range(2)]
        check_random(harness, name, texts, options.split())
