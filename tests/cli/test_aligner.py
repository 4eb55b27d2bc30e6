"""Kernels, thread counts and the options that change how edits are counted."""

import random

from support import CommandTest, edits, headline


class Kernels(CommandTest):
    def test_every_kernel_and_thread_count_gives_the_same_bytes(self):
        dice = random.Random(1)
        vocabulary = ["".join(dice.choices("abcçêڵ", k=dice.randint(1, 7))) for _ in range(300)]
        spoken = [dice.choices(vocabulary, k=length) for length in (12000, 3000, 40, 7, 0)]
        heard = [[dice.choice([word] * 8 + ["", dice.choice(vocabulary), f"{word} {word}"])
                  for word in words] for words in spoken]
        files = [self.texts(name, *map(" ".join, side))
                 for name, side in (("ref.tsv", spoken), ("hyp.tsv", heard))]
        outputs = set()
        for kernel, threads in (("", 1), ("", 2), ("", 7), ("portable", 1), ("portable", 7)):
            done = self.run_program("score", *files, "--json", "--csv", "segments.csv",
                                    "--threads", threads, env={"ORTHOFOLD_KERNEL": kernel})
            outputs.add((done.stdout, self.read("segments.csv")))
        self.assertEqual(len(outputs), 1)


class Counting(CommandTest):
    def counts(self, reference, hypothesis, *options, unit="words"):
        result = self.json("score", self.texts("ref.tsv", reference),
                           self.texts("hyp.tsv", hypothesis), *options)
        return edits(headline(result, unit=unit))

    def test_sclite_costs_can_give_more_errors(self):
        self.assertEqual(self.counts("a b c d e", "x y z a b"), (0, 5, 0, 0))
        self.assertEqual(self.counts("a b c d e", "x y z a b", "--costs", "sclite"), (2, 0, 3, 3))

    def test_nist_reads_case_choices_and_tags(self):
        self.assertEqual(self.counts("We { are / @ } {going to/gonna} go;verb", "we gonna GO",
                                     "--nist"), (3, 0, 0, 0))

    def test_optional_words_and_fragments_need_their_options(self):
        pair = ("(uh) the fi- fish", "the fig fish")
        self.assertEqual(self.counts(*pair, "--nist"), (2, 1, 1, 0))
        self.assertEqual(self.counts(*pair, "--optional-words"), (3, 1, 0, 0))
        self.assertEqual(self.counts(*pair, "--fragments"), (3, 0, 1, 0))

    def test_a_malformed_choice_names_its_segment(self):
        self.refused("score", self.texts("ref.tsv", "a", "b { c / d"),
                     self.texts("hyp.tsv", "a", "b c"), "--nist",
                     naming=["u2", "never closed", "{ c / d"])

    def test_cer_without_spaces(self):
        self.assertEqual(self.counts("a b", "ab", unit="chars"), (2, 0, 1, 0))
        self.assertEqual(self.counts("a b", "ab", "--cer-no-spaces", unit="chars"), (2, 0, 0, 0))

    def test_cer_over_graphemes(self):
        pair = ("\u0628\u064e\u0628", "\u0628\u0628")
        self.assertEqual(self.counts(*pair, unit="chars"), (2, 0, 1, 0))
        self.assertEqual(self.counts(*pair, "--cer-graphemes", unit="chars"), (1, 1, 0, 0))
