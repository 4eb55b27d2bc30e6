"""The alignment that explains, in `align`."""

import bisect
import itertools
import random

from support import CommandTest


def ends(pairs):
    """For each pair, how many words of each side have been taken after it."""
    return zip(*(itertools.accumulate([len(pair[side].split()) for pair in pairs])
                 for side in ("ref", "hyp")))


def stretches(pairs, cuts):
    """The pairs by the first of the cuts that is not before their end."""
    found = {}
    for pair, end in zip(pairs, ends(pairs)):
        found.setdefault(bisect.bisect_left(cuts, end), []).append(pair)
    return found.values()


class Explanation(CommandTest):
    def pairs(self, reference, hypothesis, *options):
        segment, = self.json("align", self.texts("ref.tsv", reference),
                             self.texts("hyp.tsv", hypothesis), "--id", "u1", *options)["segments"]
        return [(pair["ref"], pair["hyp"], pair["cause"]) for pair in segment["explanation"]]

    def test_a_forgiven_run_stands_together_and_the_errors_after_it(self):
        self.assertEqual(self.pairs("in the note book there", "in the notebook their"), [
            ("in", "in", None), ("the", "the", None), ("note book", "notebook", "spacing"),
            ("there", "their", "recognition")])

    def test_away_from_the_counted_alignment_words_that_are_alike_are_paired(self):
        texts = "note book big houses so on", "notebook house soon"
        expected = [("note book", "notebook", "spacing"), ("big", "", "recognition"),
                    ("houses", "house", "recognition"), ("so on", "soon", "spacing")]
        self.assertEqual(self.pairs(*texts), expected)
        self.assertEqual(self.pairs(*reversed(texts)), [(b, a, cause) for a, b, cause in expected])

    def test_a_hit_stays_a_hit_when_something_else_is_forgiven(self):
        pairs = self.pairs("p hit q r s t y same note book", "u v hit w x same notebook")
        self.assertIn(("hit", "hit", None), pairs)

    def test_it_leaves_the_counted_alignment_only_where_that_saves_an_error(self):
        dice = random.Random(8)

        def texts(letters):
            return [" ".join("".join(dice.choices(letters, k=dice.randint(1, 2)))
                             for _ in range(dice.randint(1, size))) for size in [25] * 400 + [3000]]

        for profile, reference, hypothesis in (("plain", "abc", "abc"), ("ckb@1", "blwu", "بلو")):
            files = (self.texts("ref.tsv", *texts(reference)),
                     self.texts("hyp.tsv", *texts(hypothesis)))
            segments = self.json("align", *files, "--profile", profile, "--worst", 401)["segments"]
            departures = 0
            for segment in segments:
                both = segment["alignment"], segment["explanation"]
                cuts = sorted(set(ends(both[0])) & set(ends(both[1])))
                for counted, shown in zip(*(stretches(pairs, cuts) for pairs in both)):
                    if len(counted) == len(shown) == 1:
                        self.assertEqual(counted[0]["edit"], shown[0]["edit"])
                        continue
                    departures += 1
                    self.assertLess(sum(pair["cause"] == "recognition" for pair in shown),
                                    sum(pair["edit"] != "hit" for pair in counted), segment["id"])
            self.assertGreater(departures, 100)

    def test_each_pair_has_the_first_step_that_forgives_it(self):
        self.assertEqual(
            self.pairs("dür min le ser nan", "دۊر من لەسەر شار", "--profile", "garrusi-2026"),
            [("dur", "d r", "unmapped"), ("min", "mn", "reading"), ("le ser", "leser", "spacing"),
             ("nan", "sar", "recognition")])

    def test_without_attribution_it_is_the_plain_alignment(self):
        self.assertEqual(self.pairs("a b c", "a bc", "--no-attribution"),
                         [("a", "a", None), ("b", "bc", None), ("c", "", None)])

    def test_it_spells_both_texts_and_has_every_recognition_error(self):
        dice = random.Random(5)

        def texts(pieces):
            return [" ".join("".join(dice.choices(pieces, k=dice.randint(1, 3)))
                             for _ in range(dice.randint(1, 7))) for _ in range(400)]

        files = (self.texts("ref.tsv", *texts([*"blwuiî-ł2", "dû"])),
                 self.texts("hyp.tsv", *texts([*"بلویڵۊ،٢", "دوو"])))
        for profile in ("garrusi-2026@1", "sdh@1"):  # these expect no letters
            segments = self.json("align", *files, "--profile", profile, "--worst", 400)["segments"]
            self.assertGreater(sum(segment["attribution"]["reading"] for segment in segments), 20)
            for segment in segments:
                pairs = segment["explanation"]
                for side, text in (("ref", segment["ref"]), ("hyp", segment["stages"][-1]["text"])):
                    self.assertEqual(" ".join(pair[side] for pair in pairs if pair[side]), text)
                self.assertEqual(sum(pair["cause"] == "recognition" for pair in pairs),
                                 segment["attribution"]["recognition"])
                self.assertEqual(sum(segment["attribution_chars"].values()),
                                 segment["chars"]["errors"])

    def test_a_segment_that_is_cut_into_pieces(self):
        reference = " ".join(f"a{n} b{n} c d e f g h i j k l" for n in range(300))
        pairs = self.pairs(reference, reference.replace(" b", "b"))
        self.assertEqual([pair for pair in pairs if pair[2]],
                         [(f"a{n} b{n}", f"a{n}b{n}", "spacing") for n in range(300)])
