"""The Scorer, and the profiles that the plain functions keep."""

import copy
import csv
import importlib.util
import json
import multiprocessing
import os
import pickle
import random
import threading
import unittest
import warnings
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import orthofold
from support import HYPS, REFS, ROOT, InScratchFolder, edits, program

EXAMPLE = [ROOT / "refs/example" / name for name in ("source.tsv", "hasty.tsv")]


def write_profile(letter, folder=Path()):
    """A profile that writes the hypothesis's x as `letter`. Its files' sizes never change."""
    folder.mkdir(exist_ok=True)
    (folder / "own.table").write_text(f"format 1\nname own\nversion 1\nx -> {letter}\nkeep a b\n")
    if not (folder / "own.json").exists():
        (folder / "own.json").write_text(json.dumps({
            "format": 1, "name": "own", "version": 1, "reference": [],
            "stages": [{"name": "mapped", "steps": [{"table": "own.table"}]}]}))


def rate_in_a_child(scorer):
    raise SystemExit(0 if scorer.wer(REFS, HYPS) == orthofold.wer(REFS, HYPS) == 3 / 7 else 1)


class Scorer(InScratchFolder):
    def test_it_gives_what_the_functions_give(self):
        scorer = orthofold.Scorer("sdh", seed=3, cer_no_spaces=True)
        expected = orthofold.score(*EXAMPLE, "sdh", seed=3, cer_no_spaces=True)
        last = expected["systems"][0]["stages"][-1]
        for _ in range(2):
            self.assertEqual(scorer.wer(*EXAMPLE), last["words"]["rate"])
            self.assertEqual(scorer.score(*EXAMPLE), expected)
            self.assertEqual(scorer.cer(*EXAMPLE), last["chars"]["rate"])

    def test_no_batch_leaves_a_trace_in_the_next(self):
        dice = random.Random(1)
        words = ["dan", "Dan,", "дан", "ноћ", "noć", "<unk>", "a b", "ab", ""]
        for own in ({}, {"profile": "sr"}, {"profile": "sr", "drop_tags": True}, {"nist": True},
                    {"costs": "sclite"}, {"markup": "common"}, {"cer_graphemes": True}):
            options = {"profile": "plain", "markup": "none", **own}
            scorer = orthofold.Scorer(**options)
            for _ in range(30):
                size = dice.randint(1, 9)
                pair = [["dan " + " ".join(dice.choices(words, k=dice.randrange(6)))
                         for _ in range(size)] for _ in range(2)]
                with warnings.catch_warnings(record=True) as raised:
                    warnings.simplefilter("always")
                    expected = orthofold.score(*pair, **options)
                    said = [str(warning.message) for warning in raised]
                    self.assertEqual(scorer.score(*pair), expected)
                    self.assertEqual([str(warning.message) for warning in raised], said * 2)
                    last = expected["systems"][0]["stages"][-1]
                    self.assertEqual(scorer.wer(*pair), last["words"]["rate"])
                    self.assertEqual(orthofold.cer(*pair, **options), last["chars"]["rate"])

    def test_segments_are_the_programs_rows_and_alignments(self):
        rows = orthofold.Scorer("sdh").segments(*EXAMPLE)
        table = program("score", *EXAMPLE, "--profile=sdh", "--csv=-", "--exact-csv")
        expected = [row for row in csv.DictReader(table.splitlines()) if row["stage"] == "folded"]
        aligned = json.loads(program("align", *EXAMPLE, "--profile=sdh", "--json",
                                     *(f"--id={row['id']}" for row in expected)))["segments"]
        self.assertEqual([row.pop("alignment") for row in rows],
                         [segment["alignment"] for segment in aligned])
        self.assertEqual((len(rows), list(rows[0])), (40, list(expected[0])))
        for row, cells in zip(rows, expected):
            self.assertEqual(row, {name: type(row[name])(cell) if cell else None
                                   for name, cell in cells.items()})

    def test_what_is_unknown_is_none(self):
        with self.assertWarnsRegex(orthofold.OrthofoldWarning, "u2") as caught:
            first, second = orthofold.Scorer(no_attribution=True).segments(
                {"u1": "", "u2": "a"}, {"u1": "b"}, speakers=["A", "B"])
        self.assertEqual(caught.filename, __file__)
        self.assertEqual([first[name] for name in ("wer", "duration", "errors_reading")],
                         [None] * 3)
        self.assertEqual((second["status"], second["speaker"], second["wer"]), ("missing", "B", 1))

    @unittest.skipUnless(importlib.util.find_spec("pandas"), "pandas is not installed")
    def test_pandas_and_numpy(self):
        import numpy
        import pandas
        scorer = orthofold.Scorer(seed=numpy.int64(2), max_wer=numpy.float32(0.5),
                                  strict=numpy.True_, resamples=numpy.array(10))
        frame = pandas.DataFrame(scorer.segments(pandas.Series(REFS), numpy.array(HYPS)))
        self.assertEqual((list(frame.wer), frame.words.dtype), ([1 / 3, 2 / 4], numpy.int64))
        self.assertRaises(TypeError, orthofold.Scorer, by=numpy.array(["speaker"]))

    def test_systems_are_named_for_one_call(self):
        scorer = orthofold.Scorer()
        result = scorer.score(REFS, {"a": HYPS, "b": REFS})
        self.assertEqual([system["name"] for system in result["systems"]], ["a", "b"])
        self.assertEqual([edits(result, 0), edits(result, 1)], [(5, 1, 1, 1), (7, 0, 0, 0)])
        self.assertEqual(scorer.score(REFS, HYPS)["systems"][0]["name"], "hyps")

    def test_it_works_after_an_error(self):
        self.assertRaises(orthofold.Error, orthofold.Scorer, "no-such-profile")
        scorer = orthofold.Scorer()
        for pair in ((REFS, HYPS[:1]), ([], []), (REFS, ["a", "\0"]), (Path("none"), HYPS)):
            self.assertRaises(orthofold.InputError, scorer.wer, *pair)
            self.assertEqual(scorer.wer(REFS, HYPS), 3 / 7)

    def test_a_changed_table_reaches_the_functions_and_not_a_scorer(self):
        write_profile("a")
        scorer = orthofold.Scorer("own.json")
        for letter, rate in (("a", 0), ("b", 1), ("a", 0), ("b", 1)):
            write_profile(letter)
            self.assertEqual(orthofold.wer("a", "x", "own.json"), rate)
            self.assertEqual((scorer.wer("a", "x"), copy.deepcopy(scorer).wer("a", "x")), (0, 0))
        os.remove("own.table")
        self.assertRaises(orthofold.InputError, orthofold.wer, "a", "x", "own.json")

    def test_a_relative_path_follows_the_working_folder(self):
        write_profile("a")
        write_profile("b", Path("other"))
        self.assertEqual(orthofold.wer("a", "x", "own.json"), 0)
        os.chdir("other")
        self.assertEqual(orthofold.wer("a", "x", "own.json"), 1)

    def test_the_quick_rate_is_that_of_a_whole_run(self):
        with self.assertWarnsRegex(orthofold.OrthofoldWarning, "Arabic script"):
            self.assertEqual(orthofold.wer(["kurd"], ["کورد"]), 1)
        warnings.filterwarnings("ignore", ".*difference in writing")
        dice = random.Random(1)
        pieces = ["a", "b", "ab", " ", "  ", "\n", "\t", "\r", "\u00a0", "\u200b", "\ufeff", "é",
                  "e\u0301", "[x]", "<unk>", "A:", "ک", "中", "\x01", "\u2028", "{ a / b }", "😀"]
        for _ in range(1500):
            count = dice.randint(1, 4)
            refs, hyps = (["".join(dice.choices(pieces, k=dice.randint(0, 9)))
                           for _ in range(count)] for _ in range(2))
            for rate in orthofold.wer, orthofold.cer:
                # Any option takes the call through reading, joining and scoring.
                self.assertEqual(repr(rate(refs, hyps)), repr(rate(refs, hyps, seed=1)),
                                 (refs, hyps))
        with self.assertRaisesRegex(orthofold.InputError, "NUL"):
            orthofold.wer(["a\0b"], ["a"])

    def test_convert_follows_a_changed_table(self):
        for letter in "ab":
            write_profile(letter)
            self.assertEqual(orthofold.convert("x", "own.json"), letter)

    def test_the_functions_keep_few_engines_and_warn_each_time(self):
        for seed in range(40):
            orthofold.wer("a", "a", seed=seed)
        kept = list(orthofold._recent._idle)
        orthofold.cer("a", "a", seed=39)
        self.assertEqual((len(kept), list(orthofold._recent._idle)), (16, kept))
        for _ in range(2):
            with self.assertRaisesRegex(orthofold.InputError, "max_wer='25%'"):
                orthofold.wer("a", "a", max_wer=25)
            with self.assertWarnsRegex(orthofold.OrthofoldWarning, "unmapped"):
                orthofold.wer("ł", "a", "garrusi-2026")

    def test_a_pickle_keeps_the_options(self):
        scorer = pickle.loads(pickle.dumps(orthofold.Scorer("sr", drop_tags=True)))
        self.assertEqual(scorer.wer("Dobar dan.", "<unk> добар сан"), 1 / 2)

    def test_threads_share_one(self):
        scorer = orthofold.Scorer()
        with ThreadPoolExecutor(4) as pool:
            found = list(pool.map(lambda n: (scorer.segments("a " * 400, "a " * n)[0]["word_del"],
                                             orthofold.wer("a " * 400, "a " * n)), range(1, 400)))
        self.assertEqual(found, [(400 - n, (400 - n) / 400) for n in range(1, 400)])

    def test_a_fork_while_another_thread_scores(self):
        scorer = orthofold.Scorer()
        os.mkfifo("slow.txt")
        busy = threading.Thread(target=scorer.wer, args=("a", Path("slow.txt")))
        busy.start()
        with open("slow.txt", "w") as pipe:  # It opens once the thread is reading.
            child = multiprocessing.get_context("fork").Process(target=rate_in_a_child,
                                                                args=(scorer,), daemon=True)
            child.start()
            child.join(60)
            child.kill()
            pipe.write("a\n")
        busy.join()
        self.assertEqual(child.exitcode, 0)
