"""CSV files, results folders and their verification."""

import json
import shutil
import subprocess

from support import PROGRAM, ROOT, CommandTest

EXAMPLE = ROOT / "refs" / "example"
SCORE = ("score", EXAMPLE / "reference", EXAMPLE / "careful.tsv", EXAMPLE / "hasty.tsv")


class Tables(CommandTest):
    def setUp(self):
        super().setUp()
        self.write_pair(["=ege", 'a, "b"'], ["-x", "@y"])

    def write_pair(self, *sides):
        for name, texts in zip(("ref", "hyp"), sides):
            self.write(f"{name}.jsonl", "".join(json.dumps({"id": f"u{n}", "text": text}) + "\n"
                                                for n, text in enumerate(texts)))

    def test_csv_opens_rightly_in_excel(self):
        self.run_program("score", "ref.jsonl", "hyp.jsonl", "--csv", "s.csv")
        self.assertTrue(self.read("s.csv").startswith("\ufeffsystem,stage,id,status,"))
        self.assertIn(',"a, ""b""",\'@y,', self.read("s.csv"))
        self.assertEqual([(row["ref"], row["hyp"]) for row in self.rows("s.csv")],
                         [("'=ege", "'-x"), ('a, "b"', "'@y")])

    def test_exact_csv(self):
        printed = self.run_program("score", "ref.jsonl", "hyp.jsonl", "--csv", "-", "--exact-csv")
        self.assertTrue(printed.stdout.startswith("system,"))
        self.assertIn(",=ege,-x,", printed.stdout)

    def test_an_input_is_never_overwritten(self):
        before = self.read("hyp.jsonl")
        (self.folder / "link.csv").symlink_to("hyp.jsonl")
        for target in ("hyp.jsonl", "./hyp.jsonl", "link.csv"):
            self.refused("score", "ref.jsonl", "hyp.jsonl", "--csv", target, naming=["input"])
        self.assertEqual(self.read("hyp.jsonl"), before)

    def test_nor_is_a_file_on_standard_input(self):
        with open(self.folder / "hyp.jsonl", "rb") as source:
            done = subprocess.run([PROGRAM, "score", "ref.jsonl", "-", "--csv", "hyp.jsonl"],
                                  cwd=self.folder, stdin=source, capture_output=True, check=False)
        self.assertEqual(done.returncode, 1)
        self.assertIn('"id"', self.read("hyp.jsonl"))

    def test_guarded_cells_read_back_apart(self):
        self.tsv("r.tsv", ("u1", "=A", "1", "a"), ("u2", "'=A", "2", "b"),
                 header=("id", "speaker", "duration", "text"))
        self.run_program("score", "r.tsv", "r.tsv", "--min-duration", "0.37", "--no-text",
                         "--out", "r")
        self.run_program("verify", "r")
        self.assertIn("--min-duration 0.37", self.read("r/README.txt"))

    def test_a_folder_with_other_peoples_files_is_left_whole(self):
        self.write("r/README.txt", "mine")
        self.refused("score", "ref.jsonl", "hyp.jsonl", "--out", "r", naming=["README.txt"])
        self.assertEqual([path.name for path in (self.folder / "r").iterdir()], ["README.txt"])

    def test_markdown_and_latex_are_escaped(self):
        options = ("score", "ref.jsonl", "hyp.jsonl", "--name", "a_b|c&d%\\", "--style")
        self.assertIn(r"| a\_b\|c\&d%\\ |", self.run_program(*options, "markdown").stdout)
        self.assertIn(r"a\_b\textbar{}c\&d\%\textbackslash{} &",
                      self.run_program(*options, "latex").stdout)


class Folder(CommandTest):
    def files(self, folder):
        root = self.folder / folder
        return {str(path.relative_to(root)): path.read_bytes()
                for path in root.rglob("*") if path.is_file()}

    def change(self, name, old, new):
        self.assertIn(old, self.read(name))
        self.write(name, self.read(name).replace(old, new, 1))
        self.redo_hashes(name.split("/")[0])

    def add_one_to_hits(self, folder):
        summary = json.loads(self.read(f"{folder}/summary.json"))
        summary["systems"][1]["stages"][2]["words"]["hits"] += 1
        self.write(f"{folder}/summary.json", json.dumps(summary))
        self.redo_hashes(folder)

    def test_it_holds_the_printed_result_and_checks_with_sha256sum(self):
        printed = self.run_program(*SCORE, "--json", "--out", "r").stdout
        self.assertEqual(self.read("r/summary.json"), printed)
        self.assertEqual(len(self.rows("r/segments.csv")), 2 * 3 * 40)
        self.assertEqual(len(self.rows("r/systems.csv")), 2 * 3)
        self.assertEqual(len(self.rows("r/groups.csv")), 2 * 4)
        for name in ("reference.tsv", "forms.tsv", "profile/profile.json"):
            self.assertEqual(self.files("r/reference")[name],
                             self.files(EXAMPLE / "reference")[name])
        checker = ["sha256sum"] if shutil.which("sha256sum") else ["shasum", "-a", "256"]
        checked = subprocess.run([*checker, "-c", "SHA256SUMS"], cwd=self.folder / "r",
                                 capture_output=True, text=True, check=True)
        self.assertEqual(checked.stdout.count(": OK"),
                         len(self.files("r").keys() - {"SHA256SUMS", ".gitattributes"}))

    def test_the_readme_explains_every_column(self):
        self.run_program(*SCORE, "--out", "r", "--seed", 77)
        readme = self.read("r/README.txt")
        self.assertIn("--seed 77", readme)
        for table in (self.folder / "r").glob("*.csv"):
            for column in table.read_text("utf-8-sig").split("\n")[0].split(","):
                self.assertRegex(readme[readme.index("COLUMNS"):], rf"\b{column}\b", table.name)

    def test_the_same_bytes_whatever_the_threads_or_locale(self):
        self.run_program(*SCORE, "--out", "one", "--threads", 1)
        self.run_program(*SCORE, "--out", "seven", "--threads", 7, env={"LC_ALL": "tr_TR.UTF-8"})
        self.assertEqual(self.files("one"), self.files("seven"))

    def test_new_results_replace_old_ones_and_spare_the_users_files(self):
        self.run_program(*SCORE, "--out", "r")
        self.write("r/notes.txt", "mine")
        self.run_program(*SCORE[:3], "--out", "r", "--replace")
        self.assertEqual(list(self.files("r/hypotheses")), ["careful.jsonl"])
        self.assertIn("notes.txt", self.run_program("verify", "r").stderr)

    def test_verify_names_a_changed_file(self):
        self.run_program(*SCORE, "--out", "r")
        self.write("r/README.txt", "other")
        self.refused("verify", "r", naming=["README.txt", "changed"])

    def test_verify_catches_changes_under_new_hashes(self):
        self.run_program(*SCORE, "--out", "clean", "--denominator", "--unit", "speaker")
        self.run_program("verify", "clean")
        cases = [(lambda: self.add_one_to_hits("r"), "systems[1].stages[2].words.hits"),
                 (lambda: self.change("r/segments.csv", ",4,0,4,", ",4,1,3,"), "word_hits of a01"),
                 (lambda: self.change("r/groups.csv", ",A,10,", ",A,11,"), "groups.csv:2"),
                 (lambda: self.change("r/confusions.csv", ",word,", ",char,"), "confusions.csv:2"),
                 (lambda: self.change("r/hypotheses/careful.jsonl", "هەوا", "نان"), "words.sub")]
        for spoil, name in cases:
            with self.subTest(name):
                shutil.rmtree(self.folder / "r", ignore_errors=True)
                shutil.copytree(self.folder / "clean", self.folder / "r")
                spoil()
                self.refused("verify", "r", naming=[name])

    def test_pages_are_checked_by_hash_and_verify_says_so(self):
        self.run_program(*SCORE, "--out", "r")
        for page in ("report.html", "summary.md", "summary.tex", "README.txt"):
            with self.subTest(page):
                self.write(f"r/{page}", self.read(f"r/{page}") + "/* reworded */")
                self.refused("verify", "r", naming=[page, "changed"])
                self.redo_hashes("r")
                said = " ".join(self.run_program("verify", "r").stdout.split())
                self.assertRegex(said, rf"{page}.* by hash only")

    def test_another_version_excuses_no_changed_figure_and_no_unlisted_file(self):
        self.run_program(*SCORE, "--out", "clean")
        summary = json.loads(self.read("clean/summary.json"))
        summary["version"] += " "
        self.write("clean/summary.json", json.dumps(summary))
        self.redo_hashes("clean")
        for copy in "abc":
            shutil.copytree(self.folder / "clean", self.folder / copy)
        self.add_one_to_hits("a")
        self.refused("verify", "a", naming=["words.hits"])
        self.change("b/segments.csv", ",a01,scored,A,1.9,", ",a01,scored,A,1.90,")
        self.refused("verify", "b", naming=["duration of a01"])
        self.write("c/SHA256SUMS", "".join(line for line in self.read("c/SHA256SUMS")
                                           .splitlines(True) if "report.html" not in line))
        self.refused("verify", "c", naming=["does not list report.html"])

    def test_results_among_the_users_own_files_verify(self):
        self.tsv("r/reference.tsv", ("u1", "a b"))
        self.tsv("r/source.tsv", ("u1", "a c"))
        self.write("r/profile/profile.json", "{}")
        for _ in range(2):
            self.run_program("score", "r/reference.tsv", "r/source.tsv", "--out", "r")
            self.assertEqual(self.json("verify", "r")["kind"], "results")

    def test_stored_hypotheses_are_read_back_exactly(self):
        header = ("id", "recording", "text")
        self.tsv("ref.tsv", ("u1", "x", "a b"), ("u2", "x", "c d"), ("u3", "x", "e"), header=header)
        self.tsv("hyp.tsv", ("u1", "a b\u00a0c"), ("u2", "d\u00a0"))
        for options, stored in (([], '"a b\u00a0c"'), (["--by-recording"], '"c d"')):
            self.run_program("score", "ref.tsv", "hyp.tsv", "--control", "hyp.tsv", *options,
                             "--out", "r")
            self.assertIn(stored, self.read("r/hypotheses/hyp.jsonl"))
            self.run_program("verify", "r")

    def test_one_run_gives_the_same_rows_in_both_places(self):
        self.run_program(*SCORE, "--out", "r", "--csv", "both.csv")
        self.run_program(*SCORE, "--csv", "alone.csv")
        self.assertEqual(self.read("both.csv"), self.read("alone.csv"))
        self.assertEqual(self.read("r/segments.csv"), self.read("alone.csv"))

    def test_compare_never_takes_an_absent_count_for_zero(self):
        self.run_program(*SCORE, "--out", "a")
        shutil.copytree(self.folder / "a", self.folder / "b")
        self.change("b/summary.json", '"ins"', '"inserted"')
        self.refused("compare", "a", "b", naming=["summary.json", "'ins'"])

    def test_a_system_with_no_scored_segment_verifies(self):
        self.tsv("ref.tsv", ("u1", "A", "a"), ("u2", "B", "b"), header=("id", "speaker", "text"))
        self.tsv("hyp.tsv", ("u2", "b"), ("u9", "c"))
        self.run_program("score", "ref.tsv", "hyp.tsv", "--where", "speaker=A", "--out", "r")
        self.run_program("verify", "r")

    def test_no_text_holds_none_of_the_corpus(self):
        self.tsv("quince.tsv", ("u1", "A", "plantain", "zebrało Şimmer simmer"),
                 ("u2", "B", "plantain", "walnut"), ("u3", "B", "other", "marrow"),
                 header=("id", "speaker", "prompt", "text"))
        self.tsv("hyp.tsv", ("u1", "پەرتووۊکخانە"), ("gherkin", "damson"))
        self.run_program("score", "quince.tsv", "hyp.tsv", "hyp.tsv", "--profile", "garrusi-2026",
                         "--by", "prompt", "--by", "speaker", "--where", "prompt=plantain",
                         "--control", "hyp.tsv", "--no-text", "--out", "r", "--csv", "r.csv")
        everything = b"".join([*self.files("r").values(), self.read("r.csv").encode()]).decode()
        for word in ("quince", "plantain", "zebra", "immer", "walnut", "marrow", "پەرتوو", "pert",
                     "gherkin", "damson"):
            self.assertNotIn(word, everything)
        self.assertIn("only hashes and sums",
                      " ".join(self.run_program("verify", "r").stdout.split()))
        self.refused("score", "quince.tsv", "hyp.tsv", "--no-text", "--out", "r", naming=["empty"])

    def test_no_text_is_verified_by_its_sums(self):
        self.run_program(*SCORE, "--no-text", "--out", "a")
        shutil.copytree(self.folder / "a", self.folder / "b")
        self.add_one_to_hits("a")
        self.refused("verify", "a", naming=["word_hits of hasty"])
        self.change("b/segments.csv", ",4,0,4,0,0,1,", ",4,1,3,0,0,0.75,")
        self.refused("verify", "b", naming=["word_sub of careful"])

    def test_compare_shows_the_causes_of_character_errors(self):
        self.tsv("ref.tsv", ("u1", "le ser abc"))
        for folder, text in (("a", "leser abx"), ("b", "le ser axx")):
            self.tsv("hyp.tsv", ("u1", text))
            self.run_program("score", "ref.tsv", "hyp.tsv", "--out", folder)
        causes = self.json("compare", "a", "b")["systems"][0]["attribution_chars"]
        self.assertEqual(causes["spacing"], {"before": 1, "after": 0, "change": -1})
        self.assertEqual(causes["recognition"], {"before": 1, "after": 2, "change": 1})
        self.assertRegex(self.run_program("compare", "a", "b").stdout,
                         r"Character errors: spacing +1 +0 +-1")
