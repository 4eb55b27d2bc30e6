"""Kurdish transliteration: what correct Arabic-script text scores against people's Latin."""

import re
import unicodedata
from pathlib import Path

from harness import Harness, read_table

ROOT = Path(__file__).resolve().parents[2]
Rows = list[dict[str, str]]


def fold(text: str) -> str:
    """The fold under which other transliterators were measured; it owes nothing to our tables."""
    text = unicodedata.normalize("NFD", text.lower().replace("ł", "l").replace("ë", ""))
    return " ".join(re.sub(r"[\W_]", " ", re.sub("[\u0300-\u036f'’]", "", text)).split())


def lines(rows: Rows, column: str) -> str:
    return "".join(row[column] + "\n" for row in rows)


def rates(harness: Harness, rows: Rows, *options: str | Path) -> tuple[float, float]:
    """WER, and CER without spaces, in percent."""
    converted = harness.output("convert", "--stage", "translit", *options,
                               stdin=lines(rows, "arabic")).split("\n")
    reference = harness.write_segments("latin", ((row["id"], fold(row["latin"])) for row in rows))
    hypothesis = harness.write_segments(
        "converted", ((row["id"], fold(line)) for row, line in zip(rows, converted)))
    stage = harness.json("score", reference, hypothesis, "--cer-no-spaces", "--resamples", "0",
                         "--no-attribution")["systems"][0]["stages"][-1]
    return stage["words"]["rate"] * 100, stage["chars"]["rate"] * 100


def at_most(harness: Harness, name: str, found: float, limit: float) -> None:
    harness.check(name, found <= limit, f"{found:.2f}% (at most {limit}%)")


def check_shipped(harness: Harness, folder: Path) -> None:
    wer, cer = rates(harness, read_table(folder / "sorani-dev.tsv"), "--profile", "ckb")
    at_most(harness, "sorani-dev, ckb, WER", wer, 10.5)
    at_most(harness, "sorani-dev, ckb, CER without spaces", cer, 0.45)
    for name, profile in (("garrusi", "sdh"), ("garrusi-as-typed", "sdh"), ("kurmanji", "kmr")):
        wer, _ = rates(harness, read_table(folder / f"{name}.tsv"), "--profile", profile)
        at_most(harness, f"{name}, {profile}, WER", wer, 7.0)


def after_learning(harness: Harness, profile: str, taught: Rows, rows: Rows) -> tuple[float, float]:
    """The WER of `rows` before and after learning from the Latin of other rows."""
    model = harness.scratch / "learned.model"
    text = harness.write_segments("taught", ((row["id"], row["latin"]) for row in taught))
    harness.output("learn", text, "--profile", profile, "--out", model)
    return (rates(harness, rows, "--profile", profile)[0],
            rates(harness, rows, "--profile", profile, "--model", model)[0])


def check_learning(harness: Harness, folder: Path) -> None:
    for name in ("garrusi", "garrusi-as-typed"):
        rows = read_table(folder / f"{name}.tsv")
        before, after = after_learning(harness, "sdh",
                                       [row for row in rows if row["split"] == "train"],
                                       [row for row in rows if row["split"] != "train"])
        at_most(harness, f"{name}, dev and test after learning on train (from {before:.2f}%), WER",
                after, 5.0)
    rows = read_table(folder / "kurmanji.tsv")
    before, after = after_learning(harness, "kmr", rows[:len(rows) // 2], rows[len(rows) // 2:])
    at_most(harness, f"kurmanji, second half after learning on the first (from {before:.2f}%), WER",
            after, 5.0)


def check_coverage(harness: Harness, folder: Path) -> None:
    for name in ("text-sdh", "text-lki"):
        rows = read_table(folder / f"{name}.tsv")
        path = harness.scratch / f"{name}.txt"
        path.write_text(lines(rows, "text"), "utf-8")
        result = harness.json("convert", path, "--profile", "sdh", "--stage", "translit")
        total = harness.json("convert", path, "--profile", "sdh")["unmapped"]["total"]
        harness.check(f"{name}, unmapped characters under sdh", total == 0, str(total))
        harness.equal(f"{name}, lines whose number of words changed",
                      sum(len(row["text"].split()) != len(line.split())
                          for row, line in zip(rows, result["lines"])), 0)


def weights_of(model: str) -> list[str]:
    """All but the lines in which the two formats of a model differ."""
    return [line for line in model.splitlines()
            if line and not line.startswith(("format ", "seen ", "runs ", "# checksum "))]


def check_rebuild(harness: Harness, folder: Path) -> None:
    """Runs what `make models` runs."""
    model = harness.scratch / "rebuilt.model"
    harness.output("learn", folder / "sorani-train.tsv", "--text-column", "latin", "--profile",
                   "ckb@1", "--model", ROOT / "tools" / "models" / "kurdish-seed.model", "--name",
                   "kurdish-spelling", "--markup", "none", "--out", model)
    shipped = harness.output("tables", "show", "kurdish-spelling@1")
    harness.check("the shipped model's weights are rebuilt line for line",
                  weights_of(model.read_text("utf-8")) == weights_of(shipped))


def check(harness: Harness) -> None:
    for part in (check_shipped, check_learning, check_coverage, check_rebuild):
        part(harness, harness.data / "kurdish")
