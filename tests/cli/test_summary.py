"""The printed summary: one screen by default, and material for a paper on request."""

import re

from support import ROOT, CommandTest

EXAMPLE = ROOT / "refs" / "example"
HASTY = ("score", EXAMPLE / "reference", EXAMPLE / "hasty.tsv")


class Summary(CommandTest):
    def said(self, *arguments):
        return " ".join(self.run_program(*arguments).stdout.split())

    def test_errors_of_one_kind_are_not_split(self):
        shown = self.run_program("score", self.texts("r.tsv", "a b c"), self.texts("h.tsv", "a x"))
        self.assertIn("All 2 word errors are charged to the recogniser.",
                      " ".join(shown.stdout.split()))

    def test_one_system_fits_a_screen_with_the_answer_first_and_the_signature_last(self):
        lines = self.run_program(*HASTY).stdout.splitlines()
        self.assertLessEqual(len(lines), 28)
        self.assertRegex(lines[0], r"^hasty: WER 29\.49% \(95% interval .*\), CER 7\.75%")
        self.assertEqual(lines[-1], self.json(*HASTY)["signature"])
        self.assertNotIn("Per-segment rates", "".join(lines))
        self.assertIn("Per-segment rates", self.said(*HASTY, "--full"))

    def test_many_speakers_are_cut_to_those_with_the_most_errors(self):
        rows = [(f"u{n}", f"s{n:02}", " ".join("a" * 20)) for n in range(20)]
        self.tsv("ref.tsv", *rows, header=("id", "speaker", "text"))
        self.tsv("hyp.tsv", *((f"u{n}", " ".join("a" * (20 - n))) for n in range(20)))
        brief = self.said("score", "ref.tsv", "hyp.tsv")
        self.assertRegex(brief, "of 20, the 6 with the highest WER .* s19 .* s14 ")
        self.assertNotIn("s13", brief)
        self.assertIn("s00", self.said("score", "ref.tsv", "hyp.tsv", "--full"))

    def test_one_script_gives_the_score_as_written(self):
        # As written only "fox." is wrong. Against the folded reference "The" and "Red" are.
        self.texts("ref.tsv", "The Red fox. ran")
        self.texts("hyp.tsv", "The Red fox ran")
        files = ("score", "ref.tsv", "hyp.tsv", "--profile", "basic", "--resamples", 0)
        self.assertRegex(self.said(*files),
                         r"as written 25\.00 .* raw \(reference folded\) 50\.00 .* folded 0\.00")
        self.assertEqual(self.json(*files)["systems"][0]["as_written"]["words"]["rate"], 0.25)
        self.assertIsNone(self.json(*HASTY)["systems"][0]["as_written"])

    def test_systems_by_groups_with_the_macro_average(self):
        self.tsv("ref.tsv", ("u1", "north", "a b c d"), ("u2", "south", "e"), ("u3", "west", ""),
                 header=("id", "dialect", "text"))
        self.texts("one.tsv", "a b c x", "x", "")
        self.texts("two.tsv", "a b x x", "e", "")
        files = ("score", "ref.tsv", "one.tsv", "two.tsv", "--by", "dialect")
        self.assertIn("WER % one two north 25.00 50.00 south 100.00 0.00 west n/a n/a "
                      "Macro average 62.50 25.00", self.said(*files))
        self.assertEqual(self.json(*files)["systems"][0]["macro_average"]["dialect"]["wer"], 0.625)

    def test_a_paper_gets_its_methods_and_no_advice(self):
        self.run_program("score", EXAMPLE / "source.tsv", EXAMPLE / "hasty.tsv", "--profile",
                         "garrusi-2026@1", "--where", "speaker=A,B,C", "--control",
                         EXAMPLE / "correct.tsv", "--out", "r")
        page = self.read("r/summary.md")
        methods = page.split("\n\n")[1]
        for fact in ("orthofold 2.", "30 segments", "garrusi-2026@1", "klpt-sorani@1",
                     "10 further segments were excluded", "percentile bootstrap", "seed 1"):
            self.assertIn(fact, methods)
        self.assertNotRegex(page.split("## Warnings")[0], r"(^|\s)--[a-z]|orthofold audit")

    def test_a_paper_carries_every_exclusion_and_warning(self):
        self.tsv("ref.tsv", ("u1", "A", "a b"), ("u1", "A", "c"), ("u2", "B", "d"),
                 ("u3", "A", "e"), header=("id", "speaker", "text"))
        self.tsv("hyp.tsv", ("u1", "a b"), ("u2", "d"), ("u9", "x"))
        frozen = ("freeze", "ref.tsv", "--duplicates", "first", "--where", "speaker=A", "--out=f")
        self.assertIn("2 left out (1 for a repeated id)", self.said(*frozen))
        warnings = self.json("score", "f", "hyp.tsv", "--out", "r")["warnings"]
        self.assertEqual(len(warnings), 2)
        for page in (self.read("r/summary.md"), self.read("r/summary.tex"),
                     self.said("score", "f", "hyp.tsv", "--style", "latex")):
            page = " ".join(re.sub(r"\\penalty\d+\{\}", "", page).split())
            for fact in ("1 further segment was excluded", "1 row was dropped for a repeated id",
                         "1 segment was left out with those of the reference", *warnings):
                self.assertIn(fact, page)

    def test_a_paper_says_what_the_fold_merges(self):
        pair = (self.texts("ref.tsv", "Mał, mal şar!"), self.texts("hyp.tsv", "ماڵ مال شار"))
        self.assertIn("ignores case. It writes ł as l, ş as s. It removes ! , from the reference.",
                      self.said("score", *pair, "--profile", "ckb", "--style", "markdown",
                                "--no-attribution"))
        pair = (self.texts("bw.tsv", "Ely Sbr ElY"), self.texts("ar.tsv", "علي صبر على"))
        self.assertIn("The fold merges spellings. It writes Y as y.",
                      self.said("score", *pair, "--profile", "ar-buckwalter", "--style=markdown"))
        self.assertNotIn("fold merges", self.said("score", "ref.tsv", "ref.tsv", "--style=latex"))

    def test_a_limit_above_one_needs_its_percent_sign(self):
        pair = ("score", self.texts("r.tsv", "a b"), self.texts("h.tsv", "a x"), "--max-wer")
        for limit, values in (("25", ["25%", "2500%"]), ("1.5", ["1.5%", "150%"])):
            choices = self.json(*pair, limit, status=1)["error"]["choices"]
            self.assertEqual([choice["value"] for choice in choices], values)
            self.run_program(*pair, limit, "--max-wer", values[0], status=3)
            self.run_program(*pair, values[1])
        self.run_program(*pair, "1")


class SegmentColumns(CommandTest):
    def setUp(self):
        super().setUp()
        self.tsv("ref.tsv", ("u1", "A", "tape 1", "1.5", "4", "north", "done", "The fox."),
                 header=("id", "speaker", "recording", "start", "end", "dialect", "status", "text"))
        self.texts("hyp.tsv", "THE box")
        self.score = ("score", "ref.tsv", "hyp.tsv", "--profile", "basic", "--by", "dialect",
                      "--by", "status", "--by", "speaker")

    def test_a_row_says_where_its_segment_is_and_what_was_given(self):
        for _ in range(2):
            self.run_program(*self.score, "--csv", "s.csv")
        row = self.rows("s.csv")[-1]
        self.assertEqual(list(row)[-2:], ["dialect", "by_status"])
        self.assertEqual([row[name] for name in ("recording", "start", "end", "ref_as_given",
                                                 "hyp_as_given", "dialect", "by_status", "status")],
                         ["tape 1", "1.5", "4", "The fox.", "THE box", "north", "done", "scored"])

    def test_the_last_stage_alone(self):
        for folder, *options in (("r",), ("bare", "--no-text")):
            self.run_program(*self.score, "--last-stage", "--out", folder, *options)
            self.assertEqual([(row["stage"], row["word_sub"])
                              for row in self.rows(f"{folder}/segments.csv")], [("folded", "1")])
            self.run_program("verify", folder)
        self.assertNotRegex(self.read("bare/segments.csv"), "tape|north|fox|box")


class WithoutSpaces(CommandTest):
    def test_cer_leads_where_words_are_phrases(self):
        sides = self.texts("ref.tsv", "今天天气很好我们去公园"), self.texts("hyp.tsv", "今天天汽很好我们去公园")
        text = " ".join(self.run_program("score", *sides).stdout.split())
        self.assertTrue(text.startswith("hyp: CER 9.09%"), text)
        self.assertIn("no spaces between words", text)
        self.assertTrue(self.run_program("score", *sides, "--profile", "basic").stdout.startswith(
            "hyp: WER 9.09%"))
        frozen = self.json("freeze", "ref.tsv", "--profile", "basic", "--out", "frozen")
        self.assertEqual(frozen["reference"]["chars"], 11)
