"""Selecting reference segments, and finding each one's hypothesis."""

import json

import transcripts as write
from support import CommandTest, edits, headline
from transcripts import Row


def timed(*spans):
    """Rows from (start, end, text) or (start, end, text, speaker)."""
    return [Row(f"u{n}", span[3] if len(span) > 3 else "A", *span[:3])
            for n, span in enumerate(spans, 1)]


class JoiningTest(CommandTest):
    def joined(self, *arguments):
        """The hypothesis of each kept segment, or None where it is missing."""
        self.run_program("score", *arguments, "--exact-csv", "--csv", "out.csv")
        return [row["hyp"] if row["status"] == "scored" else None for row in self.rows("out.csv")]


class Doubts(JoiningTest):
    def spans(self, name, *rows):
        return self.tsv(name, *rows, header=("id", "start", "end", "text"))

    def warnings(self, *arguments):
        return self.run_program("score", *arguments).stderr

    def test_the_reference_scored_against_itself(self):
        reference = self.texts("r.tsv", "red fox")
        both = self.write("h.csv", "id,text,model_output\nu1,red fox,red box\n")
        self.refused("score", reference, both,
                     naming=["--hyp-text-column text", "--hyp-text-column model_output"])
        for column, text in (("text", "red fox"), ("model_output", "red box")):
            self.assertEqual(self.joined(reference, both, "--hyp-text-column", column), [text])
        self.assertIn("its own text", self.warnings(reference, "./r.tsv"))
        self.assertEqual(self.warnings(reference, self.texts("perfect.tsv", "red fox")), "")

    def test_words_far_from_the_reference(self):
        hypothesis = self.write("h.srt", write.srt(timed((0, 4, "a b"), (600, 602, "c d"))))
        for spans in ([(0, 4, "a b")], [(0, 2, "a"), (2, 4, "b")]):
            reference = self.write("r.srt", write.srt(timed(*spans)))
            self.refused("score", reference, hypothesis, naming=["2 words", "--gaps ignore"])

    def method(self, *arguments):
        system = self.json("score", *arguments)["systems"][0]
        return system["joined_by"], system["stages"][0]["words"]["errors"]

    def test_ids_that_only_number_other_cuts_give_way_to_the_times(self):
        for one, two in (("1", "2"), ("0", "1"), ("seg_001", "seg_002")):
            reference = self.spans("r.tsv", (one, 10, 15, "a b c"), (two, 15, 20, "d e f"))
            other_cuts = self.spans("h.tsv", (one, 10, 16, "a b c d"), (two, 16, 20, "e f"))
            self.assertEqual(self.method(reference, other_cuts), ("time", 0))
            self.assertEqual(self.method(reference, other_cuts, "--join", "id"), ("id", 2))
            uncut = self.spans("h.tsv", (one, 10, 20, "a b c d e f"))
            self.assertEqual(self.method(reference, uncut), ("time", 0))
            for spans in (((10, 15), (15, 20)), ((10.4, 14), (15.5, 19.9)), ((0, 5), (0.3, 30))):
                hypothesis = self.spans("h.tsv", (one, *spans[0], "a b c d"),
                                        (two, *spans[1], "e f"))
                self.assertEqual(self.method(reference, hypothesis), ("id", 2))

    def test_real_ids_at_other_times_are_asked_about(self):
        reference = self.spans("r.tsv", ("fox", 0, 9, "a b"), ("owl", 9, 20, "c d"))
        near = self.spans("h.tsv", ("fox", 0, 10, "a b c"), ("owl", 10, 20, "d"))
        self.assertEqual(self.method(reference, near), ("id", 2))
        crossed = self.spans("h.tsv", ("owl", 0, 9, "a b"), ("fox", 9, 20, "c d"))
        self.refused("score", reference, crossed, naming=["--join id", "--join time"])
        self.assertEqual(self.method(reference, crossed, "--join", "id"), ("id", 4))
        self.assertEqual(self.method(reference, crossed, "--join", "time"), ("time", 0))

    def test_a_refusal_offers_only_the_ways_that_work(self):
        reference = self.spans("r.tsv", ("fox", 0, 9, "a b"), ("owl", 9, 20, "c d"))
        hypothesis = self.spans("h.tsv", ("x", 0, 9, "a b"), ("y", 9, 20, "c d"))
        self.assertEqual(self.method(reference, hypothesis), ("time", 0))
        untimed = self.tsv("h.tsv", ("x", "a b"), ("y", "c d"))
        self.refused("score", reference, untimed, naming=["--join line"])
        self.assertEqual(self.method(reference, untimed, "--join", "line"), ("line", 0))
        untimed = self.tsv("h.tsv", ("x", "a b"), ("y", "c"), ("z", "d"))
        self.assertNotIn("--join", self.run_program("score", reference, untimed, status=1).stderr)
        for way, cause in (("time", "needs times"), ("line", "as many lines"), ("id", "no id")):
            self.refused("score", reference, untimed, "--join", way, naming=[cause])

    def test_whole_numbers_are_milliseconds_only_at_a_possible_pace(self):
        for header, end, seconds in (("start\tend", 60, 60), ("start\tend", 100, 0.1),
                                     ("start\tend", 600, 0.6), ("begin\tend", 600, 0.6)):
            name = self.write("a.tsv", f"{header}\ttext\n0\t{end}\tyes\n")
            self.assertEqual(self.json("inspect", name)["duration"], seconds)

    def test_a_clip_goes_by_its_name_before_its_times(self):
        self.write("h/u2.json", '{"segments": [{"start": 0, "end": 2, "text": "b"}]}')
        reference = self.spans("r.tsv", ("u1", 0, 2, "a"), ("u2", 2, 4, "b"))
        self.assertEqual(self.joined(reference, "h"), [None, "b"])

    def test_whisper_text_without_segments_is_kept(self):
        self.write("h/u1.json", '{"text": " a b c", "segments": []}')
        reference = self.texts("r.tsv", "a")
        self.assertEqual(self.joined(reference, "h"), ["a b c"])
        self.assertIn("no times", self.warnings(reference, "h"))


class ByIdAndLine(JoiningTest):
    def test_composed_and_decomposed_names_are_one(self):
        for one, other in (("\u00e9", "e\u0301"), ("e\u0301", "\u00e9")):
            reference = self.tsv("r.tsv", (one + "1", one, "a"), ("u2", other, "b"),
                                 ("u3", "B", "c"), header=("id", "speaker", "text"))
            hypothesis = self.tsv("h.tsv", (other + "1", "x"), ("u2", "y"))
            self.assertEqual(self.joined(reference, hypothesis, "--where", f"speaker={one}"),
                             ["x", "y"])
            self.assertEqual(
                self.joined(reference, hypothesis, "--ids", self.write("ids", other + "1")), ["x"])

    def test_no_common_id_shows_both_sides(self):
        self.refused("score", self.texts("r.tsv", "a"), self.tsv("h.tsv", ("x1", "a")),
                     naming=["'u1'", "'x1'"])

    def test_lines_must_agree_and_blank_ones_count(self):
        reference = self.write("r.txt", "a\nb\nc\n")
        self.assertEqual(self.joined(reference, self.write("h.txt", "a\n\nc")), ["a", "", "c"])
        self.refused("score", reference, self.write("h.txt", "a\nc\n"),
                     naming=["3 lines", "2 lines"])

    def test_line_numbers_never_meet_ids_by_chance(self):
        lines = self.write("a.txt", "a\nb\n")
        from_zero = self.tsv("a.tsv", (0, "a"), (1, "b"))
        self.refused("score", lines, from_zero, naming=["cannot be joined"])
        self.refused("score", from_zero, lines, naming=["cannot be joined"])
        self.assertEqual(self.joined(lines, self.tsv("b.tsv", (2, "b"))), [None, "b"])

    def test_one_file_with_both_texts(self):
        name = self.write("a.csv", "ref,hyp\nred fox,red box\nowl,\n")
        self.assertEqual(self.joined(name, name), ["red box", ""])

    def test_rows_in_another_order_are_asked_about(self):
        sides = (self.write("r.csv", "story,text\nfox,a\nowl,b\n"),
                 self.write("h.csv", "story,text\nowl,b\nfox,a\n"))
        self.refused("score", *sides, naming=["'story'", "--join line", "--id-column story"])
        self.assertEqual(self.joined(*sides, "--join", "line"), ["b", "a"])
        self.assertEqual(self.joined(*sides, "--id-column", "story"), ["a", "b"])

    def test_speakers_show_another_order_only_if_they_are_the_same_ones(self):
        def side(name, speakers):
            return self.tsv(name, *zip(speakers, "abc"), header=("speaker", "text"))
        self.refused("score", side("r.tsv", "AAB"), side("h.tsv", "ABA"), naming=["--join line"])
        for diarised in ("ABB", "XXY"):
            self.assertEqual(self.joined("r.tsv", side("h.tsv", diarised)), ["a", "b", "c"])

    def test_guessed_ids_that_repeat_can_be_waived(self):
        name = self.write("a.csv", "file,text\na.wav,fox\na.wav,owl\n")
        self.assertEqual(self.json("inspect", name)["segments"], 2)
        self.refused("score", name, name, naming=["'a.wav'", "id-column none"])
        self.assertEqual(self.joined(name, name, "--id-column", "none"), ["fox", "owl"])

    def test_nist_ignores_the_case_of_ids(self):
        self.assertEqual(self.joined(self.texts("r.tsv", "a", "b"),
                                     self.tsv("h.tsv", ("U2", "b")), "--nist"), [None, "b"])

    def test_a_file_for_each_clip_joins_by_its_name(self):
        self.write("h/u2.srt", write.srt(timed((0, 1, "old"), (1, 2, "owl"))))
        self.write("h/u3.json", '{"text": "", "segments": []}')
        self.assertEqual(self.joined(self.texts("r.tsv", "a", "b", "c"), "h"),
                         [None, "old owl", ""])


class Selection(JoiningTest):
    def setUp(self):
        super().setUp()
        self.name = self.tsv("a.tsv", ("u1", "A", "a"), ("u2", "B", "b"), ("u3", "C, D", "c"),
                             header=("id", "Speaker", "text"))

    def test_conditions_and_lists(self):
        for options, kept in ((["--where", "speaker=A, B"], ["a", "b"]),
                              (["--where", "SPEAKER=C, D"], ["c"]),
                              (["--where", "speaker=A,B", "--where", "id=u2,u3"], ["b"]),
                              (["--ids", self.write("ids", "u3\nu1\n")], ["a", "c"])):
            self.assertEqual(self.joined(self.name, self.name, *options), kept)

    def test_slips_are_refused(self):
        for options, naming in ((["--where", "age=3"], ["'age'", "speaker"]),
                                (["--where", "speaker=A,E"], ["'E'", "'B'"]),
                                (["--where", "speaker=A", "--where", "id=u2"], ["none"]),
                                (["--ids", self.write("ids", "u1\nu9\n")], ["'u9'"])):
            self.refused("score", self.name, self.name, *options, naming=naming)


class ByTime(JoiningTest):
    """By the clock alone."""

    def joined(self, *arguments):
        return super().joined(*arguments, "--time-join", "midpoint")

    def by_time(self, reference, hypothesis, *options):
        return self.joined(self.write("r.vtt", write.vtt(timed(*reference))),
                           self.write("h.vtt", write.vtt(timed(*hypothesis))), *options)

    def test_words_spread_over_their_span_and_gaps_lose_none(self):
        self.assertEqual(self.by_time([(1, 3, "x"), (6, 8, "x"), (20, 21, "x"), (30, 31, "x")],
                                      [(0, 8, "a b c d e f g h"), (40, 41, "i")],
                                      "--gaps", "count"),
                         ["a b c d e", "f g h", "", "i"])

    def test_overlap_goes_by_speaker_and_then_by_shared_time(self):
        reference = [(0, 10, "x", "A"), (4, 5, "x", "B")]
        self.assertEqual(self.by_time(reference, [(0, 10, "a b c d e f g h i j", "1"),
                                                  (4.1, 5, "yes", "2")]),
                         ["a b c d e f g h i j", "yes"])
        self.assertEqual(self.by_time(reference, [(4, 5, "a", "A")]), ["a", ""])
        self.assertEqual(self.by_time([(0, 1, "x", "A"), (0, 1, "x", "B")],
                                      [(0, 1, "a b", "1"), (0, 1, "c d", "2")]), ["a b", "c d"])

    def assert_first_speaker_gets(self, text, reference, hypothesis):
        """With and without a selection, frozen or not."""
        self.assertEqual(self.joined(reference, hypothesis)[0], text)
        self.assertEqual(self.joined(reference, hypothesis, "--where", "speaker=A"), [text])
        frozen = f"{reference}.frozen"
        self.run_program("freeze", reference, "--profile", "plain", "--where", "speaker=A",
                         "--out", frozen)
        self.assertEqual(self.joined(frozen, hypothesis), [text])

    def test_a_segment_without_speech_takes_no_word_from_one_with_it(self):
        hypothesis = self.write("h.srt", write.srt(timed((0, 1, "a"), (1, 2, "b"), (2, 3, "c"))))
        for n, (other, text) in enumerate((("", "a b c"), ("[laughs]", "a b c"), ("b", "a c"))):
            reference = self.tsv(f"r{n}.tsv", ("A", 0, 3, "a b c"), ("B", 1, 2, other),
                                 header=("speaker", "start", "end", "text"))
            self.assert_first_speaker_gets(text, reference, hypothesis)

    def test_a_selection_keeps_the_words_of_other_speakers_away(self):
        reference = timed((0, 4, "a b c d", "A"), (1, 6, "w x y z", "B"))
        hypothesis = timed((0, 3.9, "a b c d", "A"), (1, 4.2, "w x y z", "B"))
        self.assert_first_speaker_gets("a b c d", self.write("r.vtt", write.vtt(reference)),
                                       self.write("h.vtt", write.vtt(hypothesis)))

    def test_word_times_overrule_spreading(self):
        pieces = [(" l", 0, 0.2), ("'eau", 0.2, 0.4), (" est", 0.5, 0.9), (" 2", None, None),
                  (" là", 9, 10)]
        result = {"segments": [{"start": 0, "end": 10, "text": " l'eau est 2 là", "words": [
            {"word": word, "start": start, "end": end} for word, start, end in pieces]}]}
        reference = self.write("r.srt", write.srt(timed((0, 1, "x"), (1, 10, "x"))))
        self.assertEqual(self.joined(reference, self.write("h.json", json.dumps(result))),
                         ["l'eau est 2", "là"])

    def test_recordings_pair_by_name(self):
        reference = self.write("r.csv", "file,start,end,text\nx/a.wav,0,1,x\nb.wav,0,1,x\n")
        for name in ("a", "c"):
            self.write(f"h/{name}.srt", write.srt(timed((0, 1, name))))
        self.assertEqual(self.joined(reference, "h"), ["a", None])
        self.assertEqual(self.json("score", reference, "h")["systems"][0]["extra"],
                         ["c_0.000-1.000"])
        self.refused("score", reference, "h/c.srt", naming=["no recording in common"])

    def test_words_of_segments_left_out_are_excluded_also_when_frozen(self):
        reference = self.write("r.eaf", write.eaf(timed((0, 2, "a b", "A"), (2, 4, "c", "B"))))
        hypothesis = self.write("h.srt", write.srt(timed((0, 4, "a b c d"))))
        options = ["--tier", "orth@*", "--where", "speaker=A"]
        self.run_program("freeze", reference, "--profile", "plain", "--out", "frozen", *options)
        for extra in ([], ["--by-recording"]):
            self.assertEqual(self.joined(reference, hypothesis, *options, *extra), ["a b"])
            self.assertEqual(self.joined("frozen", hypothesis, *extra), ["a b"])

    def test_tiers_that_were_not_chosen_leave_the_same_segmentation_the_same(self):
        rows = timed((0, 4, "a b", "A"), (1, 2, "oh", "B"), (4, 6, "c", "A"))
        reference = self.write("r.eaf", write.eaf(rows))
        own = self.write("h.eaf", write.eaf([rows[0]._replace(text="a x"), rows[2]]))
        self.assertEqual(self.joined(reference, own, "--tier", "orth@A"), ["a x", "c"])
        self.refused("score", reference, own, "--tier", "orth@A", "--where", "speaker=B",
                     naming=["the values are 'A'"])

    def test_clips_that_all_start_at_zero_are_not_one_recording(self):
        reference = self.tsv("r.tsv", *timed(*[(0, 5, "a")] * 17), header=Row._fields)
        self.refused("score", reference, self.write("h.srt", write.srt(timed((0, 5, "a")))),
                     naming=["overlap", "recording"])

    def test_ctm_words_go_to_segments_as_in_sclite(self):
        reference = self.write("r.stm", "r A s 0 1 x\nr A s 5 6 IGNORE_TIME_SEGMENT_IN_SCORING\n"
                                        "r A s 8 9 x\nr A s 10 11 x\nr B s 0 1 x\n")
        hypothesis = self.write("h.ctm", "R a 0 1 a\nR a 0.5 1 b\nR a 6 0.5 c\nR a 30 1 d\n")
        self.assertEqual(self.joined(reference, hypothesis, "--nist"), ["a", "c", "d", None])


class ByRecording(JoiningTest):
    def test_a_shifted_boundary_costs_nothing(self):
        reference = self.write("r.srt", write.srt(timed((0, 2, "a b"), (2, 4, "c d"))))
        hypothesis = self.write("h.srt", write.srt(timed((0, 1.9, "a b c"), (2, 4, "d"))))
        by_clock = self.json("score", reference, hypothesis, "--time-join", "midpoint")
        self.assertEqual(edits(headline(by_clock)), (3, 0, 1, 1))
        for whole in (hypothesis, self.write("h.txt", "a\nb c\nd\n")):
            self.assertEqual(self.joined(reference, whole, "--by-recording"), ["a b", "c d"])

    def test_the_order_of_speakers_who_start_together_costs_nothing(self):
        spans = [(0, 2, "a b", "A"), (0, 3, "c d", "B")]
        result = self.json("score", self.write("r.vtt", write.vtt(timed(*spans))),
                           self.write("h.vtt", write.vtt(timed(*spans[::-1]))), "--by-recording")
        self.assertEqual(edits(headline(result)), (4, 0, 0, 0))

    def test_whole_recordings_need_no_times(self):
        reference = self.write("r.csv", "id,recording,text\nu1,p,a\nu2,q,b\nu3,p,c\nu4,r,d\n")
        hypothesis = self.tsv("h.tsv", ("q", "b"), ("p", "a c"))
        self.refused("score", reference, hypothesis, naming=["--by-recording"])
        self.assertEqual(self.joined(reference, hypothesis, "--by-recording"),
                         ["a", "b", "c", None])
        self.assertEqual(self.joined(reference, hypothesis, "--by-recording", "--where", "id=u1"),
                         ["a"])

    def test_segments_that_meet_by_id_are_selected_afterwards_too(self):
        reference = self.write("r.csv", "id,recording,text\nu1,p,a b\nu2,p,c d\n")
        hypothesis = self.texts("h.tsv", "a", "b c d")
        options = ("--by-recording", "--where", "id=u1")
        self.assertEqual(self.joined(reference, hypothesis, *options), ["a b"])
        result = self.json("score", reference, hypothesis, *options)
        self.assertEqual(result["systems"][0]["excluded"], 1)
