"""No command destroys a file, and no warning or control code gets lost or loose."""

import json
import os
import subprocess

from support import PROGRAM, ROOT, CommandTest

EXAMPLE = ROOT / "refs" / "example"
SCORE = ("score", "ref.tsv", "a.tsv")


class WithPair(CommandTest):
    def setUp(self):
        super().setUp()
        self.texts("ref.tsv", "red fox", "old owl")
        self.texts("a.tsv", "red box", "old owl")
        self.texts("b.tsv", "red fox", "owl")


class Files(WithPair):
    def test_a_forgotten_name_destroys_no_transcript(self):
        before = self.read("a.tsv")
        self.refused("score", "ref.tsv", "--csv", "a.tsv", "b.tsv", naming=["a.tsv", "--csv"])
        self.refused("learn", "--out", "a.tsv", EXAMPLE / "source.tsv", "--profile", "sdh",
                     naming=["a.tsv", "--out"])
        self.assertEqual(self.read("a.tsv"), before)

    def test_an_empty_file_and_an_earlier_output_are_replaced(self):
        self.write("rows.csv", "")
        for options in (("--no-text",), ("--exact-csv",), (), ()):
            self.run_program(*SCORE, "--csv", "rows.csv", *options)
            self.assertEqual(len(self.rows("rows.csv")), 2)
        for _ in range(2):
            self.run_program("learn", EXAMPLE / "source.tsv", "--profile", "sdh", "--out", "m")

    def test_a_table_with_a_column_of_notes_is_kept(self):
        self.run_program(*SCORE, "--csv", "rows.csv")
        self.write("rows.csv", self.read("rows.csv").replace("\r\n", ",note\r\n"))
        self.refused(*SCORE, "--csv", "rows.csv", naming=["rows.csv"])

    def test_notes_in_a_results_folder_are_kept(self):
        self.run_program(*SCORE, "--out", "r")
        noted = self.read("r/segments.csv").replace("red box", "red box (check the tape)")
        self.write("r/segments.csv", noted)
        summary = self.read("r/summary.json")
        self.refused("score", "ref.tsv", "b.tsv", "--out", "r", naming=["segments.csv", "changed"])
        self.assertEqual((self.read("r/segments.csv"), self.read("r/summary.json")),
                         (noted, summary))

    def test_a_users_file_among_earlier_results_is_kept(self):
        self.run_program(*SCORE, "--out", "r")
        self.write("r/hypotheses/b.jsonl", "mine")
        self.refused("score", "ref.tsv", "b.tsv", "--out", "r", naming=["b.jsonl"])

    def test_runs_on_one_folder_take_turns(self):
        runs = [subprocess.Popen([PROGRAM, "score", "ref.tsv", name, "--out", "r"], cwd=self.folder,
                                 stdout=subprocess.DEVNULL) for name in ("a.tsv", "b.tsv") * 6]
        self.assertEqual([run.wait() for run in runs], [0] * 12)
        self.assertEqual(self.run_program("verify", "r").stderr, "")
        self.assertEqual(len(os.listdir(self.folder / "r" / "hypotheses")), 1)

    def test_csv_follows_a_link(self):
        (self.folder / "kept").mkdir()
        (self.folder / "link.csv").symlink_to("kept/rows.csv")
        for _ in range(2):
            self.run_program(*SCORE, "--csv", "link.csv")
            self.assertTrue((self.folder / "link.csv").is_symlink())
            self.assertEqual(len(self.rows("kept/rows.csv")), 2)

    def test_csv_to_redirected_output_keeps_the_table(self):
        for name in ("/dev/stdout", "out.csv"):
            with open(self.folder / "out.csv", "wb") as out:
                subprocess.run([PROGRAM, *SCORE, "--csv", name], cwd=self.folder, stdout=out,
                               check=True)
            self.assertEqual([row["hyp"] for row in self.rows("out.csv")], ["red box", "old owl"])


class LineEnds(WithPair):
    def test_changed_line_ends_are_named(self):
        for number, name in enumerate(("SHA256SUMS", "reference.tsv")):
            self.run_program("freeze", "ref.tsv", "--out", f"f{number}")
            self.write(f"f{number}/{name}", self.read(f"f{number}/{name}").replace("\n", "\r\n"))
            self.refused("score", f"f{number}", "a.tsv", naming=[name, "CRLF", ".gitattributes"])
        self.run_program(*SCORE, "--out", "r")
        self.write("r/segments.csv", self.read("r/segments.csv").replace("\r\n", "\n"))
        self.refused("verify", "r", naming=["segments.csv", "CRLF"])

    def test_only_a_new_folder_is_given_gitattributes(self):
        self.run_program("freeze", "ref.tsv", "--out", "f")
        self.run_program(*SCORE, "--out", "r")
        self.assertEqual({self.read("f/.gitattributes"), self.read("r/.gitattributes")},
                         {"* -text\n"})
        self.run_program(*SCORE, "--out", ".")
        self.assertFalse((self.folder / ".gitattributes").exists())


class Warnings(WithPair):
    def test_every_warning_is_kept_with_the_results(self):
        self.tsv("a.tsv", ("u1", "red box"), ("gherkin", "owl"))
        done = self.run_program(*SCORE, "--out", "r", "--json")
        said = [line.removeprefix("orthofold: warning: ") for line in done.stderr.splitlines()]
        self.assertEqual(len(said), 2)
        self.assertEqual(json.loads(done.stdout)["warnings"], said)
        for warning in said:
            self.assertIn(warning, self.read("r/README.txt"))
            self.assertIn(warning, self.read("r/report.html"))
        self.run_program("verify", "r")

    def test_without_text_they_quote_nothing(self):
        self.tsv("a.tsv", ("u1", "red box"), ("gherkin", "owl"))
        self.assertEqual(self.json(*SCORE, "--no-text")["warnings"],
                         ["1 segment of the reference missing, scored as empty",
                          "1 segment not in the reference, left out as extra"])

    def test_control_codes_reach_no_message_or_page(self):
        nasty = "x\x1b[2J\x9b\x7f\u202ey"
        self.tsv("ref.tsv", ("u1", nasty, "red"), (nasty, "B", "owl"),
                 header=("id", "speaker", "text"))
        done = self.run_program(*SCORE, "--out", "r")
        refusal = self.run_program(*SCORE, "--strict", status=1)
        pages = [self.read(f"r/{name}") for name in ("summary.md", "summary.tex", "README.txt")]
        for text in (done.stdout, done.stderr, refusal.stderr, *pages):
            self.assertIn("U+009B", text.replace("\\penalty1000{}", ""))
            self.assertNotRegex(text, "[\x1b\x9b\x7f\u202e]")
