"""Text that a profile was learned from is left out, however it is cut."""

import json
import random

from support import CommandTest, headline
from test_learn_pairs import make_pairs

TAUGHT = [pair[0] for pair in make_pairs(60, 1)]
UNSEEN = [pair[0] for pair in make_pairs(60, 2)]
FORMULAS = ["bali", "shuma kari", "nuri bali duna kari", "mani nuri duna shuma kari"]


def in_groups(texts, size):
    return [" ".join(texts[at:at + size]) for at in range(0, len(texts), size)]


def shuffled(texts):
    return random.Random(1).sample(texts, len(texts))


def fingerprint(text):
    """As releases 1.0.0 and 1.1.0 hashed a segment."""
    value = 0xCBF29CE484222325
    for byte in text.encode("utf-8"):
        value = (value ^ byte) * 0x100000001B3 % 2**64
    return f"{(value ^ value >> 40) % 2**40:010x}"


class ContextModel(CommandTest):
    OPTIONS = ("--profile", "sdh", "--model", "own.model")

    def setUp(self):
        super().setUp()
        self.learn()

    def learn(self):
        self.run_program("learn", self.texts("taught.tsv", *TAUGHT, *FORMULAS), "--profile", "sdh",
                         "--out", "own.model")

    def scored_words(self, texts):
        self.texts("ref.tsv", *texts)
        return headline(self.json("score", "ref.tsv", "ref.tsv", *self.OPTIONS))["n"]

    def test_it_is_left_out_however_it_is_cut(self):
        for texts in (TAUGHT, shuffled(TAUGHT), in_groups(TAUGHT, 60),
                      in_groups(shuffled(TAUGHT), 3),
                      in_groups(" ".join(TAUGHT).split(), 2),
                      [text.upper() + "!" for text in TAUGHT]):
            self.assertEqual(self.scored_words(texts + UNSEEN), 300)

    def test_formulas_and_shared_phrases_stay(self):
        phrases = [f"{UNSEEN[n]} {TAUGHT[n]} {UNSEEN[n + 1]}" for n in range(10)]
        texts = shuffled(UNSEEN + FORMULAS * 5 + phrases)
        self.assertEqual(self.scored_words(texts), len(" ".join(texts).split()))

    def test_it_is_refused_if_nothing_is_left(self):
        for texts in (TAUGHT, TAUGHT[:1]):
            self.refused("score", self.texts("ref.tsv", *texts), "ref.tsv", *self.OPTIONS,
                         naming=["learned from all"])
        self.run_program("audit", "ref.tsv", "--side", "ref", *self.OPTIONS)

    def test_it_is_counted_frozen_and_verified_like_a_selection(self):
        self.texts("ref.tsv", *TAUGHT[:20], *UNSEEN)
        self.run_program("freeze", "ref.tsv", "--out", "frozen", *self.OPTIONS)
        self.assertNotIn(TAUGHT[0], self.read("frozen/source.tsv"))
        for reference, options in (("frozen", ()), ("ref.tsv", self.OPTIONS)):
            result = self.json("score", reference, "ref.tsv", "--strict", "--control", "ref.tsv",
                               "--out", f"out-{reference}", *options)
            self.assertEqual((result["reference"]["excluded"], headline(result)["n"]), (20, 300))
            self.run_program("verify", f"out-{reference}")


class FrozenReference(CommandTest):
    def test_it_is_refused_and_can_be_frozen_anew(self):
        self.run_program("freeze", self.texts("ref.tsv", *TAUGHT, *UNSEEN), "--profile", "sdh",
                         "--out", "frozen")
        self.run_program("learn", self.texts("taught.tsv", *TAUGHT), "--profile", "sdh",
                         "--out", "own.model")
        self.refused("score", "frozen", "ref.tsv", "--model", "own.model",
                     naming=["60 of this frozen reference's 120", "freeze"])
        self.run_program("freeze", "frozen", "--model", "own.model", "--out", "anew")
        self.assertEqual(headline(self.json("score", "anew", "ref.tsv"))["n"], 300)


class PairModel(ContextModel):
    OPTIONS = ("--profile", "own/profile.json")

    def learn(self):
        pairs = make_pairs(60, 1)
        self.run_program("learn", self.texts("taught.tsv", *TAUGHT), "--out", "own", "--pairs",
                         self.texts("heard.tsv", *(pair[1] for pair in pairs)))

    def test_an_edited_fold_hides_nothing(self):
        self.write("own/fold.table", self.read("own/fold.table") + "ba -> pa\n")
        self.assertEqual(self.scored_words(TAUGHT + UNSEEN), 300)


class FirstFormat(ContextModel):
    """Its hashes are of whole segments, which can be found in text that is joined or split."""

    OPTIONS = ("--profile", "own.json")

    def learn(self):
        folded = self.json("convert", "--profile", "sdh", "--side", "ref",
                           stdin="\n".join(TAUGHT + FORMULAS[2:]))["lines"]
        self.write("own.model", "format 1\nname own\nversion 1\nseen "
                   + " ".join(map(fingerprint, folded)) + "\nend\n")
        self.write("own.json", json.dumps({"format": 1, "name": "own", "version": 1,
                                           "extends": "sdh", "model": "own.model"}))
