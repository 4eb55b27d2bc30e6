"""Letting the words settle a join by time, and time that is not scored."""

import itertools
import json
import random
import sys

from support import ROOT, edits, headline
from test_joining import JoiningTest

sys.path.append(str(ROOT / "tools" / "bench"))
import meeting  # noqa: E402

HEADER = ("start", "end", "text", "speaker")


def distance(written, heard):
    row = list(range(len(written) + 1))
    for word in heard:
        diagonal, row[0] = row[0], row[0] + 1
        for i, other in enumerate(written, 1):
            diagonal, row[i] = row[i], min(diagonal + (word != other), row[i] + 1, row[i - 1] + 1)
    return row[-1]


class TimedTest(JoiningTest):
    def spans(self, name, *rows):
        """From (start, end, text) or (start, end, text, speaker)."""
        return self.tsv(name, *((float(row[0]), float(row[1]), *row[2:], "A")[:4] for row in rows),
                        header=HEADER)

    def words(self, name, *words):
        """Whisper's JSON, from (start, end, word)."""
        return self.write(name, json.dumps({"segments": [{
            "start": words[0][0], "end": words[-1][1], "text": " ".join(w[2] for w in words),
            "words": [{"word": " " + word, "start": start, "end": end}
                      for start, end, word in words]}]}))

    def counts(self, *arguments):
        return edits(headline(self.json("score", *arguments, "--resamples", "0")))

    def warnings(self, *arguments):
        return self.run_program("score", *arguments).stderr


class ByText(TimedTest):
    def test_a_word_reaches_five_seconds_and_no_further(self):
        reference = self.spans("r.tsv", (0, 6.7, "a"), (6.7, 9, "b c"))
        for end, joined in ((1.7, ["a", "b c"]), (1.69, ["a b", "c"])):
            hypothesis = self.words("h.json", (0, 1, "a"), (1, end, "b"), (7, 8, "c"))
            self.assertEqual(self.joined(reference, hypothesis), joined)

    def test_segments_keep_their_order_unless_they_overlap_whoever_speaks(self):
        hypothesis = self.spans("h.tsv", (0, 12, "e f g h a b c d"))
        for second in "AB":
            for start, errors in ((10, 8), (2, 8), (1.9, 8), (0.5, 0)):
                reference = self.spans("r.tsv", (0, 2, "a b c d", "A"),
                                       (start, start + 2, "e f g h", second))
                found = self.counts(reference, hypothesis, "--gaps", "count")
                self.assertEqual(sum(found[1:]), errors)

    def test_utterances_that_overlap_are_in_no_order(self):
        reference = self.spans("r.tsv", (0, 4, "a b"), (4, 5, "yes", "B"), (5, 9, "c d e f"))
        hypothesis = self.spans("h.tsv", (0, 9, "a b c d e f"), (4, 5, "yes"))
        self.assertEqual(self.joined(reference, hypothesis), ["a b", "yes", "c d e f"])

    def test_words_are_compared_after_conversion_and_stay_whole(self):
        reference = self.spans("r.tsv", (0, 1, "the red fox"), (1, 9, "ran"))
        hypothesis = self.spans("h.tsv", (0, 9, "The RED/FOX ! <unk> Ran."))
        as_written = self.joined(reference, hypothesis, "--profile", "basic", "--drop-tags")[:2]
        self.assertEqual(as_written, ["The RED/FOX !", "Ran."])

    def test_a_tie_goes_to_the_like_word(self):
        reference = self.spans("r.tsv", (0, 1, "the garden"), (1, 9, "window shut"))
        for text, joined in (("the gardens shut", ["the gardens", "shut"]),
                             ("the windows shut", ["the", "windows shut"])):
            self.assertEqual(self.joined(reference, self.spans("h.tsv", (0, 9, text))), joined)

    def test_the_same_segmentation_under_any_labels(self):
        reference = self.spans("r.tsv", (0, 2, "a b", "A"), (2, 4, "c", "B"))
        for labels in ("AB", "BA", "XY"):
            hypothesis = self.spans("h.tsv", (0, 2, "a", labels[0]), (2, 4, "b c", labels[1]))
            self.assertEqual(self.joined(reference, hypothesis), ["a b", "c"])

    def test_as_many_speakers_at_once_as_are_allowed(self):
        reference = self.spans("r.tsv", *((n / 10, 5, f"w{n}", f"S{n}") for n in range(16)))
        hypothesis = self.spans("h.tsv", (0, 5, " ".join(f"w{n}" for n in reversed(range(16)))))
        self.assertEqual(self.counts(reference, hypothesis), (16, 0, 0, 0))

    def test_many_speakers_in_turn_are_within_the_bound(self):
        reference = self.spans("r.tsv", *((n, n + 1, f"w{n}", f"S{n}") for n in range(30)))
        hypothesis = self.spans("h.tsv", (0, 30, " ".join(f"w{n}" for n in range(30))))
        self.assertEqual(self.warnings(reference, hypothesis), "")
        self.assertEqual(self.counts(reference, hypothesis), (30, 0, 0, 0))

    def test_the_signature_names_the_rule_of_a_join_by_time(self):
        stm = self.write("r.stm", "r 1 A 0 1 a\nr 1 A 1 2 b\n")
        ctm = self.write("h.ctm", "r 1 0 0.5 a\nr 1 0.6 0.3 b\n")
        spans = self.spans("h.tsv", (0, 2, "a b"))
        for arguments, part, hits in (([spans], "time-join:text", 2),
                                      ([spans, "--gaps", "ignore"],
                                       "time-join:text|gaps:ignore", 2),
                                      ([ctm], "time-join:text", 2),
                                      ([ctm, "--time-join", "midpoint"], "time-join:midpoint", 1),
                                      ([ctm, "--nist"], "time-join:sclite", 1)):
            result = self.json("score", stm, *arguments)
            self.assertIn(f"|{part}|", result["signature"])
            self.assertEqual(headline(result)["hits"], hits)
        by_id = self.json("score", self.texts("a.tsv", "a"), self.texts("b.tsv", "b"),
                          "--time-join", "text")
        self.assertNotIn("time-join", by_id["signature"])
        self.refused("score", stm, ctm, "--nist", "--time-join", "text", naming=["--nist"],
                     status=2)

    def test_results_verify(self):
        reference = self.spans("r.tsv", (0, 2, "a b"), (10, 12, "c"))
        hypothesis = self.spans("h.tsv", (0, 12, "a b secret c"))
        for n, options in enumerate(([], ["--gaps", "ignore"], ["--time-join", "midpoint"],
                                     ["--gaps", "ignore", "--by-recording"],
                                     ["--control", hypothesis, "--also-ref", hypothesis],
                                     ["--no-text"])):
            self.run_program("score", reference, hypothesis, "--out", f"out{n}", *options)
            self.run_program("verify", f"out{n}")
        self.assertNotIn("secret", self.read("out5/summary.json"))


class AgainstEveryJoin(TimedTest):
    """Each case is a recording, and the oracle tries every segment for every word. Segments overlap
    for long enough to interleave all their words, or not at all."""

    def least_errors(self, segments, words):
        def errors(join):
            return sum(distance(segment[2], [part for word, at in zip(words, join) if at == n
                                             for part in word[2].split("/")])
                       for n, segment in enumerate(segments))

        choices = [[n for n, (start, end, _, _) in enumerate(segments)
                    if start - 5 <= word[1] and word[0] <= end + 5] for word in words]
        return min(errors(join) for join in itertools.product(*choices)
                   if not any(segments[b][1] <= segments[a][0]
                              for a, b in itertools.combinations(join, 2)))

    def case(self, rng):
        segments = []
        for speaker in "ABC"[:rng.randint(1, 3)]:
            edges = sorted(rng.sample(range(1, 16), 3))
            edges = [0, edges[0], edges[0], 16] if speaker == "A" else [*edges[:2], *edges[1:]]
            segments += [(start * 2, end * 2, rng.choices("abcd", k=rng.randint(0, 3)), speaker)
                         for start, end in (edges[:2], edges[2:])]
        edges = sorted(rng.sample(range(17), rng.randint(2, 4)))
        words = [*"abcde", "a/b", "c/e"]
        return segments, [(start * 2, end * 2, rng.choices(words, k=rng.randint(1, 2)))
                          for start, end in zip(edges, edges[1:])]

    def test_the_total_is_the_least(self):
        rng = random.Random(14)
        cases = [self.case(rng) for _ in range(200)]
        header = ("recording", *HEADER)
        reference = self.tsv("r.tsv", *(
            (f"r{n}", start, end, " ".join(words), speaker) for n, case in enumerate(cases)
            for start, end, words, speaker in case[0]), header=header)
        hypothesis = self.tsv("h.tsv", *(
            (f"r{n}", start, end, " ".join(words), "X") for n, case in enumerate(cases)
            for start, end, words in case[1]), header=header)
        groups = self.json("score", reference, hypothesis, "--by", "recording", "--resamples", "0",
                           "--profile", "basic", "--join", "time")["systems"][0]["groups"]
        self.assertEqual(
            {group["name"]: group["words"]["errors"] for group in groups["recording"]},
            {f"r{n}": self.least_errors(segments, [(start, end, word) for start, end, words in heard
                                                   for word in words])
             for n, (segments, heard) in enumerate(cases)})


class Meeting(TimedTest):
    def setUp(self):
        super().setUp()
        self.turns = meeting.meeting(3600, seed=1)
        self.write("r.stm", meeting.as_stm(self.turns))

    def score(self, pieces, word_times, *options, labels=""):
        self.write("h.json", meeting.as_whisper(pieces, word_times, labels))
        return self.json("score", "r.stm", "h.json", "--resamples", "0", *options)

    def test_a_perfect_hypothesis_scores_nothing(self):
        self.assertAlmostEqual(meeting.overlap_share(self.turns), 0.15, delta=0.01)
        for longest, by_speaker, word_times, labels in (
                (80, False, True, ""), (80, False, False, ""), (12, False, False, "DCBA"),
                (25, True, False, "BCDA"), (25, True, True, "XXYY"), (10 ** 6, False, False, "")):
            pieces = meeting.cut(self.turns, longest, 3, by_speaker)
            result = self.score(pieces, word_times, labels=labels)
            self.assertEqual((headline(result)["errors"], result["warnings"]), (0, []))

    def test_true_errors_keep_their_rate(self):
        heard = meeting.damaged(self.turns, 0.1, seed=2)
        true = sum(distance([word.text for word in a], [word.text for word in b])
                   for a, b in zip(self.turns, heard)) / sum(map(len, self.turns))
        for word_times in (True, False):
            found = headline(self.score(meeting.cut(heard, 80, 3), word_times))
            self.assertAlmostEqual(found["errors"] / found["n"], true, delta=0.005)

    def test_a_selection_leaves_the_kept_segments_their_errors(self):
        """One wrong word in 64 has the six bits of the word that is left out beside it."""
        self.run_program("freeze", "r.stm", "--profile", "plain", "--where", "speaker=A",
                         "--out", "frozen")
        for rate in (0, 0.1, 0.7):
            pieces = meeting.cut(meeting.damaged(self.turns, rate, seed=2), 80, 3)
            for word_times, options in ((True, []), (False, []), (False, ["--by-recording"])):
                groups = self.score(pieces, word_times, *options)["systems"][0]["groups"]["speaker"]
                among_all = next(group["words"] for group in groups if group["name"] == "A")
                alone = headline(self.score(pieces, word_times, "--where", "speaker=A", *options))
                self.assertAlmostEqual(alone["rate"], among_all["rate"],
                                       delta=among_all["rate"] / 64)
                self.assertEqual(self.counts("frozen", "h.json", *options), edits(alone))

    def test_pauses_and_bad_output_raise_no_question_but_a_wrong_clock_does(self):
        self.spans("r.tsv", *((turn[0].start, turn[-1].end, " ".join(word.text for word in turn),
                               turn[0].speaker) for turn in self.turns))
        for rate, word_times in itertools.product((0.3, 0.6, 1), (True, False)):
            pieces = meeting.cut(meeting.damaged(self.turns, rate, seed=2), 80, 3)
            self.write("h.json", meeting.as_whisper(pieces, word_times))
            self.assertEqual(self.warnings("r.tsv", "h.json"), "")
            if rate < 1:
                self.write("h.json", meeting.as_whisper(meeting.shifted(pieces, 15), word_times))
                self.refused("score", "r.tsv", "h.json", naming=["clock", "--by-recording"])


class Turns(TimedTest):
    def test_without_overlap_the_join_is_within_a_point_of_the_whole_alignment(self):
        turns = meeting.in_turn(meeting.meeting(1800, seed=1))
        self.write("r.stm", meeting.as_stm(turns))
        words = sum(map(len, turns))
        for heard in (*(meeting.damaged(turns, rate, seed=2) for rate in (0.1, 0.7, 1)),
                      meeting.unrelated(turns, seed=2)):
            for pieces, word_times in itertools.product(
                    (meeting.cut(heard, 80, 3), meeting.chunks(heard, 30)), (True, False)):
                self.write("h.json", meeting.as_whisper(pieces, word_times))
                by_time = sum(self.counts("r.stm", "h.json")[1:])
                as_whole = sum(self.counts("r.stm", "h.json", "--by-recording")[1:])
                self.assertTrue(as_whole <= by_time <= as_whole + words / 100, (as_whole, by_time))


class Gaps(TimedTest):
    def setUp(self):
        super().setUp()
        self.reference = self.spans("r.tsv", (0, 2, "a b c"), (10, 12, "d e"))

    def test_they_are_counted_or_ignored(self):
        hypothesis = self.spans("h.tsv", (0, 2, "a b c"), (3, 9, "x y"), (10, 12, "d e"),
                                (13, 14, "z"))
        for rule in ("text", "midpoint"):
            arguments = (self.reference, hypothesis, "--time-join", rule)
            self.refused("score", *arguments,
                         naming=["3 words", "--gaps count", "60.00%", "--gaps ignore", " 0.00%"])
            self.assertEqual(self.counts(*arguments, "--gaps", "count"), (5, 0, 0, 3))
            result = self.json("score", *arguments, "--gaps", "ignore")
            self.assertEqual((edits(headline(result)), result["warnings"]), ((5, 0, 0, 0), []))
            self.assertEqual(result["systems"][0]["gaps"],
                             {"words": 3, "seconds": 10, "ignored": True})
        self.assertEqual(
            self.counts(self.reference, hypothesis, "--gaps", "ignore", "--by-recording"),
            (5, 0, 0, 0))

    def test_speech_in_one_is_asked_about_inside_an_utterance_and_by_recording(self):
        hypothesis = self.spans("h.tsv", (0, 12, "a b c x y z d e"))
        short = self.spans("short.tsv", (0, 2, "a b c"), (3.2, 12, "d e"))
        for reference, options in itertools.product((self.reference, short),
                                                    ([], ["--by-recording"])):
            self.refused("score", reference, hypothesis, *options, naming=["--gaps ignore"])
            self.assertEqual(self.joined(reference, hypothesis, *options, "--gaps", "ignore"),
                             ["a b c", "d e"])

    def test_in_stm_they_are_silence_also_when_it_is_frozen(self):
        self.write("r.stm", "r 1 A 0 2 a b c\nr 1 A 10 12 d e\n")
        self.run_program("freeze", "r.stm", "--profile", "plain", "--out", "frozen")
        hypothesis = self.spans("h.tsv", (0, 2, "a b c"), (3, 9, "x y z"), (10, 12, "d e"))
        for reference in ("r.stm", "frozen"):
            self.assertEqual(self.counts(reference, hypothesis), (5, 0, 0, 3))

    def test_rough_times_and_marks_raise_no_question(self):
        rough = self.words("h.json", (0.8, 1.5, "a"), (1.5, 2.6, "b"), (2.6, 3.4, "c"),
                           (5, 6, "[music]"), (9, 9.6, "d"), (11.9, 12.2, "e"), (12.2, 12.4, "x"))
        self.assertEqual(self.counts(self.reference, rough), (5, 0, 0, 1))

    def test_unscored_time_holds_only_what_can_be_said_in_it(self):
        """0.3 s has room for three words, and 1 s for nine."""
        loop = " ".join(["thank you"] * 20)
        for middle, end, options, inserted in (
                ([(10, 10.3, "mm", "B")], 10.3, ["--where", "speaker=A"], 37),
                ([(10, 10.3, "IGNORE_TIME_SEGMENT_IN_SCORING")], 10.3, ["--nist"], 37),
                ([], 11, ["--gaps", "ignore"], 31)):
            reference = self.spans("r.tsv", (0, 10, "a b"), *middle, (end, 20, "c d"))
            hypothesis = self.spans("h.tsv", (0, 10, "a b"), (10.01, end - 0.01, loop),
                                    (end, 20, "c d"))
            for rule in ([], ["--time-join", "midpoint"], ["--by-recording"]):
                self.assertEqual(self.counts(reference, hypothesis, *options, *rule),
                                 (4, 0, 0, inserted))
            self.assertIn("1 segment loops",
                          self.run_program("score", reference, hypothesis, *options).stdout)

    def test_only_words_between_the_neighbours_are_in_one(self):
        for text, joined in (("a x b c g d g g d y e", ["a x b c", "d y e"]),
                             ("a x y z b c g d e", ["a x y z b c", "d e"]),
                             ("a b c g d g g g x e", ["a b c", "x e"])):
            hypothesis = self.spans("h.tsv", (0, 12, text))
            self.assertEqual(self.joined(self.reference, hypothesis, "--gaps", "ignore"), joined)

    def test_a_word_at_the_edge_hides_nowhere(self):
        hypothesis = self.words("h.json", (0, 0.5, "a"), (0.5, 1, "b"), (1, 1.5, "c"),
                                (1.7, 2.1, "x"), (2.1, 2.3, "g"), (9.6, 9.9, "d"), (11, 12, "e"))
        self.assertEqual(self.joined(self.reference, hypothesis, "--gaps", "ignore"),
                         ["a b c x", "d e"])
        reference = self.spans("all.tsv", (0, 2, "a b c"), (2, 10, "g", "B"), (10, 12, "d e"))
        self.run_program("freeze", reference, "--profile", "plain", "--where", "speaker=A",
                         "--out", "frozen")
        for arguments in (("frozen", hypothesis), (reference, hypothesis, "--where", "speaker=A")):
            self.assertEqual(self.joined(*arguments), ["a b c x", "d e"])

    def test_a_segment_that_is_left_out_takes_its_words(self):
        for span, text in (((2, 10), "a b c x y z d e"), ((0.5, 1.5), "a x b c d e")):
            reference = self.spans("r.tsv", (0, 2, "a b c"), (*span, "q", "B"), (10, 12, "d e"))
            result = self.json("score", reference, self.spans("h.tsv", (0, 12, text)),
                               "--where", "speaker=A")
            self.assertEqual((edits(headline(result)), result["systems"][0]["excluded"]),
                             ((5, 0, 0, 0), 1))

    def test_its_words_do_not_stand_in_for_a_neighbours(self):
        reference = self.spans("r.tsv", (0, 2, "a b"), (2, 4, "b q", "B"))
        hypothesis = self.spans("h.tsv", (0, 2, "a"), (2, 4, "b y"))
        self.assertEqual(self.counts(reference, hypothesis, "--where", "speaker=A"), (1, 0, 1, 0))

    def test_an_unintelligible_segment_takes_words_that_it_does_not_list(self):
        reference = self.spans("r.tsv", (0, 6, "a b c d"), (2, 4, "so xxx", "B"))
        hypothesis = self.spans("h.tsv", (0, 6, "a b so x y c d"))
        self.assertEqual(self.counts(reference, hypothesis, "--markup", "field"), (4, 0, 0, 0))

    def test_a_segment_with_no_words_covers_its_time(self):
        reference = self.spans("r.tsv", (0, 2, "a"), (2, 10, ""), (10, 12, "b"))
        result = self.json("score", reference, self.spans("h.tsv", (0, 12, "a x y b")),
                           "--gaps", "ignore")
        self.assertEqual((edits(headline(result)), result["systems"][0]["gaps"]["seconds"]),
                         ((2, 0, 0, 2), 0))

    def test_ignoring_them_in_a_join_by_id_is_pointed_out(self):
        self.assertIn("left nothing out", self.warnings(
            self.texts("a.tsv", "a"), self.texts("b.tsv", "b"), "--gaps", "ignore"))
