"""report.html links to each segment's audio from the results folder."""

import json
import os

from support import CommandTest


class AudioLinks(CommandTest):
    def setUp(self):
        super().setUp()
        self.tsv("ref.tsv", ("a", "story", 0, 1.5, "x"), ("b", "story", 2, 3.25, "x"),
                 ("c", "lost", 4, 5, "x"), ("cut", "lost", 6, 7, "x"), ("e", "ş #2", 1, 2, "x"),
                 header=("id", "recording", "start", "end", "text"))
        self.tsv("hyp.tsv", *((name, "x") for name in ("a", "b", "c", "cut", "e")))
        for name in ("story.wav", "cut.mp3", "more/ş #2.wav"):
            self.write(f"sound/{name}", "")

    def links(self, out, *options):
        self.run_program("score", "ref.tsv", "hyp.tsv", "--out", out, *options)
        page = self.read(f"{out}/report.html")
        return json.loads(page.split('id="audio-data">')[1].split("</script>")[0])

    def test_a_recording_is_played_in_part_and_a_cut_clip_whole(self):
        self.assertEqual(self.links("results", "--audio", "sound"), [
            ["../sound/story.wav", 0, 1500], [0, 2000, 3250], None, ["../sound/cut.mp3", 0, None],
            ["../sound/more/%C5%9F%20%232.wav", 1000, 2000]])
        self.assertEqual(self.json("verify", "results")["kind"], "results")

    def test_links_hold_wherever_the_folders_are(self):
        (self.folder / "deep/er").mkdir(parents=True)
        os.symlink("deep/er", self.folder / "short")
        for out, audio, link in (("new/nested/", self.folder / "sound", "../../sound/story.wav"),
                                 ("short/results", "./sound/", "../../../sound/story.wav"),
                                 ("sound/results", "sound", "../story.wav"),
                                 ("far", "deep/../sound", "../sound/story.wav"),
                                 ("so", "sound", "../sound/story.wav")):
            with self.subTest(out):
                self.assertEqual(self.links(out, "--audio", audio)[0][0], link)

    def test_a_link_names_no_folder_above_the_audio(self):
        (self.folder / "private").mkdir()
        (self.folder / "sound").rename(self.folder / "private/sound")
        links = self.links("results", "--audio", "private/sound")
        self.assertEqual((links[0][0], links[4][0]),
                         ("audio/story.wav", "audio/more/%C5%9F%20%232.wav"))

    def test_nothing_is_linked_unasked(self):
        self.assertIsNone(self.links("results"))
