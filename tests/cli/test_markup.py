"""Transcribers' markup: the warning, the conventions, and freezing with them."""

import json
import shutil

from support import ROOT, CommandTest, edits, headline

FIELD = ("--markup", "field")
OWN = "format 1\nname own\nversion 1\njoin + U+0023\ncomment * *\ndrop um\nunintelligible unk\n"


class Conventions(CommandTest):
    def assert_spoken(self, cases, markup="field"):
        done = self.run_program("convert", "--profile", "plain", "--side", "ref", "--markup",
                                markup, stdin="".join(text + "\n" for text in cases))
        self.assertEqual(dict(zip(cases, done.stdout.split("\n"))), cases)

    def test_markup_goes(self):
        self.assert_spoken({
            "a-b=c d‑e": "abc de", "ha- hat -e": "ha hat e", "so--then - yes": "so then yes",
            "hat-Ø Ø=çû a-∅-n Ø": "hat çû an", "hat-Ø.": "hat.",
            "a [b [c] d] e((f g))h": "a e h", "[laughs], a [sighs]. b, [c]. d": "a. b, d",
            "a (.) b (..) c(0.5)d (1,2) (2s) (--) e": "a b c d e",
            "muş(t) (a)ve (two words) (1990) hat(?)": "muşt ave two words 1990 hat",
            "ha:t ha::: haːt": "hat ha hat",
            "<fa>a b</fa>-eke <ckb-IQ>c</ckb-IQ>": "a beke c", "a@fa-eke b@s:eng.": "aeke b.",
            "ما‌ڵ-ەکە [پێکەنین]": "ما‌ڵەکە", "((coughs))": ""})

    def test_speech_stays(self):
        self.assert_spoken({text: text for text in (
            "Øst ø", "10:30 1990-95 -5", "me@example.org", "<qr> AlktAb @@LAT",
            "what??? xx maxxx", "an [open bracket", "it was unintelligible")})

    def test_unintelligible_marks(self):
        marks = ("a xxx b", "XXX", "xxxx.", "a ???", "(???)", "a-xxx", "[unintelligible]",
                 "[ Unintelligible 00:12 ]", "((inaudible))", "<inaudible>", "[xxx]", "ئەو ؟؟؟")
        self.assert_spoken(dict.fromkeys(marks, ""))

    def test_a_file_of_ones_own(self):
        self.write("own.markup", "\ufeff" + OWN.replace("\n", "\r\n"))
        self.assert_spoken({"a+b c#d e-f *laughs* um drum": "ab cd e-f drum", "a UNK": ""},
                           "own.markup")

    def test_the_shipped_file_can_be_copied(self):
        self.assertIn({"id": "field@1", "kind": "markup"},
                      [{key: file[key] for key in ("id", "kind")}
                       for file in self.json("tables", "list")["files"]])
        shown = self.run_program("tables", "show", "field").stdout
        self.write("mine.txt", shown + "drop um\n")
        self.refused("tables", "check", "mine.txt", naming=["name of its own"])
        self.write("mine.txt", shown.replace("name field", "name mine") + "drop um\n")
        self.run_program("tables", "check", "mine.txt")
        self.assertEqual(self.json("tables", "diff", "field", "mine.txt")["added"], ["drop um"])

    def test_bad_files_are_refused(self):
        for line, cause in (("glue -", "'glue'"), ("comment [", "closing sign"),
                            ("join #", "U+0023"), ("join U+D800", "U+D800"),
                            ("example a+b", "->"), ("example a+b -> a b", "'ab'")):
            self.write("own.markup", OWN + line + "\n")
            self.refused("tables", "check", "own.markup", naming=["own.markup:8", cause])
        self.texts("ref.tsv", "a")
        self.refused("score", "ref.tsv", "ref.tsv", "--markup", "feld", naming=["field@1"])
        self.refused("convert", "--profile", "plain", *FIELD, naming=["--side ref"], status=2)


class Warnings(CommandTest):
    def warning(self, *texts, options=()):
        self.texts("ref.tsv", *texts)
        found = self.json("score", "ref.tsv", "ref.tsv", "--profile", "basic", *options)
        return "".join(text for text in found["warnings"] if "--markup" in text)

    def test_each_kind_is_noticed(self):
        for text in ("hat=e", "hat-Ø", "a [laughs]", "a ((b))", "a (.) b", "a (0.5) b", "ha:t",
                     "<fa>a</fa>", "b@fa", "a xxx", "a ???", "mu(s) da(t) e(w)"):
            self.assertTrue(self.warning(text, "so"), text)

    def test_prose_is_not(self):
        self.assertEqual(self.warning(
            "A well-known, up-to-date al-kitāb (see below): the file(s) came at 10:30 (1990).",
            "What??? Write to me@example.org or see https://example.org [1]; 2 + 2 = 4 (3.5).",
            "<qr> AlktAb <lY @@LAT <UNK>"), "")
        self.assertEqual(self.warning("They wrote it [sic].", *["an ordinary sentence"] * 100), "")

    def test_it_gives_the_effect_on_the_word_count(self):
        text = self.warning("a-b c=d [e f]", "g (0.5)", "h xxx", "i")
        self.assertIn("4 signs of a transcriber's markup in 3 segments", text)
        self.assertIn("has 11 words, and with --markup field it has 4 and leaves out 1", text)

    def test_what_is_dealt_with_draws_none(self):
        self.assertEqual(self.warning("a [laughs]", options=["--drop-tags"]), "")
        self.assertEqual(self.warning("a [laughs]", options=FIELD), "")

    def test_freeze_warns_and_no_text_withholds_the_example(self):
        self.texts("ref.tsv", "a ((secret))")
        self.assertIn("--markup", self.run_program("freeze", "ref.tsv", "--out", "f").stderr)
        self.run_program("score", "f", "ref.tsv", "--no-text", "--out", "bare")
        self.assertIn("frozen again with --markup", self.read("bare/summary.json"))
        for path in (self.folder / "bare").iterdir():
            self.assertNotIn("secret", path.read_text("utf-8"))


class Scoring(CommandTest):
    def setUp(self):
        super().setUp()
        self.texts("ref.tsv", "dog-s bark=ed [laughs]", "we xxx home", "it (.) rain(ed)")
        self.texts("hyp.tsv", "dogs barked", "we all went home", "it snowed")

    def assert_scored(self, result):
        self.assertEqual(edits(headline(result)), (3, 1, 0, 0))
        self.assertEqual(result["reference"]["unintelligible"], ["u2"])
        self.assertEqual(result["reference"]["excluded_by"]["unintelligible"], 1)
        self.assertEqual(result["systems"][0]["excluded"], 1)
        self.assertIn("|markup:field@1,", result["signature"])
        self.assertEqual(result["warnings"], [])

    def test_results_verify(self):
        self.assert_scored(self.json("score", "ref.tsv", "hyp.tsv", *FIELD, "--out", "results",
                                     "--denominator"))
        self.run_program("verify", "results")
        self.run_program("score", "ref.tsv", "hyp.tsv", *FIELD, "--out", "bare", "--no-text")
        self.run_program("verify", "bare")

    def test_it_is_frozen_with_the_reference(self):
        self.run_program("freeze", "ref.tsv", *FIELD, "--out", "frozen")
        self.assertIn("dog-s bark=ed [laughs]", self.read("frozen/source.tsv"))
        self.assertTrue(self.json("verify", "frozen")["follows_from_source"])
        self.assert_scored(self.json("score", "frozen", "hyp.tsv"))
        self.assert_scored(self.json("score", "frozen", "hyp.tsv", *FIELD))
        self.run_program("freeze", "frozen", "--profile", "basic", "--out", "again")
        self.assert_scored(self.json("score", "again", "hyp.tsv"))
        self.write("own.markup", OWN)
        self.refused("score", "frozen", "hyp.tsv", "--markup", "own.markup", naming=["--markup"])
        self.run_program("freeze", "frozen", "--markup", "own.markup", "--out", "own")
        self.assertIn("dog-s", self.read("own/reference.tsv"))

    def test_a_reference_frozen_without_it_is_format_1_and_refuses_it(self):
        self.run_program("freeze", "ref.tsv", "--out", "frozen")
        self.assertEqual(json.loads(self.read("frozen/manifest.json"))["format"], 1)
        self.refused("score", "frozen", "hyp.tsv", *FIELD, naming=["freeze"])

    def test_other_transcribers(self):
        self.texts("other.tsv", "dog=s ((noise)) barked", "we went home", "it ???")
        result = self.json("score", "ref.tsv", "hyp.tsv", *FIELD, "--also-ref", "other.tsv",
                           "--out", "results")
        other = result["systems"][0]["references"][1]
        self.assertEqual((other["segments"], edits(other["words"])), (1, (2, 0, 0, 0)))
        self.run_program("verify", "results")

    def test_a_join_by_time_cuts_no_tag_or_comment_in_two(self):
        self.write("ref.stm", "r 1 A 0 4 one two\nr 1 A 4 8 three four\n")
        self.write("hyp.stm", "r 1 A 0 8 one two [a door closes far away] three four\n")
        self.write("other.stm", "r 1 A 0 8 one two ((a door closes far away)) thr-ee four\n")
        for join in (("--time-join", "text"), ("--time-join", "midpoint"), ("--by-recording",)):
            result = self.json("score", "ref.stm", "hyp.stm", "--drop-tags", *FIELD, *join,
                               "--also-ref", "other.stm", "--out", "results")
            for score in result["systems"][0]["references"]:
                self.assertEqual(edits(score["words"]), (4, 0, 0, 0))
            self.run_program("verify", "results")

    def test_align_and_audit(self):
        self.assertNotIn("laughs", self.run_program("align", "ref.tsv", "hyp.tsv", *FIELD).stdout)
        self.texts("odd.tsv", "ew [日本] hat")
        audit = ("audit", "odd.tsv", "--side", "ref", "--profile", "sdh", "--max-unmapped", 0)
        self.run_program(*audit, status=3)
        self.run_program(*audit, *FIELD)

    def test_learn(self):
        self.texts("text.tsv", "kur-ek [laughs loudly] hat", "xxx bû")
        self.assertEqual(self.json("learn", "text.tsv", "--profile", "ckb", *FIELD,
                                   "--out", "own.model")["words"], 2)

    def test_learn_from_pairs(self):
        words = [a + b + c for a in "bdkm" for b in "ao" for c in "nst"]
        heard = str.maketrans("bdkmaonst", "бдкмаонст")
        lines = [" ".join(words[(n + k * 5) % 24] for k in range(4)) for n in range(48)]
        self.texts("heard.tsv", *(line.translate(heard) for line in lines))
        self.texts("clean.tsv", *lines)
        self.texts("marked.tsv", *(f"{line[0]}-{line[1:]} [laughs]" for line in lines))
        for name, options in (("clean", ()), ("marked", FIELD)):
            self.run_program("learn", f"{name}.tsv", "--pairs", "heard.tsv", *options,
                             "--name", "own", "--out", name)
        for path in (self.folder / "clean").iterdir():
            self.assertEqual(self.read(f"marked/{path.name}"), path.read_text("utf-8"), path.name)

    def test_nothing_left(self):
        self.texts("ref.tsv", "xxx")
        self.refused("score", "ref.tsv", "hyp.tsv", *FIELD, naming=["unintelligible"])


class StoredRules(CommandTest):
    """A frozen reference keeps the rule for tags that it was made with."""

    def check(self, fixture, reference, counts, signature):
        shutil.copytree(ROOT / "tests" / "compatibility" / fixture, self.folder, dirs_exist_ok=True)
        self.assertTrue(self.json("verify", reference)["follows_from_source"])
        for options in ((), ("--drop-tags",)):
            result = self.json("score", reference, "hypothesis.tsv", "--out", "fresh", *options)
            self.assertEqual(edits(headline(result)), counts)
            self.assertIn(signature, result["signature"])
            self.run_program("verify", "fresh")

    def test_format_1(self):
        # "open [door closes] it" against "open it"; "a-b xxx" against "ab [ Silence ]".
        self.check("format-1-tags", "results/reference", (2, 2, 2, 2), "|drop-tags|")
        self.run_program("verify", "results")
        self.run_program("freeze", "results/reference", "--drop-tags", "--out", "anew")
        self.assertIn("u1\topen it\n", self.read("anew/reference.tsv"))

    def test_format_2(self):
        self.check("format-2", "reference", (2, 0, 0, 0), "|drop-tags:anywhere|markup:field@1,")
        manifest = "reference/manifest.json"
        self.write(manifest, self.read(manifest).replace('"format": 2', '"format": 3'))
        self.refused("verify", "reference", naming=["format 3", "newer"])
