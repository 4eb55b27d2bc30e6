"""Splitting sentences in two writings, damaging them, and measuring a profile on them."""

import random
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from check_attribution import distance
from harness import Harness, read_table

LONGEST_SENTENCE = 40
TEST_WORDS = 2500
LEARNING_WORDS = 10000
DAMAGE_RATE = 0.4
SOUND_ALIKE = [set(letters) for letters in
               "تطٹة سصث زذضظ حہه کكقغ دڈ رڑ نں اعآ اویيے".split()]
KEYBOARDS = str.maketrans("يىكهۀۂ", "ییکہہہ", "ـ")
Rows = list[dict[str, str]]


class Estimate(NamedTuple):
    """One system's rates, in points."""

    wer: float
    truth: float
    recognition: float
    low: float
    high: float

    def __str__(self) -> str:
        return (f"true {self.truth:.1f}, gap {self.recognition - self.truth:+.1f}, "
                f"range {self.low:.1f} to {self.high:.1f}")


def mean(estimates: Sequence[Estimate]) -> Estimate:
    return Estimate(*(sum(column) / len(estimates) for column in zip(*estimates)))


def take_words(rows: Rows, words: int) -> Rows:
    """Takes sentences off the end of `rows` until they have that many words."""
    taken: Rows = []
    while rows and words > 0:
        taken.append(rows.pop())
        words -= len(taken[-1]["latin"].split())
    return taken


def split(path: Path, seed: int) -> tuple[Rows, Rows]:
    """Sentences to learn from, and others to test on."""
    rows = [row for row in read_table(path) if len(row["arabic"].split()) <= LONGEST_SENTENCE]
    random.Random(seed).shuffle(rows)
    test = take_words(rows, min(TEST_WORDS, sum(len(row["latin"].split()) for row in rows) // 3))
    return take_words(rows, LEARNING_WORDS), test


def words_of(text: str) -> list[str]:
    return "".join(" " if unicodedata.category(c)[0] == "P" else c for c in text).split()


def plain_words(text: str) -> list[str]:
    """Without marks, and in one keyboard's letters."""
    text = unicodedata.normalize("NFKC", text).lower().translate(KEYBOARDS)
    return words_of("".join(c for c in text if unicodedata.category(c) not in ("Mn", "Cf")))


def damage(clean: list[list[str]], chance: random.Random) -> list[list[str]]:
    """Errors like a recogniser's: a near word, another's ending, a sound, a word or a space."""
    words = [word for sentence in clean for word in sentence]
    alphabet = set("".join(words))
    near: dict[str, list[str]] = {}
    for word in words:
        for shorter in shortenings(word):
            near.setdefault(shorter, []).append(word)

    def spoil(word: str) -> str:
        if chance.random() >= DAMAGE_RATE:
            return word + " "
        other, at = chance.choice(words), chance.randrange(len(word))
        changed = word[:at] + chance.choice(other) + word[at + 1:]
        nearest = [each for shorter in shortenings(word) for each in near[shorter] if each != word]
        alike = [word[:place] + new + word[place + 1:] for place, old in enumerate(word)
                 for letters in SOUND_ALIKE if old in letters
                 for new in letters & alphabet - {old}]
        outcomes = [chance.choice(nearest or [changed]) + " ", word[:-1] + other[-1] + " ",
                    chance.choice(sorted(alike) or [changed]) + " ", other + " ", "",
                    f"{word} {other} ", word]
        return chance.choices(outcomes, [30, 20, 20, 10, 10, 5, 5])[0]

    return ["".join(map(spoil, sentence)).split() for sentence in clean]


def shortenings(word: str) -> list[str]:
    return [word[:at] + word[at + 1:] for at in range(len(word) + 1)]


def write_side(harness: Harness, rows: Rows, side: str) -> Path:
    return harness.write_segments(side, ((row["id"], row[side]) for row in rows))


def learn(harness: Harness, rows: Rows, folder: Path, *options: str) -> Path:
    harness.output("learn", write_side(harness, rows, "latin"), "--pairs",
                   write_side(harness, rows, "arabic"), "--out", folder, *options)
    return folder / "profile.json"


def estimate(harness: Harness, profile: str | Path, rows: Rows, heard: list[str]) -> Estimate:
    """The true rate is the distance from the correct text, over the reference's words."""
    path = harness.write_segments("heard", zip((row["id"] for row in rows), heard))
    result: Any = harness.json("score", write_side(harness, rows, "latin"), path,
                               "--profile", profile, "--markup", "none", "--resamples", "0")
    system = result["systems"][0]
    counts = system["stages"][-1]["words"]
    errors = sum(distance(plain_words(row["arabic"]), plain_words(text))
                 for row, text in zip(rows, heard))
    return Estimate(*(100 * rate for rate in (
        counts["rate"], errors / counts["n"], system["attribution"]["recognition"] / counts["n"],
        system["own_script"]["low"], system["own_script"]["high"])))


def measure(harness: Harness, profile: str | Path, rows: Rows, seed: int) -> list[Estimate]:
    """On the correct text, and on a damaged copy."""
    clean = [words_of(row["arabic"]) for row in rows]
    damaged = damage(clean, random.Random(seed))
    return [estimate(harness, profile, rows, [" ".join(words) for words in text])
            for text in (clean, damaged)]
