"""Each format is read as its specification says."""

import gzip
import json

import transcripts as write
from support import CommandTest, edits, headline
from transcripts import Row

REFERENCE = [Row("u1", "A", 0.5, 2.5, 'the "red" fox, ran'), Row("u2", "B", 3.0, 4.0, "گوڵ و دار"),
             Row("u3", "A", 5.0, 7.25, "owls & bats; sleep")]
# One substitution, one deletion and one insertion, which leaves 9 of the 11 words right.
HYPOTHESIS = [row._replace(text=text) for row, text in zip(
    REFERENCE, ['the "red" box, ran', "گوڵ دار", "owls & bats; sleep now"])]
EDITS = (9, 1, 1, 1)


class ReadingTest(CommandTest):
    def inspect(self, name, content, *options):
        return self.json("inspect", self.write(name, content), *options)

    def fields(self, name, content, *options, keys=("id", "text")):
        samples = self.inspect(name, content, *options)["samples"]
        return [tuple({**s["columns"], **s}[key] for key in keys) for s in samples]

    def refuses(self, name, content, *options, naming):
        self.refused("inspect", self.write(name, content), *options, naming=naming)


class SameCorpus(CommandTest):
    def assert_counts(self, reference, hypothesis):
        with self.subTest(reference=reference, hypothesis=hypothesis):
            result = self.json("score", reference, hypothesis, "--tier", "*", "--resamples", 0)
            self.assertEqual(edits(headline(result)), EDITS)
            self.assertEqual(result["reference"]["segments"], 3)

    def test_every_format_gives_the_same_counts_on_either_side(self):
        table = [self.tsv(f"{side}.tsv", *rows, header=Row._fields)
                 for side, rows in (("ref", REFERENCE), ("hyp", HYPOTHESIS))]
        for formats in (write.with_ids, write.with_times):
            for name, content in formats(REFERENCE).items():
                reference = self.write(f"ref/{name}", content)
                hypothesis = self.write(f"hyp/{name}", formats(HYPOTHESIS)[name])
                packed = self.write(f"{hypothesis}.gz",
                                    gzip.compress((self.folder / hypothesis).read_bytes()))
                self.assert_counts(reference, table[1])
                self.assert_counts(table[0], packed)
                self.assert_counts(reference, hypothesis)
        self.assert_counts("ref/a.stm", self.write("a.ctm", write.ctm(HYPOTHESIS)))
        self.assert_counts("ref/a.eaf", "a.ctm")
        self.assert_counts(self.write("ref.txt", write.lines(r.text for r in REFERENCE)),
                           self.write("hyp.txt", write.lines(r.text for r in HYPOTHESIS)))

    def test_content_tells_the_format_without_a_name(self):
        files = {**write.with_ids(REFERENCE), **write.with_times(REFERENCE),
                 "a.ctm": write.ctm(REFERENCE)}
        for name, content in files.items():
            with self.subTest(name):
                found = self.json("inspect", self.write("unnamed", content), "--tier", "*")
                self.assertEqual(found["words"], 11)


class Elan(ReadingTest):
    SLOTS = {"a": 1000, "b": None, "c": None, "d": 4000}
    KEYS = ("speaker", "start", "end", "text")

    @staticmethod
    def referring(name, parent, text, previous=None):
        link = f' PREVIOUS_ANNOTATION="{previous}"' if previous else ""
        return (f'<ANNOTATION><REF_ANNOTATION ANNOTATION_ID="{name}" ANNOTATION_REF="{parent}"'
                f'{link}><ANNOTATION_VALUE>{text}</ANNOTATION_VALUE></REF_ANNOTATION></ANNOTATION>')

    def document(self, **header):
        return write.eaf_document(self.SLOTS, (
            '<TIER TIER_ID="morphs" PARENT_REF="words">' + self.referring("m2", "w3", "s", "m1")
            + self.referring("m1", "w3", "owl") + '</TIER>'
            '<TIER TIER_ID="speech" PARTICIPANT="P">' + write.aligned("u", "a", "d", "two old owls")
            + '</TIER><TIER TIER_ID="words" PARENT_REF="speech">'
            + write.aligned("w1", "a", "b", "two") + write.aligned("w2", "b", "c", "old")
            + write.aligned("w3", "c", "d", "owls") + '</TIER><TIER TIER_ID="unused"/>'), **header)

    def test_unaligned_slots_share_their_span(self):
        self.assertEqual(self.fields("a.eaf", self.document(), "--tier", "words", keys=self.KEYS),
                         [("P", 1, 2, "two"), ("P", 2, 3, "old"), ("P", 3, 4, "owls")])
        self.assertEqual(self.fields("a.eaf", self.document(), "--tier", "morphs", keys=self.KEYS),
                         [("P", 3, 4, "owls")])

    def test_frames_and_the_media_offset_count(self):
        header = ('<HEADER TIME_UNITS="PAL-frames">'
                  '<MEDIA_DESCRIPTOR MIME_TYPE="audio/x-wav" TIME_ORIGIN="500"/></HEADER>')
        self.assertEqual(self.fields("a.eaf", self.document(header=header), "--tier", "speech",
                                     keys=("start", "end")), [(40.5, 160.5)])

    def test_doubt_about_the_tier_lists_them_with_samples(self):
        self.refuses("a.eaf", self.document(), naming=["--tier speech: 1 segment: two old owls"])
        self.refuses("a.eaf", self.document(), "--tier", "gloss",
                     naming=["'gloss'", "--tier words"])

    def test_a_declared_encoding_is_followed(self):
        content = write.eaf([Row("u", "A", 0, 1, "café")]).replace("UTF-8", "ISO-8859-1")
        self.assertEqual(self.fields("a.eaf", content.encode("latin-1"), keys=["text"]),
                         [("café",)])

    def test_damage_is_refused(self):
        circle = ('<TIER TIER_ID="t">' + self.referring("x", "y", "a")
                  + self.referring("y", "x", "b") + "</TIER>")
        self.refuses("a.eaf", write.eaf_document({}, circle), naming=["circle"])
        self.refuses("a.eaf", self.document()[:-30], naming=["cut short"])
        self.refuses("a.eaf", '<!DOCTYPE a [<!ENTITY b "c">]><ANNOTATION_DOCUMENT/>',
                     naming=["DOCTYPE"])
        self.refuses("a.eaf", "<ANNOTATION_DOCUMENT>" + "<a>" * 200, naming=["nested"])

    def test_layouts_of_the_tab_export(self):
        layouts = ['"#file:///a.wav -- offset: 0"\n\ntext\t\t1000\t2500\t1500\t12\n',
                   "text\t00:00:01.000\t1.0\t00:00:02.500\t2.5\t00:00:01.500\t1.5\t12\n",
                   "text\t7\t1.0\t2.5\t12\nother\t7\t3.0\t4.0\tx\n",
                   "Begin Time - msec\tEnd Time - msec\tother\ttext\n1000\t2500\t\t12\n"
                   "3000\t4000\tx\t\n\n",
                   "tmin\ttier\ttext\ttmax\n1.0\ttext\t12\t2.5\n1.0\tother\tx\t2.5\n"]
        for content in layouts:
            self.assertEqual(self.fields("a.txt", content, "--tier", "text",
                                         keys=("start", "end", "text")), [(1, 2.5, "12")], content)


class Praat(ReadingTest):
    LONG = ('File type = "ooTextFile"\nObject class = "TextGrid"\n\nxmin = -1\nxmax = 3\n'
            'tiers? <exists>\nsize = 1\nitem []:\n item [1]:\n  class = "IntervalTier"\n'
            '  name = "a ""b"""\n  xmin = -1\n  xmax = 3\n  intervals: size = 2\n'
            '  intervals [1]:\n   xmin = -1\n   xmax = 5e-1 ! 9 "no"\n   text = "ê!\nJ\\"\n'
            '  intervals [2]:\n   xmin = 0.5\n   xmax = 3\n   text = ""\n')

    def test_long_form_in_utf16(self):
        content = ("\ufeff" + self.LONG).encode("utf-16-be")
        self.assertEqual(self.fields("a", content, keys=("speaker", "start", "end", "text")),
                         [('a "b"', -1, 0.5, "ê!\nJ\\")])

    def test_chronological_form_with_points(self):
        content = ('"Praat chronological TextGrid text file"\n0 5\n2\n"IntervalTier" "A" 0 5\n'
                   '"TextTier" "B" 0 5\n2 1 "click"\n1 2 3 "red fox"\n')
        self.assertEqual(self.fields("a", content, "--tier", "A", "--tier", "B"),
                         [("1.000-1.000", "click"), ("2.000-3.000", "red fox")])

    def test_wrong_sizes_and_binary_files_are_refused(self):
        self.refuses("a", self.LONG.replace("size = 2", "size = 1"), naming=["sizes"])
        self.refuses("a", self.LONG.replace("size = 2", "size = 3"), naming=["cut short"])
        self.refuses("a.TextGrid", b"ooBinaryFile\x08TextGrid\0\0", naming=["binary"])


class Subtitles(ReadingTest):
    def texts_of(self, name, content):
        return [text for text, in self.fields(name, content, keys=["text"])]

    def test_srt_numbers_are_words_only_inside_a_cue(self):
        self.assertEqual(self.texts_of("a.srt", (
            "1\n00:00:01,000 --> 00:00:02,000\n2\n\n2\n00:00:02,000 --> 00:00:03,000\nfox\n"
            "3\n00:00:03,000 --> 00:00:04,000\n\n4\n00:00:04,000 --> 00:00:05,000\n5\n")),
            ["2", "fox", "5"])
        self.assertEqual(self.texts_of("a.srt", "0:01 --> 0:02\nin\n1984\n\n0:02.5 --> 0:03\n7"),
                         ["in 1984", "7"])

    def test_srt_markup(self):
        self.assertEqual(self.texts_of("a.srt", (
            '1\n00:00:01,000 --> 00:00:02,000 X1:4\n{\\an8}<font color="red"><i>red\nfox</i> '
            "&amp; <unk> <yh >hlA R&D")), ["red fox & <unk> <yh >hlA R&D"])

    def test_vtt_blocks_tags_and_voices(self):
        self.assertEqual(self.fields("a.vtt", (
            "WEBVTT - a\nKind: captions\n\nSTYLE\n::cue { }\n\nfirst\n00:01.000 --> 00:02.000 a:b\n"
            "<v.loud Ada L>f<c.x>o</c><00:01.500>x &lt;i&gt;&#233;\n\nNOTE no\nwords\n\nsecond\n"
            "01:00:00.000 --> 01:00:01.000\n<ruby>狐<rt>きつね</rt></ruby>\n"),
            keys=("speaker", "start", "text")), [("Ada L", 1, "fox <i>é"), ("", 3600, "狐")])

    def test_broken_times_are_not_read_as_words(self):
        self.refuses("a.srt", "1\n00:00:01,000 --> 00:00:02,000\na\n\n2\n00:00:02,000 -> 00:03\nb",
                     naming=["a.srt:6"])

    def test_a_blank_line_may_stand_before_a_cues_text(self):
        self.assertEqual(self.texts_of("a.vtt", (
            "WEBVTT\n\n00:01.000 --> 00:02.000\n\nred\nfox\n\n00:02.000 --> 00:03.000\n\nname\n"
            "00:03.000 --> 00:04.000\n\nowl\n")), ["red fox", "owl"])


class Json(ReadingTest):
    def test_long_ids_nan_and_escapes(self):
        self.assertEqual(self.fields("a.jsonl", (
            '{"id": 9007199254740993123, "text": "\\u06b5\\ud83e\\udd8a\\\\", "wer": NaN}\n\n'
            '{"text": "b", "x": [{"y": -Infinity}], "id": "007"}')),
            [("9007199254740993123", "ڵ🦊\\"), ("007", "b")])

    def test_faults_name_their_line(self):
        for fault in ('"a\\u0000"}', '"\\ud83e"}', '"\\x"}', '["a"]}', '"a", "text": "b"}', '"a"',
                      '"a" "b"}', "nope}", "[" * 200):
            self.refuses("a.jsonl", '{"id": 1, "text": "a"}\n{"id": 2, "text": ' + fault,
                         naming=["a.jsonl:2"])

    def test_nemo_sides_offsets_and_fallbacks(self):
        self.write("two.txt", "from a file\n")
        name = self.write("a.json", write.lines(
            json.dumps({"audio_filepath": "a.wav", "offset": n * 1.5, "duration": 1,
                        "pred_text": "one", key: value})
            for n, (key, value) in enumerate([("text", "one"), ("text_filepath", "two.txt"),
                                              ("normalized_text", "three")])))
        self.assertEqual([s["id"] for s in self.json("inspect", name)["samples"]],
                         ["a.wav", "a.wav@1.5", "a.wav@3"])
        self.assertEqual(edits(headline(self.json("score", name, name))), (1, 2, 2, 0))

    def test_kin_of_whisper(self):
        for content in ({"transcription": [{"offsets": {"from": 500, "to": 2000}, "text": " a"}]},
                        {"text": "a", "chunks": [{"timestamp": [0.5, 2], "text": "a"}]},
                        [{"id": 0, "seek": 0, "start": 0.5, "end": 2, "text": "a"}]):
            self.assertEqual(self.fields("a.json", json.dumps(content)), [("0.500-2.000", "a")])


class Xlsx(ReadingTest):
    def test_rich_text_styles_and_merged_speakers(self):
        cells = write.sheet_xml([
            ("id", "speaker", "start", "text"),
            ('<c s="1"><v>7</v></c>', "A", '<c s="2"><v>7.2337962962962959E-4</v></c>',
             '<c t="s"><v>0</v></c>'),
            ("<c><v>1.1000000000000001</v></c>", None, 70, 12)])
        content = write.xlsx(
            {"a": cells + '<mergeCells><mergeCell ref="B2:B3"/></mergeCells>', "empty": []},
            sharedStrings="<sst><si><r><t>re</t></r><r><t>d_x000A_fox</t></r><rPh><t>x</t></rPh>"
                          "</si></sst>",
            styles='<styleSheet><numFmts><numFmt numFmtId="164" formatCode="000"/></numFmts>'
                   '<cellXfs><xf/><xf numFmtId="164"/><xf numFmtId="47"/></cellXfs></styleSheet>')
        self.assertEqual(self.fields("a.xlsx", content, keys=("id", "speaker", "start", "text")),
                         [("007", "A", 62.5, "red\nfox"), ("1.1", "A", 70, "12")])

    def test_several_sheets_need_a_choice(self):
        content = write.xlsx({"one": [("text",), ("fox",)], "two": [("text",), ("owl",)]})
        self.refuses("a.xlsx", content, naming=["--sheet one", "--sheet two: text / owl"])
        self.refuses("a.xlsx", content, "--sheet", "three", naming=["'three'", "--sheet two"])
        for sheet in ("TWO", "2"):
            self.assertEqual(self.fields("a.xlsx", content, "--sheet", sheet), [("1", "owl")])

    def test_a_sheet_of_notes_is_passed_over_but_a_table_is_not(self):
        data = [("id", "text"), ("u1", "fox")]
        self.assertEqual(self.fields("a.xlsx", write.xlsx({"notes": [("Day 2",)], "data": data})),
                         [("u1", "fox")])
        self.refuses("a.xlsx", write.xlsx({"more": [("u2", "owl")], "data": data}),
                     naming=["--sheet"])

    def test_error_cells_are_counted_by_inspect_and_refused_by_score(self):
        for cell in ('<c t="e"><f>ing</f><v>#NAME?</v></c>', "<c><f>ing</f><v/></c>"):
            content = write.xlsx({"a": [("id", "text"), ("u1", "fox"), ("u2", cell)]})
            self.assertEqual(self.inspect("a.xlsx", content)["error_cells"], 1)
            self.refused("score", "a.xlsx", "a.xlsx", naming=["a.xlsx:3", "formula"])

    def test_damage_is_refused(self):
        self.refuses("a.xlsx", write.xlsx({"a": [("text",), ("fox",)]})[:-40], naming=["damaged"])
        self.refuses("a.xlsx", b"\xd0\xcf\x11\xe0\0", naming=[".xlsx"])


class Nist(ReadingTest):
    def test_a_buckwalter_word_is_no_label(self):
        self.assertEqual(self.fields("a.stm", ";; c\nr 1 A 0 1 <yh dh\nr 1 A 1 2 <o,f> >nA\n"),
                         [("r_1_0.000-1.000", "<yh dh"), ("r_1_1.000-2.000", ">nA")])

    def test_ctm_choices(self):
        content = ("r A 0 1 a 0.9\nr A * * <ALT_BEGIN>\nr A 1 1 b\nr A 2 1 c\nr A * * <ALT>\n"
                   "r A 1 2 d\nr A * * <ALT>\nr A * * <ALT_END>\n")
        self.assertEqual(self.fields("a.ctm", content, "--nist"), [("r", "a { b c / d / @ }")])
        self.assertEqual(self.fields("a.ctm", content), [("r", "a b c")])
        self.refuses("a.ctm", content[:-18], naming=["a.ctm:2", "<ALT_END>"])

    def test_malformed_lines_are_refused(self):
        self.refuses("a.trn", "a (u1)\nb\n", naming=["a.trn:2"])
        self.refuses("a.stm", "r 1 A 0 x a\n", naming=["a.stm:1"])
        self.refuses("a.ctm", "r 1 0 1 new york\n", naming=["a.ctm:1"])
