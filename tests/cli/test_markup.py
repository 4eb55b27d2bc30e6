"""What is not speech: the conventions, both sides, freezing with them, and brackets in doubt."""

import json
import random
import shutil

from support import ROOT, CommandTest, edits, headline

FIELD = ("--markup", "field")
OWN = "format 1\nname own\nversion 1\njoin + U+0023\ncomment * *\ndrop um\nunintelligible unk\n"
PROFILE = {"format": 1, "name": "own", "version": 1, "reference": [],
           "stages": [{"name": "raw", "steps": []}]}


class Conventions(CommandTest):
    def assert_spoken(self, cases, *options, profile="plain", side="ref"):
        done = self.run_program("convert", "--profile", profile, "--side", side, *options,
                                stdin="".join(text + "\n" for text in cases))
        self.assertEqual(dict(zip(cases, done.stdout.split("\n"))), cases)

    def test_what_cannot_be_speech_goes(self):
        for markup in ("common", "field"):
            self.assert_spoken({
                "[BLANK_AUDIO]": "", "[ Silence ] a [door closes]. b [c [d] e]": "a b",
                "[SPEAKER_01]: a": "a", "[CLS]a[SEP] b[noise] [uh][um] 好[笑]": "a b 好",
                "\u200f[پێکەنین]، a": "a", "a((f g))h ((coughs))": "a h",
                "<UNK> a<unk> <Noise> <no speech> <SPOKEN_NOISE> <noise/> < laugh >": "a",
                "<|en|><|0.00|>a b<|2.50|><|2.50|>c<|endoftext|>": "a b c",
                "<s>my day</s>": "my day", "<s> a <pad> <sos/eos>": "a",
                "(laughs) a (Upbeat Music) *sighs* {breath} (speaking in foreign language)": "a",
                "a (.) b (...) c(0.5)d (1,2) (2s) (--) (.5) (12 seconds pause)": "a b c d",
                "♪ a ♪ ♪b♪ c": "a b c"}, "--markup", markup)

    def test_common_leaves_what_may_be_speech(self):
        self.assert_spoken({text: text for text in (
            "a well-known e-mail=x ha:t xxx ???", "he (27) read (2:19) and (1-3) of (1,000) (1990)",
            "(I love music) (no) (see below) the file(s) mu(sil)", "muş[t] [th]e کت[ا]ب",
            "<qr> <bd> <n$> w<mtl> <s>l H>s>lk <lY Almdrsp bd> *lk h* >> {lY |h}",
            "a < b and c > d", "<the go> <tsk>", "[] <> [open <open ((open", "2 * 3 * 4")},
            "--markup", "common")

    def test_field_markup_goes(self):
        self.assert_spoken({
            "a-b=c d‑e": "abc de", "ha- hat -e": "ha hat e", "so--then - yes": "so then yes",
            "hat-Ø Ø=çû a-∅-n Ø": "hat çû an", "hat-Ø.": "hat.", "a (2) b (1:05)": "a b",
            "muş(t) (a)ve (two words) (1990) hat(?)": "muşt ave two words 1990 hat",
            "ha:t ha::: haːt": "hat ha hat", "<the go..> the ha[t]": "the go.. the hat",
            "<fa>a b</fa>-eke <ckb-IQ>c</ckb-IQ>": "a beke c", "a@fa-eke b@s:eng.": "aeke b.",
            "ما‌ڵ-ەکە [پێکەنین]": "ما‌ڵەکە"}, *FIELD)

    def test_speech_stays_under_field(self):
        self.assert_spoken({text: text for text in (
            "Øst ø", "10:30 1990-95 -5", "me@example.org", "what??? xx maxxx",
            "it was unintelligible")}, *FIELD)

    def test_the_first_version_of_field_is_as_it_was(self):
        self.assert_spoken({"[laughs], a [sighs]. b, [c]. d": "a. b, d", "<qr> ha[t]": "<qr> ha"},
                           "--markup", "field@1")

    def test_drop_tags_takes_any_brackets(self):
        self.assert_spoken({
            "<tsk> a\u00a0[noise],  b<int> <no idea>. < noise > <смех> [[x]]": "a b",
            "x < y > z <<quoted>> muş[t] (0.5)": "x < y > z <<quoted>> muş[t] (0.5)"},
            "--drop-tags")

    def test_a_profile_says_that_angle_brackets_are_letters(self):
        self.write("own.json", json.dumps(PROFILE | {"angle_brackets_are_letters": True}))
        text = "<qr> <UNK> <lY bd> [x]"
        for profile, spoken in (("own.json", "<qr> <lY bd>"), ("ar-buckwalter@1", "AqrA Aly bdA")):
            for options in (("--markup", "common", "--drop-tags"), FIELD):
                self.assert_spoken({text: spoken}, *options, profile=profile)

    def test_unintelligible_marks(self):
        marks = ("a xxx b", "XXX", "xxxx.", "a ???", "(???)", "a-xxx", "[unintelligible]",
                 "[ Unintelligible 00:12 ]", "((inaudible))", "<inaudible>", "[xxx]", "ئەو ؟؟؟")
        self.assert_spoken(dict.fromkeys(marks, ""), *FIELD)
        self.assert_spoken({"a xxx b": "a b", "a (inaudible 2s) b ???": "a b"}, *FIELD, side="hyp")

    def test_convert_takes_nothing_out_unasked(self):
        self.assert_spoken({"a [b] (...) <inaudible>": "a [b] (...) <inaudible>"})

    def test_a_file_of_ones_own(self):
        self.write("own.markup", "\ufeff" + OWN.replace("\n", "\r\n"))
        self.assert_spoken({"a+b c#d e-f *laughs* um drum [x]": "ab cd e-f drum [x]", "a UNK": ""},
                           "--markup", "own.markup")
        self.write("own.markup", OWN + "include common@1\nnames tsk\n")
        self.assert_spoken({"a+b [x] <tsk> <int>": "ab <int>"}, "--markup", "own.markup")

    def test_the_shipped_file_can_be_copied(self):
        self.assertIn({"id": "field@2", "kind": "markup"},
                      [{key: file[key] for key in ("id", "kind")}
                       for file in self.json("tables", "list")["files"]])
        shown = self.run_program("tables", "show", "field").stdout
        self.write("mine.txt", shown.replace("name field", "name mine") + "drop um\n")
        self.run_program("tables", "check", "mine.txt")
        self.assertEqual(self.json("tables", "diff", "field", "mine.txt")["added"], ["drop um"])

    def test_bad_files_are_refused(self):
        for line, cause in (("glue -", "'glue'"), ("comment [", "closing sign"),
                            ("join #", "U+0023"), ("join U+D800", "U+D800"),
                            ("include common", "common@1"), ("include own.markup", "shipped"),
                            ("example a+b", "->"), ("example a+b -> a b", "'ab'")):
            self.write("own.markup", OWN + line + "\n")
            self.refused("tables", "check", "own.markup", naming=["own.markup:8", cause])
        self.texts("ref.tsv", "a")
        self.refused("score", "ref.tsv", "ref.tsv", "--markup", "feld", naming=["field@2"])


class BothSides(CommandTest):
    def counts(self, reference, hypothesis, *options):
        self.texts("ref.tsv", *reference)
        self.texts("hyp.tsv", *hypothesis)
        return edits(headline(self.json("score", "ref.tsv", "hyp.tsv", *options)))

    def test_the_default_is_stated_and_can_be_turned_off(self):
        texts = (["we left [laughs] (0.5)"], ["<unk> we left"])
        for profile in ("plain", "basic", "ckb"):
            self.assertEqual(self.counts(*texts, "--profile", profile), (2, 0, 0, 0))
        result = self.json("score", "ref.tsv", "hyp.tsv")
        self.assertIn("|markup:common@1,", result["signature"])
        self.assertEqual((result["reference"]["markup"], result["reference"]["tags"],
                          result["systems"][0]["tags"], result["warnings"]), ("common@1", 2, 1, []))
        for literal in (("--markup", "none"), ("--nist",)):
            self.assertEqual(self.counts(*texts, *literal), (2, 0, 2, 1))
            self.assertNotIn("markup", self.json("score", "ref.tsv", "hyp.tsv",
                                                 *literal)["signature"])

    def test_a_profile_names_other_conventions(self):
        self.write("own.markup", OWN)
        texts = (["a+b [x]"], ["ab"])
        for name, counts in (("own.markup", (1, 0, 1, 0)), ("none", (0, 1, 1, 0)),
                             ("field", (0, 1, 0, 0))):
            self.write("own.json", json.dumps(PROFILE | {"markup": name}))
            self.assertEqual(self.counts(*texts, "--profile", "own.json", "--out", name + "-out"),
                             counts)
            self.run_program("verify", name + "-out")
        self.assertEqual(self.counts(*texts, "--profile", "own.json", "--markup", "none"),
                         (0, 1, 1, 0))

    def test_equal_texts_score_nothing_under_any_conventions(self):
        chance = random.Random(1)
        parts = [*"ab-=:()[]<>*♪@.,", *" " * 8, "word", "((", "))", "xxx", "Ø", "<unk>", "(0.5)",
                 "<fa>", "</fa>", "inaudible", "um", "+"]
        texts = ["w " + "".join(chance.choices(parts, k=chance.randrange(25))) for _ in range(400)]
        self.write("own.markup", OWN)
        for markup in ("common", "field", "field@1", "overlaps", "tags", "own.markup", "none"):
            for more in ((), ("--drop-tags", "--profile", "basic")):
                self.assertEqual(self.counts(texts, texts, "--markup", markup, *more)[1:],
                                 (0, 0, 0), (markup, more))

    def test_unintelligible_speech_takes_only_a_short_segment_out(self):
        for mark, options in (("<inaudible>", ()), ("xxx", FIELD),
                              ("xxx", ("--markup", "field@1"))):
            for length, counts in ((30, (1, 0, 0, 0)), (31, (32, 0, 0, 1))):
                words = " ".join(f"w{number}" for number in range(length))
                self.assertEqual(self.counts([f"{words} {mark}", "so"], [f"{words} guess", "so"],
                                             *options), counts)

    def test_time_that_is_marked_to_be_ignored(self):
        self.write("ref.stm", "r 1 A 0 2 we left\nr 1 A 2 4 IGNORE_TIME_SEGMENT_IN_SCORING\n")
        self.write("hyp.stm", "r 1 A 0 2 we left\nr 1 A 2 4 at dawn\n")
        for options, counts in (((), (2, 0, 0, 0)), (("--markup", "none"), (2, 1, 0, 1))):
            self.assertEqual(edits(headline(self.json("score", "ref.stm", "hyp.stm", *options))),
                             counts)

    def test_nor_the_only_one(self):
        self.assertEqual(self.counts(["we xxx home"], ["we went home"], *FIELD), (2, 0, 0, 1))


class Brackets(CommandTest):
    def question(self, *arguments):
        error = json.loads(self.run_program(*arguments, "--json", status=1).stdout)["error"]
        return [(choice["option"], choice["value"]) for choice in error["choices"]]

    def test_choices_in_braces_are_not_counted_in_silence(self):
        self.texts("ref.tsv", "we { got / gut } home", "so {a/b}")
        self.texts("hyp.tsv", "we gut home", "so a")
        score = ("score", "ref.tsv", "hyp.tsv")
        self.assertEqual(self.question(*score), [("nist", None), ("markup", "none")])
        self.assertEqual(self.question(*score, "--profile", "basic", *FIELD), [("markup", "none")])
        self.refused("freeze", "ref.tsv", "--out", "f", naming=["ref.tsv:2", "{ got / gut }"])
        self.assertEqual(edits(headline(self.json(*score, "--nist"))), (5, 0, 0, 0))
        self.assertEqual(headline(self.json(*score, "--markup", "none"))["n"], 9)

    def test_one_in_a_large_reference_and_other_braces_are_no_question(self):
        self.texts("ref.tsv", "we { got / gut } home", *["one two three four five"] * 200)
        self.run_program("score", "ref.tsv", "ref.tsv")
        self.texts("ref.tsv", "{lY and/or s}l", "a {b} c")
        self.run_program("score", "ref.tsv", "ref.tsv")

    def test_square_brackets_whose_words_were_heard(self):
        self.texts("ref.tsv", "so [we left] at dawn [laughs]")
        self.texts("hyp.tsv", "so we left at dawn")
        score = ("score", "ref.tsv", "hyp.tsv")
        self.assertEqual(self.question(*score), [("markup", "common"), ("markup", "overlaps")])
        self.assertEqual(edits(headline(self.json(*score, "--markup", "overlaps"))), (5, 0, 0, 0))
        self.assertEqual(edits(headline(self.json(*score, "--markup", "common"))), (3, 0, 0, 2))

    def test_comments_beside_errors_are_no_question(self):
        self.texts("ref.tsv", "so [door slams] at dawn")
        for heard, counts in (("so we left at dawn", (3, 0, 0, 2)),
                              ("so [door slams] at dawn", (3, 0, 0, 0))):
            self.texts("hyp.tsv", heard)
            self.assertEqual(edits(headline(self.json("score", "ref.tsv", "hyp.tsv"))), counts)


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
        self.assertIn("|markup:field@2,", result["signature"])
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

    def test_a_reference_frozen_with_others_refuses_it(self):
        self.run_program("freeze", "ref.tsv", "--out", "frozen")
        for options in (FIELD, ("--markup", "none"), ("--nist",)):
            self.refused("score", "frozen", "hyp.tsv", *options, naming=["freeze"])

    def test_a_literal_reference_stays_literal(self):
        self.texts("clean.tsv", "we left")
        self.texts("tagged.tsv", "we left <unk>")
        self.run_program("freeze", "clean.tsv", "--markup", "none", "--out", "frozen")
        self.assertEqual(headline(self.json("score", "frozen", "tagged.tsv"))["errors"], 1)
        self.assertEqual(headline(self.json("score", "frozen", "tagged.tsv", "--markup",
                                            "common"))["errors"], 0)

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
        self.run_program(*audit, "--markup", "none", status=3)
        self.run_program(*audit)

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
            if path.name != "profile.json":
                self.assertEqual(self.read(f"marked/{path.name}"), path.read_text("utf-8"))
        self.assertEqual(json.loads(self.read("marked/profile.json"))["markup"], "field@2")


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

    def test_one_from_before_the_default_takes_it_if_its_words_stay(self):
        shutil.copytree(ROOT / "tests" / "compatibility" / "format-1", self.folder,
                        dirs_exist_ok=True)
        clean = self.json("score", "reference", "hypothesis.tsv")
        header, rows = self.read("hypothesis.tsv").split("\n", 1)
        self.write("tagged.tsv", header + "\n" + rows.replace("\n", " [BLANK_AUDIO]\n"))
        tagged = self.json("score", "reference", "tagged.tsv", "--out", "fresh")
        self.assertEqual(edits(headline(tagged)), edits(headline(clean)))
        self.run_program("verify", "fresh")

    def test_format_2(self):
        self.check("format-2", "reference", (2, 0, 0, 0), "|drop-tags:anywhere|markup:field@1,")
        manifest = "reference/manifest.json"
        self.write(manifest, self.read(manifest).replace('"format": 2', '"format": 4'))
        self.refused("verify", "reference", naming=["format 4", "newer"])
