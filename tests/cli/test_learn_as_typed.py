"""`learn --pairs` on text as it comes: marks, keyboards, loans, corrections and sheets."""

import csv
import io
import json
import random

import transcripts
from support import CommandTest, headline

ARABIC = dict(zip("bdklmriua", "بدکلمریوا"))
HEBREW = dict(zip("bdklmriua", "בדקלטריוא"))
CYRILLIC = dict(zip("bdklmriua", "бдклмриуа"))
DEVANAGARI = dict(zip("bdklmriua", "बदकलमर\u093f\u0941\u093e"))
THAI = dict(zip("bdklmriua", "บดกลมร\u0e34\u0e38า"))


def sentences(count, seed, words=5):
    dice = random.Random(seed)
    return [" ".join("".join(dice.choice("bdklmr") + dice.choice("aiu") for _ in range(3))
                     for _ in range(words)) for _ in range(count)]


def spell(texts, letters):
    return [text.translate(str.maketrans(letters)) for text in texts]


def mark(texts, marks, share, seed=5):
    dice = random.Random(seed)
    return ["".join(letter + dice.choice(marks) * (letter != " " and dice.random() < share)
                    for letter in text) for text in texts]


TAUGHT, TESTED = sentences(120, 1), sentences(20, 2)


class Learning(CommandTest):
    def learn(self, latin, heard, *options, out="mine"):
        return self.json("learn", self.texts("a.tsv", *latin), "--pairs",
                         self.texts("b.tsv", *heard), "--out", out, *options)

    def score(self, latin, heard, profile="mine"):
        return self.json("score", self.texts("ref.tsv", *latin), self.texts("hyp.tsv", *heard),
                         "--profile", profile)

    def errors(self, latin, heard, profile="mine"):
        return headline(self.score(latin, heard, profile))["errors"]

    def convert(self, text, profile="mine"):
        return self.run_program("convert", "--profile", profile, stdin=text).stdout.strip()

    def append(self, name, lines):
        self.write(name, self.read(name) + lines)


class AsTyped(Learning):
    def test_optional_marks_may_stand_on_either_side(self):
        for letters, marks in ((ARABIC, "\u064e\u0650\u0652\u0651\u0640\u200f"),
                               (HEBREW, "\u05b7\u05b4\u05bc\u0591\u200f")):
            for in_pairs in (0, 0.9):
                self.learn(TAUGHT, mark(spell(TAUGHT, letters), marks, in_pairs), "--replace")
                for in_output in (0, 0.3, 1):
                    with self.subTest(marks=marks, in_pairs=in_pairs, in_output=in_output):
                        heard = mark(spell(TESTED, letters), marks, in_output)
                        self.assertEqual(self.errors(TESTED, heard), 0)

    def test_marks_that_a_script_needs_are_letters(self):
        for letters in (DEVANAGARI, THAI):
            self.learn(TAUGHT, spell(TAUGHT, letters), "--replace")
            self.assertEqual(self.errors(TESTED, spell(TESTED, letters)), 0)
            result = self.score(["bidulu"], spell(["budulu"], letters))
            self.assertEqual(result["systems"][0]["attribution"]["recognition"], 1)

    def test_another_keyboard_has_the_same_letters(self):
        other = {**ARABIC, "k": "ك", "i": "ي"}
        usual = spell(TAUGHT, ARABIC)
        for pairs in (usual, spell(TAUGHT, other), spell(TAUGHT[:30], other) + usual[30:],
                      [usual[0] + " دكد", *usual[1:]]):
            self.learn([TAUGHT[0] + " dabada" * ("دكد" in pairs[0]), *TAUGHT[1:]], pairs,
                       "--replace")
            for letters in (ARABIC, other):
                self.assertEqual(self.errors(TESTED, spell(TESTED, letters)), 0)

    def test_letters_that_only_look_alike_stay_apart(self):
        letters = {**ARABIC, "i": "ي", "u": "ى"}
        self.learn(TAUGHT, spell(TAUGHT, letters))
        self.assertEqual(self.errors(TESTED, spell(TESTED, letters)), 0)

    def test_the_references_script_and_digits_pass_whatever_stray_pairs_there_were(self):
        self.learn([*TAUGHT, "bidu bsi bikuli", "bidu bsi dumi", "kulu bu dumi", "kulu 50 budi"],
                   [*spell(TAUGHT, ARABIC), "بیدو si بیکولی", "بیدو si دومی", "کولو 2 دومی",
                    "کولو 5 بودی"])
        self.assertEqual(self.convert("بیدو Sibs's 25 ۵ ५"), "bidu sibss 25 5 5")

    def test_digits_that_a_spelling_borrows_are_letters_only_in_its_words(self):
        letters = {**CYRILLIC, "k": "7"}
        self.learn(TAUGHT, spell(TAUGHT, letters))
        self.assertEqual(self.convert("7иму ди7а 7 177"), "kimu dika 7 177")

    def test_a_sign_that_stands_alone_on_both_sides_is_learned(self):
        signed = [text.replace(" ", " + ", 1) for text in TAUGHT]
        self.learn(signed, spell(signed, ARABIC))
        self.assertEqual(self.convert("بیدو + دومی"), "bidu + dumi")

    def test_a_mark_may_stand_in_both_scripts(self):
        self.learn(spell(TAUGHT, {"a": "ā"}), spell(TAUGHT, {**CYRILLIC, "a": "а\u0304"}))
        self.assertEqual(self.convert("да\u0304ми Bāku"), "dāmi bāku")

    def test_a_hyphen_parts_words_only_if_the_pairs_part_them(self):
        hyphenated = [text.replace(" ", "-", 1) for text in TAUGHT]
        for between, words in (("", 1), (" ", 2)):
            self.learn(hyphenated, spell(hyphenated, {**CYRILLIC, "-": between}), "--replace")
            counts = headline(self.score(["bidu-kari"], [f"биду{between}кари"]))
            self.assertEqual((counts["n"], counts["errors"]), (words, 0))


class Corrections(Learning):
    def learn_stressed(self, *options, out="mine"):
        return self.learn([text.replace("u", "ú", n % 3) for n, text in enumerate(TAUGHT)],
                          spell(TAUGHT, CYRILLIC), *options, out=out)

    def ignore_stress(self):
        self.write("mine/fold.table", self.read("mine/fold.table").replace(" ú", "")
                   + "delete U+0301   # no stress\n")

    def test_a_corrected_fold_is_kept_and_honoured(self):
        self.assertGreater(self.learn_stressed()["held_out"]["wer"], 0)
        self.ignore_stress()
        fold = self.read("mine/fold.table")
        for profile, out in (("mine/profile.json", "other"), ("mine", "mine"), ("mine", "mine")):
            learned = self.learn_stressed("--profile", profile, out=out)
            self.assertEqual((learned["held_out"]["wer"], learned["words"]), (0, 600))
            self.assertEqual(self.read(f"{out}/fold.table"), fold)
            self.assertNotIn("ú", self.read(f"{out}/letters.table"))
            result = self.score(["bídú"], ["биду"], out)
            self.assertEqual(headline(result)["errors"], 0)
            self.assertEqual(result["profile"]["held_out"], learned["held_out"])

    def test_new_letters_join_a_corrected_fold(self):
        self.learn_stressed()
        self.ignore_stress()
        self.learn(spell(TAUGHT, {"k": "q"}), spell(TAUGHT, CYRILLIC), "--profile", "mine")
        self.assertTrue(self.read("mine/fold.table").endswith("# no stress\n\nkeep q\n"))

    def test_a_fold_may_write_a_letter_that_it_changes(self):
        self.learn(TAUGHT, spell(TAUGHT, CYRILLIC))
        self.write("mine/fold.table", "format 1\nname f\nversion 1\nk -> d\nd -> t\n")
        self.learn(TAUGHT, spell(TAUGHT, CYRILLIC), "--profile", "mine")
        self.assertEqual(self.convert("кидули"), "dituli")

    def test_corrected_readings_are_not_lost_unasked(self):
        self.learn_stressed()
        self.append("mine/letters.table", "ж -> zh\n")
        learn = ("learn", "a.tsv", "--pairs", "b.tsv", "--profile", "mine", "--out")
        self.refused(*learn, "mine", naming=["letters.table", "--replace"])
        self.assertIn("make them again", self.run_program(*learn, "other").stderr)

    def test_learning_again_does_not_count_the_same_pairs_twice(self):
        heard = spell(TAUGHT, ARABIC)
        first = self.learn(TAUGHT, heard, "--profile", "fa-latin")
        self.assertEqual(self.learn(TAUGHT, heard, "--profile", "mine"), first)

    def test_no_held_out_figure_outlives_an_edit(self):
        self.learn_stressed()
        profile = json.loads(self.read("mine/profile.json"))
        model = self.read("mine/spelling.model")
        for name, content, holds in (
                ("letters.table", self.read("mine/letters.table") + "ж -> zh\n", False),
                ("fold.table", self.read("mine/fold.table") + "x -> k\n", False),
                ("spelling.model", model.replace("\nspellings ", "\n# "), False),
                ("profile.json", json.dumps({**profile, "margin": 20}), False),
                ("profile.json", json.dumps({**profile, "reference": ["lower"]}), False),
                ("profile.json", json.dumps({**profile, "learned": None}), False),
                ("profile.json", json.dumps({**profile, "description": "Ours"}), True),
                ("fold.table", self.read("mine/fold.table").replace("\n", "\r\n"), True)):
            before = self.read(f"mine/{name}")
            self.write(f"mine/{name}", content)
            self.assertEqual(self.score(["bidu"], ["биду"])["profile"]["held_out"],
                             profile["held_out"] if holds else None, name)
            self.write(f"mine/{name}", before)


class Sheets(Learning):
    """The recogniser gets each segment's first word wrong."""

    def draw(self, latin, reference="ref.tsv", heard="hyp.tsv", words=400):
        self.texts("ref.tsv", *latin)
        self.texts("hyp.tsv", *("ду" + text for text in spell(latin, CYRILLIC)))
        self.run_program("sample", reference, heard, "--words", words, "--out", "sheet.csv")
        return self.rows("sheet.csv")

    def save(self, rows, done, separator=","):
        for row in done:
            row["text"] = spell([row["reference"]], CYRILLIC)[0]
        out = io.StringIO()
        writer = csv.DictWriter(out, rows[0], delimiter=separator)
        writer.writeheader()
        writer.writerows(rows)
        return self.write("sheet.csv", "\ufeff" + out.getvalue())

    def learn_sheet(self, reference="ref.tsv", sheet="sheet.csv"):
        done = self.run_program("learn", reference, "--pairs", sheet, "--out", "mine",
                                "--json", "--replace")
        return json.loads(done.stdout), done.stderr

    def test_a_sheet_that_is_partly_done_is_the_pairs(self):
        rows = self.draw(sentences(300, 1))
        self.run_program("freeze", "ref.tsv", "--out", "frozen")
        for reference, separator in (("ref.tsv", ","), ("frozen", ";")):
            self.save(rows, rows[:60], separator)
            learned, warnings = self.learn_sheet(reference)
            self.assertEqual((learned["segments"], learned["skipped"], warnings), (60, [], ""))

    def test_its_short_and_its_skipped_segments_are_left_out_of_scores(self):
        rows = self.draw(sentences(3000, 1, words=2))
        rows[100]["text"] = " ".join(spell(TESTED[:2], CYRILLIC))
        rows[101]["text"] = "[noise]"
        self.save(rows, rows[:100])
        self.assertEqual({pair["id"] for pair in self.learn_sheet()[0]["skipped"]},
                         {rows[100]["id"], rows[101]["id"]})
        self.run_program("score", "ref.tsv", "hyp.tsv", "--profile", "mine", "--out", "results")
        self.assertEqual({row["id"] for row in self.rows("results/segments.csv")},
                         {f"u{n + 1}" for n in range(3000)} - {row["id"] for row in rows[:102]})

    def test_as_a_workbook_it_joins_an_elan_file(self):
        self.write("talk.eaf", transcripts.eaf([
            transcripts.Row(f"a{n}", "A", n, n + 0.9, text)
            for n, text in enumerate(sentences(100, 1))]))
        self.run_program("sample", "talk.eaf", "--words", 200, "--out", "sheet.csv")
        rows = self.rows("sheet.csv")
        self.save(rows, rows[:30])
        self.write("sheet.xlsx", transcripts.xlsx(
            {"sheet": [list(rows[0]), *(list(row.values()) for row in rows)]}))
        learned, warnings = self.learn_sheet("talk.eaf", "sheet.xlsx")
        self.assertEqual((learned["segments"], learned["skipped"], warnings), (30, [], ""))
        frozen = self.run_program("freeze", "talk.eaf", "--profile", "mine", "--out", "frozen")
        self.assertIn("70 segments", frozen.stdout)

    def test_a_sheet_that_lost_its_letters_in_saving_is_refused(self):
        rows = self.draw(sentences(100, 1))
        self.write("sheet.csv", self.read(self.save(rows, rows))[1:].encode("cp1252", "replace"))
        self.refused("learn", "ref.tsv", "--pairs", "sheet.csv", "--out", "mine", naming=["UTF-8"])

    def test_uncorrected_output_is_refused(self):
        rows = self.draw(sentences(100, 1))
        learn = ("learn", "ref.tsv", "--out", "mine", "--pairs")
        for column, cause in (("draft", "uncorrected"), ("reference", "the reference itself")):
            for row in rows:
                row["text"] = row[column]
            self.refused(*learn, self.save(rows, rows[:3]), naming=["sheet.csv", cause])
        self.write("out.tsv", self.read("hyp.tsv").replace("text", "prediction"))
        self.write("out.ctm", "u1 A 0.0 0.5 биду\nu1 A 0.5 0.5 кари\n")
        for name in ("out.tsv", "out.ctm"):
            self.refused(*learn, name, naming=[name, "uncorrected"])
        self.assertFalse((self.folder / "mine").exists())
