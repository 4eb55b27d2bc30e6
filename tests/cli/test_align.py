"""The command `align`."""

import re
import unicodedata

from support import CommandTest, edits


def width(text):
    return sum(0 if unicodedata.category(c) in ("Mn", "Cf") else
               2 if unicodedata.east_asian_width(c) == "W" else 1 for c in text)


class Align(CommandTest):
    def pair(self, references, hypotheses):
        return self.texts("ref.tsv", *references), self.texts("hyp.tsv", *hypotheses)

    def shown(self, reference, hypothesis, *options):
        return self.run_program("align", *self.pair([reference], [hypothesis]), *options).stdout

    def test_columns_can_be_read_without_colour(self):
        self.assertEqual(self.shown("so the cat sat", "the kitten sat down", "--no-attribution"), (
            "u1  hyp\n"
            "score     WER 75.00% (1 S, 1 D, 1 I in 4 words), CER 85.71%\n"
            "\n"
            "ref       so the cat    sat ****\n"
            "hyp       ** the kitten sat down\n"
            "edit      D      S          I\n"))

    def test_colour_changes_nothing_else(self):
        coloured = self.shown("a b", "a c", "--color", "always")
        self.assertIn("\033[", coloured)
        self.assertEqual(re.sub("\033\\[[0-9;]*m", "", coloured), self.shown("a b", "a c"))

    def test_wide_combining_and_right_to_left_words_line_up(self):
        lines = self.shown("漢字 q\u0323\u0307 كِتَاب END", "x yyy ن END",
                           "--no-attribution").splitlines()
        starts = [width(line[:line.index("END")]) for line in lines if "END" in line]
        self.assertEqual(starts, [10 + 5 + 4 + 5] * 2)
        self.assertIn("\u2068ن\u2069", "".join(lines))

    def test_lines_fit_the_window_and_lose_nothing(self):
        reference = " ".join(f"w{n}" for n in range(40)) + " " + "漢" * 50
        hypothesis = reference.replace("w7 ", "") + "字"
        lines = self.shown(reference, hypothesis, "--width", 31).splitlines()
        self.assertLessEqual(max(map(width, lines)), 31)
        self.assertEqual("".join(line[10:] for line in lines if line.startswith("ref"))
                         .replace(" ", ""), reference.replace(" ", ""))

    def test_control_characters_do_not_reach_the_terminal(self):
        shown = self.shown("a\033[2J b", "a\u202e b")
        self.assertNotRegex(shown, "[\033\u202e]")
        self.assertIn("a<U+001B>[2J b", shown)
        self.assertIn("a<U+202E>    b", shown)

    def test_the_worst_have_the_most_errors(self):
        files = self.pair(["a", "a b c", "a b", "a", "a b c"], ["a", "x y c", "x y", "x", "x y z"])
        for options, ids in (((), "u5 u3 u2 u4"), (("--worst", 1), "u5"),
                             (("--id", "u4", "--id", "u1"), "u4 u1")):
            found = self.json("align", *files, *options)["segments"]
            self.assertEqual([segment["id"] for segment in found], ids.split())
        self.assertEqual(self.shown("a", "a"), "No segment has a word error.\n")

    def test_stages_and_causes(self):
        arguments = ("kurd baş e", "کورد باشە", "--profile", "garrusi-2026")
        shown = self.shown(*arguments)
        for label in ("source", "raw", "translit", "folded", "errors", "cause"):
            self.assertRegex(shown, f"(?m)^{label} ")
        segment, = self.json("align", "ref.tsv", "hyp.tsv", *arguments[2:])["segments"]
        self.assertEqual([stage["text"] for stage in segment["stages"]],
                         ["کورد باشە", "kurd başe", "kurd base"])
        self.assertEqual([column["cause"] for column in segment["alignment"]],
                         [None, "spacing", "spacing"])
        self.assertEqual((edits(segment["words"]), segment["attribution"]["spacing"]),
                         ((1, 1, 1, 0), 2))

    def test_a_missing_segment_says_so(self):
        files = self.pair(["a", "b c"], ["a"])
        self.assertIn("There is no hypothesis", self.run_program("align", *files).stdout)
        self.assertEqual(self.json("align", *files)["segments"][0]["status"], "missing")

    def test_refusals(self):
        files = self.pair(["a", "b"], ["a", "c"])
        self.refused("align", *files, "--id", "u9", naming=["ref.tsv", "'u9'", "'u1'"])
        self.refused("align", *files, "--ids", self.write("ids.txt", "u1\n"), "--id", "u2",
                     naming=["'u2'", "left out"])
        self.refused("align", *files, "--id", "u1", "--worst", 2, naming=["--worst"], status=2)
        self.refused("align", *files, "--worst", 0, naming=["--worst"], status=2)
        self.refused("align", files[0], naming=["align REF HYP"], status=2)
