"""Builds the benchmark's input files from the data folder. The same data gives the same files."""

import csv
import json
import random
import subprocess
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path

import meeting

KURDISH_PROFILE = "ckb"
KURDISH_STAGES = ("raw", "translit", "folded")


@dataclass(frozen=True)
class Site:
    """Where the program and the data are, and where the inputs go."""

    program: Path
    data: Path
    folder: Path

    def write(self, name: str, rows: Iterable[str], header: str = "id\ttext") -> None:
        with open(self.folder / f"{name}.tsv", "w", encoding="utf-8", newline="\n") as file:
            file.write(header + "\n")
            file.writelines(f"u{number}\t{row}\n" for number, row in enumerate(rows))

    def convert(self, texts: list[str], *options: str) -> list[str]:
        command = [str(self.program), "convert", "--profile", KURDISH_PROFILE, *options]
        done = subprocess.run(command, input="\n".join(texts) + "\n", capture_output=True,
                              encoding="utf-8", check=True)
        return [" ".join(line.split()) for line in done.stdout.split("\n")[:-1]]

    def scored(self, references: list[str]) -> list[int]:
        """The places of the texts that `score` keeps: it leaves out what the model learned from."""
        self.write("all", references)
        done = subprocess.run([str(self.program), "score", "all.tsv", "all.tsv", "--profile",
                               KURDISH_PROFILE, "--no-attribution", "--csv", "-"], cwd=self.folder,
                              capture_output=True, encoding="utf-8-sig", check=True)
        return [int(row["id"][1:]) for row in csv.DictReader(done.stdout.splitlines())]

    def pair(self, corpus: str, system: str) -> tuple[list[str], list[str]]:
        """The texts of a corpus under asr/, and those of one system in the same order."""
        folder = self.data / "asr" / corpus
        references, hypotheses = (
            {row["id"]: row["text"] for row in read_rows(folder / f"{name}.tsv")}
            for name in ("ref", system))
        return list(references.values()), [hypotheses[key] for key in references]


def read_rows(path: Path) -> list[dict[str, str]]:
    header, *rows = (line.split("\t") for line in path.read_text("utf-8").rstrip("\n").split("\n"))
    return [dict(zip(header, row)) for row in rows]


def repeated(texts: list[str], vocabulary: list[str], count: int) -> Iterator[str]:
    """Each repeat of a text starts with another word, so that no two are alike."""
    for number in range(count):
        repeat, index = divmod(number, len(texts))
        yield f"{vocabulary[(repeat + 31 * index) % len(vocabulary)]} {texts[index]}".rstrip()


def build_short(site: Site, count: int, with_trn: bool) -> None:
    references, hypotheses = site.pair("librispeech", "rnnt")
    vocabulary = sorted({word for text in references for word in text.split()})
    for name, texts in (("ref", references), ("hyp", hypotheses)):
        site.write(name, repeated(texts, vocabulary, count))
        if with_trn:
            with open(site.folder / f"{name}.trn", "w", encoding="utf-8") as file:
                file.writelines(f"{text} (s-{number})\n"
                                for number, text in enumerate(repeated(texts, vocabulary, count)))


def build_librispeech(site: Site) -> None:
    for name, texts in zip(("ref", "hyp"), site.pair("librispeech", "rnnt")):
        site.write(name, texts)


def build_phrases(site: Site, count: int) -> None:
    """A profile whose table joins so many pairs of neighbouring words of LibriSpeech.

    Each rule's first letter is given by number, since a word such as `name` starts a setting.
    """
    build_librispeech(site)
    words = " ".join(site.pair("librispeech", "rnnt")[0]).split()
    pairs = sorted({pair for pair in zip(words, words[1:]) if "".join(pair).isalpha()})
    name = f"phrases-{count}"
    (site.folder / f"{name}.table").write_text(
        f"format 1\nname {name}\nversion 1\nkeep {{any}}\n" + "".join(
            f"U+{ord(first[0]):04X} {first[1:]} {{space}} {second} -> {first}{second}"
            " / {edge} _ {edge}\n"
            for first, second in random.Random(1).sample(pairs, count)), "utf-8")
    steps = [{"table": f"./{name}.table"}]
    (site.folder / f"{name}.json").write_text(json.dumps(
        {"format": 1, "name": name, "version": 1, "reference": steps,
         "stages": [{"name": "joined", "steps": steps}]}), "utf-8")


def build_earnings(site: Site) -> None:
    for name, texts in zip(("ref", "hyp"), site.pair("earnings21", "microsoft")):
        site.write(name, texts)


def misheard(words: list[str], running: list[str], rate: float, dice: random.Random) -> str:
    """Of the errors, half are substitutions and a quarter each deletions and insertions."""
    heard = []
    for word in words:
        if dice.random() >= rate:
            heard.append(word)
        else:
            other = dice.choice(running)
            heard += dice.choice([[other], [other], [], [word, other]])
    return " ".join(heard)


def build_long(site: Site) -> None:
    running = " ".join(site.pair("earnings21", "microsoft")[0]).split()
    words = list(islice(cycle(running), 100_000))
    site.write("ref", [" ".join(words)])
    site.write("hyp", [misheard(words, running, 0.15, random.Random(1))])


def kurdish_running_text(site: Site) -> list[str]:
    """Every Arabic-script word of every Kurdish file, in order."""
    return [word for path in sorted((site.data / "kurdish").glob("*.tsv"))
            for row in read_rows(path) for cell in row.values() for word in cell.split()
            if any("\u0621" <= letter <= "\u06d5" and letter.isalpha() for letter in word)]


def kurdish_segments(site: Site, count: int, longest: int,
                     rates: list[float]) -> list[list[str]]:
    """Distinct excerpts of running text in Latin, then in Arabic script at each error rate."""
    dice = random.Random(1)
    running = kurdish_running_text(site)
    clean: dict[str, None] = {}
    while len(clean) < count:
        start = dice.randrange(len(running))
        clean[" ".join(running[start:start + dice.randint(4, longest)])] = None
    return [site.convert(list(clean), "--stage", "translit"),
            *([misheard(text.split(), running, rate, dice) for text in clean] for rate in rates)]


def build_kurdish(site: Site) -> None:
    drawn = kurdish_segments(site, 100_100, 16, [0.3])
    kept = site.scored(drawn[0])[:100_000]
    references, hypotheses = ([texts[place] for place in kept] for texts in drawn)
    site.write("ref", references)
    site.write("hyp", hypotheses)
    site.write("ready-ref", site.convert(references, "--side", "ref"))
    for stage in KURDISH_STAGES:
        site.write(f"ready-{stage}", site.convert(hypotheses, "--stage", stage))


def build_numbers(site: Site) -> None:
    """Each hypothesis ends in a number in digits, which its reference lacks."""
    dice = random.Random(1)
    references, hypotheses = kurdish_segments(site, 100_000, 16, [0.3])
    site.write("ref", references)
    site.write("hyp", [f"{text} {dice.randrange(10 ** dice.randint(1, 5))}" for text in hypotheses])


def build_audit(site: Site) -> None:
    """One word in twenty has one of 30 characters that no Kurdish table maps."""
    dice = random.Random(1)
    running = kurdish_running_text(site)
    words = running[:10_000]
    site.write("ref", site.convert([" ".join(words)], "--stage", "translit"))
    site.write("hyp", [" ".join(
        word[:1] + chr(0x4E00 + dice.randrange(30)) + word[2:] if dice.random() < 0.05 else word
        for word in misheard(words, running, 0.3, dice).split())])


def build_study(site: Site) -> None:
    """The Garrusi study has 9,763 words in 1,722 segments, and this has a few more."""
    references, first, second = kurdish_segments(site, 1722, 8, [0.5, 0.7])
    site.write("ref", (f"{text}\tS{number % 5}\t{0.5 + len(text) / 14:.2f}"
                       for number, text in enumerate(references)), "id\ttext\tspeaker\tduration")
    site.write("first", first)
    site.write("second", second)


def build_meeting(site: Site, hours: int, rate: float) -> None:
    turns = meeting.meeting(3600 * hours, seed=1)
    pieces = meeting.cut(meeting.damaged(turns, rate, seed=2), longest=80, seed=3)
    (site.folder / "meeting.stm").write_text(meeting.as_stm(turns), "utf-8")
    for name, word_times in (("timed", True), ("untimed", False)):
        (site.folder / f"{name}.json").write_text(meeting.as_whisper(pieces, word_times), "utf-8")
