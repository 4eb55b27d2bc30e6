"""Attribution on a correct transcript, and on that transcript with known errors put in."""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from harness import Harness, read_table

SEEDS = range(1, 6)
Transcript = dict[str, list[str]]


def distance(first: Sequence[str], second: Sequence[str]) -> int:
    row = list(range(len(second) + 1))
    for i, word in enumerate(first, 1):
        above, row = row, [i]
        for j, other in enumerate(second, 1):
            row.append(min(above[j] + 1, row[j - 1] + 1, above[j - 1] + (word != other)))
    return row[-1]


def damage(clean: Transcript, rate: float, chance: random.Random) -> Transcript:
    """At each word, with probability `rate`: another word, a changed letter, a deletion or an
    insertion, all four equally likely."""
    words = [word for text in clean.values() for word in text if word.isalpha()]
    letters = [letter for word in words for letter in word]

    def spoil(word: str) -> list[str]:
        places = [i for i, letter in enumerate(word) if letter.isalpha()]
        if not places or chance.random() >= rate:
            return [word]
        at = chance.choice(places)
        return chance.choice([[chance.choice(words)],
                              [word[:at] + chance.choice(letters) + word[at + 1:]],
                              [], [word, chance.choice(words)]])

    return {key: [new for word in text for new in spoil(word)] for key, text in clean.items()}


def damage_letters(clean: Transcript, rate: float, chance: random.Random) -> Transcript:
    """At each letter, with probability `rate`: another letter, a deletion or an insertion, the
    first twice as likely as each of the others."""
    letters = [letter for text in clean.values() for letter in "".join(text) if letter.isalpha()]

    def spoil(letter: str) -> str:
        if not letter.isalpha() or chance.random() >= rate:
            return letter
        other = letter
        while other == letter:
            other = chance.choice(letters)
        return chance.choice([other, other, "", letter + other])

    return {key: "".join(map(spoil, " ".join(text))).split() for key, text in clean.items()}


def score(harness: Harness, profile: str, transcript: Transcript,
          unit: str = "words") -> tuple[Any, Any]:
    """The attribution and the headline's counts, of words or of chars."""
    path = harness.write_segments("damaged", ((k, " ".join(v)) for k, v in transcript.items()))
    system = harness.json("score", harness.data / "asr" / "sorani-control" / "ref.tsv", path,
                          "--profile", profile, "--resamples", "0")["systems"][0]
    causes = system["attribution" if unit == "words" else "attribution_chars"]
    return causes, system["stages"][-1][unit]


def check_damage(harness: Harness, profile: str, clean: Transcript, rate: float) -> None:
    size = sum(map(len, clean.values()))
    figures = []
    for seed in SEEDS:
        damaged = damage(clean, rate, random.Random(seed))
        causes, words = score(harness, profile, damaged)
        truth = sum(distance(clean[key], damaged[key]) for key in clean) / size
        figures.append((truth, causes["recognition"] / words["n"], words["rate"]))
    truth, found, headline = (sum(column) / len(figures) for column in zip(*figures))
    worst = max((each[1] - each[0] for each in figures), key=abs)
    harness.check(f"{profile}, {rate:.0%} damage", abs(worst) <= 0.01,
                  f"true {truth:.2%}, recognition {found:.2%}, WER {headline:.2%}; "
                  f"widest gap {worst * 100:+.2f} points")


def check_letter_damage(harness: Harness, profile: str, clean: Transcript, rate: float) -> None:
    figures = []
    for seed in SEEDS:
        damaged = damage_letters(clean, rate, random.Random(seed))
        causes, chars = score(harness, profile, damaged, "chars")
        edits = sum(distance(" ".join(clean[key]), " ".join(damaged[key])) for key in clean)
        figures.append((edits / chars["n"], causes["recognition"] / chars["n"], chars["rate"]))
    truth, found, headline = (sum(column) / len(figures) for column in zip(*figures))
    worst = max((each[1] - each[0] for each in figures), key=abs)
    harness.check(f"{profile}, {rate:.0%} of letters damaged", abs(worst) <= 0.015,
                  f"true {truth:.2%}, recognition {found:.2%}, CER {headline:.2%}; "
                  f"widest gap {worst * 100:+.2f} points")


def check_characters(harness: Harness, profile: str, clean: Transcript) -> None:
    causes, chars = score(harness, profile, clean, "chars")
    share = causes["recognition"] / chars["n"]
    harness.check(f"{profile}, characters of the correct transcript", share <= 0.001,
                  f"recognition {share:.2%}, CER {chars['rate']:.2%}")
    for rate in (0.1, 0.45):
        check_letter_damage(harness, profile, clean, rate)


def check_suggestion(harness: Harness) -> None:
    both = harness.data / "kurdish" / "garrusi.tsv"
    files: list[str | Path] = [both, both, "--ref-text-column", "latin",
                               "--hyp-text-column", "arabic"]
    suggested = harness.scratch / "suggested.json"
    audit = harness.json("audit", *files, "--profile", "garrusi-2026", "--suggest", suggested)
    first, = (item["suggestions"][0]["text"] for item in audit["systems"][0]["unmapped"]["chars"]
              if item["codepoint"] == "U+06CA")
    harness.check("the first suggestion for U+06CA", first in ("u", "ü"), first)
    before = harness.json("score", *files, "--profile", "garrusi-2026")
    after = harness.json("score", *files, "--profile", suggested)
    old, new = (each["systems"][0]["stages"][-1]["words"]["rate"] for each in (before, after))
    harness.equal("the reference's hash", after["reference"]["sha256"],
                  before["reference"]["sha256"])
    harness.check("the suggested profile lowers WER", new < old, f"{old:.2%} to {new:.2%}")


def check(harness: Harness) -> None:
    rows = read_table(harness.data / "asr" / "sorani-control" / "correct.tsv")
    clean = {row["id"]: row["text"].split() for row in rows}
    for profile in ("ckb", "garrusi-2026"):
        causes, words = score(harness, profile, clean)
        share = causes["recognition"] / words["n"]
        harness.check(f"{profile}, correct transcript", share <= 0.005,
                      f"recognition {share:.2%}, WER {words['rate']:.2%}")
        for rate in (0.1, 0.3):
            check_damage(harness, profile, clean, rate)
        check_characters(harness, profile, clean)
    chance = random.Random(SEEDS[0])
    vocabulary = [word for text in clean.values() for word in text]
    causes, words = score(harness, "ckb", {key: chance.choices(vocabulary, k=len(text))
                                           for key, text in clean.items()})
    share = causes["recognition"] / words["errors"]
    harness.check("ckb, every word random", share >= 0.98, f"recognition is {share:.2%} of errors")
    check_suggestion(harness)
