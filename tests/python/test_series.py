"""Joining a Series by its index. Every case runs on pandas, and on the least that passes for it."""

import importlib.util
import subprocess
import sys
import unittest
from pathlib import Path

import orthofold
from support import HYPS, REFS, InScratchFolder, edits

TEXTS = ["a b", "c d", "e f", "g h"]


class PlainSeries:
    def __init__(self, values, index=None):
        self.values, self.index = values, range(len(values)) if index is None else index

    def __iter__(self):
        return iter(self.values)


class Series(InScratchFolder):
    series = PlainSeries

    def rows(self, *rows, labels=range(4)):
        """Those rows of a Series of TEXTS, as sorting or filtering leaves them."""
        return self.series([TEXTS[row] for row in rows], [labels[row] for row in rows])

    def test_one_index_in_two_orders(self):
        for labels in (range(4), range(7, 11), "wxyz", [("a", n) for n in range(4)]):
            refs, hyps = self.rows(0, 1, 2, 3, labels=labels), self.rows(2, 0, 3, 1, labels=labels)
            for pair in ((refs, hyps), (hyps, refs)):
                self.assertEqual(orthofold.wer(*pair), 0)
                self.assertEqual(orthofold.Scorer().cer(*pair), 0)
                self.assertEqual(edits(orthofold.score(*pair)), (8, 0, 0, 0))
        self.assertEqual(orthofold.wer(self.rows(0, 1), self.rows(1, 0, labels=[0.0, 1.0])), 0)

    def test_systems_of_every_kind_in_one_call(self):
        result = orthofold.score(self.rows(3, 2, 1, 0), {
            "same": self.rows(3, 2, 1, 0), "sorted": self.rows(0, 1, 2, 3), "list": TEXTS[::-1],
            "mapping": dict(enumerate(TEXTS))})
        self.assertEqual([edits(result, system) for system in range(4)], [(8, 0, 0, 0)] * 4)

    def test_a_filtered_series_has_missing_or_extra_segments(self):
        for refs, hyps, rate in ((self.rows(0, 1, 2, 3), self.rows(3, 0, 1), 1 / 4),
                                 (self.rows(3, 0, 1), self.rows(0, 1, 2, 3), 0),
                                 (self.rows(0, 2, 3), self.rows(1, 2, 3), 1 / 3)):
            with self.assertWarns(orthofold.OrthofoldWarning):
                self.assertEqual(orthofold.wer(refs, hyps), rate)

    def test_a_side_with_no_labels_is_joined_by_position(self):
        for labels in ("xy", [101, 100], "xx"):
            labelled = self.series(REFS, list(labels))
            for other in (HYPS, self.series(HYPS), self.series(HYPS, list(labels))):
                self.assertEqual(orthofold.wer(labelled, other), 3 / 7)
                self.assertEqual(orthofold.wer(other, labelled), 3 / 7)
        self.assertEqual(orthofold.wer({"x": REFS[0], "y": REFS[1]}, self.series(HYPS)), 3 / 7)

    def test_an_equal_index_may_hold_anything(self):
        for labels in (["", " "], ["a\tb", "a\nb"], ["a", "a "], ["a\0", "b"], ["a.wav", "a"]):
            self.assertEqual(
                orthofold.wer(self.series(REFS, labels), self.series(HYPS, labels)), 3 / 7)

    def test_indexes_that_leave_the_join_in_doubt_are_refused(self):
        for refs, hyps in ((self.rows(0, 2, 3), self.series(["a b", "e f", "g h"])),
                           (self.rows(0, 1, 2, 3), self.series(TEXTS[1:])),
                           (self.series(TEXTS), self.series(TEXTS, [1, 2, 3, 4])),
                           (self.series(TEXTS), dict(enumerate(TEXTS, 1))),
                           (self.rows(0, 1, 2, labels="xxy"), self.rows(2, 1, 0, labels="xxy")),
                           (self.rows(0, 1, labels="wx"), self.rows(0, 1, labels="yz")),
                           (self.rows(0, 1, labels="wx"), TEXTS),
                           (TEXTS, {"a": self.rows(0, 1, 2, 3), "b": self.rows(3, 2, 1, 0)})):
            with self.assertRaises(orthofold.InputError):
                orthofold.score(refs, hyps)

    def test_against_a_file(self):
        Path("named.tsv").write_text(f"id\ttext\nx\t{REFS[0]}\ny\t{REFS[1]}\n")
        hyps = self.series(HYPS[::-1], ["y", "x"])
        self.assertEqual(orthofold.wer(Path("named.tsv"), hyps), 3 / 7)
        self.assertEqual(orthofold.wer(hyps, Path("named.tsv")), 3 / 7)
        Path("ref.txt").write_text("\n".join(REFS))
        for index in (None, [3, 8]):
            self.assertEqual(orthofold.wer(Path("ref.txt"), self.series(HYPS, index)), 3 / 7)
        # The file's ids count from 1.
        self.assertRaises(orthofold.InputError, orthofold.wer, Path("ref.tsv"),
                          self.series(HYPS[::-1], [1, 0]))

    def test_speakers_and_ids_follow_the_index(self):
        refs, hyps = self.rows(2, 0, 1, labels="xyz"), self.rows(0, 1, 2, labels="xyz")
        for speakers in (self.series(list("XYZW"), list("xyzw")), dict(zip("xyz", "XYZ")),
                         self.series(list("ZXY")), list("ZXY")):
            rows = orthofold.Scorer().segments(refs, hyps, speakers=speakers)
            self.assertEqual([row["id"] + row["speaker"] for row in rows], ["zZ", "xX", "yY"])
            rows = orthofold.Scorer().segments(refs, refs, speakers=speakers)
            self.assertEqual([row["speaker"] for row in rows], list("ZXY"))
        for speakers in (self.series(list("XYZW"), list("xyzx")), self.series(["X"], ["x"])):
            with self.assertRaises(orthofold.InputError):
                orthofold.score(refs, refs, speakers=speakers)


@unittest.skipUnless(importlib.util.find_spec("pandas"), "pandas is not installed")
class Pandas(Series):
    def setUp(self):
        super().setUp()
        self.pandas = importlib.import_module("pandas")
        self.series = self.pandas.Series

    def test_the_columns_of_a_frame(self):
        frame = self.pandas.DataFrame({"ref": REFS, "hyp": HYPS, "who": ["A", "B"]})
        self.assertEqual(orthofold.wer(frame.ref, frame.hyp.sort_values()), 3 / 7)
        self.assertEqual(orthofold.wer(frame.ref[::-1], frame.hyp.astype("string")), 3 / 7)
        both = self.pandas.concat([frame, frame])
        self.assertEqual(orthofold.wer(both.ref, both.hyp), 3 / 7)
        result = orthofold.score(frame.ref, dict(frame[["hyp", "ref"]][::-1]),
                                 speakers=frame.who[::-1])
        self.assertEqual([(group["name"], group["words"]["errors"])
                          for group in result["systems"][0]["groups"]["speaker"]],
                         [("A", 1), ("B", 2)])
        for pair in ((frame, frame.hyp), (frame.ref, frame), (frame.ref, {"a": frame})):
            with self.assertRaisesRegex(TypeError, "one of its columns"):
                orthofold.score(*pair)

    def test_the_module_does_not_import_it(self):
        subprocess.run([sys.executable, "-c", "import orthofold, sys; orthofold.wer(('a',), ['a'])"
                        "; sys.exit('pandas' in sys.modules)"], check=True)
