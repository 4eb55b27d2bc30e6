"""The join by time: sclite's rule against sclite, real output, and seeded turns."""

import csv
import random
import re
import shutil
import subprocess
import sys
from itertools import groupby
from pathlib import Path

from harness import Harness

sys.path.append(str(Path(__file__).resolve().parents[1] / "bench"))
import meeting  # noqa: E402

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


def check_sclite(harness: Harness) -> None:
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


def wer(harness: Harness, *arguments: str | Path) -> float:
    result = harness.json("score", *arguments, "--resamples", "0", "--no-attribution")
    return 100 * float(result["systems"][0]["stages"][-1]["words"]["rate"])


def mgb3_rows(harness: Harness, name: str) -> list[tuple[str, float, float, str]]:
    """The recording, start, end and text of each segment, which its id gives, in time order."""
    lines = (harness.data / "asr" / "mgb3" / name).read_text("utf-8").splitlines()[1:]
    cells = [(*line.split("\t")[0].rsplit("_", 2), line.split("\t")[-1]) for line in lines]
    return sorted((name, float(start), float(end), text) for name, start, end, text in cells)


def write_rows(path: Path, rows: list[tuple[str, float, float, str]], labels: int = 1) -> Path:
    path.write_text("recording\tspeaker\tstart\tend\ttext\n" + "".join(
        f"{name}\tS{n % labels}\t{start:.3f}\t{end:.3f}\t{text}\n"
        for n, (name, start, end, text) in enumerate(rows)), "utf-8")
    return path


def check_mgb3(harness: Harness) -> None:
    written, heard = mgb3_rows(harness, "ref1.tsv"), mgb3_rows(harness, "tdnn-buckwalter.tsv")
    reference, hypothesis = harness.scratch / "written.tsv", harness.scratch / "heard.tsv"
    recordings = [list(rows) for _, rows in groupby(heard, lambda row: row[0])]
    write_rows(hypothesis, [(rows[0][0], rows[0][1], rows[-1][2], " ".join(row[3] for row in rows))
                            for rows in recordings])
    rates = {wer(harness, write_rows(reference, written, labels), hypothesis)
             for labels in range(1, 7)}
    harness.check("MGB-3, one segment to a recording: 1 to 6 labels give one WER", len(rates) == 1,
                  ", ".join(f"{rate:.2f}" for rate in rates))
    right = wer(harness, reference, write_rows(hypothesis, heard))
    names = [rows[0][0] for rows in recordings]
    write_rows(hypothesis, [(names[names.index(name) - 1], start, end, text)
                            for name, start, end, text in heard])
    harness.check("MGB-3, another recording's words: no question about the clock",
                  not harness.run("score", reference, hypothesis, "--gaps", "count").returncode)
    for shift in (2.5, 7, 9, 12, 30, 3600):
        write_rows(hypothesis, [(name, start + shift, end + shift, text)
                                for name, start, end, text in heard])
        done = harness.run("score", reference, hypothesis, "--resamples", "0")
        found = None if done.returncode else wer(harness, reference, hypothesis)
        harness.check(f"MGB-3, shifted by {shift} s: {right:.2f} to half a point, or a question",
                      "--by-recording" in done.stderr if found is None
                      else abs(found - right) <= 0.5,
                      "asks" if found is None else f"{found:.2f}")


def edit_distance(written: meeting.Turn, heard: meeting.Turn) -> int:
    row = list(range(len(written) + 1))
    for word in heard:
        diagonal, row[0] = row[0], row[0] + 1
        for i, other in enumerate(written, 1):
            diagonal, row[i] = row[i], min(diagonal + (word.text != other.text), row[i] + 1,
                                           row[i - 1] + 1)
    return row[-1]


def check_turns(harness: Harness, turns: list[meeting.Turn], overlap: bool) -> None:
    """The true WER is that of each turn against its own words."""
    reference, hypothesis = harness.scratch / "turns.stm", harness.scratch / "turns.json"
    reference.write_text(meeting.as_stm(turns), "utf-8")
    for level, heard in (("10%", meeting.damaged(turns, 0.1, seed=2)),
                         ("70%", meeting.damaged(turns, 0.7, seed=2)),
                         ("unrelated", meeting.unrelated(turns, seed=2))):
        rates = []
        for word_times in (True, False):
            pieces = meeting.chunks(heard, 30)
            hypothesis.write_text(meeting.as_whisper(pieces, word_times), "utf-8")
            rates.append(wer(harness, reference, hypothesis))
        whole = wer(harness, reference, hypothesis, "--by-recording")
        true = 100 * sum(map(edit_distance, turns, heard)) / sum(map(len, turns))
        figures = (f"true {true:.2f}, with word times {rates[0]:.2f}, in 30 s chunks "
                   f"{rates[1]:.2f}, by recording {whole:.2f}")
        if overlap:
            harness.check(f"overlap, {level}: omitting times gains under half a point",
                          rates[0] - rates[1] < 0.5, figures)
        else:
            harness.check(f"no overlap, {level}: from 0 to 1 point above --by-recording",
                          all(whole <= rate <= whole + 1 for rate in rates), figures)


def check(harness: Harness) -> None:
    turns = meeting.meeting(3600, seed=1)
    check_mgb3(harness)
    check_turns(harness, meeting.in_turn(turns), overlap=False)
    check_turns(harness, turns, overlap=True)
    check_sclite(harness)
