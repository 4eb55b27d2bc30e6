"""Rules across words, composed letters, the shipped languages, and the hints that lead to them."""

import hashlib
import json
import re

from support import ROOT, CommandTest, headline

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


class Contradictions(WithTable):
    def table(self, rules, *before):
        self.write("own.table", f"format 1\nname own\nversion 1\n{rules}\n")
        return self.write("own.json", json.dumps({
            "format": 1, "name": "own", "version": 1,
            "reference": [*before, {"table": "own.table"}],
            "stages": [{"name": "folded", "steps": ["reference"]}]}))

    def test_the_line_is_named(self):
        punctuation = {"table": "punctuation@2"}
        for line, rules, *before in [
                (4, "all right -> alright"), (4, "gonna -> going to"),
                (5, "keep {any}\nseparator {P}"), (5, "keep a-z\ndelete x-z"),
                (6, "class v = a e\ns -> z / {v} _\ns -> x / a _"),
                (5, "s -> z / a _\ns -> x / ba _ c"),
                (4, "delete uh um"), (4, "class stop = p t ch"), (4, "keep a-z0-9"),
                (4, "source {space} code -> x"),
                (5, "unmapped keep\nunmapped space"),
                (7, "pass one\nx -> y\npass two\nx -> z"),
                (4, "Š -> sh\nkeep {any}", "lower"), (4, "s -> z / A _\nkeep {any}", "lower"),
                (4, "X -> k / a _\nkeep {any}", "lower", punctuation),
                (4, "é -> i\nkeep {any}", "nfd"), (4, "ﬁ -> x\nkeep {any}", "nfkc"),
                (4, "U+212B -> a\nkeep {any}"), (4, "delete '\nkeep {any}", punctuation),
                (4, "don't -> do {space} not\nkeep {any}", punctuation)]:
            with self.subTest(rules):
                self.refused("convert", "--profile", self.table(rules, *before),
                             naming=[f"own.table:{line}:"])

    def test_rules_that_only_repeat_or_overrule_are_no_fault(self):
        for rules, text, result, *before in [
                ("s h -> x\nab U+0301 -> x\na -> b / {L} cd _ ef\nkeep {any}", "sha", "xa"),
                ("separator {P}\ndelete '\nkeep {any}", "a'b,c", "ab c"),
                ("class v = aeiou\ns -> x / a _\ns -> z / {v} _\nkeep {any}", "as es", "ax ez"),
                ("Ш -> Sh\nш -> sh\nЕ -> E\nе -> e\n"
                 "Е -> Ye / {edge} _\nе -> ye / {edge} _\nkeep A-Z",
                 "ЕШЕ", "yeshe", "lower"),
                ("pass one\nx -> y\nq -> x\npass two\nx -> z\nkeep y", "xq", "yz"),
                ("separator ,\nkeep {any}", "a,b", "a b", {"table": "punctuation@2"})]:
            with self.subTest(rules):
                self.assertEqual(self.convert(text, self.table(rules, *before))[0], result)

    def test_a_kept_letter_may_not_have_a_deleted_mark(self):
        for rules in ("keep a-z á\ndelete U+0301", "\ndelete U+0301\nkeep {any}",
                      "\ndelete {M}\nkeep {L}"):
            done = self.run_program("convert", "--profile", self.table(rules), stdin="ká", status=1)
            self.assertRegex(done.stderr, "own.table:5: .* U[+]0301.* keeps á")
            self.assertEqual(self.convert("ká", self.table(rules, "nfd"))[0], "ka")
        self.assertEqual(self.convert("ćá", self.table("keep a-z\nć -> ć\ndelete U+0301"))[0], "ća")
        self.assertEqual(self.convert("ćá", self.table("keep a-z ć\ndelete {M}"))[0], "ća")
        self.assertEqual(self.convert("во\u0301да", self.table("delete U+0301\nkeep {any}"))[0],
                         "вода")
        self.assertEqual(self.convert("أَب", self.table("delete {M}\nkeep {any}"))[0], "أب")

    def test_a_copy_of_any_shipped_profile_is_no_fault(self):
        for path in (ROOT / "tables").glob("*@*"):
            self.write(f"copy/{path.name}", re.sub(
                r'(include |"table": ")([\w-]+@\d+)', r"\1./\2.table", path.read_text("utf-8")))
        self.run_program("tables", "check", *(self.folder / "copy").glob("*.json"))

    def test_a_stored_table_gives_what_it_gave(self):
        self.run_program("freeze", self.texts("r.tsv", "ab"), "--out", "frozen",
                         "--profile", self.table("keep {any}\ncd -> ab"))
        (path,) = (self.folder / "frozen" / "profile").glob("*.table")
        old = hashlib.sha256(path.read_bytes()).hexdigest()
        path.write_bytes(path.read_bytes() + b"ef gh -> ab\nseparator {P}\n")
        self.write("frozen/manifest.json", self.read("frozen/manifest.json").replace(
            old, hashlib.sha256(path.read_bytes()).hexdigest()))
        self.redo_hashes("frozen")
        self.assertEqual(headline(self.json("score", "frozen",
                                            self.texts("h.tsv", "efgh")))["hits"], 1)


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
    def refusal(self, reference, hypothesis, *options):
        return self.run_program("score", self.texts("r.tsv", reference),
                                self.texts("h.tsv", hypothesis), "--json", *options, status=1)

    def named(self, *arguments):
        return set(re.findall(r"^  --profile ([\w-]+)", self.refusal(*arguments).stderr,
                              re.MULTILINE)) - {"plain"}

    def test_only_profiles_that_fit_are_named(self):
        self.assertEqual(self.named("małî ême le gundêkî dûr e", "ماڵی ئێمە لە گوندێکی دوورە"),
                         {"ckb", "kmr", "sdh"})
        self.assertEqual(self.named("mëning öyüm chong", "مېنىڭ ئۆيۈم چوڭ"), {"ug-latin"})
        self.assertEqual(self.named("*hb Alwld <lY Almdrsp", "ذهب الولد إلى المدرسة"),
                         {"ar-buckwalter"})

    def test_a_word_in_the_other_script_rules_no_profile_out(self):
        self.assertIn("ar-latin", self.named("kitāb al-madīnah fī Tunis", "كتاب المدينة في Tunis"))

    def test_it_comes_without_attribution_too(self):
        self.assertEqual(self.named("mëning öyüm chong", "مېنىڭ ئۆيۈم چوڭ", "--no-attribution"),
                         {"ug-latin"})

    def test_otherwise_it_is_learning_from_pairs(self):
        texts = "haghwee poxtune kawee", "هغوی پوښتنې کوي"
        self.assertIn("learn REF --pairs", self.refusal(*texts).stderr)
        self.assertEqual(self.named(*texts), set())


class Suggestions(WithTable):
    def suggest(self, text):
        found = self.json("audit", self.texts("h.tsv", text), "--profile", "ckb", "--side", "hyp",
                          "--suggest", "fix.json")
        return {c["char"]: [s["text"] for s in c["suggestions"]]
                for c in found["systems"][0]["unmapped"]["chars"]}

    def test_neither_an_inserted_vowel_nor_a_shape_is_a_value(self):
        self.assertEqual(self.suggest("ټول ٹیم ماں يار"), {"ټ": ["t"], "ٹ": [], "ں": []})

    def test_only_replace_loses_a_reviewed_table(self):
        self.suggest("ټول")
        reviewed = self.read("fix.table") + "ٹ -> t\n"
        self.write("fix.table", reviewed)
        arguments = ("audit", "h.tsv", "--profile", "ckb", "--side", "hyp", "--suggest", "fix.json")
        self.refused(*arguments, naming=["fix.table", "--replace"])
        self.assertEqual(self.read("fix.table"), reviewed)
        self.run_program(*arguments, "--replace")
        self.assertNotIn("ٹ", self.read("fix.table"))

    def test_control_codes_do_not_reach_the_table(self):
        self.suggest("ټو\x1b[2Jل\x07 ٹ\x9bم")
        self.assertNotRegex(self.read("fix.table"), "[\x00-\x09\x0b-\x1f\x7f-\x9f]")
        self.run_program("tables", "check", "fix.json")


class Spellings(CommandTest):
    def test_two_ways_to_type_a_word_are_not_the_recognisers(self):
        for profile, pairs in {
                "fa": [("خانهٔ ما", "خانه\u200cی ما"), ("خانۀ ما", "خانه ی ما"),
                       ("می¬روم", "میروم"), ("پائیز", "پاییز"), ("مسئله", "مسأله")],
                "ur": [("کوئی", "کوءی"), ("ٹانگ", "ٹاںگ"), ("لیے", "لئے"), ("جاؤ", "جائو"),
                       ("چاہیے", "چاھئے"), ("علماء", "علما")],
                "ps": [("پنڂه", "پنځه")], "basic": [("ɡata", "gata")]}.items():
            first, second = zip(*pairs)
            result = self.json("score", self.texts("r.tsv", *first, *second),
                               self.texts("h.tsv", *second, *first), "--profile", profile)
            self.assertEqual(result["systems"][0]["attribution"]["recognition"], 0, profile)

    def test_a_final_yeh_that_is_no_ezafe_is_an_error(self):
        result = self.json("score", self.texts("r.tsv", "ماه"), self.texts("h.tsv", "ماهی"),
                           "--profile", "fa")
        self.assertEqual(result["systems"][0]["attribution"]["recognition"], 1)


class WithoutSpaces(CommandTest):
    def score(self, reference, hypothesis, profile="basic", *options):
        return self.json("score", self.texts("r.tsv", reference), self.texts("h.tsv", hypothesis),
                         "--profile", profile, *options)

    def test_each_han_or_kana_character_is_a_word(self):
        for text, words in (("我用iPhone 15打电话。", 7), ("コーヒーを飲む", 7), ("ｶﾞｽ", 2),
                            ("葛\U000E0100城a", 3), ("人々", 2), ("한국어 문장", 2), ("ภาษาไทย", 1)):
            self.assertEqual(headline(self.score(text, text))["n"], words, text)

    def test_the_added_spaces_are_no_characters(self):
        texts = "今天我用ice cream去公园", "今天他用icecream公园"
        new, old = self.score(*texts), self.score(*texts, "basic@2")
        self.assertEqual(new["reference"]["chars"], 16)
        for stage, earlier in zip(new["systems"][0]["stages"], old["systems"][0]["stages"]):
            self.assertEqual(stage["chars"], earlier["chars"])
        self.assertEqual((headline(new)["n"], headline(new)["errors"]), (9, 4))
        self.assertEqual(new["systems"][0]["attribution"],
                         {"unmapped": 0, "reading": 0, "spacing": 2, "recognition": 2})
        self.assertEqual(new["systems"][0]["attribution_chars"],
                         {"unmapped": 0, "reading": 0, "spacing": 1, "recognition": 2})

    def test_a_writers_spaces_between_them_are_no_errors(self):
        result = self.score("今天 天气 很好", "今天天气，很好", "basic", "--out", "results")
        self.assertEqual(result["systems"][0]["stages"][-1]["chars"]["errors"], 0)
        self.run_program("verify", "results")

    def test_phrases_are_told_from_words(self):
        for text, profile, phrases in (
                ("今天天气很好我们去公园", "plain", True), ("今天天气很好我们去公园", "basic", False),
                ("今天 天气 很好", "plain", False), ("วันนี้อากาศดีมาก", "basic", True),
                ("วันนี้ อากาศ ดี มาก", "basic", False), ("བཀྲ་ཤིས་བདེ་ལེགས", "plain", True),
                ("오늘은 날씨가 좋습니다", "plain", False),
                ("the sign says 请勿吸烟谢谢 over there", "plain", False)):
            self.assertEqual(self.score(text, text, profile)["reference"]["words_are_phrases"],
                             phrases, text)
