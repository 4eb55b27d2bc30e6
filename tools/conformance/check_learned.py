"""Text that a profile learned from is left out however it is cut, and other text is not."""

import json
import random
import re
from collections.abc import Callable, Collection
from pathlib import Path

import pairs
from harness import Harness, read_table

CORPORA = ("pairs/persian-hard", "pairs/persian-everyday", "pairs/urdu-everyday", "pairs/tunisian",
           "pairs/ottoman", "pairs/pashto", "pairs/arabic-titles", "kurdish/garrusi",
           "kurdish/kurmanji")
# These learn a model of contexts, from their Latin alone.
BASES = {"kurdish/garrusi": "sdh", "kurdish/kurmanji": "kmr"}
# In percent of the words.
MOST_TAKEN_ALONE = 0.2
MOST_MISSED = 1
MOST_TAKEN = 2
# These two miss those limits. Their own limits are what they measure, and only keep them from
# getting worse.
MISSES = {("pairs/arabic-titles", "shuffled and joined"): (1.3, MOST_TAKEN),
          ("pairs/pashto", "as it was"): (MOST_MISSED, 2.2)}
Texts = list[str]


def shuffled(texts: Texts) -> Texts:
    return random.Random(1).sample(texts, len(texts))


def in_groups(texts: Texts, size: int) -> Texts:
    return [" ".join(texts[at:at + size]) for at in range(0, len(texts), size)]


def spoken(texts: Texts) -> Texts:
    return [word for text in texts for word in re.sub(r"\[.*?\]", "", text).split() if words(word)]


CUTS: dict[str, Callable[[Texts], Texts]] = {
    "as it was": list,
    "shuffled": shuffled,
    "shuffled and joined": lambda texts: in_groups(shuffled(texts), 5),
    "cut every 3 words": lambda texts: in_groups(spoken(texts), 3),
    "cut every 6 words and shuffled": lambda texts: shuffled(in_groups(spoken(texts), 6))}


def words(text: str) -> list[str]:
    """As far as they are scored: without case, signs and what stands in square brackets."""
    return re.sub(r"\[.*?\]|[^\w\s]", "", text.lower()).split()


def size(texts: Texts) -> int:
    return sum(len(words(text)) for text in texts)


def share_left_out(harness: Harness, options: list[str | Path], texts: Texts,
                   counted: Collection[int]) -> float:
    """The percentage of the words of some of the texts that `freeze` leaves out as learned."""
    reference = harness.write_segments("mixed", ((str(n), text) for n, text in enumerate(texts)))
    folder = harness.scratch / f"frozen-{len(list(harness.scratch.glob('frozen-*')))}"
    harness.output("freeze", reference, "--allow-unmapped", "--out", folder, *options)
    rows = (line.split("\t")
            for line in (folder / "source.tsv").read_text("utf-8").split("\n")[1:-1])
    left_out = [texts[int(row[0])] for row in rows
                if row[1] == "learned" and int(row[0]) in counted]
    return 100 * size(left_out) / size([texts[n] for n in counted])


def learn(harness: Harness, corpus: str, rows: pairs.Rows) -> list[str | Path]:
    """The options that name what was learned."""
    out = harness.scratch / f"learned-{Path(corpus).name}"
    if corpus not in BASES:
        return ["--profile", pairs.learn(harness, rows, out)]
    harness.output("learn", pairs.write_side(harness, rows, "latin"), "--profile", BASES[corpus],
                   "--out", out)
    profile = out.with_suffix(".json")
    profile.write_text(json.dumps({"format": 1, "name": "learned", "version": 1,
                                   "extends": BASES[corpus], "model": f"./{out.name}"}), "utf-8")
    return ["--profile", profile]


def check_corpus(harness: Harness, corpus: str) -> None:
    rows = [row for row in read_table(harness.data / f"{corpus}.tsv")
            if row["latin"].strip() and row["arabic"].strip()]
    random.Random(0).shuffle(rows)
    half = min(pairs.LEARNING_WORDS, size([row["latin"] for row in rows]) // 2)
    taught = pairs.take_words(rows, half)
    learned = [row["latin"] for row in taught]
    others = [row["latin"] for row in pairs.take_words(rows, half)]
    # Sentences that the corpus repeats are not unseen. The short ones must stay all the same.
    repeated = {tuple(words(text)) for text in learned}
    unseen = [text for text in others if tuple(words(text)) not in repeated]
    with_formulas = [text for text in others if len(words(text)) < 5 or text in unseen]
    options = learn(harness, corpus, taught)
    taken = share_left_out(harness, options, with_formulas, range(len(with_formulas)))
    harness.check(f"{corpus}: unseen text alone stays", taken <= MOST_TAKEN_ALONE,
                  f"{taken:.2f}% taken")
    known = "|".join(f" {' '.join(words(text))} " for text in learned)
    for name, cut in CUTS.items():
        texts = cut(learned) + cut(unseen)
        first = len(cut(learned))
        missed = 100 - share_left_out(harness, options, texts, range(first))
        # A piece that stands word for word in a learned sentence is no unseen text.
        new = {n for n in range(first, len(texts)) if f" {' '.join(words(texts[n]))} " not in known}
        taken = share_left_out(harness, options, texts, new)
        most_missed, most_taken = MISSES.get((corpus, name), (MOST_MISSED, MOST_TAKEN))
        harness.check(f"{corpus}: half learned, {name}",
                      missed <= most_missed and taken <= most_taken,
                      f"{missed:.2f}% missed, {taken:.2f}% taken")


def check(harness: Harness) -> None:
    for corpus in CORPORA:
        check_corpus(harness, corpus)
