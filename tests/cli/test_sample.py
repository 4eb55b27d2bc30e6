"""`sample`, its sheet as a control, and the figure that a control measures."""

import csv
import io
import itertools
import json
import wave
from collections import Counter
from pathlib import Path

from support import ROOT, CommandTest
from transcripts import xlsx

EXAMPLE = ROOT / "refs" / "example"
WORDS = {"dar": "دار", "baran": "باران", "nan": "نان", "mar": "مار", "zor": "زۆر"}
WRONG = "شاخ"
# A hundred different segments of four words, in Latin and in Arabic script.
LATIN = [" ".join(words) for words in itertools.islice(itertools.product(WORDS, repeat=4), 100)]
CORRECT = [" ".join(WORDS[word] for word in text.split()) for text in LATIN]


def spoiled(every):
    """The last word is wrong in one segment of `every`."""
    return [text.rsplit(" ", 1)[0] + " " + WRONG if n % every == 0 else text
            for n, text in enumerate(CORRECT)]


class Sampled(CommandTest):
    def corpus(self, ids=None):
        self.ids = ids or [f"u{n}" for n in range(1, 101)]
        self.tsv("ref.tsv", *((key, "A" if n < 75 else "B", LATIN[n])
                              for n, key in enumerate(self.ids)), header=("id", "speaker", "text"))
        self.tsv("hyp.tsv", *zip(self.ids, spoiled(2)))

    def draw(self, *options, words=160):
        self.run_program("sample", "ref.tsv", "hyp.tsv", "--words", words, "--out", "sheet.csv",
                         "--replace", *options)
        return self.rows("sheet.csv")

    def completed(self, rows):
        return [{**row, "text": CORRECT[LATIN.index(row["reference"])]} for row in rows]

    def save(self, rows, **dialect):
        out = io.StringIO()
        writer = csv.DictWriter(out, rows[0], **dialect)
        writer.writeheader()
        writer.writerows(rows)
        return self.write("done.csv", out.getvalue())

    def control(self, rows):
        return self.tsv("control.tsv", *((self.ids[n], CORRECT[n]) for n in rows))

    def own(self, control, *options):
        return self.json("score", "ref.tsv", "hyp.tsv", "--profile", "ckb", "--control", control,
                         *options)["systems"][0]["own_script"]


class Drawing(Sampled):
    def setUp(self):
        super().setUp()
        self.corpus()

    def test_the_sheet_needs_no_profile(self):
        rows = self.draw()
        self.assertEqual((len(rows), list(rows[0])), (40, ["id", "reference", "draft", "text"]))
        for row in rows:
            at = self.ids.index(row["id"])
            self.assertEqual(list(row.values())[1:], [LATIN[at], spoiled(2)[at], ""])
        self.assertTrue(self.read("sheet.csv").startswith("\ufeff"))

    def test_a_seed_gives_one_order_whatever_the_size_or_hypothesis(self):
        ids = [row["id"] for row in self.draw()]
        everything = self.json("sample", "ref.tsv", "--words", 9999)["rows"]
        self.assertEqual([row["id"] for row in everything[:40]], ids)
        self.assertEqual(sorted(row["id"] for row in everything), sorted(self.ids))
        self.assertEqual({row["draft"] for row in everything}, {""})
        self.assertNotEqual([row["id"] for row in self.draw("--seed", 2)], ids)

    def test_every_first_part_has_the_speakers_in_proportion(self):
        places = [self.ids.index(row["id"]) for row in self.draw(words=400)]
        for size in range(1, 101):
            self.assertLessEqual(abs(sum(at >= 75 for at in places[:size]) - size / 4), 1)

    def test_a_speaker_with_one_segment_is_as_likely_as_any_to_come_early(self):
        self.tsv("few.tsv", *((f"u{n}", "B" if n else "A", "dar") for n in range(4)),
                 header=("id", "speaker", "text"))
        first = Counter(self.json("sample", "few.tsv", "--seed", seed)["rows"][0]["id"]
                        for seed in range(80))
        # 20 are expected of each, with a standard deviation under 4.
        self.assertTrue(all(8 <= first[f"u{n}"] <= 32 for n in range(4)), first)

    def test_selections_and_frozen_references(self):
        rows = self.draw("--where", "speaker=B")
        self.assertEqual(sorted(row["id"] for row in rows), sorted(self.ids[75:]))
        self.run_program("freeze", "ref.tsv", "--profile", "ckb", "--out", "frozen")
        self.assertEqual(self.json("sample", "frozen", "hyp.tsv", "--words", 160)["rows"],
                         self.draw())

    def test_a_join_by_time_gives_the_draft_and_the_sheet_comes_back_by_id(self):
        story = EXAMPLE / "story.eaf", EXAMPLE / "story.json", "--tier", "tx@*"
        self.run_program("sample", *story, "--out", "sheet.csv")
        rows = self.rows("sheet.csv")
        self.assertEqual(list(rows[0])[:4], ["id", "recording", "start", "end"])
        done = self.save([{**row, "text": row["draft"]} for row in rows], delimiter=";")
        for options in (), ("--by-recording",), ("--join", "time"):
            own = self.json("score", *story, "--profile", "ckb", "--control", done,
                            *options)["systems"][0]["own_script"]
            self.assertEqual(own["segments"], len(rows))

    def test_a_new_sheet_keeps_the_texts_of_an_earlier_one(self):
        first = self.completed(self.draw(words=40))
        done = self.save(first)
        more = self.draw("--control", done, words=80)
        self.assertEqual((more[:10], [row["text"] for row in more[10:]]), (first, [""] * 10))
        for options in ("--seed", 2), ("--words", 4):
            typed = [row for row in self.draw("--control", done, *options) if row["text"]]
            self.assertCountEqual(typed, first)
        self.refused("sample", "ref.tsv", "--control", done, naming=["hypothesis"], status=2)

    def test_each_row_has_its_clip(self):
        (self.folder / "audio").mkdir()
        with wave.open(str(self.folder / "audio/story.wav"), "wb") as audio:
            audio.setparams((1, 1, 100, 0, "NONE", ""))
            audio.writeframes(bytes(3000))
        rows = self.json("sample", EXAMPLE / "story.eaf", "--tier", "tx@*", "--audio",
                         "audio")["rows"]
        self.assertEqual({Path(row["clip"]["file"]) for row in rows}, {Path("audio/story.wav")})
        self.assertEqual(min((row["clip"]["start"], row["clip"]["end"]) for row in rows),
                         (0.5, 2.4))

    def test_formulas_stay_text(self):
        self.tsv("odd.tsv", ("=1", "=ege, \"dar\""))
        self.run_program("sample", "odd.tsv", "--out", "odd.csv")
        self.assertEqual(list(self.rows("odd.csv")[0].values()), ["'=1", "'=ege, \"dar\"", "", ""])

    def test_nothing_is_lost(self):
        done = self.save(self.completed(self.draw()))
        typed = self.read(done)
        self.refused("sample", "ref.tsv", "--out", done, naming=["typed", "--replace"])
        self.refused("sample", "ref.tsv", "--out", "hyp.tsv", "--replace", naming=["hyp.tsv"])
        self.refused("sample", "ref.tsv", "--out", "a.xlsx", naming=[".csv"], status=2)
        self.refused("sample", "ref.tsv", "--words", 0, naming=["at least 1"], status=2)
        self.assertEqual(self.read(done), typed)


class Sheet(Sampled):
    def test_what_a_spreadsheet_does_to_it(self):
        for ids, damage in (([f"{n:03}" for n in range(100)], int),
                            ([f"1.{n}" for n in range(1, 101)], float),
                            ([f"-{n}a" for n in range(100)], str),
                            ([f"{n // 10}-{n % 10}" for n in range(100)], lambda _: "2-Jan"),
                            ([f"{10 ** 17 + n}" for n in range(100)], lambda _: "1E+17")):
            with self.subTest(ids[0]):
                self.corpus(ids)
                rows = self.completed(self.draw())
                expected = self.own(self.control(LATIN.index(row["reference"]) for row in rows))
                rows = sorted(({**row, "id": damage(row["id"])} for row in rows),
                              key=lambda row: row["text"])
                self.assertEqual(self.own(self.save(rows, delimiter=";")), expected)
                self.write("done.xlsx", xlsx({"sheet": [list(rows[0])] +
                                              [list(row.values()) for row in rows]}))
                self.assertEqual(self.own("done.xlsx"), expected)

    def test_the_hypotheses_options_do_not_apply_to_it(self):
        self.corpus()
        done = self.save(self.completed(self.draw()))
        expected = self.own(done)
        self.tsv("hyp.tsv", *zip(self.ids, spoiled(2)), header=("clip name", "heard"))
        self.assertEqual(self.own(done, "--hyp-id-column", "clip name", "--hyp-text-column",
                                  "heard", "--hyp-format", "tsv"), expected)

    def test_blank_and_skipped_rows_are_not_done_and_a_tag_is_silence(self):
        self.corpus()
        rows = self.completed(self.draw())
        for row, text in zip(rows[20:], ["?", "-", "[inaudible]", "[silence]"] + [""] * 16):
            row["text"] = text
        self.assertEqual(self.own(self.save(rows))["segments"], 21)

    def test_sheets_that_cannot_be_used(self):
        self.corpus()
        rows = self.completed(self.draw())
        score = "score", "ref.tsv", "hyp.tsv", "--profile", "ckb", "--control"
        self.refused(*score, "sheet.csv", naming=["no row", "'text'"])
        self.refused(*score, self.save([{**row, "text": "??? ?? 1"} for row in rows]),
                     naming=["question marks", "UTF-8"])
        self.refused(*score, self.save(rows + rows[:1]), naming=[rows[0]["id"], "earlier row"])
        self.refused(*score, self.save([{**row, "reference": "ew kes hat"} for row in rows]),
                     naming=["another reference"])


class Measuring(Sampled):
    def setUp(self):
        super().setUp()
        self.corpus()

    def test_a_whole_control_is_exact_with_or_without_attribution(self):
        whole = self.control(range(100))
        for options in (), ("--no-attribution",), ("--costs", "sclite"), ("--profile", "plain"):
            own = self.own(whole, *options)
            self.assertEqual((own["rate"], own["ci95"], own["segments"]),
                             (50 / 400, [50 / 400] * 2, 100))

    def test_a_sample_without_differences_leaves_doubt(self):
        own = self.own(self.save(self.completed(self.draw())))
        self.assertEqual((own["rate"], own["caveat"]), (50 / 400, None))
        self.assertTrue(0.09 < own["ci95"][0] < 0.12 and 0.13 < own["ci95"][1] < 0.16, own)

    def test_words_where_nothing_was_said_count_without_being_drawn(self):
        self.texts("ref.tsv", "dar nan", "", "mar")
        self.texts("hyp.tsv", "دار نان", "شاخ شاخ", "مار")
        self.assertEqual(len(self.draw()), 2)
        own = self.own(self.texts("control.tsv", "دار نان", "", "مار"))
        self.assertEqual((own["rate"], own["ci95"]), (2 / 3, [2 / 3] * 2))

    def test_controls_that_are_no_random_sample(self):
        for rows, caveat, interval in ((range(0, 100, 30), "too few", False),
                                       (range(75, 100, 2), "speakers", False),
                                       (range(60, 90), "one stretch", True)):
            own = self.own(self.control(rows))
            self.assertIn(caveat, own["caveat"])
            self.assertEqual((own["rate"], own["ci95"] is not None), (50 / 400, interval))

    def test_drafts_that_were_copied_and_not_corrected_measure_nothing(self):
        self.tsv("hyp.tsv", *zip(self.ids, spoiled(1)))
        rows = self.draw(words=320)
        copied = [{**row, "text": row["draft"]} for row in rows]
        own = self.own(self.save(self.completed(rows[:30]) + copied[30:]))
        self.assertIn("uncorrected", own["caveat"])
        self.assertIsNone(own["rate"])
        # The range allows that so regular an error is a spelling that the profile does not fit.
        self.assertIn("throughout", self.own(self.save(copied))["caveat"])

    def test_one_script_and_a_control_in_the_wrong_one(self):
        self.assertIsNone(self.json("score", "ref.tsv", "ref.tsv", "--control",
                                    "ref.tsv")["systems"][0]["own_script"])
        own = self.own("ref.tsv")
        self.assertEqual((own["rate"], own["segments"]), (None, 0))
        self.assertIn("script", own["caveat"])

    def test_the_fold_keeps_each_languages_letters(self):
        for fold, correct, heard, errors in (
                ("", "کتابِ علی، می\u200cرود.", "كتاب علي میرود", 0),
                ("-ur", "یہ بھار ہے میں", "يه بہار ہی ميں", 2),
                ("-ps", "ښځې سړي مینه ګل", "ښځی سړی مينه گل", 2),
                ("-ku", "ئەمە زۆر گوناه کوردی", "ئه\u200cمه زۆر گوناە كوردي", 1),
                ("-ug", "ئۇيغۇر تىلى", "ئۇيغۇر تيلي", 1),
                ("-ar", "على مدرسة أحمد", "علي مدرسَة احمد", 1),
                ("", "किताब है। काम", "कताब है कम", 2),
                ("", "Мой до\u0301м!", "мои дом", 1)):
            with self.subTest(correct):
                result = self.json("score", self.texts("ref.tsv", "a b c d"),
                                   self.texts("hyp.tsv", heard), "--profile", "plain",
                                   "--control", self.texts("control.tsv", correct))
                self.assertEqual((result["control"]["fold"],
                                  result["systems"][0]["own_script"]["rate"]),
                                 (f"own-script{fold}@1", errors / 4))

    def test_results_carry_the_figure_and_verify_recomputes_it(self):
        self.tsv("good.tsv", *zip(self.ids, spoiled(10)))
        score = "score", "ref.tsv", "hyp.tsv", "good.tsv", "--profile", "ckb"
        done = self.save(self.completed(self.draw()))
        pair = self.json(*score, "--control", done, "--out", "r")["comparisons"][0]["own_script"]
        self.assertAlmostEqual(pair["delta"], 40 / 400)
        self.assertTrue(0 < pair["ci95"][0] < pair["delta"] < pair["ci95"][1])
        self.assertEqual([row["own_script_rate"] for row in self.rows("r/systems.csv")],
                         ["", "", "0.125", "", "", "0.025"])
        for text in "difference estimator", "own-script-ku@1", "12.50 points are the recogniser's":
            self.assertIn(text, self.read("r/summary.md"))
        self.run_program("verify", "r")
        self.run_program(*score, "--control", done, "--no-text", "--out", "bare")
        self.run_program("verify", "bare")
        self.run_program(*score, "--out", "before")
        self.assertEqual(self.json("compare", "before", "r")["systems"][0]["own_script"]["rate"],
                         {"before": None, "after": 0.125, "change": None})
        summary = json.loads(self.read("r/summary.json"))
        summary["systems"][0]["own_script"]["rate"] = 0.1
        self.write("r/summary.json", json.dumps(summary))
        self.redo_hashes("r")
        self.refused("verify", "r", naming=["own_script.rate is 0.1, but should be 0.125"])

    def test_the_summary_leads_with_the_range_and_says_when_the_order_is_open(self):
        self.texts("ref.tsv", *["kitab acha hai"] * 20)
        self.texts("a.tsv", *["کتاب اچھا ہے", "کتابی اچھی ہے"] * 10)
        self.texts("b.tsv", *["کتاب اچھا ہے", "کتابی اچھے ہے"] * 10)
        score = "score", "ref.tsv", "a.tsv", "b.tsv", "--profile", "ur-latin"
        own = self.json(*score)["systems"][0]["own_script"]
        self.assertEqual((own["rate"], own["ci95"], own["segments"]), (None, None, 0))
        for style in "text", "markdown":
            text = " ".join(self.run_program(*score, "--style", style).stdout.split())
            for part in (f"between {own['low'] * 100:.0f} and {own['high'] * 100:.0f} points are",
                         "order open between a and b", "orthofold sample"):
                self.assertIn(part, text)
            self.assertNotIn("held-out", text)


class Learning(Sampled):
    def test_the_sheet_is_the_pairs_of_learn_and_then_no_control(self):
        self.corpus()
        done = self.save(self.completed(self.draw(words=240)), delimiter=";")
        self.run_program("learn", "ref.tsv", "--pairs", done, "--out", "mine")
        profile = "--profile", "mine/profile.json"
        self.refused("score", "ref.tsv", "hyp.tsv", *profile, "--control", done,
                     naming=["learned from", "orthofold sample"])
        self.assertFalse({row["id"] for row in self.draw(*profile)} &
                         {line.split(";")[0] for line in self.read(done).splitlines()})
