"""Causes of character errors, in every output."""

import json

from support import ROOT, CommandTest

EXAMPLE = ROOT / "refs" / "example"
CAUSES = ("unmapped", "reading", "spacing", "recognition")
COLUMNS = [f"char_errors_{cause}" for cause in CAUSES]


class CharCauses(CommandTest):
    def system(self, reference, hypothesis, *options):
        return self.json("score", self.texts("ref.tsv", reference),
                         self.texts("hyp.tsv", hypothesis), *options)["systems"][0]

    def causes(self, *arguments):
        found = self.system(*arguments)["attribution_chars"]
        return found and tuple(found[cause] for cause in CAUSES)

    def test_one_of_each(self):
        # The study's pipeline gives "d r bo mn bo leser sar".
        self.assertEqual(self.causes("dür bo min bo le ser nan", "دۊر بۆ من بۆ لەسەر شار",
                                     "--profile", "garrusi-2026"), (1, 1, 1, 2))

    def test_a_reading_is_forgiven_inside_a_wrong_word(self):
        pair = ("kirdin", "کردم", "--profile", "garrusi-2026")
        self.assertEqual(self.system(*pair)["attribution"]["recognition"], 1)
        self.assertEqual(self.causes(*pair)[3], 1)
        self.assertGreater(self.causes(*pair)[1], 0)

    def test_a_missing_ezafe_is_not_a_reading(self):
        self.assertEqual(self.causes("nanî taze", "نان تازە", "--profile", "ckb"), (0, 0, 0, 1))

    def test_a_missing_word_takes_its_space_with_it(self):
        self.assertEqual(self.causes("the note book fell down", "the notebook down"), (0, 0, 1, 5))
        self.assertEqual(self.causes("the note book fell down", "the notebook down",
                                     "--cer-no-spaces"), (0, 0, 0, 4))

    def test_a_number_in_digits_is_a_reading_if_it_is_the_right_one(self):
        # "bist u penc" has no character of "25", and "sal" against "sar" is one real error.
        for pair in (("bîst û pênc sał", "٢٥ سار"), ("25 sał", "بیست و پێنج سار")):
            self.assertEqual(self.causes(*pair, "--profile", "ckb"), (0, 11, 0, 1))
        self.assertEqual(self.causes("bîst û pênc", "٢٦", "--profile", "ckb"), (0, 0, 0, 11))

    def test_null_with_the_reason(self):
        for option, reason in (("--cer-graphemes", "graphemes"), ("--no-attribution", "off")):
            system = self.system("a b", "ab", option)
            self.assertIsNone(system["attribution_chars"])
            self.assertIn(reason, system["attribution_detail"]["reason_chars"])

    def test_a_table_that_may_put_several_vowels_anywhere_is_too_loose(self):
        self.write("p.json", '{"format": 1, "name": "p", "version": 1, "reference": [], '
                   '"stages": [{"name": "latin", "steps": [{"table": "t.table"}]}]}')
        for rules, expected in (("ب -> b\nر -> r\n{nothing} -> {nothing} || a / _ ر", (0, 1, 0, 0)),
                                ("ب -> b\nر -> r\n{nothing} -> {nothing} || a | e / _ ر", None),
                                ("ب -> b || ba | be | bo\nر -> r || ra | re | ro", None)):
            self.write("t.table", f"format 1\nname t\nversion 1\n{rules}\n")
            self.assertEqual(self.causes("bar", "بر", "--profile", "p.json"), expected)
        system = self.system("bar", "بر", "--profile", "p.json")
        self.assertEqual(system["attribution"]["reading"], 1)
        self.assertIn("so loose", self.run_program("score", "ref.tsv", "hyp.tsv", "--profile",
                                                   "p.json", "--full").stdout)

    def test_the_kurdish_tables_are_tight_enough(self):
        for profile in ("ckb", "sdh", "kmr", "garrusi-2026"):
            self.assertIsNotNone(self.causes("nan", "نان", "--profile", profile), profile)

    def results(self, *options):
        self.run_program("score", EXAMPLE / "reference", EXAMPLE / "hasty.tsv", "--control",
                         EXAMPLE / "correct.tsv", "--out", f"out{len(options)}", *options)
        return self.folder / f"out{len(options)}"

    def test_they_sum_to_the_character_errors_everywhere(self):
        folder = self.results()
        summary = json.loads((folder / "summary.json").read_text("utf-8"))
        system, = summary["systems"]
        for score in (system["stages"][-1] | system, summary["control"],
                      *summary["control"]["systems"], *system["groups"]["speaker"]):
            self.assertEqual(sum(score["attribution_chars"].values()), score["chars"]["errors"])
        for name in ("segments.csv", "systems.csv", "groups.csv"):
            rows = self.rows(folder / name)
            last = [row for row in rows if row["stage"] == "folded"]
            self.assertEqual([sum(int(row[column]) for row in last) for column in COLUMNS],
                             list(system["attribution_chars"].values()), name)
            self.assertFalse([row for row in rows if row not in last and row[COLUMNS[0]]])

    def test_results_verify_with_and_without_text(self):
        for options in ((), ("--no-text",)):
            self.run_program("verify", self.results(*options))
