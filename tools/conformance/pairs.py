"""Splitting sentences in two writings, damaging them, and measuring a profile on them."""

import random
import unicodedata
from pathlib import Path
from typing import Any, NamedTuple

from check_attribution import distance
from harness import Harness, read_table

LONGEST_SENTENCE = 40
TEST_WORDS = 2500
LEARNING_WORDS = 10000
DAMAGE_RATE = 0.3
Rows = list[dict[str, str]]


class Figures(NamedTuple):
    """The WER of the correct text, and `recognition` less the true rate, all in points."""

    wer: float
    correct: float
    random: float
    near: float

    def __str__(self) -> str:
        return (f"WER {self.wer:.1f}; recognition less the truth {self.correct:+.1f}, "
                f"{self.random:+.1f}, {self.near:+.1f}")

    def widest_gap(self) -> float:
        return max(abs(self.correct), abs(self.random), abs(self.near))


def mean(figures: list[Figures]) -> Figures:
    return Figures(*(sum(column) / len(figures) for column in zip(*figures)))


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


def damage(clean: list[list[str]], near: bool, chance: random.Random) -> list[list[str]]:
    words = [word for sentence in clean for word in sentence]
    letters = [letter for word in words for letter in word if letter.isalpha()]

    def spoil(word: str) -> list[str]:
        if chance.random() >= DAMAGE_RATE:
            return [word]
        at, gap = chance.randrange(len(word)), chance.randrange(len(word) + 1)
        changed = [word[:at] + chance.choice(letters) + word[at + 1:]]
        if near:
            dropped = (word[:at] + word[at + 1:]).split()
            added = [word[:gap] + chance.choice(letters) + word[gap:]]
            return chance.choices([changed, dropped, added], [40, 30, 30])[0]
        other = chance.choice(words)
        outcomes: list[list[str]] = [[other], changed, [], [word, other]]
        return chance.choices(outcomes, [40, 30, 15, 15])[0]

    return [[new for word in sentence for new in spoil(word)] for sentence in clean]


def write_side(harness: Harness, rows: Rows, side: str) -> Path:
    return harness.write_segments(side, ((row["id"], row[side]) for row in rows))


def learn(harness: Harness, rows: Rows, folder: Path, *options: str) -> Path:
    harness.output("learn", write_side(harness, rows, "latin"), "--pairs",
                   write_side(harness, rows, "arabic"), "--out", folder, *options)
    return folder / "profile.json"


def measure(harness: Harness, profile: str | Path, rows: Rows, seed: int) -> Figures:
    clean = [words_of(row["arabic"]) for row in rows]
    chance = random.Random(seed)
    texts = [clean, damage(clean, False, chance), damage(clean, True, chance)]
    paths = [harness.write_segments(f"heard-{n}", ((row["id"], " ".join(words))
                                                   for row, words in zip(rows, text)))
             for n, text in enumerate(texts)]
    systems: Any = harness.json("score", write_side(harness, rows, "latin"), *paths,
                                "--profile", profile, "--resamples", "0")["systems"]
    counts = systems[0]["stages"][-1]["words"]
    gaps = [system["attribution"]["recognition"] / counts["n"]
            - sum(map(distance, clean, text)) / sum(map(len, clean))
            for system, text in zip(systems, texts)]
    return Figures(100 * counts["rate"], *(100 * gap for gap in gaps))
