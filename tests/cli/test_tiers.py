"""Tiers of ELAN and Praat: ids, dependants, repeats and the media link."""

import wave

from support import CommandTest, edits, headline
from transcripts import Row, aligned, eaf_document, lines, srt, tabbed

SLOTS = {f"t{n}": n * 1000 for n in range(9)}


def referring(name, parent, text):
    return (f'<ANNOTATION><REF_ANNOTATION ANNOTATION_ID="{name}" ANNOTATION_REF="{parent}">'
            f'<ANNOTATION_VALUE>{text}</ANNOTATION_VALUE></REF_ANNOTATION></ANNOTATION>\n')


def tier(name, body, parent=None):
    above = f' PARENT_REF="{parent}"' if parent else ""
    return f'<TIER TIER_ID="{name}"{above}>{body}</TIER>\n'


def grid(tiers):
    out = ['File type = "ooTextFile"', 'Object class = "TextGrid"', 0, 9, "<exists>", len(tiers)]
    for name, intervals in tiers.items():
        out += ['"IntervalTier"', f'"{name}"', 0, 9, len(intervals)]
        for start, end, text in intervals:
            out += [start, end, f'"{text}"']
    return lines(out)


# A and BA speak at the very same times. The system heard nothing of u2.
SPEECH = {"A": [(0, 2, "u1", "the red fox", "the red box"), (3, 4, "u2", "ran off", "")],
          "BA": [(0, 2, "u3", "it was late", "it was late")]}
KINDS = {"id": 2, "ref": 3, "hyp": 4}
READ_BACK = ("--ref-tier", "ref@*", "--hyp-tier", "hyp@*", "--id-column", "id@*")


def story(root=None, header="<HEADER/>"):
    """Every other tier depends on the speaker's tier `root`, or none does."""
    out = ""
    for who, rows in SPEECH.items():
        for kind, at in KINDS.items():
            own = [r for r in rows if r[at]]
            if root in (None, kind):
                out += tier(f"{kind}@{who}", "".join(
                    aligned(kind + r[2], f"t{r[0]}", f"t{r[1]}", r[at]) for r in own))
            else:
                out += tier(f"{kind}@{who}", "".join(
                    referring(kind + r[2], root + r[2], r[at]) for r in own), f"{root}@{who}")
    return eaf_document(SLOTS, out, header)


class TierIdsTest(CommandTest):
    def test_ids_on_a_parent_child_sibling_or_unrelated_tier(self):
        intervals = {f"{kind}@{who}": [(r[0], r[1], r[at]) for r in rows]
                     for who, rows in SPEECH.items() for kind, at in KINDS.items()}
        files = {"parent.eaf": story("id"), "child.eaf": story("ref"), "apart.eaf": story(),
                 "a.TextGrid": grid(intervals)}
        for name, content in files.items():
            with self.subTest(name):
                self.write(name, content)
                result = self.json("score", name, name, *READ_BACK)
                self.assertEqual(edits(headline(result)), (5, 1, 2, 0))
                self.assertEqual(result["warnings"], [])
                shown = self.json("inspect", name, "--tier", "ref@*", "--id-column", "id@*")
                self.assertEqual({s["id"]: s["text"] for s in shown["samples"]},
                                 {"u1": "the red fox", "u2": "ran off", "u3": "it was late"})

    def test_only_the_chosen_speakers_ids_are_segments(self):
        self.write("a.eaf", story("id"))
        shown = self.json("inspect", "a.eaf", "--tier", "ref@BA", "--id-column", "file,id@*")
        self.assertEqual(([s["id"] for s in shown["samples"]], shown["empty_segments"]),
                         (["a_u3"], 0))

    def test_a_text_with_no_id_is_refused(self):
        self.write("a.TextGrid", grid({"n": [(0, 1, "u1")], "tx": [(0, 1, "a"), (1, 2, "owl")]}))
        self.refused("inspect", "a.TextGrid", "--id-column", "n", naming=["'owl'", "no id"])

    def test_a_name_that_no_tier_has_is_warned_of(self):
        self.write("a.eaf", story("id"))
        done = self.run_program("inspect", "a.eaf", "--tier", "ref@A", "--id-column", "utt")
        self.assertIn("--id-column", done.stderr)


class RelatedTiersTest(CommandTest):
    def test_tiers_of_the_same_speech_are_refused(self):
        self.write("a.eaf", story("id"))
        for tiers in (["*@A"], ["id@A", "hyp@A"], ["ref@A", "hyp@A"]):
            self.refused("inspect", "a.eaf", *(f"--tier={name}" for name in tiers),
                         naming=["same speech", "--tier hyp@A"])

    def test_a_parent_with_no_words_is_passed_over(self):
        self.write("a.eaf", eaf_document(SLOTS, tier("cut@A", aligned("a", "t0", "t1", ""))
                                         + tier("tx@A", referring("b", "a", "owl"), "cut@A")))
        shown = self.json("inspect", "a.eaf", "--tier", "*@A")
        self.assertEqual((shown["segments"], shown["empty_segments"]), (1, 0))

    def test_words_beside_their_phrases_are_refused(self):
        self.write("a.TextGrid", grid({
            "phrase": [(0, 2, "a b"), (2, 4, "c d")], "other": [(1.5, 2, "mhm"), (4, 5, "yes")],
            "word": [(n, n + 1, word) for n, word in enumerate("abcd")]}))
        chosen = ("inspect", "a.TextGrid", "--tier", "phrase", "--tier")
        self.refused(*chosen, "word", naming=["count twice", "--tier phrase: 2 segments: a b"])
        self.assertEqual(self.json(*chosen, "other")["words"], 6)


class OtherSpeakersTest(CommandTest):
    A = [(0, 4, "the goat ran down the hill")]
    HEARD = srt([Row("", "", 0, 4, "the goat ran oh really down the hill")])

    def test_their_words_are_no_insertions_in_a_folder_or_once_frozen(self):
        for name in ("a", "b"):
            self.write(f"both/{name}.TextGrid", grid({"A": self.A, "B": [(1.5, 2.5, "oh really")]}))
            self.write(f"alone/{name}.TextGrid", grid({"A": self.A}))
            self.write(f"hyp/{name}.srt", self.HEARD)
        self.run_program("freeze", "both", "--tier", "A", "--out", "frozen")
        alone = self.json("score", "alone", "hyp")
        self.assertEqual(edits(headline(alone)), (12, 0, 0, 4))
        for result in (self.json("score", "both", "hyp", "--tier", "A"),
                       self.json("score", "frozen", "hyp")):
            self.assertEqual(edits(headline(result)), (12, 0, 0, 0))
            self.assertEqual(result["reference"]["sha256"], alone["reference"]["sha256"])
        self.assertEqual(self.json("inspect", "both", "--tier", "A")["words"], 12)

    def test_a_comment_forgives_nothing(self):
        self.write("a.TextGrid", grid({"A": self.A, "Notes": [(1.5, 2.5, "oh really")]}))
        result = self.json("score", "a.TextGrid", self.write("a.srt", self.HEARD), "--tier", "A")
        self.assertEqual(edits(headline(result)), (6, 0, 0, 2))

    def test_a_join_by_id_is_as_it_was(self):
        self.write("a.TextGrid", grid({"id@A": [(0, 4, "u1")], "tx@A": self.A,
                                       "id@B": [(1, 2, "u2")], "tx@B": [(1, 2, "oh")]}))
        result = self.json("score", "a.TextGrid", self.texts("h.tsv", "the goat ran oh"),
                           "--ref-tier", "tx@A", "--ref-id-column", "id@*")
        self.assertEqual(edits(headline(result)), (3, 1, 2, 0))
        self.assertEqual(result["systems"][0]["missing"], [])


class RepeatsTest(CommandTest):
    def words(self, *rows):
        head = ("Begin Time - ss.msec", "End Time - ss.msec", "A", "B")
        self.write("a.txt", tabbed([head, *rows]))
        done = self.run_program("inspect", "a.txt", "--tier", "A")
        samples = self.json("inspect", "a.txt", "--tier", "A")["samples"]
        return [(s["start"], s["end"], s["text"]) for s in samples], done.stderr

    def test_an_annotation_counts_once_however_many_rows_it_spans(self):
        whole, first, later = (0, 5, "a b", ""), (0, 1, "a b", "oh"), (2, 3, "a b", "mhm")
        for rows in ((whole, later), (first, whole, later)):
            self.assertEqual(self.words(*rows), ([(0, 5, "a b")], ""))

    def test_rows_that_another_tier_cuts_are_put_together(self):
        self.assertEqual(self.words((0, 2, "a b", ""), (2, 3, "a b", "mhm"), (3, 5, "a b", "")),
                         ([(0, 5, "a b")], ""))

    def test_a_word_on_two_rows_may_be_said_twice(self):
        self.assertIn("Repeat values", self.words((0, 1, "no", "s1"), (1, 2, "no", "s2"))[1])

    def test_what_is_said_twice_counts_twice(self):
        found, warning = self.words((0, 1, "no", ""), (1, 2, "no", ""), (3, 4, "no", "oh"))
        self.assertEqual((len(found), warning), (3, ""))

    def test_praat_writes_a_question_mark_for_silence(self):
        self.write("hyp.srt", srt([Row("", "", 0, 2, "a b ?")]))
        rows = [(0, "w", "a b ?", "2.000000"), ("2.000000", "w", "?", "4.000000")]
        for names, expected in ((("tmin", "tmax"), 3), (("start", "end"), 4)):
            self.write("a.tsv", tabbed([(names[0], "tier", "text", names[1]), *rows]))
            self.assertEqual(self.json("inspect", "a.tsv")["words"], expected)


class MediaLinkTest(CommandTest):
    def test_the_audio_is_a_path(self):
        for link, path in (('MEDIA_URL="file:///x/a.wav" RELATIVE_MEDIA_URL="./a.wav"', "./a.wav"),
                           ('MEDIA_URL="file:///x/a b.wav"', "/x/a b.wav"),
                           ('MEDIA_URL="file:///C:/x/a.wav"', "C:/x/a.wav")):
            self.write("a.eaf", story("id", (
                '<HEADER><MEDIA_DESCRIPTOR MEDIA_URL="file:///v.mp4" MIME_TYPE="video/mp4"/>'
                f'<MEDIA_DESCRIPTOR {link} MIME_TYPE="audio/x-wav"/></HEADER>')))
            result = self.json("score", "a.eaf", "a.eaf", *READ_BACK, "--where", f"audio={path}")
            self.assertEqual(headline(result)["n"], 8)

    def test_the_link_gives_no_duration(self):
        with wave.open(str(self.folder / "a.wav"), "wb") as audio:
            audio.setparams((1, 2, 8000, 0, "NONE", ""))
            audio.writeframes(bytes(16000))
        self.write("a.eaf", eaf_document(
            {"s": None, "e": None}, tier("A", aligned("a", "s", "e", "owl")),
            '<HEADER><MEDIA_DESCRIPTOR RELATIVE_MEDIA_URL="./a.wav"/></HEADER>'))
        self.assertIsNone(self.json("inspect", "a.eaf")["duration"])
