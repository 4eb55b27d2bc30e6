"""Segments that loop or come in another script are named, and ordinary errors are not."""

from support import CommandTest, headline

PHRASE = "thank you for watching this "


class Flags(CommandTest):
    def flags(self, pairs, *options):
        self.texts("ref.tsv", *(pair[0] for pair in pairs))
        self.texts("hyp.tsv", *(pair[1] for pair in pairs))
        self.run_program("score", "ref.tsv", "hyp.tsv", "--csv", "rows.csv", *options)
        return [row["flag"] for row in self.rows("rows.csv")[-len(pairs):]]

    def assert_flags(self, cases, *options):
        self.assertEqual(self.flags(cases, *options), [case[2] for case in cases])

    def test_loops(self):
        self.assert_flags([
            ("we left", "we left" + " so" * 11, "loop"),
            ("we left", "we left" + " so" * 10, ""),
            ("we left", "we left " + PHRASE * 3, "loop"),
            ("we left", "we left " + PHRASE * 2, ""),
            ("we left at once", "we le" + "fe" * 12 + "ft at once", "loop"),
            ("你好", "你好" + "谢" * 20, "loop"),
            ("we left", "мы " * 20, "loop"),
            ("we left", "we left " + "." * 40, ""),
            ("no " * 14 + "he said", "no " * 16 + "whispered everybody", ""),
            ("no no no", "no " * 40, "loop"),
            ("", "so " * 20, "loop")])

    def test_a_loop_that_only_one_stage_shows(self):
        varied = "".join(f"Go{',.!?;'[n % 5] * (1 + n // 5)} " for n in range(15))
        self.assert_flags([("we left", varied, "loop")], "--profile", "basic")

    def test_scripts_without_conversion(self):
        self.assert_flags([
            ("یہ کتاب اچھی ہے", "यह किताब अच्छी है", "script"),
            ("یہ کتاب اچھی ہے", "یہ book اچھی ہے", ""),
            ("it was late", "something quite different", ""),
            ("ありがとう", "有難御座", ""),
            ("it was late", "", ""),
            ("twenty", "20", "")], "--profile", "basic")

    def test_scripts_under_a_profile_that_converts(self):
        self.assert_flags([
            ("ew hat", "ئەو هات", ""),
            ("ew hat", "کوڕەکە چوو بۆ بازاڕ و نانی کڕی", ""),
            ("ew hat", "он пришёл", "script"),
            ("ew hat", "ew hat", ""),
            ("ew hat", "subscribe now", "script")], "--profile", "sdh")

    def test_a_system_may_write_the_references_script(self):
        self.assert_flags([("ovo je kuća", "ovo je kuća", ""), ("da", "nikako", "")],
                          "--profile", "sr")
        self.assert_flags([("ово је кућа", "ово је кућа", ""), ("да", "nikako", "")],
                          "--profile", "sr")

    def test_the_figures(self):
        self.flags([("a b", "a b" + " so" * 20), ("c d e", "где это"), ("f g h i", "f g h")])
        result = self.json("score", "ref.tsv", "hyp.tsv", "--out", "results")
        system = result["systems"][0]
        self.assertEqual(system["flags"], {"loop": {"segments": 1, "errors": 20},
                                           "script": {"segments": 1, "errors": 3}})
        self.assertEqual(system["unflagged"]["words"]["rate"], 0.25)
        self.assertEqual(headline(result)["errors"], 24)
        self.assertIn("WER is 25.00%", self.run_program("score", "ref.tsv", "hyp.tsv").stdout)
        self.run_program("verify", "results")
        self.run_program("score", "ref.tsv", "hyp.tsv", "--out", "bare", "--no-text")
        self.assertEqual([row["flag"] for row in self.rows("bare/segments.csv")],
                         ["loop", "script", ""])
        self.run_program("verify", "bare")


class ExpectedLetters(CommandTest):
    LATIN = "ew kuře çû bo malêk"
    KURDISH = "ئەو کوڕە چوو بۆ ماڵێک"

    PERSIAN = "او کوره چو بو مالیک"

    def system(self, hypotheses, profile="ckb", reference=LATIN):
        self.texts("ref.tsv", *[reference] * len(hypotheses))
        self.texts("hyp.tsv", *hypotheses)
        return self.json("score", "ref.tsv", "hyp.tsv", "--profile", profile)["systems"][0]

    def assert_unattributed(self, *arguments):
        system = self.system(*arguments)
        self.assertIsNone(system["attribution"])
        self.assertIn("always has", system["attribution_detail"]["reason"])

    def test_persian_spelling(self):
        for profile in ("ckb", "sdh", "kmr", "garrusi-2026"):
            self.assert_unattributed([self.PERSIAN] * 20, profile)
        self.assertIsNotNone(self.system([self.PERSIAN] * 5)["attribution"])

    def test_a_part_in_persian_spelling(self):
        self.assert_unattributed(([self.KURDISH] + [self.PERSIAN] * 9) * 6)
        for copies in (20, 400):
            self.assert_unattributed([self.KURDISH, self.KURDISH, self.PERSIAN] * copies)
        self.assert_unattributed([" ".join([self.KURDISH] * 40 + [self.PERSIAN] * 20)])

    def test_a_variety_may_have_only_one_of_them(self):
        partly = self.KURDISH.replace("ۆ", "و").replace("ێ", "ی")
        self.assertIsNotNone(self.system([partly] * 100)["attribution"])

    def test_kurdish_as_people_type_it(self):
        for text in (self.KURDISH, self.KURDISH.replace("ە", "ه\u200c"), self.LATIN):
            self.assertIsNotNone(self.system([text] * 100)["attribution"])
        self.assertIsNotNone(self.system([self.KURDISH, "من", "باشین"] * 40)["attribution"])

    def test_a_reference_that_lacks_them_too(self):
        system = self.system([self.PERSIAN] * 50, "ckb-arabic", self.PERSIAN)
        self.assertIsNotNone(system["attribution"])

    def test_a_bad_key(self):
        self.write("own.json", '{"format": 1, "name": "own", "version": 1, "extends": "plain",'
                               ' "expected_letters": "ab"}')
        self.refused("tables", "check", "own.json", naming=["single letters"])
