"""Work that is large enough to be shared out gives the same bytes on any number of threads."""

import random

from support import ROOT, CommandTest


def column(name):
    lines = (ROOT / "refs" / "example" / name).read_text("utf-8").splitlines()[1:]
    return [line.split("\t")[-1] for line in lines]


class Threads(CommandTest):
    def test_every_output_is_the_same_on_1_2_and_7_threads(self):
        dice = random.Random(1)
        sides = {"ref": column("source.tsv"), "one": column("careful.tsv"),
                 "two": column("hasty.tsv")}
        segments = [dice.choices(range(40), k=size) for size in [2] * 1500 + [300, 350, 900]]
        for name, texts in sides.items():
            self.tsv(f"{name}.tsv", *((f"u{n}", f"S{n % 35}", " ".join(texts[i] for i in picks))
                                      for n, picks in enumerate(segments)),
                     header=("id", "speaker", "text"))
        sums = set()
        for threads in (1, 2, 7):
            self.run_program("score", "ref.tsv", "one.tsv", "two.tsv", "--profile", "garrusi-2026",
                             "--also-ref", "ref.tsv", "--resamples", 200, "--threads", threads,
                             "--out", threads)
            sums.add(self.read(f"{threads}/SHA256SUMS"))
        self.assertEqual(len(sums), 1)
