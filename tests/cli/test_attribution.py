"""Causes of errors, the control, merges, the denominator, `audit` and `compare`."""

from support import ROOT, CommandTest, edits, headline

EXAMPLE = ROOT / "refs" / "example"
CAUSES = ("unmapped", "reading", "spacing", "recognition")


class Causes(CommandTest):
    def system(self, reference, hypothesis, *options):
        return self.json("score", self.texts("ref.tsv", reference),
                         self.texts("hyp.tsv", hypothesis), *options)["systems"][0]

    def causes(self, *arguments):
        return tuple(self.system(*arguments)["attribution"][cause] for cause in CAUSES)

    def test_one_of_each(self):
        # The study's pipeline cuts دۊر in two and gives mn for min; the recogniser wrote
        # لەسەر as one word, and şar for nan.
        self.assertEqual(self.causes("dür bo min bo le ser nan", "دۊر بۆ من بۆ لەسەر شار",
                                     "--profile", "garrusi-2026"), (2, 1, 2, 1))

    def test_a_missing_ezafe_is_not_a_reading(self):
        self.assertEqual(self.causes("nanî taze", "نان تازە", "--profile", "ckb"), (0, 0, 0, 1))

    def test_readings_survive_beside_a_letter_that_the_fold_loses(self):
        for pair in (("mall", "ماڵ"), ("bellam", "بەڵام"), ("bagh", "باغ"), ("dil", "دڵ")):
            self.assertEqual(self.causes(*pair, "--profile", "garrusi-2026")[2:], (0, 0), pair)

    def test_blank_rows_are_not_part_of_the_control(self):
        self.tsv("all.tsv", ("u1", "min", "تۆ", "من"), ("u2", "nan", "نان", ""),
                 header=("id", "latin", "heard", "correct"))
        control = self.json("score", "all.tsv", "all.tsv", "--ref-text-column", "latin",
                            "--hyp-text-column", "heard", "--control", "all.tsv",
                            "--control-text-column", "correct", "--profile", "ckb")["control"]
        self.assertEqual((control["segments"], edits(control["words"])), (1, (1, 0, 0, 0)))

    def test_an_icu_transform_named_by_language_logs_what_it_leaves(self):
        for name in ("Russian-Latin/BGN", "[:Cyrillic:] Russian-Latin/BGN"):
            self.write("p.json", '{"format": 1, "name": "p", "version": 1, "reference": [], '
                       f'"stages": [{{"name": "latin", "steps": [{{"icu": "{name}"}}]}}]}}')
            log = self.system("mir dak", "мир ђак", "--profile", "p.json")["unmapped"]
            self.assertEqual([item["char"] for item in log["chars"]], ["ђ"])

    def test_spacing_needs_no_tables(self):
        self.assertEqual(self.causes("the note book fell", "the notebook fell"), (0, 0, 2, 0))

    def test_null_with_the_reason(self):
        for options, reason in ((["--costs", "sclite"], "unit costs"),
                                (["--no-attribution"], "off")):
            system = self.system("a", "b", *options)
            self.assertIsNone(system["attribution"])
            self.assertIn(reason, system["attribution_detail"]["reason"])

    def test_long_segments_are_cut_and_say_so(self):
        for repeats, cut in ((125, 0), (500, 1)):
            common = " ".join(f"w{n}" for n in range(13))
            system = self.system(f"note book red {common} " * repeats,
                                 f"notebook bed {common} " * repeats)
            self.assertEqual(system["attribution_detail"]["cut_segments"], cut)
            self.assertEqual([system["attribution"][cause] for cause in CAUSES],
                             [0, 0, 2 * repeats, repeats])

    def test_a_long_segment_with_no_hit_is_cut_too(self):
        self.assertEqual(self.causes("a " * 4500, "b " * 4400), (0, 0, 0, 4500))

    def test_the_shares_sum_to_the_errors_everywhere(self):
        result = self.json("score", EXAMPLE / "source.tsv", EXAMPLE / "hasty.tsv",
                           "--profile", "garrusi-2026", "--csv", "s.csv")
        system = result["systems"][0]
        self.assertTrue(all(system["attribution"].values()))
        self.assertEqual(sum(system["attribution"].values()), headline(result)["errors"])
        for group in system["groups"]["speaker"]:
            self.assertEqual(sum(group["attribution"].values()), group["words"]["errors"])
        for row in self.rows("s.csv"):
            shares = [row[f"errors_{cause}"] for cause in CAUSES]
            if row["stage"] == "folded":
                self.assertEqual(sum(map(int, shares)),
                                 sum(int(row[f"word_{edit}"]) for edit in ("sub", "del", "ins")))
            else:
                self.assertEqual(shares, [""] * 4)

    def test_the_control_covers_its_own_segments(self):
        self.texts("ref.tsv", "min hatim", "nan")
        self.texts("hyp.tsv", "تۆ هات", "شار")
        self.texts("correct.tsv", "من هات")
        control = self.json("score", "ref.tsv", "hyp.tsv", "--profile", "garrusi-2026",
                            "--control", "correct.tsv", "--out", "r")["control"]
        self.assertEqual((control["segments"], control["attribution"]["reading"]), (1, 1))
        self.assertEqual(edits(control["systems"][0]["words"]), (0, 2, 0, 0))
        self.assertIn("floor", self.read("r/summary.md"))
        self.run_program("verify", "r")

    def test_merges_and_the_hits_that_rest_on_them(self):
        result = self.json("score", self.texts("ref.tsv", "Şar sar, şar dêr nan"),
                           self.texts("hyp.tsv", "سار سار شار دەر نان"), "--profile", "ckb")
        self.assertEqual(result["reference"]["merges"]["list"], [
            {"folded": "sar", "words": [{"text": "şar", "count": 2}, {"text": "sar", "count": 1}]}])
        system = result["systems"][0]
        self.assertEqual((headline(result)["hits"], system["folded_hits"], system["merged_hits"]),
                         (5, 2, 1))

    def test_the_denominator_splits_the_change(self):
        rows = self.system("A well-known song", "a well known tune", "--profile", "basic",
                           "--denominator")["denominator"]
        self.assertEqual([(rows[i]["words"]["errors"], rows[i]["words"]["n"]) for i in (0, -1)],
                         [(4, 3), (1, 4)])
        self.assertAlmostEqual(rows[-1]["agreement"], (1 - 4) / 3)
        self.assertAlmostEqual(rows[-1]["size"], 1 / 4 - 1 / 3)


class Audit(CommandTest):
    PAIR = ("ref.tsv", "hyp.tsv", "--profile", "garrusi-2026")

    def setUp(self):
        super().setUp()
        self.texts("ref.tsv", "le dür bû", "sür", "nan nan nan")
        self.texts("hyp.tsv", "لە دۊر بوو", "سۊر", "نان٭ نان٭ نان٭")

    def test_characters_rank_by_their_cost(self):
        first, second = self.json("audit", *self.PAIR)["systems"][0]["unmapped"]["chars"]
        self.assertEqual((first["codepoint"], first["count"], first["errors"]), ("U+06CA", 2, 4))
        self.assertEqual((second["codepoint"], second["count"], second["errors"]), ("U+066D", 3, 0))
        self.assertEqual(first["contexts"][0],
                         {"id": "u1", "text": "لە دۊر بوو", "reference": "dur"})
        best = first["suggestions"][0]
        self.assertEqual((best["text"], best["evidence"], best["count"]), ("u", "reference", 2))

    def test_ranking_keeps_every_character(self):
        self.texts("ref.tsv", "dür sür", "ava", "nan nan nan")
        self.texts("hyp.tsv", "دۊر سۊر", "ئاۋا", "نان٭ نان٭ نان٭")
        found = self.json("audit", *self.PAIR)["systems"][0]["unmapped"]["chars"]
        self.assertEqual([(item["char"], item["errors"]) for item in found],
                         [("ۊ", 4), ("ۋ", 2), ("٭", 0)])

    def test_the_suggested_profile_mends_and_compare_shows_it(self):
        self.run_program("audit", *self.PAIR, "--suggest", "own/fix.json")
        before = self.json("score", *self.PAIR, "--out", "before")
        after = self.json("score", "ref.tsv", "hyp.tsv", "--profile", "own/fix.json",
                          "--out", "after")
        self.assertEqual((headline(before)["errors"], headline(after)["errors"]), (4, 0))
        self.assertEqual(before["reference"]["sha256"], after["reference"]["sha256"])
        changes = self.json("compare", "before", "after")
        system, = changes["systems"]
        self.assertEqual(system["words"]["errors"], {"before": 4, "after": 0, "change": -4})
        self.assertEqual(system["unmapped"]["total"]["change"], -5)
        self.assertEqual([move["id"] for move in system["moved"]], ["u1", "u2"])
        self.assertTrue(any(table["name"].startswith("fix.") for table in changes["tables"]))
        self.assertIn("reference is the same",
                      self.run_program("compare", "before", "after").stdout)

    def test_suggestions_never_replace_an_edited_table(self):
        self.run_program("audit", *self.PAIR, "--suggest", "fix.table")
        edited = self.read("fix.table") + "# checked\n"
        self.write("fix.table", edited)
        self.refused("audit", *self.PAIR, "--suggest", "fix.json", naming=["fix.table"])
        self.assertEqual(self.read("fix.table"), edited)

    def test_one_file_alone(self):
        self.texts("field.tsv", "beła më")
        options = ("field.tsv", "--profile", "garrusi-2026")
        found = self.json("audit", *options, "--side", "ref", "--suggest", "fix.json")
        self.assertEqual([(c["char"], c["suggestions"][0]["text"], c["suggestions"][0]["evidence"])
                          for c in found["reference"]["unmapped"]["chars"]],
                         [("ë", "e", "decomposition"), ("ł", "l", "name")])
        self.run_program("freeze", "field.tsv", "--profile", "fix.json", "--out", "frozen")
        self.assertEqual(self.read("frozen/reference.tsv"), "u1\tbela me\n")
        heard = self.json("audit", "hyp.tsv", "--profile", "garrusi-2026", "--side", "hyp")
        self.assertEqual(heard["systems"][0]["unmapped"]["total"], 5)
        self.refused("audit", *options, status=2, naming=["--side"])

    def test_a_letter_that_the_reference_lost_too_is_not_voted_away(self):
        self.texts("ref.tsv", "mał", "guł")
        self.texts("hyp.tsv", "ماڵ", "گوڵ")
        lost, = self.json("audit", *self.PAIR)["systems"][0]["unmapped"]["chars"]
        self.assertEqual([(s["text"], s["evidence"]) for s in lost["suggestions"]], [("l", "name")])

    def test_a_confusable_is_suggested(self):
        self.texts("typed.tsv", "كار کار")
        found = self.json("audit", "typed.tsv", "--profile", "garrusi-2026", "--side", "hyp")
        best = found["systems"][0]["unmapped"]["chars"][0]["suggestions"][0]
        self.assertEqual((best["text"], best["evidence"]), ("k", "confusable"))

    def test_compare_shows_a_changed_reference_and_unpaired_systems(self):
        self.texts("split.tsv", "beła")
        self.run_program("score", "split.tsv", "hyp.tsv", "ref.tsv", "--profile", "garrusi-2026",
                         "--out", "a")
        self.run_program("score", "split.tsv", "hyp.tsv", "--profile", "sdh", "--out", "b")
        changes = self.json("compare", "a", "b")
        self.assertEqual(changes["reference"]["words"], {"before": 2, "after": 1, "change": -1})
        self.assertEqual(changes["unpaired"], [{"name": "ref", "status": "removed"}])
        self.assertIn("reference changed", self.run_program("compare", "a", "b").stdout)
