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
    def test_a_word_reaches_half_a_second_and_no_further(self):
        reference = self.spans("r.tsv", (0, 2.2, "a"), (2.2, 5, "b c"))
        for end, joined in ((1.7, ["a", "b c"]), (1.69, ["a b", "c"])):
            hypothesis = self.words("h.json", (0, 1, "a"), (1, end, "b"), (3, 4, "c"))
            self.assertEqual(self.joined(reference, hypothesis), joined)

    def test_a_speaker_keeps_their_order_but_two_speakers_need_not(self):
        hypothesis = self.spans("h.tsv", (0, 4, "c d a b"))
        for second, errors in (("A", 4), ("B", 0)):
            reference = self.spans("r.tsv", (0, 2, "a b", "A"), (2, 4, "c d", second))
            self.assertEqual(sum(self.counts(reference, hypothesis)[1:]), errors)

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

    def test_past_the_bound_on_speakers(self):
        for count, warned in ((8, False), (9, True)):
            reference = self.spans("r.tsv", *((n / 10, 5, f"w{n}", f"S{n}") for n in range(count)))
            backwards = " ".join(f"w{n}" for n in reversed(range(count)))
            hypothesis = self.spans("h.tsv", (0, 5, backwards))
            self.assertEqual("more than 8 speakers" in self.warnings(reference, hypothesis), warned)
            self.assertEqual(self.counts(reference, hypothesis)[0], 8)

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
                                      ([spans, "--time-join", "midpoint"], "time-join:midpoint", 2),
                                      ([spans, "--gaps", "ignore"],
                                       "time-join:text|gaps:ignore", 2),
                                      ([ctm], "time-join:sclite", 1),
                                      ([ctm, "--time-join", "text"], "time-join:text", 2)):
            result = self.json("score", stm, *arguments)
            self.assertIn(f"|{part}|orthofold:", result["signature"])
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
    """Each case is a recording, and the oracle tries every segment for every word."""

    def least_errors(self, segments, words):
        choices = [[n for n, (start, end, _, _) in enumerate(segments)
                    if start - 0.5 <= word[1] and word[0] <= end + 0.5] for word in words]
        return min(
            sum(distance(segment[2], [word[2] for word, at in zip(words, join) if at == n])
                for n, segment in enumerate(segments))
            for join in itertools.product(*choices)
            if not any(a > b and segments[a][3] == segments[b][3]
                       for a, b in itertools.combinations(join, 2)))

    def case(self, rng):
        segments = []
        for speaker in "ABC"[:rng.randint(1, 3)]:
            edges = sorted(rng.sample(range(1, 16), 3))
            edges = [0, edges[0], edges[0], 16] if speaker == "A" else [*edges[:2], *edges[1:]]
            segments += [(start / 4, end / 4, rng.choices("abcd", k=rng.randint(0, 3)), speaker)
                         for start, end in (edges[:2], edges[2:])]
        edges = sorted(rng.sample(range(17), rng.randint(2, 5)))
        return segments, [(start / 4, end / 4, rng.choices("abcde", k=rng.randint(1, 2)))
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
        groups = self.json("score", reference, hypothesis, "--by", "recording", "--resamples",
                           "0")["systems"][0]["groups"]["recording"]
        self.assertEqual(
            {group["name"]: group["words"]["errors"] for group in groups},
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

    def test_a_speaker_who_is_left_out_costs_next_to_nothing(self):
        for word_times, most in ((True, 0), (False, 0.005)):
            found = headline(self.score(meeting.cut(self.turns, 80, 3), word_times,
                                        "--where", "speaker=A,B,C"))
            self.assertLessEqual(found["errors"] / found["n"], most)


class Gaps(TimedTest):
    def setUp(self):
        super().setUp()
        self.reference = self.spans("r.tsv", (0, 2, "a b c"), (10, 12, "d e"))

    def test_they_are_counted_or_ignored(self):
        hypothesis = self.spans("h.tsv", (0, 2, "a b c"), (3, 9, "x y"), (10, 12, "d e"),
                                (13, 14, "z"))
        for rule in ("text", "midpoint"):
            arguments = (self.reference, hypothesis, "--time-join", rule)
            self.assertEqual(self.counts(*arguments), (5, 0, 0, 3))
            self.assertRegex(self.warnings(*arguments), r"3 words .* 10.0 s .* 60.00 .*--gaps ign")
            result = self.json("score", *arguments, "--gaps", "ignore")
            self.assertEqual((edits(headline(result)), result["warnings"]), ((5, 0, 0, 0), []))
            self.assertEqual(result["systems"][0]["gaps"],
                             {"words": 3, "seconds": 10, "ignored": True})
        self.assertEqual(
            self.counts(self.reference, hypothesis, "--gaps", "ignore", "--by-recording"),
            (5, 0, 0, 0))

    def test_by_recording_says_when_it_guesses_them(self):
        options = ("--gaps", "ignore", "--by-recording")
        spanning = self.spans("h.tsv", (0, 12, "a b c x y z d e"))
        self.assertIn("guessed", self.warnings(self.reference, spanning, *options))
        apart = self.spans("h.tsv", (0, 2, "a b c"), (3, 9, "x y z"), (10, 12, "d e"))
        self.assertEqual(self.warnings(self.reference, apart, *options), "")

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
        reference = self.spans("r.tsv", (0, 2, "a b"), (2, 4, "q", "B"))
        hypothesis = self.spans("h.tsv", (0, 2, "a"), (2, 4, "x y"))
        self.assertEqual(self.counts(reference, hypothesis, "--where", "speaker=A"), (1, 0, 1, 0))

    def test_a_segment_with_no_words_covers_its_time(self):
        reference = self.spans("r.tsv", (0, 2, "a"), (2, 10, ""), (10, 12, "b"))
        result = self.json("score", reference, self.spans("h.tsv", (0, 12, "a x y b")),
                           "--gaps", "ignore")
        self.assertEqual((edits(headline(result)), result["systems"][0]["gaps"]["seconds"]),
                         ((2, 0, 0, 2), 0))

    def test_ignoring_them_in_a_join_by_id_is_pointed_out(self):
        self.assertIn("left nothing out", self.warnings(
            self.texts("a.tsv", "a"), self.texts("b.tsv", "b"), "--gaps", "ignore"))
