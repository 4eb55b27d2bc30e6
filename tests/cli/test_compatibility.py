"""What users stored in format 1 opens with the same numbers, and a newer format is refused."""

import json
import shutil

from support import ROOT, CommandTest, edits, headline

# "zem le ser mal" against "zem leser mal", and "nan dur" against "sar dur".
WORDS = (3, 2, 1, 0)
CHARS = (18, 2, 1, 0)
CAUSES = {"unmapped": 0, "reading": 0, "spacing": 2, "recognition": 1}


class FormatOne(CommandTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / "tests" / "compatibility" / "format-1", self.folder,
                        dirs_exist_ok=True)

    def assert_numbers(self, result):
        self.assertEqual(edits(headline(result)), WORDS)
        self.assertEqual(edits(headline(result, unit="chars")), CHARS)
        self.assertEqual(result["systems"][0]["attribution"], CAUSES)

    def test_the_table_profile_and_model(self):
        self.run_program("tables", "check", "own.table", "own.json", "own.model")
        self.assert_numbers(self.json("score", "source.tsv", "hypothesis.tsv",
                                      "--profile", "own.json", "--where", "speaker=A,B"))

    def test_the_frozen_reference(self):
        for name in ("own.table", "own.json", "own.model", "source.tsv"):
            (self.folder / name).unlink()
        self.assertTrue(self.json("verify", "reference")["follows_from_source"])
        self.assert_numbers(self.json("score", "reference", "hypothesis.tsv"))

    def test_the_results_folders(self):
        self.run_program("score", "reference", "hypothesis.tsv", "--out", "fresh")
        for folder in ("results", "no-text"):
            self.assert_numbers(json.loads(self.read(f"{folder}/summary.json")))
            self.run_program("verify", folder)
            self.assertEqual(self.json("compare", folder, "fresh")["systems"][0]["moved"], [])

    def test_results_of_an_earlier_version_may_lack_fields_and_look_different(self):
        summary = json.loads(self.read("results/summary.json"))
        summary["version"] = "0.9.0"
        del summary["systems"][0]["stages"][0]["mer"]
        self.write("results/summary.json", json.dumps(summary))
        self.write("results/report.html", "another layout")
        self.redo_hashes("results")
        self.assertIn("0.9.0", self.run_program("verify", "results").stdout)
        summary["systems"][0]["stages"][0]["wil"] = 0.5
        self.write("results/summary.json", json.dumps(summary))
        self.redo_hashes("results")
        self.refused("verify", "results", naming=["wil"])

    def test_a_newer_format_is_refused(self):
        own = ("score", "source.tsv", "hypothesis.tsv", "--profile", "own.json")
        for name, command in (("own.table", own), ("own.json", own), ("own.model", own),
                              ("reference/manifest.json", ("score", "reference", "hypothesis.tsv")),
                              ("results/manifest.json", ("verify", "results")),
                              ("results/summary.json", ("compare", "results", "no-text"))):
            with self.subTest(name):
                text = self.read(name)
                self.write(name, text.replace('"format": 1', '"format": 2', 1)
                           .replace("format 1", "format 2", 1))
                self.refused(*command, naming=[name, "format 2", "newer"])
                self.write(name, text)
