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
    """Distinct excerpts of the sentences whose sides have as many words, with 30% misheard."""
    dice = random.Random(1)
    running = [pair for latin, arabic in sentences(site) if len(latin) == len(arabic)
               for pair in zip(latin, arabic)]
    vocabulary = [arabic for _, arabic in running]
    excerpts: dict[str, list[str]] = {}
    while len(excerpts) < 100_000:
        start = dice.randrange(len(running))
        excerpt = running[start:start + dice.randint(4, 16)]
        excerpts[" ".join(latin for latin, _ in excerpt)] = [arabic for _, arabic in excerpt]
    site.write("urdu-ref", excerpts)
    site.write("urdu-hyp", (misheard(words, vocabulary, 0.3, dice) for words in excerpts.values()))
    site.write("one", ["x"])


def build_wrong(site: Site) -> None:
    """2,000 sentences against other sentences, one to a segment and then 100."""
    dice = random.Random(1)
    latin, arabic = (dice.choices([" ".join(pair[side]) for pair in sentences(site)], k=2000)
                     for side in (0, 1))
    for size in (1, 100):
        for name, texts in (("ref", latin), ("hyp", arabic)):
            site.write(f"{name}-{size}", (" ".join(texts[start:start + size])
                                          for start in range(0, len(texts), size)))
