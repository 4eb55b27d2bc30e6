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

    def test_an_unedited_table_is_replaced_by_other_results(self):
        for name, heard in (("a.tsv", "red box"), ("b.tsv", "red fox")):
            self.run_program("score", "ref.tsv", name, "--csv", "tables/rows.csv")
            self.assertEqual(self.rows("tables/rows.csv")[0]["hyp"], heard)

    def test_an_edited_table_is_replaced_only_when_asked(self):
        self.run_program(*SCORE, "--csv", "rows.csv")
        table = self.read("rows.csv")
        header, first, second, _ = table.split("\r\n")
        for edited in (table.replace("\r\n", ",note\r\n"), table.replace("scored", "check", 1),
                       table.replace(",", ";"), f"{header}\r\n{first}\r\n",
                       f"{header}\r\n{second}\r\n{first}\r\n"):
            self.write("rows.csv", edited)
            self.refused(*SCORE, "--csv", "rows.csv", naming=["rows.csv", "changed", "--replace"])
            self.assertEqual(self.read("rows.csv"), edited)
            self.run_program(*SCORE, "--csv", "rows.csv", "--replace")
            self.assertEqual(self.read("rows.csv"), table)

    def test_a_table_without_its_hash_is_kept_unless_it_stays_the_same(self):
        self.write("rows.csv", self.run_program(*SCORE, "--csv", "-").stdout.replace("\n", "\r\n"))
        self.refused("score", "ref.tsv", "b.tsv", "--csv", "rows.csv", naming=["no hash"])
        self.run_program(*SCORE, "--csv", "rows.csv")
        self.run_program("score", "ref.tsv", "b.tsv", "--csv", "rows.csv")

    def test_replace_spares_what_orthofold_did_not_write(self):
        self.refused("score", "ref.tsv", "b.tsv", "--csv", "a.tsv", "--replace", naming=["a.tsv"])
        self.write("r/README.txt", "mine")
        self.refused(*SCORE, "--out", "r", "--replace", naming=["README.txt"])
        self.assertEqual(self.read("r/README.txt"), "mine")

    def test_results_of_another_system_are_replaced_only_when_asked(self):
        self.run_program(*SCORE, "--out", "r")
        other = ("score", "ref.tsv", "b.tsv", "--out", "r")
        error = self.json(*other, status=1)["error"]
        self.assertIn("'a'", error["cause"])
        self.assertEqual([(choice["option"], choice["value"]) for choice in error["choices"]],
                         [("replace", None)])
        self.run_program(*SCORE, "b.tsv", "--out", "r")
        self.run_program(*other, "--replace")
        self.assertEqual(os.listdir(self.folder / "r" / "hypotheses"), ["b.jsonl"])
        self.run_program("verify", "r")

    def test_a_rerun_mends_an_interrupted_folder(self):
        self.run_program(*SCORE, "--out", "r")
        self.run_program(*SCORE, "b.tsv", "--out", "next")
        self.write("r/SHA256SUMS.unfinished",
                   self.read("next/SHA256SUMS") + self.read("r/SHA256SUMS"))
        for name in ("summary.json", "segments.csv", "hypotheses/b.jsonl"):
            self.write(f"r/{name}", self.read(f"next/{name}"))
        self.refused("verify", "r", naming=["interrupted"])
        self.refused("compare", "r", "next", naming=["interrupted"])
        systems = self.read("r/systems.csv")
        self.write("r/systems.csv", systems + "my note")
        self.refused(*SCORE, "--out", "r", naming=["systems.csv", "changed"])
        self.write("r/systems.csv", systems)
        self.run_program(*SCORE, "--out", "r", "--profile", "basic")
        self.assertEqual(self.run_program("verify", "r").stderr, "")
        self.assertEqual(os.listdir(self.folder / "r" / "hypotheses"), ["a.jsonl"])

    def test_files_that_the_user_makes_during_runs_stay(self):
        self.run_program(*SCORE, "--out", "r")
        made = 0
        for _ in range(10):
            with subprocess.Popen([PROGRAM, *SCORE, "--out", "r"], cwd=self.folder,
                                  stdout=subprocess.DEVNULL) as run:
                while run.poll() is None and made < 5000:
                    made += 1
                    self.write(f"r/note-{made}", "mine")
            self.assertEqual(run.returncode, 0)
            self.assertEqual(len(list((self.folder / "r").glob("note-*"))), made)
            for made in range(made, -1, -1):
                (self.folder / f"r/note-{made}").unlink(missing_ok=True)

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
        runs = [subprocess.Popen([PROGRAM, "score", "ref.tsv", name, "--out", "r", "--replace"],
                                 cwd=self.folder, stdout=subprocess.DEVNULL)
                for name in ("a.tsv", "b.tsv") * 6]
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
