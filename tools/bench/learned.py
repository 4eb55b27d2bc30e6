"""Inputs in two writings, for learning a profile and for scoring with one."""

import random

from inputs import Site, misheard, read_rows

Pair = tuple[list[str], list[str]]


def sentences(site: Site) -> list[Pair]:
    """The words of each Urdu sentence, in Latin and in Arabic script."""
    return [(row["latin"].split(), row["arabic"].split())
            for row in read_rows(site.data / "pairs" / "urdu-everyday.tsv")]


def build_lesson(site: Site, words: int) -> None:
    """Goes round the sentences as often as it takes."""
    source = sentences(site)
    taken: list[Pair] = []
    left = words
    while left > 0:
        taken.append(source[len(taken) % len(source)])
        left -= len(taken[-1][0])
    site.write(f"latin-{words}", (" ".join(latin) for latin, _ in taken))
    site.write(f"arabic-{words}", (" ".join(arabic) for _, arabic in taken))


def build_scoring(site: Site) -> None:
    """Distinct stretches of the sentences whose sides have as many words, with 30% misheard."""
    dice = random.Random(1)
    running = [pair for latin, arabic in sentences(site) if len(latin) == len(arabic)
               for pair in zip(latin, arabic)]
    vocabulary = [arabic for _, arabic in running]
    stretches: dict[str, list[str]] = {}
    while len(stretches) < 100_000:
        start = dice.randrange(len(running))
        stretch = running[start:start + dice.randint(4, 16)]
        stretches[" ".join(latin for latin, _ in stretch)] = [arabic for _, arabic in stretch]
    site.write("urdu-ref", stretches)
    site.write("urdu-hyp", (misheard(words, vocabulary, 0.3, dice) for words in stretches.values()))
    site.write("one", ["x"])
