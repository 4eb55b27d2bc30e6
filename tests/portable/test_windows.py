"""The npm package under Windows's Node, in Wine."""

import shutil
import subprocess
import wave

from support import BUILD, JOB, PACKAGE, Elsewhere, run

NODE = BUILD / "windows/node.exe"
STORY = "--tier", "tx@*", "--profile", "ckb"


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


class Windows(Elsewhere):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.wine = {"WINEPREFIX": str(cls.home / "wine"), "WINEDEBUG": "-all"}
        cls.addClassCleanup(subprocess.call, ["wineserver", "--kill"], env=cls.wine)
        cls.succeed("wine", "winecfg", "-v", "win10", **cls.wine)
        cls.succeed("wine", NODE, windows_path(NODE.parent / "node_modules/npm/bin/npm-cli.js"),
                    "install", "--global", "--offline", "--prefix", r"C:\npm",
                    windows_path(PACKAGE), **cls.wine)

    def orthofold(self, *words, stdin=b""):
        # Wine's cmd.exe cannot run the launcher that npm writes, which runs this.
        script = r"C:\npm\node_modules\orthofold\orthofold.js"
        return run(["wine", NODE, script, *words], self.folder, stdin, **self.wine)

    def add_recording(self, folder):
        folder.mkdir()
        with wave.open(str(folder / "story.wav"), "wb") as audio:
            audio.setparams((1, 1, 100, 0, "NONE", ""))
            audio.writeframes(bytes(3000))

    def test_the_tutorial(self):
        self.assertTrue((self.home / "wine/drive_c/npm/orthofold.cmd").exists())
        self.check_tutorial()

    def test_backslashes_in_names_links_and_folders(self):
        for top in self.native, self.folder:
            self.add_recording(top / "my دەنگ")
            for story in top.glob("story.*"):
                shutil.move(story, top / "my دەنگ")
        for _ in "new", "replaced":
            self.check_same("score", r"my دەنگ\story.eaf", r".\my دەنگ\story.json", *STORY,
                            "--audio", "my دەنگ\\", "--out", r"out\new\results", "--export", "eaf")
        self.check_same("verify", "out\\new\\results\\")
        self.check_same(*(word.replace("/", "\\") for word in JOB))
        self.check_same("freeze", r"refs\example\source.tsv", "--profile", "ckb", "--out", "a\\b")

    def test_paths_with_a_drive(self):
        self.add_recording(self.folder / "audio")
        top = windows_path(self.folder)
        for out in rf"{top}\results", r"C:\new\results":
            status, output, messages = self.orthofold(
                "score", rf"{top}\story.eaf", rf"{top}\story.json", *STORY, "--audio",
                rf"{top}\audio", "--out", out, "--export", "eaf")
            self.assertEqual((status, output[:17]), (0, "story: WER 38.24%"), messages)
            self.assertEqual(self.orthofold("verify", out)[0], 0)
        self.assertIn("../audio/story.wav", (self.folder / "results/report.html").read_text())
        for page in self.home.glob("**/results/report.html"):
            self.assertNotIn(self.home.name, page.read_text())

    def test_standard_input_and_exit_statuses(self):
        self.check_same("convert", "--profile", "ckb", stdin="ئەمڕۆ\r\nهەوا\r\n".encode())
        self.check_same(*JOB, "--max-wer", "1%", status=3)
        self.check_same("score", "--nonsense", status=2)

    def test_an_input_is_not_overwritten_under_another_spelling(self):
        before = (self.folder / "story.json").read_bytes()
        status, _, messages = self.orthofold("score", "story.eaf", "story.json", *STORY, "--csv",
                                             r".\STORY.JSON", "--replace")
        self.assertEqual((status, (self.folder / "story.json").read_bytes()), (1, before))
        self.assertIn("input", messages)
