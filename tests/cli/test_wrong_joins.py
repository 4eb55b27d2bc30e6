"""Evidence of a wrong join, and transcripts that cover only a part."""

import json

from support import edits
from test_time_join import TimedTest

TEXTS = ("the red fox ran", "it was very late", "we went to town", "rain fell all day")


class Evidence(TimedTest):
    def chunks(self, name, *chunks):
        return self.write(name, json.dumps({"chunks": [
            {"timestamp": [start, end], "text": " " + text} for start, end, text in chunks]}))

    def assert_asks(self, asked, *arguments, naming):
        if asked:
            self.refused("score", *arguments, naming=naming)
        else:
            self.assertEqual(self.warnings(*arguments), "")

    def test_references_of_its_own(self):
        reference = self.texts("r.tsv", "The red fox, ran!", "It was 9.")
        for column in ("reference", "text"):
            for own, asked in ((("the red fox ran off", "it was 9"), False),
                               (("the red fox ran", "nine o'clock"), False),
                               (("it was late", "the red fox ran"), True),
                               (("лиса бежала", "было 9"), False)):
                hypothesis = self.tsv("h.tsv", ("u1", own[0], "x"), ("u2", own[1], "y"),
                                      header=("id", column, "prediction"))
                self.assert_asks(asked, reference, hypothesis, naming=[f"'{column}'", "--join id"])
                self.assertEqual(self.joined(reference, hypothesis, "--join", "id"), ["x", "y"])

    def test_references_under_the_name_that_was_chosen_for_the_reference(self):
        header = ("id", "latin", "output")
        reference = self.tsv("r.tsv", *zip("123", TEXTS, "xyz"), header=header)
        for own, asked in (TEXTS, False), (TEXTS[1:], True):
            self.assert_asks(asked, reference, self.tsv("h.tsv", *zip("123", own, "xyz"),
                                                        header=header),
                             "--ref-text-column", "latin", naming=["'latin'", "--join id"])

    def test_a_sign_in_under_half_a_percent_of_the_words_is_let_pass(self):
        for count, asked in ((199, True), (200, False)):
            reference = self.texts("r.tsv", *["the red fox"] * count)
            rows = [(f"u{n + 1}", "the red fox" if n else "owls sleep", "x") for n in range(count)]
            hypothesis = self.tsv("h.tsv", *rows, header=("id", "reference", "prediction"))
            self.assert_asks(asked, reference, hypothesis, naming=["1 segment", "'u1'"])

    def test_a_copy_of_the_reference_with_a_correction(self):
        reference = self.texts("r.tsv", *TEXTS)
        rows = [(f"u{n}", text, "uh " + text) for n, text in enumerate(("a fox", *TEXTS[1:]), 1)]
        for header, options, asked in ((("id", "text", "whisper"), [], True),
                                       (("id", "text", "whisper"), ["--hyp-text-column", "2"],
                                        False),
                                       (("id", "prediction", "text"), ["--join", "id"], False),
                                       (("id", "text", "notes"), [], False)):
            self.assert_asks(asked, reference, self.tsv("h.tsv", *rows, header=header), *options,
                             naming=["--hyp-text-column whisper"])

    def test_durations_that_differ(self):
        header = ("id", "duration", "text")
        reference = self.tsv("r.tsv", ("u1", 1.0, "a"), ("u2", 9.0, "b"), header=header)
        for durations, asked in (((9.0, 1.0), True), ((1.3, 8.0), False)):
            hypothesis = self.tsv("h.tsv", *zip(("u1", "u2"), durations, "xy"), header=header)
            self.assert_asks(asked, reference, hypothesis, naming=["duration", "--join id"])
        same_words = self.tsv("h.tsv", ("u1", 0.1, "a"), ("u2", 0.2, "b"), header=header)
        self.assertEqual(self.warnings(reference, same_words), "")

    def test_times_that_start_again(self):
        reference = self.spans("r.tsv", *((15 * n, 15 * n + 14, t) for n, t in enumerate(TEXTS)))
        for starts in ((0, 15, 0, 15), (0, 0, 0, 0)):
            hypothesis = self.chunks("h.json", *((s, s + 14, t) for s, t in zip(starts, TEXTS)))
            naming = ["h.json", "start again", "--by-recording", "--join time"]
            self.refused("score", reference, hypothesis, naming=naming)
            self.run_program("score", reference, hypothesis, "--join", "time", "--gaps", "count")
            self.assertEqual(self.joined(reference, hypothesis, "--by-recording"), list(TEXTS))
            self.refused("score", hypothesis, reference, naming=naming)
            self.assertEqual(self.counts(hypothesis, reference, "--by-recording"), (16, 0, 0, 0))

    def test_rows_that_are_only_unsorted(self):
        rows = [(2 * n, 2 * n + 2.1, text) for n, text in enumerate(TEXTS)]
        reference = self.spans("r.tsv", *rows)
        hypothesis = self.spans("h.tsv", *rows[::-1])
        self.assertEqual(self.warnings(reference, hypothesis), "")
        self.assertEqual(self.joined(reference, hypothesis, "--by-recording"), list(TEXTS))

    def test_times_that_are_shifted_or_in_another_unit(self):
        rows = [(2 * n, 2 * n + 2, f"a{n} b{n} c{n}") for n in range(20)]
        reference = self.spans("r.tsv", *rows)
        for shift, scale, asked in ((0.3, 1, False), (2.5, 1, False), (9, 1, True), (600, 1, True),
                                    (0, 0.01, True), (0, 1.5, True), (0, 60, True)):
            hypothesis = self.spans("h.tsv", *((start * scale + shift, end * scale + shift, text)
                                               for start, end, text in rows))
            self.assert_asks(asked, reference, hypothesis, naming=["clock", "--by-recording"])
            self.assertEqual(self.counts(reference, hypothesis, *["--by-recording"] * asked),
                             (60, 0, 0, 0))

    def test_channels_that_differ(self):
        hypothesis = self.write("h.ctm", "m 0 0 1 a\n")
        self.refused("score", self.write("r.stm", "m 1 s 0 1 a\n"), hypothesis,
                     naming=["'m'", "channel '0'", "'1'"])
        sides = (self.write("r.stm", "m 1 s 0 1 a\nm 2 t 0 1 b\n"),
                 self.write("h.ctm", "m 0 0 1 a\nm 1 0 1 b\n"))
        self.refused("score", *sides, naming=["channel '0' only here, and '2'", "--join time"])
        self.assertEqual(self.joined(*sides, "--join", "time"), ["b", None])

    def test_the_same_audio_by_another_name(self):
        def side(name, key, *rows):
            return self.tsv(name, *rows, header=(*key, "text"))
        keyed = side("keyed.tsv", ("id", "audio"), ("u1", "x/a.wav", "a"), ("u2", "x/b.wav", "b"))
        plain = side("plain.tsv", ("path",), ("clips/a.mp3", "a"), ("clips/b.mp3", "b"))
        for reference in (keyed, plain):
            for key, *rows in ((("path",), ("C:\\d\\b.flac", "B"), ("C:\\d\\a.flac", "A")),
                               (("id",), ("b", "B"), ("a", "A")),
                               (("path",), ("clips/a.mp3", "A"), ("b.wav", "B")),
                               (("id", "audio"), ("k1", "b.ogg", "B"), ("k2", "a.ogg", "A"))):
                hypothesis = side("h.tsv", key, *rows)
                self.assertEqual(self.joined(reference, hypothesis), ["A", "B"])
                self.assertNotIn("h.tsv", self.warnings(reference, hypothesis))
        hypothesis = side("h.tsv", ("id", "audio"), ("u1", "b.wav", "B"), ("u2", "a.wav", "A"))
        self.assertEqual(self.joined(keyed, hypothesis), ["A", "B"])
        self.assertIn("other audio", self.warnings(keyed, hypothesis))

    def test_folders_tell_clips_of_one_name_apart(self):
        header = ("path", "text")
        reference = self.tsv("r.tsv", ("d/p/1.wav", "a"), ("d/q/1.wav", "b"), header=header)
        hypothesis = self.tsv("h.tsv", ("/e/q/1.mp3", "B"), ("/e/p/1.mp3", "A"), header=header)
        self.assertEqual(self.joined(reference, hypothesis), ["A", "B"])
        self.refused("score", self.tsv("r.tsv", ("dev/1", "a")), self.tsv("h.tsv", ("test/1", "a")),
                     naming=["cannot be joined"])

    def test_recordings_pair_by_their_audio(self):
        reference = self.write("r.csv", "recording,audio,start,end,text\n"
                                        "one,x/p.wav,0.0,1.0,a\ntwo,x/q.wav,0.0,1.0,b\n")
        for name in "pq":
            self.chunks(f"h/{name}.json", (0, 1, name))
        self.assertEqual(self.joined(reference, "h"), ["p", "q"])

    def test_blank_lines_past_the_end(self):
        short, long = self.write("a.txt", "a b\nc d\n"), self.write("b.txt", "a x\nc d\n\n\n")
        self.assertEqual(self.counts(short, long), (3, 1, 0, 0))
        self.assertEqual(self.counts(long, short), (3, 1, 0, 0))


class Parts(TimedTest):
    def assert_covers(self, reference, part, segments, *options):
        """As a control and as a transcriber, `part` has one wrong word in that many segments."""
        result = self.json("score", reference, reference, "--control", part, "--also-ref", part,
                           *options)
        right = (4 * segments - 1, 1, 0, 0)
        self.assertEqual(result["control"]["segments"], segments)
        self.assertEqual(edits(result["control"]["words"]), right)
        self.assertEqual(edits(result["systems"][0]["references"][1]["words"]), right)

    def test_blank_cells_and_absent_rows(self):
        reference = self.texts("r.tsv", *TEXTS)
        part = self.texts("p.tsv", "the red box ran", "", TEXTS[2])
        self.assert_covers(reference, part, 2)
        self.assert_covers(reference, part, 2, "--by-recording")

    def test_timed_files(self):
        reference = self.spans("r.tsv", *((5 * n, 5 * n + 5, t) for n, t in enumerate(TEXTS)))
        first = (0, 5.2, "the red box ran")
        for rows, segments in (([first], 1),
                               ([first, (10, 12, "we went"), (12, 15, "to town")], 2),
                               ([first, (5.2, 6, "it")], 1),
                               ([(0, 5, first[2]), (5, 10, ""), (10, 15, ""), (15, 20, "")], 1),
                               ([(10, 20, "we went to town rain fell all may")], 2)):
            for options in ([], ["--time-join", "midpoint"]):
                self.assert_covers(reference, self.spans("p.tsv", *rows), segments, *options)

    def test_whole_recordings(self):
        reference = self.write("r.txt", "\n".join(("so the day began", *TEXTS)))
        for text, segments in (("the red box ran it was very late", 2),
                               ("it went to town rain fell all day", 2),
                               ("so the day began the red fox day", 2)):
            self.assert_covers(reference, self.write("p.txt", text), segments, "--by-recording")
