"""--export: files for ELAN and Praat that keep their formats' rules and read back the same."""

import gzip
import importlib
import os
import random
import sys
import wave
from xml.etree import ElementTree

from support import ROOT, CommandTest, edits, headline

EXAMPLE = ROOT / "refs" / "example"
STORY = ("score", EXAMPLE / "story.eaf", EXAMPLE / "story.json", "--tier", "tx@*",
         "--profile", "ckb")
BACK = ("--ref-tier", "ref@*", "--hyp-tier", "hyp@*", "--id-column", "id@*")
HEADER = ("id", "speaker", "recording", "start", "end", "text")
sys.path.append(str(ROOT / "tools" / "conformance"))
rules = importlib.import_module("check_export")


class ExportTest(CommandTest):
    def check_eaf(self, name):
        root = ElementTree.parse(self.folder / name).getroot()
        self.assertEqual(rules.eaf_faults(root), [])
        return root

    def wav(self, name):
        with wave.open(str(self.folder / self.write(name, b"")), "wb") as sound:
            sound.setparams((1, 1, 1000, 0, "NONE", ""))
            sound.writeframes(bytes(30000))

    def values(self, root, tier):
        return [each.text for each in root.iterfind(f"TIER[@TIER_ID='{tier}']//ANNOTATION_VALUE")]

    def assert_reads_back(self, first, *options):
        again = self.json("score", "r/annotations", "r/annotations", *BACK, *options)
        for unit in ("words", "chars"):
            self.assertEqual(edits(headline(again, unit=unit)), edits(headline(first, unit=unit)))


class Export(ExportTest):
    def test_each_speaker_has_the_texts_and_the_errors(self):
        self.tsv("ref.tsv", ("u1", "A", "tape.wav", 1, 2, "Le ser <mał> & nan."), header=HEADER)
        self.texts("hyp.tsv", "لەسەر ماڵ")
        self.run_program("score", "ref.tsv", "hyp.tsv", "--profile", "ckb", "--export", "eaf",
                         "--out", "r")
        root = self.check_eaf("r/annotations/tape.eaf")
        self.assertEqual([self.values(root, f"{kind}@A")
                          for kind in ("ref", "id", "hyp", "translit")],
                         [["Le ser <mał> & nan."], ["u1"], ["لەسەر ماڵ"], ["leser mał"]])
        self.assertRegex(self.values(root, "errors@A")[0],
                         r"^le ser → leser \(spacing\); .*nan → ∅ \(recognition\)$")
        self.run_program("verify", "r")

    def test_the_reference_keeps_its_markup(self):
        self.tsv("ref.tsv", ("u0", "A", "t", 0, 1, "xxx"), ("u1", "A", "t", 1, 2, "dog-s [ha] ran"),
                 header=HEADER)
        self.tsv("hyp.tsv", ("u0", "no"), ("u1", "dogs run"))
        self.run_program("freeze", "ref.tsv", "--markup", "field", "--out", "frozen")
        for reference in (["ref.tsv", "--markup", "field"], ["frozen"]):
            first = self.json("score", *reference, "hyp.tsv", "--export", "eaf", "--out", "r")
            self.assertEqual(self.values(self.check_eaf("r/annotations/t.eaf"), "ref@A"),
                             ["dog-s [ha] ran"])
            self.assertIn(",dog-s [ha] ran,dogs run", self.read("r/segments.csv"))
            self.assert_reads_back(first, "--markup", "field")
            self.run_program("verify", "r")

    def test_the_example_reads_back_with_the_same_counts(self):
        for kind in ("eaf", "textgrid"):
            self.assert_reads_back(self.json(*STORY, "--export", kind, "--out", "r"),
                                   "--profile", "ckb")

    def test_seeded_overlaps_blanks_and_missing_segments_read_back(self):
        dice = random.Random(15)

        def text():
            return " ".join(dice.choices(["a", "b", 'c"', "<d>", "é&", "\\ef"],
                                         k=dice.randrange(4)))
        starts = [round(dice.uniform(0, 20), 4) for _ in range(80)]
        self.tsv("ref.tsv", *((f"u{n}", dice.choice(["A", "B", ""]),
                               dice.choice(["x/t", "y/T", "ژ"]), start,
                               round(start + dice.choice([0, 0.0002, 1, 3]), 4), text())
                              for n, start in enumerate(starts)), header=HEADER)
        self.tsv("hyp.tsv", *((f"u{n}", text()) for n in range(80) if n % 9))
        for kind in ("textgrid", "eaf"):
            self.assert_reads_back(self.json("score", "ref.tsv", "hyp.tsv", "--quoting", "none",
                                             "--export", kind, "--out", "r"))
        for name in ("t.eaf", "T-2.eaf", "ژ.eaf"):
            self.check_eaf(f"r/annotations/{name}")

    def test_recordings_that_are_not_named_draw_a_warning(self):
        self.tsv("ref.tsv", *((f"tape{n}", 0, 5, "a") for n in range(4)),
                 header=("id", "start", "end", "text"))
        self.tsv("hyp.tsv", *((f"tape{n}", "b") for n in range(4)))
        result = self.json("score", "ref.tsv", "hyp.tsv", "--export", "eaf", "--out", "r")
        self.assertRegex(result["warnings"][0], "4 segments overlap .* 'recording'")
        self.assertIn("4 segments overlap", self.read("r/README.txt"))

    def test_several_systems_have_their_own_tiers(self):
        self.run_program("score", EXAMPLE / "reference", EXAMPLE / "careful.tsv",
                         EXAMPLE / "hasty.tsv", "--export", "eaf", "--out", "r")
        root = self.check_eaf("r/annotations/a03.eaf")
        self.assertEqual(self.values(root, "hyp-hasty@A"), ["دایکم نان دەخوات"])

    def test_the_media_link_names_no_folder_but_that_of_the_audio(self):
        def link(*arguments):
            self.run_program("score", *arguments, "--export", "eaf", "--out", "r", "--replace")
            media = self.check_eaf("r/annotations/story.eaf").find("HEADER/MEDIA_DESCRIPTOR")
            self.assertEqual((media.get("MEDIA_URL"), media.get("MIME_TYPE")),
                             (media.get("RELATIVE_MEDIA_URL"), "audio/x-wav"))
            return media.get("MEDIA_URL")

        for folder in ("frozen", "field work/frozen"):
            self.run_program("freeze", STORY[1], *STORY[3:], "--out", folder)
        self.assertEqual(link("frozen", STORY[2]), "./../../story.wav")
        self.assertEqual(link("field work/frozen", STORY[2]), "./../audio/story.wav")
        self.write("tapes/story.mp3", "x")
        self.wav("tapes/story.wav")
        self.assertEqual(link("frozen", STORY[2], "--audio", "tapes"), "./../../tapes/story.wav")

    def test_what_cannot_be_exported_is_refused(self):
        self.texts("ref.tsv", "a")
        score = ("score", "ref.tsv", "ref.tsv", "--export", "eaf")
        self.refused(*score, "--out", "r", naming=["ref.tsv:2", "u1", "times"])
        self.assertFalse((self.folder / "r").exists())
        self.refused(*score, naming=["--out"], status=2)
        self.refused(*score, "--out", "r", "--no-text", naming=["--no-text"], status=2)


def elan(header="", tier="tx@A", encoding="UTF-8", units="milliseconds", step=1000):
    """Two utterances, of which the first is divided at an unaligned slot and glossed."""
    def aligned(key, start, end, text):
        return (f'<ANNOTATION><ALIGNABLE_ANNOTATION ANNOTATION_ID="{key}" TIME_SLOT_REF1="{start}" '
                f'TIME_SLOT_REF2="{end}"><ANNOTATION_VALUE>{text}</ANNOTATION_VALUE>'
                '</ALIGNABLE_ANNOTATION></ANNOTATION>')
    return f"""<?xml version="1.0" encoding="{encoding}"?>
<!-- checked by Zoë -->
<ANNOTATION_DOCUMENT AUTHOR='Z' DATE="2020-01-01T00:00:00Z" FORMAT="3.0" VERSION="3.0">
 <LICENSE LICENSE_URL="by-nc.html">CC BY-NC</LICENSE>
 <HEADER TIME_UNITS="{units}">{header}</HEADER>
 <TIME_ORDER>
  <TIME_SLOT TIME_SLOT_ID="ts1" TIME_VALUE="{step}"/><TIME_SLOT TIME_SLOT_ID="ts9"/>
  <TIME_SLOT TIME_SLOT_ID="ts3" TIME_VALUE="{2 * step}"/> <!-- </TIME_ORDER> -->
  <TIME_SLOT TIME_SLOT_ID="t" TIME_VALUE="{3 * step}"/>
  <TIME_SLOT TIME_SLOT_ID="ts5" TIME_VALUE="{4 * step}"></TIME_SLOT>
 </TIME_ORDER>
 <TIER TIER_ID="{tier}" PARTICIPANT="A" LINGUISTIC_TYPE_REF="text">
  {aligned("a1", "ts1", "ts3", "the café")}{aligned("a7", "t", "ts5", "<![CDATA[a fox]]>")}</TIER>
 <TIER TIER_ID="gloss" PARENT_REF="{tier}" LINGUISTIC_TYPE_REF="gloss">
  {aligned("w1", "ts1", "ts9", "DET")}{aligned("w2", "ts9", "ts3", "N")}</TIER>
 <LINGUISTIC_TYPE LINGUISTIC_TYPE_ID="text" TIME_ALIGNABLE="true"/>
 <LINGUISTIC_TYPE LINGUISTIC_TYPE_ID="gloss" CONSTRAINTS="Time_Subdivision"/>
 <LANGUAGE LANG_ID="a8"/>
 <CONSTRAINT STEREOTYPE="Time_Subdivision"/>
 <CONTROLLED_VOCABULARY CV_ID="pos" EXT_REF="e"/>
 <EXTERNAL_REF EXT_REF_ID="e" TYPE="ecv" VALUE="pos.ecv"/>
</ANNOTATION_DOCUMENT>
"""


def media(url, kind="audio/x-wav", **others):
    more = "".join(f' {name}="{value}"' for name, value in others.items())
    return f'<MEDIA_DESCRIPTOR MEDIA_URL="{url}" MIME_TYPE="{kind}"{more}/>'


class CopyOfElanFile(ExportTest):
    COPY = "out/r/annotations/s.eaf"

    def export(self, content, *options, source="field work/eaf/s.eaf", tier="tx@A", shift=0):
        self.write(source, content)
        self.tsv("hyp.tsv", (1 + shift, 2 + shift, "the ژن"), (3 + shift, 4 + shift, "a box"),
                 header=("start", "end", "text"))
        self.run_program("score", source, "hyp.tsv", "--ref-tier", tier, "--export", "eaf",
                         "--out", "out/r", "--replace", *options)
        return self.check_eaf(self.COPY)

    def targets(self, root, attribute):
        return [os.path.relpath(self.folder / "out/r/annotations" / link, self.folder)
                for link in rules.values_of(root, attribute)]

    def test_the_checker_finds_each_kind_of_fault(self):
        self.export(elan())
        for old, new, fault in (
                ('"a7"', '"ts1"', "ts1 twice"), ('REF1="t"', 'REF1="u"', "no u"),
                ('REF1="t"', 'REF1="ts1"', "tx@A: an overlap, or no length"),
                ('<LANGUAGE', '<TIME_ORDER/><LANGUAGE', "the children of ANNOTATION_DOCUMENT"),
                ('"a7"', '"a99"', "lastUsedAnnotationId"),
                ('"t" TIME_VALUE="3000"', '"t" TIME_VALUE="1"', "the order of the slots"),
                ('_REF="a10"', '_REF="a9"', "id@A: two annotations of one parent"),
                ('_REF="a10"', '_REF="a1"', "id@A: a parent annotation on another tier")):
            broken = ElementTree.fromstring(self.read(self.COPY).replace(old, new))
            self.assertIn(fault, rules.eaf_faults(broken))

    def test_every_byte_stays_in_each_encoding(self):
        for declared, codec, mark, line_end in (
                ("UTF-8", "utf-8", "", "\n"), ("UTF-8", "utf-8", "\ufeff", "\r\n"),
                ("UTF-16", "utf-16-be", "\ufeff", "\r\n"), ("UTF-16", "utf-16-le", "\ufeff", "\r"),
                ("ISO-8859-1", "latin-1", "", "\n"), ("ISO-8859-1", "ascii", "", "\n")):
            with self.subTest(codec=codec, line_end=line_end):
                source = (mark + elan(encoding=declared).replace("\n", line_end)).encode(
                    codec, "ignore")
                root = self.export(source)
                self.assertEqual(self.values(root, "hyp@A"), ["the ژن", "a box"])
                copy = (self.folder / self.COPY).read_bytes().decode(codec)
                lines = copy.split(line_end)
                self.assertFalse({"\r", "\n"} & set("".join(lines)))
                at = 0
                for piece in source.decode(codec).split(">"):
                    at = copy.index(piece, at) + len(piece)
        self.run_program("verify", "out/r")

    def test_our_tiers_line_up_under_a_time_origin(self):
        header = media("v.mp4", "video/mp4", TIME_ORIGIN=90) + media("s.wav", TIME_ORIGIN=7500)
        for units, step in (("milliseconds", 1000), ("PAL-frames", 25)):
            root = self.export(elan(header, units=units, step=step), shift=7.5)
            self.assertEqual(rules.aligned_times(root.find("TIER[@TIER_ID='ref@A']"),
                                                 rules.slot_times(root)),
                             [(step, 2 * step), (3 * step, 4 * step)])
            self.assertEqual(self.values(root, "errors@A")[1], "fox → box (recognition)")
            self.assertEqual(rules.values_of(root, "TIME_ORIGIN"), ["90", "7500"])

    def test_links_lead_where_they_led(self):
        for name in ("eaf/beside.wav", "Media/far.wav", "eaf/pos.ecv"):
            self.write(f"field work/{name}", "")
        absolute = ["file://server/share/v.avi", "file:///C:/old/beside.wav", "file:///x/far.wav",
                    "https://example.org/a.wav"]
        root = self.export(elan(
            media(absolute[0], "video/*", RELATIVE_MEDIA_URL="..\\film\\a &amp; b.avi")
            + media(absolute[1], EXTRACTED_FROM=absolute[0])
            + media(absolute[2], RELATIVE_MEDIA_URL="./lost/far.wav") + media(absolute[3])
            + "<LINKED_FILE_DESCRIPTOR LINK_URL='file:///x/n.csv' MIME_TYPE='a \"b\"'\n"
            "RELATIVE_LINK_URL = 'file:/./n.csv'/>"))
        self.assertEqual(rules.values_of(root, "MEDIA_URL"), absolute)
        self.assertEqual(rules.values_of(root, "EXTRACTED_FROM", "LICENSE_URL", "LINK_URL"),
                         ["by-nc.html", absolute[0], "file:///x/n.csv"])
        self.assertEqual(self.targets(root, "RELATIVE_MEDIA_URL"), [
            "field work/film/a & b.avi", "field work/eaf/beside.wav", "field work/Media/far.wav"])
        self.assertEqual(self.targets(root, "RELATIVE_LINK_URL") + self.targets(root, "VALUE"),
                         ["field work/eaf/n.csv", "field work/eaf/pos.ecv"])
        self.assertNotIn(self.folder.name, self.read(self.COPY))

    def test_audio_adds_the_wav_that_the_source_lacks(self):
        self.write("a/b/s.mp3", "x")
        self.wav("a/b/s.wav")
        self.write("field work/eaf/s.mp3", "x")
        for header, expected, origins in (
                ("", ["a/b/s.wav"], []),
                (media("file:///gone/s.wav"), ["a/b/s.wav"], []),
                (media("s.mp3", "audio/*", RELATIVE_MEDIA_URL="./s.mp3", TIME_ORIGIN=20)
                 + '<PROPERTY NAME="URN">u</PROPERTY>',
                 ["field work/eaf/s.mp3", "a/b/s.wav"], ["20", "20"])):
            root = self.export(elan(header), "--audio", "a/b")
            self.assertEqual(self.targets(root, "RELATIVE_MEDIA_URL"), expected)
            self.assertEqual(rules.values_of(root, "TIME_ORIGIN"), origins)

    def test_the_counter_is_raised_however_it_is_written(self):
        name = '<PROPERTY NAME="lastUsedAnnotationId"'
        for header, last in (("", 18), (f"{name}/>", 18), (f"{name}>2</PROPERTY>", 18),
                             (f"{name}> 50 </PROPERTY>", 60)):
            self.assertEqual([each.text for each in self.export(elan(header)).iter("PROPERTY")],
                             [str(last)])
        header = '<HEADER TIME_UNITS="milliseconds"></HEADER>'
        for other in ("<HEADER/>", ""):
            self.assertEqual(self.export(elan().replace(header, other)).find(rules.COUNTER).text,
                             "18")
        self.assertIsNone(self.export(elan().replace('"3.0"', '"2.3"')).find(rules.COUNTER))

    def test_an_export_can_be_exported_again(self):
        self.export(elan(tier="ref@A"), tier="ref@A")
        self.write("other.tsv", self.read("hyp.tsv"))
        root = self.export(self.read(self.COPY), "other.tsv", tier="ref@A")
        self.assertEqual(rules.values_of(root, "TIER_ID"), [
            "ref@A", "gloss", "ref2@A", "id@A", "hyp@A", "translit@A", "errors@A", "ref3@A",
            "id2@A", *(f"{kind}2-{system}@A" for system in ("hyp", "other")
                       for kind in ("hyp", "translit", "errors"))])

    def test_a_folder_has_a_copy_of_each_scored_file_and_one_name_for_a_tier(self):
        self.write("ref/a.eaf", elan())
        self.write("ref/more/b.eaf.gz", gzip.compress(elan().replace('"gloss" P', '"hyp@B" P')
                                                      .encode()))
        self.write("ref/private.eaf", elan())
        self.write("ref/c.srt", "1\n00:00:01,000 --> 00:00:02,000\nthe café\n")
        self.tsv("hyp.tsv", *((name, 1, 2, "the") for name in "abc"),
                 header=("recording", "start", "end", "text"))
        self.run_program("score", "ref", "hyp.tsv", "--ref-tier", "tx@A", "--export", "eaf",
                         "--where", "recording=a,b,c", "--out", "r")
        self.assertEqual(sorted(os.listdir(self.folder / "r/annotations")),
                         ["a.eaf", "b.eaf", "c.eaf"])
        for name, first in (("a", "tx@A"), ("b", "tx@A"), ("c", "ref@(none)")):
            tiers = rules.values_of(self.check_eaf(f"r/annotations/{name}.eaf"), "TIER_ID")
            self.assertEqual((tiers[0], tiers[-3][:5]), (first, "hyp2@"))

    def test_a_frozen_reference_and_standard_input_give_a_new_file(self):
        self.export(elan())
        self.run_program("freeze", "field work/eaf/s.eaf", "--tier", "tx@A", "--out", "frozen")
        for reference, out in ((["frozen"], "a"), (["-", "--ref-tier", "tx@A"], "b")):
            self.run_program("score", *reference, "hyp.tsv", "--export", "eaf", "--out", out,
                             stdin=elan())
            name, = (self.folder / out / "annotations").iterdir()
            self.assertEqual(rules.values_of(self.check_eaf(name), "TIER_ID")[0], "ref@A")


SHORT_GRID = """File type = "ooTextFile"
Object class = "TextGrid"

-0.5 4.25 <exists> 2
"IntervalTier" "ref@A" -0.5 4.25 3
-0.5 0.3154201182247563 "the café"
0.3154201182247563 3 ""
3 4.25 "a ""fox"" ran"
"TextTier" "bell" -0.5 4.25 2 1 "ding" 4.25 "dong" ! the end"""


class CopyOfTextGrid(ExportTest):
    def export(self, content, tier, *options):
        self.write("s.TextGrid", content)
        self.tsv("hyp.tsv", (0, 0.3, "the ژن"), header=("start", "end", "text"))
        self.run_program("score", "s.TextGrid", "hyp.tsv", "--ref-tier", tier, "--export",
                         "textgrid", "--out", "r", *options)
        domain, tiers = rules.read_textgrid(self.folder / "r/annotations/s.TextGrid")
        self.assertEqual(domain, (-0.5, 4.25))
        self.assertTrue(all(rules.covers(tier, domain) for tier in tiers[2:]))
        return tiers

    def test_it_keeps_its_bytes_its_form_and_its_boundaries(self):
        for codec, mark, line_end in (("utf-8", "", "\n"), ("utf-16-be", "\ufeff", "\r\n")):
            source = mark + SHORT_GRID.replace("\n", line_end)
            tiers = self.export(source.encode(codec), "ref@A")
            self.assertEqual((tiers[2].name, tiers[2].items), ("ref2@ref@A", tiers[0].items))
            self.assertEqual(tiers[4].items[0][2], "the ژن")
            copy = (self.folder / "r/annotations/s.TextGrid").read_bytes().decode(codec)
            self.assertTrue(copy.startswith(source.replace("> 2", "> 7") + line_end))
            self.assertNotIn("xmin", copy)

    def test_a_legacy_encoding_becomes_utf8(self):
        tiers = self.export(SHORT_GRID.encode("latin-1"), "ref@A", "--ref-encoding", "latin1")
        self.assertEqual((tiers[0].items[0][2], tiers[4].items[0][2]), ("the café", "the ژن"))

    def test_a_tier_that_reaches_past_the_grid_is_followed(self):
        self.write("s.TextGrid", SHORT_GRID.replace("-0.5 4.25 <", "1 3.5 <"))
        self.run_program("score", "s.TextGrid", "s.TextGrid", "--tier", "ref@A", "--export",
                         "textgrid", "--out", "r")
        domain, tiers = rules.read_textgrid(self.folder / "r/annotations/s.TextGrid")
        self.assertEqual((domain, tiers[2][2:]), ((1, 3.5), tiers[0][2:]))

    def test_points_become_short_intervals_inside_the_grid(self):
        self.assertEqual([(round(start, 6), round(end, 6), text)
                          for start, end, text in self.export(SHORT_GRID, "bell")[2].items if text],
                         [(1, 1.001, "ding"), (4.249, 4.25, "dong")])
