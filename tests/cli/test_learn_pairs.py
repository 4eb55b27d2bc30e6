"""`learn --pairs`, on a made-up language whose spelling rules are known."""

import json
import random

from support import CommandTest, headline

# Cyrillic without the vowel a, which follows any consonant that has no other; ш is sh.
CONSONANTS = {"б": "b", "д": "d", "к": "k", "л": "l", "м": "m", "н": "n", "р": "r", "ш": "sh"}
VOWELS = {"": "a", "и": "i", "у": "u"}


def make_word(dice):
    parts = [(dice.choice(list(CONSONANTS)), dice.choice(list(VOWELS)))
             for _ in range(dice.randint(2, 3))]
    return "".join(CONSONANTS[c] + VOWELS[v] for c, v in parts), "".join(c + v for c, v in parts)


def make_pairs(count, seed):
    """The particle зо is written apart on one side, and as the ending -zo on the other."""
    dice = random.Random(seed)
    pairs = []
    for _ in range(count):
        words = [make_word(dice) for _ in range(5)]
        words[1] = words[1][0] + "zo", words[1][1] + " зо"
        pairs.append(tuple(" ".join(side) for side in zip(*words)))
    return pairs


class LearnPairs(CommandTest):
    def sides(self, pairs):
        return (self.texts("ref.tsv", *(pair[0] for pair in pairs)),
                self.texts("hyp.tsv", *(pair[1] for pair in pairs)))

    def learn(self, pairs=None, *options, out="mine"):
        reference, heard = self.sides(pairs or make_pairs(150, 1))
        return self.json("learn", reference, "--pairs", heard, "--out", out, *options)

    def score(self, *pairs):
        return self.json("score", *self.sides(pairs), "--profile", "mine/profile.json")

    def causes(self, *pairs):
        result = self.score(*pairs)
        causes = result["systems"][0]["attribution"]
        self.assertEqual(sum(causes.values()), headline(result)["errors"])
        return {cause: count for cause, count in causes.items() if count}

    def convert(self, text):
        return self.run_program("convert", "--profile", "mine/profile.json", stdin=text).stdout

    def set_rule(self, letter, readings):
        lines = self.read("mine/letters.table").splitlines()
        kept = [line for line in lines if not line.startswith(letter)]
        self.write("mine/letters.table", "\n".join([*kept, f"{letter} -> {readings}\n"]))

    def test_new_words_are_spelt_and_joined_by_the_rules(self):
        learned = self.learn()
        self.assertEqual((learned["segments"], learned["words"], learned["skipped"]),
                         (150, 900, []))
        result = self.score(*make_pairs(40, 2))
        self.assertEqual(result["profile"]["stages"], ["raw", "translit", "folded"])
        self.assertEqual((headline(result)["n"], headline(result)["errors"]), (200, 0))
        self.assertEqual(result["warnings"], [])
        self.assertEqual(result["profile"]["held_out"], learned["held_out"])
        self.assertEqual(learned["held_out"]["wer"], 0)

    def test_the_figures_are_shown_with_the_score(self):
        self.learn()
        shown = self.run_program("score", *self.sides(make_pairs(5, 2)),
                                 "--profile", "mine/profile.json").stdout
        self.assertIn("a correct transcript scored 0.00% WER", " ".join(shown.split()))

    def test_a_plausible_spelling_is_a_reading_and_a_wrong_one_is_not(self):
        dice = random.Random(3)
        self.learn([(latin.replace("k", "q") if dice.random() < 0.25 else latin, cyrillic)
                    for latin, cyrillic in make_pairs(150, 1)])
        self.assertEqual(self.causes(("biqalu", "биклу"), ("bikalu", "биклу")), {"reading": 1})
        self.assertEqual(self.causes(("biqalu", "бидлу")), {"recognition": 1})
        self.assertEqual(self.causes(("bidalu", "би длу")), {"spacing": 2})

    def test_a_possible_spelling_is_forgiven_only_within_the_margin(self):
        self.learn([*make_pairs(150, 1), ("bila nimi", "бил рими"), ("nubi dama", "руби дм")])
        self.assertIn("| n {2}", self.read("mine/letters.table"))
        profile = json.loads(self.read("mine/profile.json"))
        for margin, cause in ((1, "recognition"), (30, "reading")):
            self.write("mine/profile.json", json.dumps({**profile, "margin": margin}))
            self.assertEqual(self.causes(("dinumi", "дируми")), {cause: 1})

    def test_corrections_of_the_letter_table_take_effect(self):
        self.learn()
        self.assertEqual(self.convert("дими дм"), "dimi dama\n")
        self.assertEqual(self.causes(("zimi", "дими")), {"recognition": 1})
        self.set_rule("д", "d {9} | da {5} | z")
        self.assertEqual(self.causes(("zimi", "дими")), {"reading": 1})
        self.set_rule("д", "z | za")
        self.assertEqual(self.convert("дими дм"), "zimi zama\n")
        self.assertEqual(self.causes(("dimi", "дими")), {"recognition": 1})
        self.set_rule("д", "da {5} | d {9}")
        self.assertEqual(self.convert("дими"), "daimi\n")
        self.assertEqual(self.causes(("dimi", "дими")), {"reading": 1})

    def test_an_unseen_letter_is_unmapped(self):
        self.learn()
        system = self.score(("bipi", "бипи"))["systems"][0]
        self.assertEqual([item["codepoint"] for item in system["unmapped"]["chars"]], ["U+043F"])
        self.assertEqual(system["attribution"]["unmapped"], 1)

    def test_pairs_that_do_not_match_are_skipped_and_listed(self):
        pairs = make_pairs(150, 1)
        pairs[4] = pairs[4][0], pairs[90][1]
        pairs[7] = pairs[7][0], ""
        self.assertEqual(self.learn(pairs)["skipped"],
                         [{"id": "u5", "reason": "the sides differ"},
                          {"id": "u8", "reason": "one side is empty"}])

    def test_unrelated_sides_are_refused(self):
        dice = random.Random(4)
        reference, heard = self.sides([
            (latin, " ".join("".join(dice.choices("абвгдежзиклмнопрстуф", k=dice.randint(1, 9)))
                             for _ in range(dice.randint(1, 9))))
            for latin, _ in make_pairs(150, 1)])
        self.refused("learn", reference, "--pairs", heard, "--out", "mine",
                     naming=["hyp.tsv", "check the ids"])
        self.assertFalse((self.folder / "mine").exists())

    def test_phones_and_threads_change_no_byte(self):
        pairs = make_pairs(150, 1)
        self.learn(pairs, "--threads", "1", "--name", "n")
        self.learn([(" ".join(latin.replace(" ", "|")), cyrillic) for latin, cyrillic in pairs],
                   "--phones", "--threads", "3", "--name", "n", out="other")
        for name in ("profile.json", "letters.table", "fold.table", "spelling.model"):
            self.assertEqual(self.read(f"mine/{name}"), self.read(f"other/{name}"))

    def test_phones_that_are_taken_for_words_are_refused(self):
        self.texts("hyp.tsv", "мама дома там")
        for text, options, advice in (("m a m a | d o m a | t a m", [], "  --phones"),
                                      ("m a m a d o m a t a m", ["--phones"], "need a |")):
            done = self.run_program("learn", self.texts("ref.tsv", text), "--pairs", "hyp.tsv",
                                    "--out", f"out{len(options)}", *options, status=1)
            self.assertIn(advice, done.stderr)

    def test_it_is_checked_frozen_and_verified(self):
        self.learn()
        self.run_program("tables", "check", "mine/profile.json", "mine/spelling.model")
        self.sides(make_pairs(5, 2))
        self.run_program("freeze", "ref.tsv", "--profile", "mine/profile.json", "--out", "frozen")
        self.run_program("score", "frozen", "hyp.tsv", "--out", "results")
        self.run_program("verify", "results")

    def test_a_corrected_folder_is_not_overwritten(self):
        self.learn()
        self.learn()
        self.set_rule("д", "t")
        self.refused("learn", "ref.tsv", "--pairs", "hyp.tsv", "--out", "mine",
                     naming=["letters.table", "new folder", "--replace"])
        self.assertIn("д -> t\n", self.read("mine/letters.table"))
        self.learn(None, "--replace")
        self.assertEqual(self.convert("ди"), "di\n")

    def test_the_profile_keeps_its_conventions(self):
        self.write("ours.markup", "format 1\nname ours\nversion 1\ntag ( )\n")
        self.learn(None, "--markup", "./ours.markup")
        (self.folder / "ours.markup").unlink()
        self.assertEqual(headline(self.score(("bidu (kari)", "биду")))["errors"], 0)

    def test_a_letter_that_the_fold_lacks_is_not_the_recognisers(self):
        self.learn()
        self.assertEqual(self.causes(("biðu", "биду")), {"unmapped": 1})
        self.assertEqual(self.causes(("ʃabi", "шби")), {"reading": 1})  # ʃ stands for two letters
        self.assertEqual(self.causes(("biðu", "миду")), {"recognition": 1})

    def test_a_cut_model_is_refused(self):
        self.learn()
        lines = self.read("mine/spelling.model").splitlines(keepends=True)
        self.write("mine/spelling.model", "".join(lines[:200] + lines[201:]))
        self.refused("tables", "check", "mine/profile.json", naming=["spelling.model", "damaged"])

    def test_pairs_can_start_from_a_shipped_profile(self):
        self.learn([("shahr bozorg ast", "شهر بزرگ است")], "--profile", "fa-latin")
        self.assertEqual(self.convert("دارد"), "darad\n")
