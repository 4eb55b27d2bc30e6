"""Freezing a reference, and what a frozen one refuses."""

import hashlib
import re
import shlex
import shutil
from unittest.mock import ANY

from support import ROOT, CommandTest, headline


class Frozen(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("ref.jsonl",
                   '{"id": "u1", "speaker": "A", "duration": 1.5, "text": "Şarî\\tgewre\\\\ <x>"}\n'
                   '{"id": "u2", "speaker": "B", "duration": 0.2, "text": "secret"}\n'
                   '{"id": "u3", "speaker": "A", "duration": 2, "text": "min-hatim"}\n')
        self.texts("hyp.tsv", "شاری گەورە", "نان", "منهاتم")

    def freeze(self, *options):
        return self.json("freeze", "ref.jsonl", "--profile", "garrusi-2026", "--out", "f", *options)

    def test_it_scores_like_its_source(self):
        options = ("--where", "speaker=A", "--drop-tags")
        frozen = self.freeze(*options)
        self.assertEqual(self.read("f/reference.tsv"), "u1\tsari gewre\nu3\tmin hatim\n")
        self.assertEqual(frozen["reference"]["sha256"],
                         hashlib.sha256(self.read("f/reference.tsv").encode()).hexdigest())
        self.assertNotIn("secret", self.read("f/source.tsv"))
        direct = self.json("score", "ref.jsonl", "hyp.tsv", "--profile", "garrusi-2026", *options)
        (self.folder / "ref.jsonl").unlink()
        stored = self.json("score", "f", "hyp.tsv")
        for key in ("name", "reading", "frozen"):
            del direct["reference"][key], stored["reference"][key]
        self.assertEqual(stored, direct)
        self.assertEqual((stored["systems"][0]["excluded"], stored["reference"]["duration"]),
                         (1, 3.5))

    def test_of_what_is_left_out_it_stores_a_sign_for_each_word(self):
        self.write("ref.stm", "r 1 A 0 2 we left\nr 1 B 2 4 Our secret [sighs] our plan\n")
        self.run_program("freeze", "ref.stm", "--where", "speaker=A", "--profile", "basic",
                         "--out", "f")
        signs = re.search(r"\thashes:(\S*)\t", self.read("f/source.tsv"))[1]
        self.assertEqual((len(signs), signs[0]), (4, signs[2]))
        self.run_program("freeze", "f", "--out", "g")
        self.assertEqual(self.read("g/source.tsv"), self.read("f/source.tsv"))

    def test_short_segments_are_recorded(self):
        self.freeze("--min-duration", "0.3")
        self.assertEqual(self.json("score", "f", "hyp.tsv")["reference"]["too_short"], ["u2"])

    def test_a_changed_byte_in_any_file_is_refused(self):
        self.freeze()
        self.run_program("verify", "f")
        for path in [path for path in (self.folder / "f").rglob("[!.]*") if path.is_file()]:
            content = path.read_bytes()
            for changed in (content + b"\n", content[:9] + b"~" + content[10:], None):
                with self.subTest(path.name):
                    path.unlink() if changed is None else path.write_bytes(changed)
                    self.refused("verify", "f", naming=[path.name])
                    self.refused("score", "f", "hyp.tsv", naming=[path.name])
            path.write_bytes(content)

    def test_it_is_never_folded_again(self):
        self.freeze()
        edited = self.read("f/reference.tsv").replace("secret", "nan")
        old, new = (hashlib.sha256(text.encode()).hexdigest()
                    for text in (self.read("f/reference.tsv"), edited))
        self.write("f/reference.tsv", edited)
        self.write("f/manifest.json", self.read("f/manifest.json").replace(old, new))
        self.redo_hashes("f")
        self.run_program("score", "f", "hyp.tsv", "--csv", "s.csv")
        self.assertEqual(self.rows("s.csv")[-2]["wer"], "0")
        self.assertIn("not what the stored source", self.run_program("verify", "f").stderr)

    def test_options_that_would_change_it_are_refused(self):
        self.freeze()
        self.write("ids.txt", "u1\n")
        for options in (("--profile", "plain"), ("--where", "speaker=A"), ("--ids", "ids.txt"),
                        ("--min-duration", "1"), ("--drop-tags",), ("--ref-text-column", "x")):
            self.refused("score", "f", "hyp.tsv", *options, naming=["frozen"])

    def test_another_profile_with_the_same_reference_is_allowed(self):
        self.texts("clean.tsv", "Min", "nan", "şar")
        self.run_program("freeze", "clean.tsv", "--profile", "garrusi-2026", "--out", "f")
        self.assertEqual(self.json("score", "f", "hyp.tsv", "--profile", "sdh", "--out", "r"),
                         self.json("score", "r/reference", "hyp.tsv") | {"reference": ANY})
        self.run_program("verify", "r")

    def test_freezing_again_starts_from_the_stored_source(self):
        self.freeze("--where", "speaker=A")
        self.run_program("freeze", "f", "--profile", "plain", "--out", "g")
        self.assertEqual(self.read("g/reference.tsv"), "u1\tŞarî gewre\\ <x>\nu3\tmin-hatim\n")

    def test_unmapped_characters_are_refused_with_the_words_that_they_split(self):
        self.texts("lossy.tsv", "bełam hat")
        options = ("lossy.tsv", "--profile", "garrusi-2026", "--out", "f")
        self.refused("freeze", *options, naming=["U+0142", "splits bełam", "--allow-unmapped",
                                                 "orthofold audit lossy.tsv --side ref"])
        self.assertFalse((self.folder / "f").exists())
        self.assertIn("U+0142", self.run_program("score", *options[:3], "hyp.tsv").stderr)
        self.run_program("freeze", *options, "--allow-unmapped")
        self.assertEqual(self.json("score", "f", "hyp.tsv")["reference"]["unmapped"]["total"], 1)

    def test_the_named_audit_reads_the_file_the_same_way(self):
        self.tsv("my file.tsv", ("u1", "house", "małeke"), header=("id", "text", "latin"))
        refusal = self.run_program("freeze", "my file.tsv", "--text-column", "latin", "--profile",
                                   "garrusi-2026", "--out", "f", status=1).stderr
        command = shlex.split(re.search("run: orthofold (.*)", refusal)[1])
        self.assertEqual(self.json(*command)["reference"]["unmapped"]["total"], 1)

    def test_one_frozen_with_nist_is_not_scored_without_it_in_silence(self):
        self.run_program("freeze", self.texts("c.tsv", "{ a / b }"), "--nist", "--out", "f")
        self.refused("score", "f", "hyp.tsv", naming=["--nist"])
        self.refused("inspect", "f", naming=["frozen reference"])

    def test_it_replaces_nothing(self):
        self.freeze()
        self.freeze()
        before = self.read("f/reference.tsv")
        self.refused("freeze", "ref.jsonl", "--out", "f", naming=["overwritten"])
        self.assertEqual(self.read("f/reference.tsv"), before)
        self.run_program("verify", "f")

    def test_line_numbers_stay_ids(self):
        self.write("ref.txt", "a b\n\nc d\n")
        self.write("hyp.txt", "a b\nx\nc\n")
        self.write("ids.txt", "2\n3\n")
        self.run_program("freeze", "ref.txt", "--ids", "ids.txt", "--out", "f")
        self.assertEqual(self.read("f/reference.tsv"), "2\t\n3\tc d\n")
        self.assertEqual(headline(self.json("score", "f", "hyp.txt", "--out", "r"))["errors"], 2)
        self.run_program("verify", "r")

    def test_the_example_is_frozen_from_its_source(self):
        shutil.copytree(ROOT / "refs" / "example", self.folder / "e")
        self.run_program("freeze", "e/source.tsv", "--profile", "sdh@1", "--out", "e/reference")
