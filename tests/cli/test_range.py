"""The spellings that a model remembers, and the range of `own_script`."""

import json
import random

from support import CommandTest, headline
from test_learn_pairs import make_pairs

KURDISH = (("min", "من"), ("nan", "نان"), ("şar", "شار"), ("baran", "باران"), ("dar", "دار"))


class RangeTest(CommandTest):
    def sides(self, pairs):
        return (self.texts("ref.tsv", *(pair[0] for pair in pairs)),
                self.texts("hyp.tsv", *(pair[1] for pair in pairs)))

    def system(self, pairs, *options, profile="mine/profile.json"):
        result = self.json("score", *self.sides(pairs), "--profile", profile, *options)
        system = result["systems"][0]
        if system["attribution"]:
            self.assertEqual(sum(system["attribution"].values()), headline(result)["errors"])
        return system

    def ends(self, pairs, *options, **profile):
        own = self.system(pairs, *options, **profile)["own_script"]
        return own["low"], own["high"]


class Spellings(RangeTest):
    """The pairs write both к and г as k, and р now and then as n. They have dinumi and kiku in one
    spelling each."""

    def setUp(self):
        super().setUp()
        dice = random.Random(4)
        pairs = [(latin, "".join("г" if letter == "к" and dice.random() < 0.3 else letter
                                 for letter in cyrillic)) for latin, cyrillic in make_pairs(200, 1)
                 if "kiku" not in latin and "dinumi" not in latin and "binumi" not in latin]
        pairs += [("bila nimi", "бил рими"), ("nubi dama", "руби дм")]
        pairs += [(f"{latin} dinumi kiku", f"{cyrillic} динуми кику")
                  for latin, cyrillic in make_pairs(20, 5) if "kiku" not in latin]
        reference, heard = self.sides(pairs)
        self.run_program("learn", reference, "--pairs", heard, "--out", "mine")

    def set_margin(self, margin):
        profile = json.loads(self.read("mine/profile.json"))
        self.write("mine/profile.json", json.dumps({**profile, "margin": margin}))

    def recognition(self, latin, cyrillic):
        """The word stands among others, so that the text is not taken for what was learned."""
        pair = f"shishishiru {latin} rurururi lululumi", f"шишиширу {cyrillic} рурурури лулулуми"
        return self.system([pair])["attribution"]["recognition"]

    def test_a_word_of_the_pairs_is_not_forgiven_another_spelling(self):
        self.set_margin(25)
        self.assertEqual(self.recognition("binumi", "бируми"), 0)
        self.assertEqual(self.recognition("dinumi", "дируми"), 1)

    def test_nor_does_it_pass_together_with_its_neighbour(self):
        self.set_margin(25)
        self.assertEqual(self.recognition("dinumi binumi", "дируми бируми"), 1)

    def test_a_listed_spelling_is_forgiven_at_any_margin(self):
        self.set_margin(0)
        self.assertEqual(self.recognition("nubi", "руби"), 0)
        self.assertEqual(self.recognition("nubimi", "рубими"), 1)

    def test_a_homophone_is_a_hit_that_only_the_high_end_counts(self):
        right = [("shishishiru kiku", "шишиширу кику"), ("kiku lululumi", "кику лулулуми")]
        wrong = [right[0], ("kiku lululumi", "гигу лулулуми")]
        self.assertEqual(sum(self.system(wrong)["attribution"].values()), 0)
        self.assertAlmostEqual(self.ends(wrong)[1] - self.ends(right)[1], 1.05 / 4)

    def test_a_model_without_the_list_goes_by_the_margin_alone(self):
        self.set_margin(25)
        lines = self.read("mine/spelling.model").splitlines(keepends=True)
        self.write("mine/spelling.model",
                   "".join(line for line in lines if not line.startswith("spellings ")))
        self.assertEqual(self.recognition("dinumi", "дируми"), 0)

    def test_the_range_holds_a_known_rate_on_any_number_of_threads(self):
        pairs = [(latin, "лулулулу " + cyrillic.split(" ", 1)[1])
                 for latin, cyrillic in make_pairs(400, 2)]
        low, high = self.ends(pairs)
        self.assertTrue(0.15 < low <= 0.2 <= high, (low, high))
        self.assertEqual(self.ends(pairs, "--threads", "1"), self.ends(pairs, "--threads", "3"))


class Tables(RangeTest):
    def words(self, count):
        """Three uses each of so many different words."""
        dice = random.Random(1)
        letters = (("b", "ب"), ("d", "د"), ("s", "س"), ("m", "م"), ("n", "ن"), ("ş", "ش"))
        words = [[dice.choice(letters) for _ in range(4)] for _ in range(count)]
        return [("".join(latin + "e" for latin, _ in word), "".join(own + "ە" for _, own in word))
                for word in words] * 3

    def test_one_script_has_no_range(self):
        for profile in ("plain", "basic", "ckb"):
            self.assertIsNone(self.system([("min nan", "min şar")], profile=profile)["own_script"])
        self.assertIsNone(self.system([("мир дан", "мир сан")], profile="sr")["own_script"])

    def test_a_last_stage_that_transliterates_leaves_its_hits_sure(self):
        self.assertEqual(self.ends([("mir dan", "мир дан")], profile="sr"), (0, 0))

    def test_correct_text_has_no_errors_at_either_end(self):
        self.assertEqual(self.ends(KURDISH, profile="ckb"), (0, 0))

    def test_spacing_may_be_either_sides(self):
        low, high = self.ends([("le ser nan dar", "لەسەر نان دار")], profile="ckb")
        self.assertEqual(low, 0)
        self.assertAlmostEqual(high, 1.05 * 2 / 4)

    def test_a_hit_that_the_fold_made_may_be_an_error(self):
        low, high = self.ends([("<lY Albyt", "الى البيت")], profile="ar-buckwalter")
        self.assertEqual(low, 0)
        self.assertAlmostEqual(high, 1.05 / 2)

    def test_errors_that_come_and_go_are_the_recognisers(self):
        pairs = self.words(300)
        pairs[:300] = [(latin, "کوردە") for latin, _ in pairs[:300]]
        low, high = self.ends(pairs, profile="ckb")
        self.assertTrue(0.3 < low <= 1 / 3 <= high < 0.36, (low, high))

    def test_words_that_are_always_wrong_may_be_the_spellings(self):
        pairs = [(latin.replace("ş", "sch"), own) for latin, own in self.words(300)]
        system = self.system(pairs, profile="ckb")
        self.assertGreater(system["attribution"]["recognition"], 300)
        self.assertEqual(system["own_script"]["low"], 0)

    def test_the_ends_meet_when_every_word_is_wrong_or_extra(self):
        self.assertEqual(self.ends([("nan", "شار دار من")], profile="ckb"), (3, 3))
