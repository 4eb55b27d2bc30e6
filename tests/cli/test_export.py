"""--export: files for ELAN and Praat that keep their formats' rules and read back the same."""

import itertools
import random
import wave
from xml.etree import ElementTree

from support import ROOT, CommandTest, edits, headline

EXAMPLE = ROOT / "refs" / "example"
STORY = ("score", EXAMPLE / "story.eaf", EXAMPLE / "story.json", "--tier", "tx@*",
         "--profile", "ckb")
BACK = ("--ref-tier", "ref@*", "--hyp-tier", "hyp@*", "--id-column", "id@*")
HEADER = ("id", "speaker", "recording", "start", "end", "text")
ORDER = ["HEADER", "TIME_ORDER", "TIER", "LINGUISTIC_TYPE", "CONSTRAINT"]


class Export(CommandTest):
    def distinct(self, root, path, attribute):
        elements = {each.attrib[attribute]: each for each in root.iterfind(path)}
        self.assertEqual(len(elements), len(root.findall(path)), attribute)
        return elements

    def check_eaf(self, name):
        """The schema's order, keys and references, and ELAN's own constraints on tiers."""
        root = ElementTree.parse(self.folder / name).getroot()
        self.assertLessEqual({"DATE", "AUTHOR", "VERSION"}, set(root.attrib))
        self.assertEqual([tag for tag, _ in itertools.groupby(each.tag for each in root)], ORDER)
        slots = {key: int(slot.get("TIME_VALUE"))
                 for key, slot in self.distinct(root, "*/TIME_SLOT", "TIME_SLOT_ID").items()}
        self.assertEqual(list(slots.values()), sorted(slots.values()))
        types = self.distinct(root, "LINGUISTIC_TYPE", "LINGUISTIC_TYPE_ID")
        tiers = self.distinct(root, "TIER", "TIER_ID")
        last = int(root.find("HEADER/PROPERTY[@NAME='lastUsedAnnotationId']").text)
        for key in self.distinct(root, "TIER/ANNOTATION/*", "ANNOTATION_ID"):
            self.assertLessEqual(int(key[1:]), last)
        for tier in tiers.values():
            kind = types[tier.get("LINGUISTIC_TYPE_REF")]
            if tier.get("PARENT_REF") is None:
                self.assertEqual(kind.get("TIME_ALIGNABLE"), "true")
                times = [(slots[each.get("TIME_SLOT_REF1")], slots[each.get("TIME_SLOT_REF2")])
                         for each in tier.iterfind("*/*")]
                self.assertTrue(all(start < end for start, end in times))
                self.assertTrue(all(a[1] <= b[0] for a, b in zip(times, times[1:])))
            else:
                self.assertIn(kind.get("CONSTRAINTS"), self.distinct(root, "CONSTRAINT",
                                                                     "STEREOTYPE"))
                self.assertLessEqual(
                    set(self.distinct(tier, "*/*", "ANNOTATION_REF")),
                    set(self.distinct(tiers[tier.get("PARENT_REF")], "*/*", "ANNOTATION_ID")))
        return root

    def values(self, root, tier):
        return [each.text for each in root.iterfind(f"TIER[@TIER_ID='{tier}']//ANNOTATION_VALUE")]

    def assert_reads_back(self, first, *options):
        again = self.json("score", "r/annotations", "r/annotations", *BACK, *options)
        for unit in ("words", "chars"):
            self.assertEqual(edits(headline(again, unit=unit)), edits(headline(first, unit=unit)))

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
            return " ".join(dice.choices(["a", "b", 'c"', "<d>", "é&"], k=dice.randrange(4)))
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

        for name in ("story.eaf", "field work/story.eaf"):
            self.write(name, (EXAMPLE / "story.eaf").read_text("utf-8"))
        self.assertEqual(link("story.eaf", *STORY[2:]), "./../../story.wav")
        self.assertEqual(link("field work/story.eaf", *STORY[2:]), "./../audio/story.wav")
        self.run_program("freeze", "story.eaf", *STORY[3:], "--out", "frozen")
        self.assertEqual(link("frozen", STORY[2]), "./../../story.wav")
        (self.folder / "tapes").mkdir()
        with wave.open(str(self.folder / "tapes" / "story.wav"), "wb") as sound:
            sound.setparams((1, 1, 1000, 0, "NONE", ""))
            sound.writeframes(bytes(30000))
        self.assertEqual(link("story.eaf", *STORY[2:], "--audio", "tapes"),
                         "./../../tapes/story.wav")

    def test_what_cannot_be_exported_is_refused(self):
        self.texts("ref.tsv", "a")
        score = ("score", "ref.tsv", "ref.tsv", "--export", "eaf")
        self.refused(*score, "--out", "r", naming=["ref.tsv:2", "u1", "times"])
        self.assertFalse((self.folder / "r").exists())
        self.refused(*score, naming=["--out"], status=2)
        self.refused(*score, "--out", "r", "--no-text", naming=["--no-text"], status=2)
