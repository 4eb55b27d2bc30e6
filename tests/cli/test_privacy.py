"""A results folder can be published: no file in it has a marker planted in private places."""

import json
import shutil
import wave

from support import ROOT, CommandTest

EXAMPLE = ROOT / "refs" / "example"
HOME = "zq home/zq-work"


class Privacy(CommandTest):
    def assert_clean(self, *arguments):
        """Scores into a new folder, and returns the result."""
        shutil.rmtree(self.folder / "r", ignore_errors=True)
        result = self.json("score", *arguments, "--out", "r")
        for path in (self.folder / "r").rglob("*"):
            content = path.name + (path.read_text("utf-8") if path.is_file() else "")
            for marker in ("zq", self.folder.name):
                at = content.find(marker)
                self.assertEqual(at, -1, f"{path}: {content[max(at - 60, 0):at + 60]}")
        self.run_program("verify", "r")
        return result

    def pair(self):
        self.tsv(f"{HOME}/ref.tsv", ("u1", "A", "zq Ana", "north", "red fox"),
                 ("u2", "B", "zq Bo", "south", "zq left out"),
                 ("u3", "A", "zq Ana", "north", "owl"),
                 ("u3", "A", "zq Ana", "north", "zq repeated"),
                 header=("id", "speaker", "real_name", "dialect", "text"))
        self.tsv(f"{HOME}/hyp.tsv", ("u1", "red box"), ("u2", "zq excluded"), ("u9", "zq extra"))
        return f"{HOME}/ref.tsv", f"{HOME}/hyp.tsv", "--duplicates", "first"

    def test_no_unused_column_and_no_unscored_hypothesis(self):
        result = self.assert_clean(*self.pair(), "--where", "speaker=A", "--by", "dialect",
                                   "--control", f"{HOME}/hyp.tsv", "--also-ref", f"{HOME}/hyp.tsv")
        self.assertEqual(result["systems"][0]["extra"], ["u9"])
        self.assertIn("hyp.tsv: 1 segment of the reference missing, scored as empty: u3",
                      result["warnings"])
        self.assertIn("\ttext\tspeaker\tdialect\n", self.read("r/reference/source.tsv"))

    def test_freeze_says_which_columns_it_stores_and_results_drop_them(self):
        reference, hypothesis, *options = self.pair()
        freeze = ("freeze", reference, *options, "--where", "speaker=A", "--out", f"{HOME}/frozen")
        self.assertEqual(self.json(*freeze)["columns"], ["speaker", "real_name", "dialect"])
        self.assertIn("'speaker', 'real_name', 'dialect'", self.run_program(*freeze).stdout)
        self.assert_clean(f"{self.folder}/{HOME}/frozen/", hypothesis)

    def test_no_folder_of_a_file_that_an_option_names(self):
        home = self.folder / HOME
        shutil.copytree(ROOT / "tests" / "compatibility" / "release-1.1", home)
        self.write(f"{HOME}/ids.txt", "u1\nu2\n")
        self.write(f"{HOME}/own.json", json.dumps({
            "format": 1, "name": "own", "version": 1, "stages": [{"name": "raw", "steps": []}],
            "reference": [{"table": f"{home}/own.table"}]}))
        self.write(f"{HOME}/own.table", "format 1\nname own\nversion 1\ndescription A test\n"
                                        "include latin-fold@1\n")
        for folder in (home, HOME, f"./{HOME}"):
            for profile in ("own.json", "learned/profile.json"):
                self.assert_clean(f"{folder}/few.tsv", f"{folder}/few-heard.tsv", "--ids",
                                  f"{folder}/ids.txt", "--markup", f"{folder}/ours.markup",
                                  "--profile", f"{folder}/{profile}")
            self.assert_clean(f"{folder}/lost.tsv", f"{folder}/lost-heard.tsv", "--profile", "ckb",
                              "--model", f"{folder}/own.model")

    def test_no_folder_of_the_audio(self):
        self.write(f"{HOME}/story.eaf", (EXAMPLE / "story.eaf").read_text("utf-8"))
        (self.folder / HOME / "zq tapes").mkdir()
        with wave.open(str(self.folder / HOME / "zq tapes" / "story.wav"), "wb") as sound:
            sound.setparams((1, 1, 1000, 0, "NONE", ""))
            sound.writeframes(bytes(30000))
        self.run_program("freeze", f"{HOME}/story.eaf", "--tier", "tx@*", "--profile", "ckb",
                         "--out", f"{HOME}/frozen")
        score = (f"{HOME}/frozen", EXAMPLE / "story.json", "--export", "eaf")
        self.assert_clean(*score)
        self.assert_clean(*score, "--audio", self.folder / HOME / "zq tapes")

    def test_no_folder_of_a_column_of_paths(self):
        for home in ("/home/zq", "C:\\Users\\zq"):
            self.tsv("ref.tsv", ("u1", f"{home}/a/x.wav", 0, 1, "red"),
                     ("u2", f"{home}/b/x.wav", 0, 1, "fox"),
                     header=("id", "path", "start", "end", "text"))
            self.tsv("hyp.tsv", ("u1", "red"), ("u2", "box"), (f"{home}/y.wav", "owl"))
            result = self.assert_clean("ref.tsv", "hyp.tsv", "--by", "recording", "--export", "eaf")
            groups = result["systems"][0]["groups"]["recording"]
            self.assertEqual([group["name"] for group in groups], ["a/x.wav", "b/x.wav"])

    def test_no_words_of_an_ignored_gap(self):
        self.tsv("ref.tsv", (0, 2, "red fox"), (20, 22, "old owl"), header=("start", "end", "text"))
        self.tsv("hyp.tsv", (0, 2, "red fox"), (10, 12, "zq aside"), (20, 22, "old owl"),
                 header=("start", "end", "text"))
        self.assert_clean("ref.tsv", "hyp.tsv", "--gaps", "ignore", "--export", "textgrid")

    def test_without_text_ids_have_no_folders(self):
        paths = ["/home/zq/a/1.wav", "/home/zq/b/1.wav", "C:\\zq\\2.wav"]
        for name, count in (("ref", 3), ("hyp", 2)):
            self.write(f"{name}.jsonl", "".join(
                json.dumps({"audio_filepath": path, "duration": 1, "text": "red fox"}) + "\n"
                for path in paths[:count]))
        result = self.assert_clean("ref.jsonl", "hyp.jsonl", "--no-text")
        self.assertEqual([row["id"] for row in self.rows("r/segments.csv")],
                         ["1.wav", "1.wav#2", "2.wav"])
        self.assertEqual(result["systems"][0]["missing"], ["2.wav"])
        with_text = self.json("score", "ref.jsonl", "hyp.jsonl", "--out", "text")
        self.assertEqual(result["signature"], with_text["signature"])
        self.assertIn("ids are whole paths", with_text["warnings"][-1])
