"""Rules across words, composed letters, the shipped languages, and the hints that lead to them."""

import json
import re

from support import CommandTest, headline

HEADING = "format 1\nname own\nversion 1\n"


class WithTable(CommandTest):
    def own(self, rules):
        self.write("own.table", HEADING + rules)
        return self.write("own.json", json.dumps(
            {"format": 1, "name": "own", "version": 1, "reference": [{"table": "own.table"}],
             "stages": [{"name": "folded", "steps": ["reference"]}]}))

    def convert(self, text, profile, *options):
        """The lines, and the characters that were unmapped."""
        result = self.json("convert", "--profile", profile, *options, stdin=text)
        return "\n".join(result["lines"]), "".join(c["char"] for c in result["unmapped"]["chars"])


class Phrases(WithTable):
    def test_a_match_may_hold_a_space(self):
        profile = self.own("all {space} right -> alright / {edge} _ {edge}\n"
                           "w {space} -> w / {edge} _\n{space} 's -> s\nkeep {any}\n")
        for text, result in [("all  right now", "alright now"), ("tall right", "tall right"),
                             ("allright", "allright"), ("all\nright", "all\nright"),
                             ("a w b w", "a wb w"), ("it 's all right", "its alright")]:
            self.assertEqual(self.convert(text, profile), (result, ""))

    def test_a_phrase_is_scored_attributed_and_verified(self):
        profile = self.own("all {space} right -> alright\ngonna -> going {space} to\nkeep {any}\n")
        self.texts("r.tsv", "alright we gonna go home")
        self.texts("h.tsv", "all right we going to gohome")
        done = self.run_program("score", "r.tsv", "h.tsv", "--profile", profile, "--out", "out",
                                "--json")
        result = json.loads(done.stdout)
        self.assertEqual((headline(result)["n"], headline(result)["errors"]), (6, 2))
        self.assertEqual(result["systems"][0]["attribution"]["spacing"], 2)
        self.assertNotIn("warning", done.stderr)
        self.run_program("verify", "out")

    def test_words_whose_space_is_lost_are_pointed_out(self):
        for rule, warns in [("all right -> alright", True), ("gonna -> going to", True),
                            ("s h -> x", False), ("ab U+0301 -> x", False),
                            ("a -> b / {L} cd _ ef", False)]:
            profile = self.own(f"keep {{any}}\n{rule}\n")
            for command in (("convert", "--profile", profile), ("tables", "check", "own.table")):
                printed = self.run_program(*command).stderr
                self.assertEqual("own.table: line 5" in printed, warns, rule)


class ComposedLetters(WithTable):
    RULES = "e -> i\nkeep a\ndelete U+0301 U+0323\n"

    def test_a_letter_with_known_marks_is_that_letter(self):
        profile = self.own(self.RULES)
        self.assertEqual(self.convert("é e\u0301 ẹ\u0301 á", profile), ("i i i a", ""))
        self.assertEqual(self.convert("è ó", profile), ("è ó", "èó"))

    def test_its_own_rule_or_class_comes_first(self):
        self.assertEqual(self.convert("é", self.own(self.RULES + "é -> y\n"))[0], "y")
        self.assertEqual(self.convert("ç", self.own("c -> k\nkeep {any}\n"))[0], "ç")

    def test_a_rule_for_the_pair_fires_and_a_kept_mark_is_composed_again(self):
        self.assertEqual(self.convert("é", self.own("e U+0301 -> y\nkeep {any}\n"))[0], "y")
        self.assertEqual(self.convert("é", self.own("e -> i\nkeep U+0301\n")), ("í", ""))

    def test_released_tables_keep_their_results(self):
        self.assertEqual(self.convert("вӣно", "sr"), ("vīno", ""))
        self.assertEqual(self.convert("вӣно", "sr@1"), ("vӣno", "ӣ"))

    def test_a_folder_keeps_the_rule_that_it_was_made_with(self):
        self.texts("r.tsv", "e a")
        self.texts("h.tsv", "é a")
        self.run_program("freeze", "r.tsv", "--profile", self.own(self.RULES), "--out", "frozen")
        self.assertEqual(headline(self.json("score", "frozen", "h.tsv"))["errors"], 0)
        manifest = json.loads(self.read("frozen/manifest.json"))
        del manifest["opens_composed"]
        self.write("frozen/manifest.json", json.dumps(manifest))
        self.redo_hashes("frozen")
        self.assertEqual(headline(self.json("score", "frozen", "h.tsv", "--out", "a"))["errors"], 1)
        self.run_program("verify", "a")


class Shipped(WithTable):
    def test_two_ways_to_type_one_text_fold_alike(self):
        for profile, first, second in [
                ("basic", "\u202b- می\u200cروم\u202c", "میروم"),
                ("ar", "۞ قُلْ ۝٣ بِهِۦ ۩ يَسْـَٔلُ", "قل به يسئل"),
                ("ar", "ری\u0654یس حکمۃ", "رئيس حكمة"),
                ("fa", "يك خانهٔ ۱۲ مي\u200cروم", "یک خانه 12 میروم"),
                ("ur", "يه گۓ، نقطۂ", "یہ گئے نقطہ"), ("ps", "سړے گل مينه", "سړی ګل مینه"),
                ("ckb-arabic", "ئه\u200cمه رِاسته", "ئەمە ڕاستە"),
                ("ar-buckwalter", "عَلَّمَ", "Eal~ama"),
                ("ug-latin", "ئۇيغۇرچە تىل", "uyghurche til")]:
            side = ("--side", "ref") if second.isascii() else ()
            self.assertEqual(self.convert(first, profile),
                             (self.convert(second, profile, *side)[0], ""), profile)

    def test_different_letters_stay_apart(self):
        for profile, words in [("ur", "بھار بہار"), ("ur", "ہے ہی"), ("ps", "سړی سړي سړې سړۍ"),
                               ("fa", "آن ان"), ("ckb-arabic", "گول گوڵ کەر کەڕ")]:
            folded = self.convert(words, profile)[0].split()
            self.assertEqual(len(set(folded)), len(words.split()), words)

    def test_the_kurdish_fold_reads_other_conventions(self):
        self.assertEqual(self.convert("ǰwān bāɣ mən ṣad ħāɫ ʃiːr dúr", "sdh", "--side", "ref"),
                         ("cwan bax min sad hal sir dur", ""))

    def test_learn_and_convert_agree_on_one_yeh(self):
        for latin in ("pîyage narincîye bîye", "pyage narincye bye"):
            self.write("notes.txt", f"{latin}\n" * 20)
            printed = self.run_program("learn", "notes.txt", "--format", "lines", "--profile",
                                       "sdh", "--out", "mine.model").stdout
            self.assertIn("It spells 60 of", printed)
            self.assertEqual(self.convert("پیاگە نارنجیە بیە", "sdh", "--stage", "translit",
                                          "--model", "mine.model")[0], latin)


class Hints(WithTable):
    def hint(self, reference, hypothesis):
        return self.run_program("score", self.texts("r.tsv", reference),
                                self.texts("h.tsv", hypothesis)).stderr

    def named(self, reference, hypothesis):
        found = re.search("try --profile (.*)", self.hint(reference, hypothesis))
        return set(re.split(", | or ", found[1])) if found else set()

    def test_only_profiles_that_fit_are_named(self):
        self.assertEqual(self.named("małî ême le gundêkî dûr e", "ماڵی ئێمە لە گوندێکی دوورە"),
                         {"ckb", "kmr", "sdh"})
        self.assertEqual(self.named("mëning öyüm chong", "مېنىڭ ئۆيۈم چوڭ"), {"ug-latin"})
        self.assertEqual(self.named("*hb Alwld <lY Almdrsp", "ذهب الولد إلى المدرسة"),
                         {"ar-buckwalter"})

    def test_a_word_in_the_other_script_rules_no_profile_out(self):
        self.assertIn("ar-latin", self.named("kitāb al-madīnah fī Tunis", "كتاب المدينة في Tunis"))

    def test_it_comes_without_attribution_too(self):
        done = self.run_program("score", self.texts("r.tsv", "mëning öyüm chong"),
                                self.texts("h.tsv", "مېنىڭ ئۆيۈم چوڭ"), "--no-attribution")
        self.assertIn("try --profile ug-latin", done.stderr)

    def test_otherwise_it_is_learning_from_pairs(self):
        hint = self.hint("haghwee poxtune kawee", "هغوی پوښتنې کوي")
        self.assertIn("learn REF --pairs", hint)
        self.assertNotIn("--profile", hint)


class Suggestions(WithTable):
    def suggest(self, text):
        found = self.json("audit", self.texts("h.tsv", text), "--profile", "ckb", "--side", "hyp",
                          "--suggest", "fix.json")
        return {c["char"]: [s["text"] for s in c["suggestions"]]
                for c in found["systems"][0]["unmapped"]["chars"]}

    def test_neither_an_inserted_vowel_nor_a_shape_is_a_value(self):
        self.assertEqual(self.suggest("ټول ٹیم ماں يار"), {"ټ": ["t"], "ٹ": [], "ں": []})

    def test_control_codes_do_not_reach_the_table(self):
        self.suggest("ټو\x1b[2Jل\x07 ٹ\x9bم")
        self.assertNotRegex(self.read("fix.table"), "[\x00-\x09\x0b-\x1f\x7f-\x9f]")
        self.run_program("tables", "check", "fix.json")
