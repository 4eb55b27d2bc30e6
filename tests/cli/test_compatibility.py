"""What users stored with a release opens with the same numbers, and a newer format is refused."""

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
                self.write(name, text.replace('"format": 1', '"format": 9', 1)
                           .replace("format 1", "format 9", 1))
                self.refused(*command, naming=[name, "format 9", "newer"])
                self.write(name, text)


class ReleaseOneOne(CommandTest):
    """Each expected figure is the one that release 1.1.0 itself stored."""

    # A frozen reference, and the hypothesis of the results of that name.
    HEARD = {"default": "heard.tsv", "tags": "heard.tsv", "lost": "lost-heard.tsv",
             "unseen": "unseen-heard.tsv"}

    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / "tests" / "compatibility" / "release-1.1", self.folder,
                        dirs_exist_ok=True)

    def stored(self, name):
        return json.loads(self.read(f"results/{name}/summary.json"))

    def names(self, folder):
        return sorted(path.name for path in (self.folder / folder).iterdir())

    def assert_counts(self, result, name):
        for unit in ("words", "chars"):
            self.assertEqual(edits(headline(result, unit=unit)),
                             edits(headline(self.stored(name), unit=unit)))

    def test_every_results_folder_verifies_and_compares(self):
        for name in self.names("results"):
            with self.subTest(name):
                self.assertEqual(self.run_program("verify", f"results/{name}").stderr, "")
                same = self.json("compare", f"results/{name}", f"results/{name}")
                self.assertEqual(same["systems"][0]["moved"], [])

    def test_every_frozen_reference_verifies(self):
        for name in self.names("frozen"):
            with self.subTest(name):
                result = self.json("verify", f"frozen/{name}")
                self.assertTrue(result["follows_from_source"])
                for key in ("sha256", "segments", "words", "chars", "excluded"):
                    self.assertEqual(result["reference"][key], self.stored(name)["reference"][key])

    def test_a_frozen_reference_gives_the_counts_that_it_gave(self):
        for name, heard in self.HEARD.items():
            with self.subTest(name):
                result = self.json("score", f"frozen/{name}", heard, "--out", name)
                self.assert_counts(result, name)
                self.run_program("verify", name)
                changes = self.json("compare", f"results/{name}", name)
                self.assertEqual(changes["systems"][0]["moved"], [])
        self.assert_counts(self.json("score", "frozen/time", "talk.json", "--gaps", "ignore"),
                           "time")

    def test_stored_conventions_apply_to_new_hypotheses_too(self):
        # Under both, [BLANK_AUDIO] goes; under field, well-known is also joined as it was.
        for name, words in (("field", (14, 3, 2, 2)), ("ours", (12, 5, 4, 2))):
            result = self.json("score", f"frozen/{name}", "heard.tsv")
            self.assertEqual(edits(headline(result)), words)
            self.assertEqual(result["reference"]["sha256"],
                             self.stored(name)["reference"]["sha256"])

    def test_an_unedited_folder_is_replaced(self):
        self.run_program("score", "few.tsv", "few-heard.tsv", "--out", "results/few", "--csv",
                         "table.csv")
        self.assertEqual(self.json("verify", "results/few")["not_recomputed"], [])

    def test_the_learned_profile_opens(self):
        self.run_program("tables", "check", "learned/profile.json", "own.model", "ours.markup")
        self.assert_counts(self.json("score", "unseen.tsv", "unseen-heard.tsv", "--profile",
                                     "learned/profile.json"), "unseen")

    def test_the_model_spells_as_it_did(self):
        rows = [row for row in self.rows("results/model/segments.csv") if row["stage"] == "folded"]
        converted = self.run_program("convert", "--profile", "ckb@2", "--model", "own.model",
                                     stdin="".join(row["hyp_as_given"] + "\n" for row in rows))
        self.assertEqual(converted.stdout.splitlines(), [row["hyp"] for row in rows])

    def test_the_markup_file_reads_as_it_did(self):
        converted = self.run_program("convert", "--profile", "plain", "--side", "ref", "--markup",
                                     "ours.markup", stdin="um ber+do [laughs] came\n")
        self.assertEqual(converted.stdout, "berdo came\n")

    def test_verify_says_what_it_did_not_compute_again(self):
        for name, figures in (("systems", ["statistics"]), ("no-text", []),
                              ("lost", ["statistics", "causes"])):
            self.assertEqual(self.json("verify", f"results/{name}")["not_recomputed"], figures)
        self.assertIn("the split by cause", self.run_program("verify", "results/lost").stdout)

    def test_a_changed_figure_is_found_under_new_hashes(self):
        words = ("systems", 0, "stages", -1, "words")
        for name, path, value, naming in (
                ("systems", (*words, "sub"), 1, "words.sub"),
                ("systems", (*words, "ci95"), [0.1, 0.11], "wer_low"),
                ("systems", ("comparisons", 0, "p"), 0.5, "comparisons[0].p "),
                ("systems", ("comparisons", 0, "p_holm"), 0, "p_holm"),
                ("systems", ("systems", 1, "extra_segments"), 0, "extra_segments"),
                ("systems", ("comparisons", 0, "mapsswe", "z"), 1, "mapsswe.z"),
                ("few", (*words, "ci95"), [0.6, 0.7], "wer_low"),
                ("unseen", ("systems", 0, "attribution", "reading"), 2, "attribution.reading"),
                ("lost", ("systems", 0, "attribution", "recognition"), 0, "errors_recognition")):
            with self.subTest(name=name, path=path):
                before = self.read(f"results/{name}/summary.json")
                summary = holder = json.loads(before)
                for key in path[:-1]:
                    holder = holder[key]
                holder[path[-1]] = value
                self.write(f"results/{name}/summary.json", json.dumps(summary))
                self.redo_hashes(f"results/{name}")
                self.refused("verify", f"results/{name}", naming=[naming])
                self.write(f"results/{name}/summary.json", before)
