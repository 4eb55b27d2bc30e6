"""CTM words go to the STM segments that sclite gives them to, on seeded random files."""

import csv
import random
import re
import shutil
import subprocess
from pathlib import Path

from harness import Harness

RECORDINGS = 300
HEARD = ("word_hits", "word_sub", "word_ins")


def random_files(seed: int, disorder: float) -> tuple[str, str]:
    """Times lie on a coarse grid, so many midpoints fall on a segment's end."""
    chance = random.Random(seed)
    stm, ctm = [], []
    for number in range(RECORDINGS):
        track = f"r{number:03} A"
        start = chance.randrange(3000) / 10
        time = start
        for segment in range(chance.randint(1, 5)):
            ignored = segment > 0 and chance.random() < 0.1
            text = "IGNORE_TIME_SEGMENT_IN_SCORING" if ignored else "x"
            stm.append(f"{track} s{number}x{segment} {start:.2f} "
                       f"{start + chance.randint(1, 12) / 10:.2f} {text}\n")
            start += chance.randint(1, 12) / 10
        for _ in range(chance.randint(1, 15)):
            time += chance.randint(0, 4) / 10
            shown = max(time - (chance.random() < disorder), 0)
            row = f"{track} {shown:.2f} {chance.randint(1, 4) / 5:.2f} w\n"
            if chance.random() < 0.1:
                row = (f"{track} * * <ALT_BEGIN>\n{row}{track} * * <ALT>\n"
                       f"{track} {shown:.2f} {chance.randint(1, 8) / 5:.2f} v\n"
                       f"{track} * * <ALT_END>\n")
            ctm.append(row)
    return "".join(stm), "".join(ctm)


def sclite_lengths(stm: Path, ctm: Path) -> dict[str, int]:
    """The hypothesis words of each segment, by its speaker."""
    start = ["sclite"] if shutil.which("sclite") else ["sctk", "sclite"]
    report = subprocess.run([*start, "-r", stm, "stm", "-h", ctm, "ctm", *"-o pra stdout".split()],
                            capture_output=True, encoding="utf-8", check=True).stdout
    pattern = r"^id: \((\w+)-.*\n(?:.*\n)*?Scores: \(#C #S #D #I\) (\d+) (\d+) \d+ (\d+)"
    return {speaker: sum(map(int, counts))
            for speaker, *counts in re.findall(pattern, report, re.M)}


def check(harness: Harness) -> None:
    stm, ctm, table = (harness.scratch / f"timed.{ending}" for ending in ("stm", "ctm", "csv"))
    for seed, (name, disorder) in enumerate({"in order": 0.0, "out of order": 0.15}.items()):
        for path, content in zip((stm, ctm), random_files(seed, disorder)):
            path.write_text(content, "utf-8")
        harness.output("score", stm, ctm, "--nist", "--resamples", "0", "--csv", table)
        with table.open(encoding="utf-8-sig", newline="") as file:
            found = {row["speaker"]: sum(int(row[name]) for name in HEARD)
                     for row in csv.DictReader(file)}
        expected = sclite_lengths(stm, ctm)
        agreeing = sum(found.get(speaker) == length for speaker, length in expected.items())
        harness.check(f"words {name}", found == expected,
                      f"{agreeing} of {len(expected)} segments agree")
