"""The commands convert, tables and learn, and users' own tables and profiles."""

import hashlib
import json
import shutil

from support import ROOT, CommandTest, edits, headline

HEADING = "format 1\nname own\nversion 1\n"


class WithProfiles(CommandTest):
    def profile(self, path, **keys):
        return self.write(path, json.dumps({"format": 1, "name": "own", "version": 1, **keys}))

    def one_table(self, path, table):
        return self.profile(path, reference=[], stages=[{"name": "s", "steps": [{"table": table}]}])

    def convert(self, text, profile, *options):
        return self.run_program("convert", "--profile", profile, *options, stdin=text).stdout


class Convert(WithProfiles):
    def test_a_line_comes_out_for_each_line_in(self):
        self.assertEqual(self.convert("A,b\n\n!\n  c", "basic"), "a b\n\n\nc\n")
        self.assertEqual(self.convert("", "basic"), "")
        self.assertEqual(self.json("convert", "--profile", "basic", stdin="A\n\n")["lines"],
                         ["a", ""])

    def test_stage_and_side(self):
        self.assertEqual(self.convert("شار", "ckb", "--stage", "translit"), "şar\n")
        self.assertEqual(self.convert("شار", "ckb"), "sar\n")
        self.assertEqual(self.convert("Şar <unk>", "ckb", "--side", "ref", "--drop-tags"), "sar\n")
        self.refused("convert", "--profile", "ckb", "--stage", "x", status=2,
                     naming=["raw, translit, folded"])
        self.refused("convert", status=2, naming=["--profile"])
        self.refused("convert", "--profile", "sorani", naming=["sorani", "ckb@1"])

    def test_the_warning_counts_losses_up_to_the_stage(self):
        arguments = ("convert", "--profile", "garrusi-2026")
        self.assertIn("2 unmapped", self.run_program(*arguments, stdin="ماڵ دۊر").stderr)
        done = self.run_program(*arguments, "--stage", "translit", stdin="ماڵ دۊر")
        self.assertIn("1 unmapped character: U+06CA", done.stderr)

    def test_the_trace_names_each_rule_and_its_line(self):
        self.write("t.table", HEADING + "a -> b\nc -> d\n")
        trace = self.convert("ax", self.one_table("p.json", "t.table"), "--trace")
        self.assertIn("t.table:4  a -> b", trace)
        self.assertIn("unmapped  U+0078", trace)
        self.assertNotIn("c -> d", trace)

    def test_kurdish_as_people_type_it_reads_as_the_standard_spelling(self):
        for typed, standard in [("كوردي", "کوردی"), ("مالى", "مالی"), ("ھات", "هات"),
                                ("ئه\u200cوه", "ئەوە"), ("بیه.", "بیە."), ("رِاست", "ڕاست"),
                                ("بالاَ", "باڵا"), ("کـــورد\u200f", "کورد"), ("ﺳﻼﻡ", "سلام"),
                                ("صَبر", "سبر"), ("۱٢3", "123"), ("کو\ufe76رد", "کورد")]:
            for profile in ("ckb", "sdh", "kmr"):
                both = self.json("convert", "--profile", profile, "--stage", "translit",
                                 stdin=f"{typed}\n{standard}")
                self.assertEqual((both["lines"][0], both["unmapped"]["total"]),
                                 (both["lines"][1], 0))

    def test_the_kurdish_fold_keeps_letters_apart_and_words_whole(self):
        self.assertEqual(self.convert("Çê, îş; ûü řł “a’bˀc” (İı)… ll rr aжb", "sdh", "--side",
                                      "ref"), "ce is uu rl abc ii ll rr aжb\n")


class OwnFiles(WithProfiles):
    def signature(self, profile):
        self.texts("text.tsv", "a b")
        return self.json("score", "text.tsv", "text.tsv", "--profile", profile)["signature"]

    def test_paths_start_from_the_naming_file_and_leave_no_mark_on_the_signature(self):
        self.write("one/deep/t.table", HEADING + "include ../t.table\nb -> 2\n")
        self.write("one/t.table", HEADING + "a -> 1\n")
        self.one_table("one/p.json", "deep/t.table")
        shutil.copytree(self.folder / "one", self.folder / "two")
        self.assertEqual(self.convert("ab", "one/p.json"), "12\n")
        self.assertEqual(self.signature("one/p.json"), self.signature("two/p.json"))
        self.write("two/t.table", HEADING + "a -> 3\n")
        self.assertNotEqual(self.signature("one/p.json"), self.signature("two/p.json"))

    def test_a_frozen_reference_needs_none_of_the_files(self):
        self.write("own/t.table", HEADING + "ڎ -> d\n")
        self.profile("own/p.json", extends="sdh", fallback={"hypothesis": "t.table"})
        self.run_program("freeze", self.texts("ref.tsv", "ada"), "--profile", "own/p.json",
                         "--out", "frozen")
        shutil.rmtree(self.folder / "own")
        result = self.json("score", "frozen", self.texts("hyp.tsv", "ئاڎا"))
        self.assertEqual(edits(headline(result)), (1, 0, 0, 0))

    def test_suggestions_extend_the_profile_that_a_frozen_reference_holds(self):
        self.write("own/t.table", HEADING + "include ../far/u.table\n")
        self.write("far/u.table", HEADING + "ڎ -> d\n")
        self.profile("own/base.json", extends="ckb", fallback={"hypothesis": "t.table"})
        self.profile("own/p.json", extends="base.json")
        self.run_program("freeze", self.texts("ref.tsv", "ada dûr"), "--profile", "own/p.json",
                         "--out", "frozen")
        for folder in "own", "far":
            shutil.rmtree(self.folder / folder)
        pair = "frozen", self.texts("hyp.tsv", "ئاڎا دۊر")
        self.run_program("audit", *pair, "--suggest", "fix.json")
        result = self.json("score", *pair, "--profile", "fix.json")
        self.assertEqual(edits(headline(result)), (2, 0, 0, 0))

    def test_windows_encodings_change_nothing(self):
        self.one_table("p.json", "t.table")
        text = HEADING + "ش -> ş\n"
        self.write("t.table", text)
        expected = self.signature("p.json")
        for encoding in ("utf-8-sig", "utf-16"):
            self.write("t.table", text.replace("\n", "\r\n").encode(encoding))
            self.assertEqual(self.signature("p.json"), expected)

    def test_fallbacks_take_the_place_of_what_any_step_loses(self):
        self.write("x.table", HEADING + "ۊ -> ü\nU+06B5 -> ll\ndelete ع\nseparator ڎ\nkeep ژ ې\n")
        self.write("y.table", HEADING + "ł -> l\n")
        self.write("z.table", HEADING + "ۊ -> ô\nغ -> x\n")
        self.profile("x.json", extends="garrusi-2026@1",
                     fallback={"hypothesis": "x.table", "reference": "y.table"})
        self.profile("z.json", extends="x.json", fallback={"hypothesis": "z.table"})
        text = "دۊر ماڵە ماعە ماڎا ژاې باغە"
        result = self.json("convert", "--profile", "x.json", stdin=text)
        self.assertEqual(result["lines"], ["dur malle mae ma a jaې ba e"])
        self.assertEqual([char["codepoint"] for char in result["unmapped"]["chars"]], ["U+063A"])
        self.assertEqual(self.convert(text, "z.json"), "dor malle mae ma a jaې baxe\n")
        self.assertEqual(self.convert("małe", "z.json", "--side", "ref"), "male\n")

    def test_an_icu_transform_logs_what_it_leaves(self):
        self.profile("p.json", reference=[],
                     stages=[{"name": "s", "steps": [{"icu": "Arabic-Latin"}]}])
        result = self.json("convert", "--profile", "p.json", stdin="بڵب")
        self.assertEqual(result["lines"], ["bڵb"])
        self.assertEqual(result["unmapped"]["chars"][0]["codepoint"], "U+06B5")
        self.assertRegex(self.signature("p.json"), r"(?i)icu\W*\d+")


class Tables(WithProfiles):
    def test_the_lock_file_lists_exactly_what_is_shipped(self):
        locked = [line.split() for line in
                  (ROOT / "tables" / "released.lock").read_text("utf-8").splitlines()]
        for digest, name in locked:
            self.assertEqual(hashlib.sha256((ROOT / "tables" / name).read_bytes()).hexdigest(),
                             digest, f"{name} is released and must not change")
        self.assertCountEqual([file["sha256"] for file in self.json("tables", "list")["files"]],
                              [digest for digest, _ in locked])
        self.run_program("tables", "check")

    def test_a_wrong_example_fails_with_its_line(self):
        self.write("t.table", HEADING + "a -> b | c\nexample a -> b | c\n")
        self.assertEqual(self.json("tables", "check", "t.table")["files"][0]["examples"], 1)
        for example, cause in (("a -> c", "gives 'b'"), ("a -> b | d", "'d' is not among")):
            self.write("t.table", HEADING + f"a -> b | c\nexample {example}\n")
            self.refused("tables", "check", "t.table", naming=["t.table:5", cause])
        self.profile("p.json", extends="basic", examples=[{"reference": "A", "result": "A"}])
        self.refused("tables", "check", "p.json", naming=["p.json", "gives 'a'"])

    def test_diff_ignores_layout_and_resolves_includes(self):
        self.write("a.table", HEADING + "a -> b\nc  ->  d  # note\nkeep x y\n")
        self.write("base.table", HEADING + "c -> d\n")
        self.write("b.table", HEADING + "include base.table\na -> e\nkeep x\n")
        result = self.json("tables", "diff", "a.table", "b.table")
        self.assertEqual((result["removed"], result["added"]),
                         (["a -> b", "keep U+0079 y"], ["a -> e"]))
        self.refused("tables", "diff", "a.table", "ckb", status=2, naming=["one kind"])
        self.refused("tables", "show", "nothing", naming=["tables list"])
        self.refused("tables", status=2, naming=["list | show"])


class Learn(WithProfiles):
    # A made-up variety that ends its nouns in i.
    TEXT = ["bani mali sari dari", "dari kari bani nani", "nani sari mali kari"]

    def learn(self, *options, **expected):
        return self.run_program("learn", self.texts("latin.tsv", *self.TEXT), "--profile", "sdh",
                                *options, **expected)

    def test_a_model_changes_the_choice_and_the_signature(self):
        self.learn("--out", "made-up.model")
        self.assertEqual(self.convert("بان دار", "sdh"), "ban dar\n")
        self.assertEqual(self.convert("بان دار", "sdh", "--model", "made-up.model"), "bani dari\n")
        self.profile("p.json", extends="sdh", model="made-up.model")
        self.assertEqual(self.convert("بان دار", "p.json"), "bani dari\n")
        self.assertNotIn("bani", self.read("made-up.model"))
        result = self.json("score", self.texts("ref.tsv", "kêw"), self.texts("hyp.tsv", "کێو"),
                           "--profile", "sdh", "--model", "made-up.model")
        self.assertIn("made-up@1", result["signature"])

    def test_only_replace_loses_an_edited_model(self):
        self.learn("--out", "m.model", "--name", "first")
        self.learn("--out", "m.model", "--name", "second")
        edited = self.read("m.model").replace("trust ", "trust 1")
        self.write("m.model", edited)
        self.assertIn("--replace", self.learn("--out", "m.model", status=1).stderr)
        self.assertEqual(self.read("m.model"), edited)
        self.learn("--out", "m.model", "--replace")
        self.assertIn("name m\n", self.read("m.model"))

    def test_the_same_text_gives_the_same_bytes(self):
        self.learn("--out", "a.model", "--name", "m")
        self.learn("--out", "b.model", "--name", "m")
        self.assertEqual(self.read("a.model"), self.read("b.model"))

    def test_refusals(self):
        self.assertIn("--out", self.learn(status=2).stderr)
        self.learn("--out", "latin.tsv", status=1)
        self.assertIn("bani", self.read("latin.tsv"))
        self.refused("learn", self.texts("arabic.tsv", "بان دار"), "--profile", "sdh", "--out",
                     "m.model", naming=["reference's script"])
        self.refused("learn", "latin.tsv", "--profile", "basic", "--out", "m.model", status=2,
                     naming=["cannot learn"])
        self.assertFalse((self.folder / "m.model").exists())
        self.refused("convert", "--profile", "garrusi-2026", "--model", "kurdish-spelling",
                     status=2, naming=["--model"])
