"""A user's file may have the name of a shipped one, and is never taken for it."""

import json

from support import CommandTest, headline
from test_learn_pairs import make_pairs


class Namesakes(CommandTest):
    def profile(self, path, name, *steps):
        return self.write(path, json.dumps({
            "format": 1, "name": name, "version": 1, "reference": steps,
            "stages": [{"name": "folded", "steps": ["reference"]}]}))

    def test_a_profile_is_frozen_and_told_apart_by_its_hash(self):
        self.profile("fa.json", "fa", "lower")
        self.run_program("freeze", self.texts("r.tsv", "A, b"), "--profile", "./fa.json",
                         "--out", "frozen")
        own = self.json("score", "frozen", self.texts("h.tsv", "a B"), "--out", "out")
        shipped = self.json("score", "r.tsv", "h.tsv", "--profile", "fa")
        self.assertEqual((own["profile"]["id"], headline(own)["errors"]), ("fa@1", 1))
        self.assertNotEqual(own["signature"].split("|")[2], shipped["signature"].split("|")[2])
        self.run_program("verify", "out")
        digits = own["signature"].split("|tables:")[1][:8]
        self.assertIn(f"From fa@1 to fa@1 (own, {digits})",
                      self.run_program("tables", "diff", "fa@1", "fa.json").stdout)

    def test_a_table_may_include_its_namesake_and_follows_todays_rules(self):
        self.write("t.table", "format 1\nname punctuation\nversion 1\ne -> i\ndelete U+0301\n")
        self.write("u.table",
                   "format 1\nname punctuation\nversion 1\ninclude punctuation@1\na -> b\n")
        for table, text, result in (("t.table", "é", "i\n"), ("u.table", "a,c", "b c\n")):
            profile = self.profile("p.json", "own", {"table": table})
            self.assertEqual(self.run_program("convert", "--profile", profile, stdin=text).stdout,
                             result)

    def test_a_suggestion_extends_the_file_that_was_audited(self):
        self.write("t.table", "format 1\nname own\nversion 1\na -> b\n")
        self.profile("ckb.json", "ckb", {"table": "t.table"})
        self.run_program("audit", self.texts("h.tsv", "a!"), "--side", "hyp", "--profile",
                         "ckb.json", "--suggest", "basic.json")
        self.assertEqual(self.run_program("convert", "--profile", "basic.json", stdin="a!").stdout,
                         "b\n")

    def test_learning_never_starts_from_the_shipped_namesake_of_a_table(self):
        pairs = make_pairs(60, 1)
        sides = (self.texts("r.tsv", *(pair[0] for pair in pairs)), "--pairs",
                 self.texts("h.tsv", *(pair[1] for pair in pairs)))
        self.write("t.table", "format 1\nname latin-fold\nversion 1\nkeep {any}\n")
        self.run_program("learn", *sides, "--out", "new",
                         "--profile", self.profile("p.json", "own", {"table": "t.table"}))
        self.assertEqual(self.read("new/fold.table"), self.read("t.table"))
        self.assertNotIn("latin-fold", self.read("new/profile.json"))
        for name in ("pashto", "fa-latin"):
            self.run_program("learn", *sides, "--out", name)
            self.assertEqual(self.run_program("convert", "--profile", f"{name}/profile.json",
                                              stdin="биду").stdout, "bidu\n")

    def test_a_stored_copy_names_no_folder_of_the_computer(self):
        self.write("private/t.table", "format 1\nname own\nversion 1\na -> b\nkeep b\n")
        self.write("work/u.table", "format 1\nname own\nversion 1\ninclude ../private/t.table\n")
        self.profile("work/p.json", "own", {"table": str(self.folder / "work" / "u.table")})
        self.run_program("freeze", self.texts("r.tsv", "b"), "--profile", "work/p.json",
                         "--out", "frozen")
        for path in (self.folder / "frozen" / "profile").iterdir():
            self.assertNotRegex(path.read_text("utf-8"), "private|work")
        self.texts("h.tsv", "a")
        stored, named = (self.json("score", "frozen", "h.tsv", *options)
                         for options in ((), ("--profile", "work/p.json")))
        self.assertEqual((headline(stored)["errors"], stored["signature"]), (0, named["signature"]))
