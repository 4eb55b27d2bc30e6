"""The Python module. Counts follow from the texts, or are the program's."""

import doctest
import io
import json
import math
import os
import pickle
import re
import shutil
import warnings
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from pathlib import Path

import orthofold
from support import HYPS, REFS, ROOT, InScratchFolder, edits, program


class Module(InScratchFolder):
    def test_the_manual(self):
        shutil.copytree(ROOT / "refs", "refs")
        page = (ROOT / "docs/reference/library.md").read_text("utf-8")
        source = "\n".join(re.findall(r"^```pycon\n(.*?)^```", page, re.M | re.S))
        test = doctest.DocTestParser().get_doctest(source, {}, "library.md", None, 0)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            failed, attempted = doctest.DocTestRunner(verbose=False).run(test)
        self.assertEqual((failed, attempted), (0, page.count(">>> ")))

    def test_every_kind_of_transcript_gives_the_same_counts(self):
        by_id = {2: HYPS[1], 1: HYPS[0]}
        for refs, hyps in ((REFS, HYPS), (tuple(REFS), iter(HYPS)), (Path("ref.tsv"), by_id),
                           ({"1": REFS[0], "2": REFS[1]}, by_id), (" ".join(REFS), " ".join(HYPS))):
            self.assertEqual(orthofold.wer(refs, hyps), 3 / 7)
        self.assertEqual(edits(orthofold.score(REFS, HYPS)), (5, 1, 1, 1))

    def test_the_result_is_the_programs(self):
        paths = [ROOT / "refs/example" / name for name in ("reference", "careful.tsv", "hasty.tsv")]
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            result = orthofold.score(paths[0], paths[1:], seed=7, by=["speaker"], strict=False)
        self.assertEqual(result, json.loads(program("score", *paths, "--seed=7", "--by=speaker",
                                                    "--json")))
        self.assertEqual(program("--version").split()[1], orthofold.__version__)

    def test_systems_keep_their_names(self):
        result = orthofold.score(REFS, {"runs/v1.5": HYPS, "runs/v1.6": REFS})
        self.assertEqual([system["name"] for system in result["systems"]],
                         ["runs/v1.5", "runs/v1.6"])
        self.assertEqual([edits(result, 0), edits(result, 1)], [(5, 1, 1, 1), (7, 0, 0, 0)])

    def test_line_breaks_are_white_space_also_in_stored_results(self):
        result = orthofold.score(["a\nb\r\nc\td", ""], ["a b\u2028c\nx", "y"], out="results")
        self.assertEqual(edits(result), (3, 1, 0, 1))
        program("verify", "results")

    def test_no_reference_words_is_nan(self):
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            self.assertTrue(math.isnan(orthofold.wer("", "word")))
            self.assertEqual(orthofold.cer("word", ""), 1)

    def test_convert_keeps_shape_and_line_breaks(self):
        self.assertEqual(orthofold.convert("да\r\nне\n\nда\n", "sr"), "da\r\nne\n\nda\n")
        self.assertEqual(orthofold.convert(["", "да\nне", ""], "sr"), ["", "da\nne", ""])
        self.assertEqual(orthofold.convert("Да", "sr", stage="raw"), "Да")
        self.assertEqual((orthofold.convert([], "sr"), orthofold.convert("", "sr")), ([], ""))

    def test_text_that_c_would_cut_is_refused(self):
        for bad in ("a\0b", "a\ud800"):
            for attempt in (lambda: orthofold.wer("a", bad), lambda: orthofold.convert(bad, "sr"),
                            lambda: orthofold.wer({bad: "a"}, {"a": "a"}),
                            lambda: orthofold.wer("a", "a", "sr" + bad[1:])):
                self.assertRaises(orthofold.InputError, attempt)
        self.assertRaises(orthofold.InputError, orthofold.wer, Path("ref.tsv\0x"), HYPS)

    def test_what_is_no_transcript_is_refused(self):
        for hyps in (None, b"ab", set(HYPS), ["a", None], ["a", math.nan], [["a"], ["b"]]):
            self.assertRaises(TypeError, orthofold.score, REFS, hyps)
        for hyps in ({"1": "a", "2": ["b"]}, {"1": None, "2": None}):
            self.assertRaises(TypeError, orthofold.score, Path("ref.tsv"), hyps)
        for hyps in ([], HYPS[:1], HYPS[0], dict(enumerate(HYPS)), dict(enumerate(HYPS, 1))):
            self.assertRaises(orthofold.InputError, orthofold.score, REFS, hyps)
        self.assertRaises(orthofold.InputError, orthofold.score, REFS, HYPS, speakers=["A"])

    def test_errors_name_the_file_and_line(self):
        Path("bad.tsv").write_bytes(b"id\ttext\n1\ta\n2\t\xff\n")
        with self.assertRaises(orthofold.InputError) as caught:
            orthofold.score(Path("ref.tsv"), Path("bad.tsv"))
        error = pickle.loads(pickle.dumps(caught.exception))
        self.assertEqual((error.file, error.line), ("bad.tsv", 3))
        self.assertTrue(str(error).startswith("bad.tsv:3: "))
        self.assertRaises(orthofold.WriteError, orthofold.score, REFS, HYPS, out="ref.tsv/results")

    def test_each_choice_of_a_refusal_settles_it_also_after_pickling(self):
        Path("story.tsv").write_text("tmin\ttier\ttext\ttmax\n0\tsaid\tred fox\t2\n"
                                     "0\tin French\t\x1b[2J renard\t2\n")
        Path("heard.tsv").write_text("start\tend\ttext\n0\t2\tred fox\n")
        for pair, expected in (
                ((Path("story.tsv"), Path("heard.tsv")),
                 {("ref_tier", "said"): 0, ("ref_tier", "in French"): 1}),
                (("{ a / b } c", "b c"), {("nist", True): 0, ("markup", "none"): 4 / 6})):
            with self.assertRaises(orthofold.InputError) as caught:
                orthofold.score(*pair)
            error = pickle.loads(pickle.dumps(caught.exception))
            self.assertEqual(str(error), str(caught.exception))
            self.assertNotRegex(str(error), "\x1b|\n  --")
            rates = {}
            for choice in error.choices:
                self.assertIn(f"\n  {choice.option}={choice.value!r}: ", str(error))
                self.assertTrue(choice.sample)
                stage = orthofold.score(*pair, **choice.options)["systems"][0]["stages"][-1]
                rates[choice.option, choice.value] = stage["words"]["rate"]
            self.assertEqual(rates, expected)

    def test_wer_and_cer_are_literal_and_score_is_not(self):
        pair = "<noise> red fox", "red fox [BLANK_AUDIO]"
        for profile in (None, "plain"):
            scorer = orthofold.Scorer(profile)
            for _ in range(2):
                self.assertEqual((orthofold.wer(*pair, profile), scorer.wer(*pair)), (2 / 3, 2 / 3))
                self.assertEqual(edits(scorer.score(*pair)), (2, 0, 0, 0))
                self.assertEqual(scorer.segments(*pair)[0]["wer"], 0)
                self.assertEqual(scorer.cer("a", "a <unk>"), 6)
        self.assertEqual(edits(orthofold.score(*pair)), (2, 0, 0, 0))
        self.assertEqual(orthofold.cer("a", "a <unk>"), 6)
        Path("tagged.txt").write_text(pair[0])
        self.assertEqual(orthofold.wer(Path("tagged.txt"), pair[1]), 2 / 3)
        for options in ({"markup": "common"}, {"drop_tags": True}):
            self.assertEqual(orthofold.wer(*pair, **options), 0)
            self.assertEqual(orthofold.Scorer(**options).wer(*pair), 0)

    def test_wer_and_cer_count_where_score_asks(self):
        scorer = orthofold.Scorer()
        for pair, rate in ((("{ a / b } c", "b c"), 4 / 6),
                           ((["dobar dan svima"] * 20, ["добар дан свима"] * 20), 1)):
            for attempt in (orthofold.score, scorer.score, scorer.segments):
                with self.assertRaises(orthofold.InputError) as caught:
                    attempt(*pair)
                self.assertTrue(caught.exception.choices)
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                self.assertEqual((orthofold.wer(*pair), scorer.wer(*pair)), (rate, rate))

    def test_wer_takes_rows_as_they_are_paired(self):
        refs = [" ".join(f"w{row}{letter}" for letter in "abcdef") for row in range(40)]
        hyps = refs[1:] + refs[:1]
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            self.assertEqual(orthofold.wer(refs, hyps), 1)
            self.assertEqual(orthofold.wer(dict(enumerate(refs)), dict(enumerate(hyps))), 1)

    def test_join_and_replace(self):
        hyps = {"2": HYPS[0], "1": HYPS[1]}
        self.assertEqual(edits(orthofold.score(Path("ref.tsv"), hyps, join="line")), (5, 1, 1, 1))
        self.assertEqual(orthofold.wer(Path("ref.tsv"), HYPS, join="line"), 3 / 7)
        orthofold.score(REFS, {"first": HYPS}, out="results")
        with self.assertRaises(orthofold.Error) as caught:
            orthofold.score(REFS, {"second": HYPS}, out="results")
        self.assertIn({"replace": True}, [choice.options for choice in caught.exception.choices])
        orthofold.score(REFS, {"second": HYPS}, out="results", replace=True)
        self.assertIn("second", Path("results/summary.json").read_text("utf-8"))

    def test_bad_options_are_refused(self):
        for options in ({"no_such": 1}, {"seed": "x"}, {"seed": True}, {"id_column": ["a", "b"]}):
            self.assertRaises(orthofold.UsageError, orthofold.score, REFS, HYPS, **options)

    def test_an_option_of_the_wrong_type_is_a_type_error_and_makes_no_file(self):
        for options in ({"csv": io.StringIO()}, {"csv": b"a"}, {"csv": 1}, {"out": True},
                        {"profile": {"name": "mine"}}, {"seed": 1.5}, {"strict": "no"},
                        {"strict": 1}, {"by": {"speaker"}}, {"name": [object()]},
                        {"min_duration": Path("1")}, {"max_wer": [0.1]}):
            for attempt in (orthofold.score, orthofold.wer, lambda *_, **o: orthofold.Scorer(**o)):
                with self.assertRaisesRegex(TypeError, next(iter(options))):
                    attempt(REFS, HYPS, **options)
        self.assertRaises(TypeError, orthofold.convert, "a", "sr", stage=b"raw")
        self.assertEqual(os.listdir(), ["ref.tsv"])

    def test_values_may_be_written_in_several_ways(self):
        for options in ({"seed": "7"}, {"max_wer": 0.5}, {"max_wer": "50%"}, {"max_wer": 1},
                        {"max_wer": Decimal("0.5")}, {"text_column": 2}, {"name": Path("a")},
                        {"name": ("a",)}, {"by": []}, {"csv": "a.csv"}, {"csv": Path("b.csv")},
                        {"strict": None, "csv": False, "no_such": None}):
            self.assertEqual(orthofold.wer(Path("ref.tsv"), dict(enumerate(HYPS, 1)), "plain",
                                           **options), 3 / 7)
        self.assertEqual(Path("a.csv").read_bytes(), Path("b.csv").read_bytes())

    def test_either_name_of_each_side(self):
        self.assertEqual(orthofold.wer(reference=REFS, hypothesis=HYPS), 3 / 7)
        self.assertEqual(orthofold.wer(hyps="a", refs="a b"), 1 / 2)
        self.assertEqual(orthofold.cer("abcd", hypothesis="abc"), 1 / 4)
        self.assertEqual(orthofold.Scorer().cer(hypothesis="abc", reference="abcd"), 1 / 4)
        self.assertRaises(TypeError, orthofold.wer, REFS, HYPS, reference=REFS)
        self.assertRaises(TypeError, orthofold.wer, hypothesis=HYPS)

    def test_a_frozen_reference_brings_its_profile(self):
        example = ROOT / "refs/example"
        for profile in (None, "sdh@1"):  # The README has the counts: 46 errors in 156 words.
            self.assertEqual(orthofold.wer(example / "reference", example / "hasty.tsv", profile),
                             46 / 156)

    def test_a_threshold_keeps_the_result(self):
        scorer = orthofold.Scorer(max_wer=0.4)
        for attempt in (lambda *pair: orthofold.score(*pair, max_wer=0.4), scorer.segments,
                        lambda *pair: orthofold.wer(*pair, max_wer=0.4), scorer.wer, scorer.score):
            with self.assertRaises(orthofold.ThresholdError) as caught:
                attempt(REFS, HYPS)
            self.assertEqual(edits(caught.exception.result), (5, 1, 1, 1))
        with self.assertRaises(orthofold.ThresholdError) as caught, self.assertWarns(UserWarning):
            orthofold.wer("a", "ۊ", "garrusi-2026", max_unmapped=0)
        self.assertEqual(caught.exception.result["systems"][0]["unmapped"]["total"], 1)

    def test_warnings_point_at_the_caller(self):
        with self.assertWarnsRegex(orthofold.OrthofoldWarning, "u2") as caught:
            self.assertEqual(orthofold.wer({"u1": "a", "u2": "b"}, {"u1": "a"}), 0.5)
        self.assertEqual(caught.filename, __file__)
        with self.assertWarnsRegex(orthofold.OrthofoldWarning, "pathlib.Path"):
            orthofold.wer("ref.tsv", "a")

    def test_threads(self):
        with ThreadPoolExecutor(4) as pool:
            rates = list(pool.map(lambda n: orthofold.wer("a " * 8, "a " * n), range(1, 9)))
        self.assertEqual(rates, [(8 - n) / 8 for n in range(1, 9)])
