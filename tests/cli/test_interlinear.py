"""Tiers of words and morphemes, FLEx's texts, and Praat's trigraphs."""

from support import CommandTest, edits, headline
from transcripts import (Row, aligned, eaf, eaf_document, flex_item, flex_text, srt, tabbed,
                         textgrid)

SLOTS = {f"t{n}": n * 1000 for n in range(9)} | {"x": None}
TYPES = ('<LINGUISTIC_TYPE LINGUISTIC_TYPE_ID="parts" CONSTRAINTS="Symbolic_Subdivision"/>'
         '<LINGUISTIC_TYPE LINGUISTIC_TYPE_ID="timed" CONSTRAINTS="Time_Subdivision"/>')


def tier(name, body, parent=None, kind="plain"):
    above = f'PARENT_REF="{parent}"' if parent else 'PARTICIPANT="Ana"'
    return f'<TIER TIER_ID="{name}" LINGUISTIC_TYPE_REF="{kind}" {above}>{body}</TIER>'


def parts(parent, *texts, prefix=""):
    """Annotations named after their parent, as u.0 and u.1, which the file lists backwards."""
    return "".join(
        f'<ANNOTATION><REF_ANNOTATION ANNOTATION_ID="{prefix}{parent}.{n}" '
        f'ANNOTATION_REF="{parent}"' + (f' PREVIOUS_ANNOTATION="{parent}.{n - 1}"' if n else "")
        + f"><ANNOTATION_VALUE>{text}</ANNOTATION_VALUE></REF_ANNOTATION></ANNOTATION>"
        for n, text in reversed(list(enumerate(texts))))


UTTERANCES = tier("ref", aligned("u", "t0", "t3", "s.1") + aligned("v", "t4", "t6", "s.2"))


class Reading(CommandTest):
    def read_as(self, name, content, *options, keys=("text",)):
        samples = self.json("inspect", self.write(name, content), *options)["samples"]
        rows = [tuple({**s["columns"], **s}[key] for key in keys) for s in samples]
        return rows if len(keys) > 1 else [row[0] for row in rows]

    def tier_of(self, tiers, name, *options, **keys):
        return self.read_as("a.eaf", eaf_document(SLOTS, tiers + TYPES), "--tier", name, *options,
                            **keys)


class Subdivisions(Reading):
    def test_every_depth_has_the_utterances_id_times_and_speaker(self):
        for suffix in ("-", "=", ""):
            tiers = (UTTERANCES
                     + tier("w", parts("u", "dogs", "barked") + parts("v", "no"), "ref", "parts")
                     + tier("m", parts("u.0", "dog", suffix + "s") + parts("v.0", "no", "-∅")
                            + parts("u.1", "bark" + suffix, "ed"), "w", "parts"))
            for name in "wm":
                self.assertEqual(
                    self.tier_of(tiers, name, "--id-column", "ref",
                                 keys=("id", "speaker", "start", "end", "text")),
                    [("s.1", "Ana", 0, 3, "dogs barked"), ("s.2", "Ana", 4, 6, "no")])

    def test_words_with_times_and_a_tier_that_depends_on_them(self):
        words = (aligned("a", "t0", "x", "red") + aligned("b", "x", "t2", "fox")
                 + aligned("c", "t2", "t3", "sil") + aligned("d", "t4", "t6", "ran"))
        tiers = (UTTERANCES + tier("w", words, "ref", "timed")
                 + tier("ipa", parts("a", "ɹɛd") + parts("b", "fɒks"), "w"))
        self.assertEqual(self.tier_of(tiers, "w"), ["red fox", "ran"])
        self.assertEqual(self.tier_of(tiers, "ipa", keys=("end", "text")), [(3, "ɹɛd fɒks")])

    def test_phrases_that_subdivide_a_text_stay_apart(self):
        for first, second in (("1", "2"), ("", ""), ("a red fox", "it ran")):
            tiers = (tier("text", aligned("t", "t0", "t6", "Story"))
                     + tier("p", aligned("u", "t0", "t3", first) + aligned("v", "t3", "t6", second),
                            "text", "timed")
                     + tier("w", parts("u", "red", "fox") + parts("v", "ran"), "p", "parts"))
            self.assertEqual(self.tier_of(tiers, "w"), ["red fox", "ran"])
        self.assertEqual(self.tier_of(tiers, "p"), ["a red fox", "it ran"])

    def test_signs_join_morphemes_that_have_no_tier_of_words(self):
        tiers = UTTERANCES + tier("m", parts("u", "un-", "tie", "-d", "it", "=s"), "ref", "parts")
        self.assertEqual(self.tier_of(tiers, "m"), ["untied its"])

    def test_punctuation_false_starts_and_words_that_were_not_analysed(self):
        tiers = (UTTERANCES
                 + tier("w", parts("u", "«", "do-", "dogs", "(.)", "Rex", "»", "."), "ref", "parts")
                 + tier("m", parts("u.2", "dog", "-s") + parts("u.4", "***"), "w", "parts"))
        for name in "wm":
            self.assertEqual(self.tier_of(tiers, name), ["«do- dogs (.) Rex»."])

    def test_the_times_of_an_export_show_the_parents(self):
        rows = [("ref", 0, 3, "s.1"), ("ref", 4, 6, "s.2"),
                ("pos", 0, 1.5, "N"), ("pos", 1.5, 3, "V"), ("pos", 4, 6, "PART"),
                ("w", 0, 1.5, "dogs"), ("w", 1.5, 3, "barked"), ("w", 4, 6, "no"),
                ("m", 0, 0.75, "dog"), ("m", 0.75, 1.5, "s"), ("m", 1.5, 2.25, "bark"),
                ("m", 2.25, 3, "ed")]
        content = tabbed((name, "A", f"{start:.3f}", f"{end:.3f}", text)
                         for name, start, end, text in rows)
        for name in "wm":
            self.assertEqual(self.read_as("a.txt", content, "--tier", name, keys=("end", "text")),
                             [(3, "dogs barked"), (6, "no")])

    def test_a_folder_names_every_tier_that_was_read(self):
        for name, speakers in (("a", "A"), ("b", "BA")):
            self.write(f"f/{name}.eaf", eaf([Row(who, who, n, n + 1, "fox")
                                             for n, who in enumerate(speakers)]))
        self.assertEqual(self.json("inspect", "f", "--tier", "orth@*")["reading"],
                         "a folder of 2 files: ELAN, tier 'orth@A' and 'orth@B'")


def word(text, kind="txt", more=""):
    return f"<word>{flex_item(kind, text)}{flex_item('gls', 'gloss', 'en')}{more}</word>"


def morphemes(*texts):
    return "<morphemes>" + "".join(f"<morph>{flex_item('txt', text)}{flex_item('cf', 'x')}</morph>"
                                   for text in texts) + "</morphemes>"


def document(*texts):
    return f'<?xml version="1.0"?>\n<document version="2">{"".join(texts)}</document>'


class Flex(Reading):
    PHRASES = ("<phrase>" + flex_item("segnum", "1.1", "en") + "<words>"
               + word("Dogs", more=morphemes("dog", "-z")) + word(",", "punct") + word('"', "punct")
               + f"<word>{morphemes('bark', '-ed')}</word>" + word('".', "punct") + "</words>"
               + flex_item("gls", "A translation", "en") + "</phrase><phrase>"
               + flex_item("segnum", "1.2", "en") + flex_item("txt", "It ran.")
               + f"<words>{word('it')}{word('ran')}</words></phrase>")

    def test_a_phrase_is_its_text_or_its_words(self):
        content = document(flex_text(self.PHRASES, flex_item("title", "Story", "en")))
        self.assertEqual(self.read_as("a.flextext", content), ['Dogs, "barked".', "It ran."])
        self.assertEqual(self.read_as("a.flextext", content, "--id-column", "segnum", keys=["id"]),
                         ["1.1", "1.2"])
        result = self.json("score", "a.flextext", self.write("h.txt", "dogs barked\nit sat\n"),
                           "--profile", "basic")
        self.assertEqual(edits(headline(result)), (3, 1, 0, 0))

    def test_speakers_times_and_media(self):
        def phrase(who, media):
            return (f'<phrase speaker="{who}" begin-time-offset="500" end-time-offset="1750" '
                    f'media-file="{media}">{flex_item("txt", "fox")}</phrase>')
        media = ('<media-files><media guid="g" location="file:///C:/a/one.wav"/>'
                 '<media guid="h" location="D:\\two.wav"/></media-files>')
        content = document(flex_text(phrase("A", "h") + phrase("B", "g"), media))
        self.assertEqual(
            self.read_as("a.flextext", content,
                         keys=("speaker", "start", "end", "recording", "audio")),
            [("A", 0.5, 1.75, "two", "D:\\two.wav"), ("B", 0.5, 1.75, "one", "C:/a/one.wav")])

    def test_writing_systems_and_texts_are_a_choice(self):
        def text(title):
            return flex_text(f"<phrase>{flex_item('txt', title)}{flex_item('txt', 'ɑ', 'ipa')}"
                             "</phrase>", flex_item("title", title, "en"))
        self.refused("inspect", self.write("a.flextext", document(text("fox"))),
                     naming=["--tier xx: 1 segment: fox", "--tier ipa"])
        self.refused("inspect", "a.flextext", "--tier", "*", naming=["count twice"])
        both = document(text("fox"), text("owl"))
        self.assertEqual(self.read_as("a.flextext", both, "--tier", "owl:xx"), ["owl"])
        self.assertEqual(self.read_as("a.flextext", both, "--tier", "*:xx",
                                      keys=("recording", "text")), [("fox", "fox"), ("owl", "owl")])


class Trigraphs(Reading):
    def test_trigraphs_are_letters_and_other_backslashes_stay(self):
        content = textgrid([Row("u", "A", 1, 2, r'gr\u"\sse b\efd a\~^ \qq 5\%  \bsef J' + "\\")])
        self.assertEqual(self.read_as("a.TextGrid", content),
                         ["grüße bɛd a\u0303 \\qq 5% \\ef J\\"])

    def test_a_tier_in_x_sampa_stays(self):
        sampa = r"r\at r\Ed J\a"
        content = textgrid([Row("u", "A", 1, 2, sampa), Row("v", "B", 3, 4, r"r\at")])
        self.assertEqual(self.read_as("a.TextGrid", content, "--tier", "*"), [sampa, "rɐ"])

    def test_they_are_scored_as_letters(self):
        content = textgrid([Row("u", "A", 1, 2, r"caf\e'")])
        result = self.json("score", self.write("a.TextGrid", content),
                           self.write("a.srt", srt([Row("u", "A", 1, 2, "café")])))
        self.assertEqual(edits(headline(result)), (1, 0, 0, 0))
