"""Each segment's audio: which file it is, how long, and the report's link to it."""

import json
import os
import struct

from support import CommandTest


def wav(samples, size=None, codec=1, after=b""):
    """With 1,000 samples of 16 bits in a second. `size` is what the header says."""
    size = len(samples) if size is None else size
    return (b"RIFF" + struct.pack("<I", min(size + 36, 2**32 - 1)) + b"WAVEfmt "
            + struct.pack("<IHHIIHH", 16, codec, 1, 1000, 2000, 2, 16) + b"data"
            + struct.pack("<I", size) + samples + after)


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
            ["../sound/story.wav", 0, 1500], [0, 2000, 3250], {"sought": ["c", "lost"]},
            ["../sound/cut.mp3", 0, None], ["../sound/more/%C5%9F%20%232.wav", 1000, 2000]])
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

    def test_the_names_that_were_sought_have_no_folders(self):
        self.tsv("ref.tsv", ("a", "/home/me/x<y.wav", "x"), ("b.wav", "C:\\me\\b.wav", "x"),
                 header=("id", "audio", "text"))
        self.tsv("hyp.tsv", ("a", "x"), ("b.wav", "x"))
        self.assertEqual(self.links("results", "--audio", "sound"),
                         [{"sought": ["x<y.wav", "a"]}, {"sought": ["b.wav"]}])

    def test_of_several_copies_it_is_one_that_browsers_play(self):
        gsm = 0x31
        files = {"a.aiff": "x", "a.mp3": "x", "b.mp3": "x", "b.wav": wav(bytes(8)),
                 "c.wav": wav(bytes(8), codec=gsm), "c.flac": "x", "cut.sph": "x", "cut.ogg": "x",
                 "e.aiff": "x"}
        for name, content in files.items():
            self.write(f"copies/{name}", content)
        self.tsv("ref.tsv", *((name, "cut.sph" * (name == "cut"), "x")
                              for name in ("a", "b", "c", "cut", "e")),
                 header=("id", "audio", "text"))
        self.assertEqual([row[0] for row in self.links("results", "--audio", "copies")],
                         [f"../copies/{name}"
                          for name in ("a.mp3", "b.wav", "c.flac", "cut.ogg", "e.aiff")])


class Lengths(CommandTest):
    def seconds(self, content, name="u1.wav"):
        self.write(name, content)
        return self.json("inspect", self.texts("ref.tsv", "a"), "--audio", ".")["duration"]

    def test_a_wav_that_was_never_closed_has_its_real_length(self):
        for samples in (bytes(4000), b"AAAA" * 1000, b"\x01\xfe" * 2000 + b"\x01"):
            for size in (0, 2**32 - 1, 2**31 - 1, 1000, 4002):
                with self.subTest(samples=samples[:2], size=size):
                    self.assertEqual(self.seconds(wav(samples, size)), 2)

    def test_nor_does_rf64_need_its_sizes(self):
        for size in (0, 4000):
            sizes = b"ds64" + struct.pack("<IQQQI", 28, size + 72, size, size // 2, 0)
            self.assertEqual(self.seconds(b"RF64\xff\xff\xff\xffWAVE" + sizes
                                          + wav(bytes(4000), 2**32 - 1)[12:]), 2)

    def test_what_follows_the_samples_of_a_closed_wav_is_no_sound(self):
        for after in (b"LIST\x40\0\0\0INFO" + bytes(60), b"TAG" + b"x" * 125,
                      b"ID3\x04" + bytes(900)):
            self.assertEqual(self.seconds(wav(bytes(4000), after=after)), 2)
        self.assertEqual(self.seconds(wav(b"")), 0)

    def test_another_format_with_no_frames_has_no_length(self):
        self.write("u1.au", b".snd" + struct.pack(">5I", 24, 0, 3, 1000, 1) + bytes(4000))
        self.texts("ref.tsv", "a")
        self.refused("score", "ref.tsv", "ref.tsv", "--audio", ".", "--min-duration", 1,
                     naming=["no audio that can be read"])

    def test_a_copy_that_cannot_be_read_gives_way(self):
        self.write("u1.m4a", b"\0\0\0\x20ftypM4A ")
        self.assertEqual(self.seconds(wav(bytes(4000))), 2)
