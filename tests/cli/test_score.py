"""Counts, names, coverage, gates and the summary of `score`."""

import hashlib

from support import ROOT, CommandTest, edits, headline

EXAMPLE = ROOT / "refs" / "example"


class Counts(CommandTest):
    def score(self, references, hypotheses, *options):
        return self.json("score", self.texts("ref.tsv", *references),
                         self.texts("hyp.tsv", *hypotheses), *options)

    def test_the_studys_folded_counts_give_its_figures(self):
        pairs = [("a", "a")] * 1419 + [("a", "b")] * 6487 + [("a", "")] * 1857 + [("", "b")] * 1209
        result = self.score(*zip(*pairs))
        self.assertEqual(edits(headline(result)), (1419, 6487, 1857, 1209))
        stage = result["systems"][0]["stages"][0]
        self.assertEqual([round(share * 100, 1) for share in stage["edit_shares"].values()],
                         [67.9, 19.4, 12.7])
        self.assertEqual(round(stage["length_ratio"] * 100, 1), 93.4)
        printed = self.run_program("score", "ref.tsv", "hyp.tsv", "--full").stdout
        self.assertRegex(printed, r"hyp +raw +97\.85 .* 6,487 +1,857 +1,209 +1,419")
        self.assertRegex(printed, r"hyp +14\.53 +67\.91 +19\.44 +12\.66 +93\.36")

    def test_further_measures(self):
        stage = self.score(["a b c d", "e"], ["a x c", "e"])["systems"][0]["stages"][0]
        self.assertEqual(edits(stage["words"]), (3, 1, 1, 0))
        self.assertAlmostEqual(stage["mer"], 2 / 5)
        self.assertAlmostEqual(stage["wip"], 3 / 5 * 3 / 4)
        self.assertAlmostEqual(stage["wil"], 1 - 3 / 5 * 3 / 4)
        self.assertEqual(stage["segment_error_rate"], 0.5)

    def test_no_reference_words_have_no_rate(self):
        words = headline(self.score([""], ["bye now"]))
        self.assertEqual((words["ins"], words["rate"]), (2, None))

    def test_an_empty_hypothesis_preserves_nothing(self):
        self.assertEqual(self.score(["a b"], [""])["systems"][0]["stages"][0]["wip"], 0)

    def test_every_stage_has_the_references_size(self):
        result = self.json("score", EXAMPLE / "reference", EXAMPLE / "hasty.tsv")
        folded = [line.split("\t")[1] for line in
                  (EXAMPLE / "reference" / "reference.tsv").read_text("utf-8").splitlines()]
        self.assertEqual(len(result["systems"][0]["stages"]), 3)
        for stage in result["systems"][0]["stages"]:
            self.assertEqual(sum(edits(stage["words"])[:3]), len(" ".join(folded).split()))
            self.assertEqual(sum(edits(stage["chars"])[:3]), len("".join(folded)))

    def test_tags_are_dropped_and_counted(self):
        result = self.score(["<noise> good night"], ["good [uh] night <unk>"], "--drop-tags")
        self.assertEqual(edits(headline(result, unit="chars")), (10, 0, 0, 0))
        self.assertEqual((result["reference"]["tags"], result["systems"][0]["tags"]), (1, 2))

    def test_the_hash_is_that_of_the_folded_lines(self):
        result = self.score(["A,  b!", ""], ["a", "b"], "--profile", "basic")
        self.assertEqual(result["reference"]["sha256"],
                         hashlib.sha256(b"u1\ta b\nu2\t\n").hexdigest())

    def test_options_that_change_numbers_change_the_signature(self):
        options = [(), ("--drop-tags",), ("--costs", "sclite"), ("--nist",), ("--cer-no-spaces",),
                   ("--cer-graphemes",), ("--seed", 2), ("--profile", "basic"), ("--fragments",),
                   ("--duplicates", "last"), ("--optional-words",)]
        signatures = {self.score(["a"], ["a"], *each)["signature"] for each in options}
        self.assertEqual(len(signatures), len(options))

    def test_the_signature_names_the_unicode_that_a_step_depends_on(self):
        def versions(*options):
            return self.score(["a"], ["a"], *options)["signature"].split("|orthofold:")[1]
        self.assertRegex(versions(), r"^[\d.]+$")
        self.assertRegex(versions("--profile", "basic"), r"\|unicode:\d\d\.\d$")
        self.assertRegex(versions("--cer-graphemes"), r"\|graphemes:\d\d\.\d\.\d$")

    def test_a_denominator_that_varies_is_said_to(self):
        def varies(*arguments):
            return self.score(*arguments)["reference"]["size_varies"]
        self.assertTrue(varies(["{ a / b c }"], ["a"], "--nist"))
        self.assertTrue(varies(["a"], ["a (uh)"], "--optional-words"))
        self.assertFalse(varies(["a (uh)"], ["a"], "--nist", "--optional-words"))

    def test_a_lost_character_counts_once_as_the_input_had_it(self):
        result = self.score(["a", "b"], ["ماڵ دۊر ماڵ", "گوڵ"], "--profile", "garrusi-2026")
        log = result["systems"][0]["unmapped"]
        self.assertEqual([(c["codepoint"], c["stage"], c["count"], c["segments"])
                          for c in log["chars"]],
                         [("U+06B5", "folded", 3, 2), ("U+06CA", "translit", 1, 1)])
        self.assertEqual((log["total"], log["scripts"]), (4, [{"name": "Arabic", "count": 4}]))
        self.assertEqual(log["chars"][0]["example"], "ماڵ")


class Systems(CommandTest):
    def setUp(self):
        super().setUp()
        self.tsv("ref.tsv", ("u1", "B", "x", "a b"), ("u2", "A", "y", "c d"), ("u3", "B", "y", "e"),
                 header=("id", "speaker", "genre", "text"))
        self.tsv("hyp.tsv", ("u3", "e"), ("x9", "f"), ("u1", "a x"))

    def names(self, *arguments):
        return [each["name"] for each in self.json("score", "ref.tsv", *arguments)["systems"]]

    def test_missing_and_extra_segments_are_listed_and_warned_of(self):
        done = self.run_program("score", "ref.tsv", "hyp.tsv")
        self.assertRegex(done.stderr, "missing.*u2")
        self.assertRegex(done.stderr, "extra.*x9")
        system = self.json("score", "ref.tsv", "hyp.tsv")["systems"][0]
        self.assertEqual((system["missing"], system["extra"]), (["u2"], ["x9"]))
        self.assertEqual(system["attribution_detail"]["missing"], 2)
        self.refused("score", "ref.tsv", "hyp.tsv", "--strict", naming=["u2", "--strict"])

    def test_left_out_segments_are_excluded_and_not_extra(self):
        self.write("ids.txt", "u1\r\n\r\n")
        for options in (("--where", "genre=x"), ("--ids", "ids.txt")):
            system = self.json("score", "ref.tsv", "hyp.tsv", *options)["systems"][0]
            self.assertEqual((system["missing"], system["extra"], system["excluded"]),
                             ([], ["x9"], 1))
            self.assertEqual(edits(system["stages"][0]["words"]), (1, 1, 0, 0))

    def test_groups(self):
        def groups(*options):
            found = self.json("score", "ref.tsv", "hyp.tsv", *options)["systems"][0]["groups"]
            return {column: [(group["name"], edits(group["words"])) for group in items]
                    for column, items in found.items()}
        self.assertEqual(groups(), {"speaker": [("A", (0, 0, 2, 0)), ("B", (2, 1, 0, 0))]})
        self.assertEqual(groups("--by", "genre"),
                         {"genre": [("x", (1, 1, 0, 0)), ("y", (1, 0, 2, 0))]})
        self.refused("score", "ref.tsv", "hyp.tsv", "--by", "age", naming=["age", "genre"])

    def test_clashing_names_grow_by_their_folders(self):
        for name in ("a/x/out.tsv", "b/x/out.tsv", "b/other.tsv"):
            self.texts(name, "a")
        self.write("b/other.csv", "id,text\nu1,a\n")
        self.assertEqual(self.names("a/x/out.tsv", "b/x/out.tsv", "b/other.tsv"),
                         ["a/x/out", "b/x/out", "other"])
        self.assertEqual(self.names("b/other.tsv", "b/other.csv"), ["other.tsv", "other.csv"])
        self.assertEqual(self.names("hyp.tsv", "hyp.tsv"), ["hyp", "hyp-2"])
        self.assertEqual(self.names("hyp.tsv", "hyp.tsv", "--name", "p", "--name=q"), ["p", "q"])

    def test_standard_input(self):
        result = self.json("score", "ref.tsv", "-", stdin=self.read("hyp.tsv"))
        self.assertEqual(edits(headline(result)), (2, 1, 2, 0))

    def test_gates_exit_with_3_and_still_give_results(self):
        self.run_program("score", "ref.tsv", "hyp.tsv", "--max-wer", "60%")
        result = self.json("score", "ref.tsv", "hyp.tsv", "--max-wer", "0.59", "--out", "r",
                           status=3)
        self.assertEqual(headline(result)["rate"], 0.6)
        self.run_program("verify", "r")
        self.texts("lossy.tsv", "دۊر")
        options = ("score", "ref.tsv", "lossy.tsv", "--profile", "garrusi-2026", "--max-unmapped")
        self.run_program(*options, 1)
        self.run_program(*options, 0, status=3)

    def test_no_rate_meets_no_gate(self):
        self.run_program("score", self.texts("none.tsv", "من"), self.texts("empty.tsv", ""),
                         "--profile", "garrusi-2026", "--max-wer", "0.1", status=3)

    def test_bad_usage_exits_with_2(self):
        for options in (["--nonsense"], ["--costs", "x"], ["--seed", "-1"], ["--out"],
                        ["--json=1"], ["--max-wer", "high"], ["--baseline", "nobody"],
                        ["--name", "a", "--name", "b"], ["--nist", "--costs", "unit"], ["--trace"]):
            self.refused("score", "ref.tsv", "hyp.tsv", *options, status=2,
                         naming=[options[0].split("=")[0]])
        self.refused("score", "ref.tsv", status=2, naming=["REF HYP"])
        self.refused("score", "-", "-", status=2, naming=["standard input"])
        self.refused("scroe", status=2, naming=["scroe"])

    def test_another_script_is_a_question_until_a_profile_is_named(self):
        files = ("score", EXAMPLE / "source.tsv", EXAMPLE / "careful.tsv")
        self.refused(*files, naming=["--profile ckb", "--profile plain"])
        self.refused(*files, "--no-attribution", naming=["--profile ckb"])
        self.refused(files[0], files[2], files[1], "--profile", "ckb", naming=["order"])
        system = self.json(*files, "--profile", "plain")["systems"][0]
        self.assertIsNone(system["attribution"])
        self.assertIn("script", system["attribution_detail"]["reason"])

    def test_so_is_a_part_in_a_script_that_a_profile_relates(self):
        latin = ["dobar dan svima", "idemo u grad sutra", "kuća je velika", "čitam novu knjigu"]
        self.texts("ref.tsv", *latin * 3)
        self.texts("hyp.tsv", *latin * 2, "добар дан свима", "идемо у град сутра", *latin[2:])
        self.refused("score", "ref.tsv", "hyp.tsv", naming=["part of hyp", "--profile sr"])
        self.texts("hyp.tsv", *latin * 2, "시청해 주셔서 감사합니다", *latin[1:])
        self.assertEqual(headline(self.json("score", "ref.tsv", "hyp.tsv"))["errors"], 3)

    def test_markup_that_a_profile_would_remove_is_refused(self):
        self.texts("choices.tsv", "{ a / b } c")
        self.refused("score", "choices.tsv", "hyp.tsv", "--nist", "--profile", "basic",
                     naming=["choices.tsv:2", "braces"])

    def test_help_and_completion_list_the_options(self):
        self.assertIn("--max-wer RATE", self.run_program("score", "--help").stdout)
        self.assertIn("freeze", self.run_program("help").stdout)
        self.assertIn("--hyp-text-column", self.run_program("--completion").stdout)
        self.assertRegex(self.run_program("--version").stdout, r"^orthofold \d+\.\d+\.\d+\n$")


class Transcribers(CommandTest):
    def test_each_reference_mr_wer_and_disagreement(self):
        self.texts("one.tsv", "a b c d", "p q r")
        self.texts("two.tsv", "a x c d e", "p r")
        self.texts("hyp.tsv", "a x c z", "p")
        result = self.json("score", "one.tsv", "hyp.tsv", "--also-ref", "two.tsv", "--out", "r")
        system = result["systems"][0]
        self.assertEqual([(each["name"], each["words"]["errors"], each["words"]["n"])
                          for each in system["references"]], [("one", 4, 7), ("two", 3, 7)])
        # x is right by the second; z is wrong by both; both lack one word after p.
        self.assertEqual(edits(system["mr_wer"]), (4, 1, 1, 0))
        pair, = result["references"]["disagreements"]
        self.assertEqual(edits(pair["words"]), (5, 1, 1, 1))
        self.run_program("verify", "r")

    def test_another_column_of_the_same_file(self):
        self.tsv("all.tsv", ("u1", "a b", "a c"), header=("id", "text", "second"))
        result = self.json("score", "all.tsv", "all.tsv", "--also-ref", "all.tsv",
                           "--also-ref-text-column", "second")
        self.assertEqual(result["references"]["disagreements"][0]["words"]["sub"], 1)

    def test_a_segment_that_a_transcriber_lacks_is_left_out(self):
        self.texts("one.tsv", "a b", "c d")
        self.texts("two.tsv", "a x")
        result = self.json("score", "one.tsv", "one.tsv", "--also-ref", "two.tsv")
        self.assertEqual(edits(result["systems"][0]["references"][1]["words"]), (1, 1, 0, 0))


class Recordings(CommandTest):
    def test_words_go_to_the_segments_that_they_align_with(self):
        self.write("ref.stm", "rec 1 A 0 1 One two\nrec 1 B 1 2 three, four\nrec 1 A 2 3 five\n")
        words = ["one", "<unk>", "two", "Three", "for", "five", "six"]
        self.write("hyp.ctm", "".join(f"rec 1 0.{n} 0.05 {word}\n" for n, word in enumerate(words)))
        options = ("score", "ref.stm", "hyp.ctm", "--profile", "basic", "--drop-tags")
        self.assertEqual(edits(headline(self.json(*options, "--time-join", "midpoint"))),
                         (2, 0, 3, 4))
        result = self.json(*options, "--by-recording", "--out", "r")
        self.assertEqual(edits(headline(result)), (4, 1, 0, 1))
        self.assertEqual([row["hyp"] for row in self.rows("r/segments.csv")][-3:],
                         ["one two", "three for", "five six"])
        self.run_program("verify", "r")

    def test_markup_that_would_shift_words_is_refused(self):
        self.write("hyp.ctm", "rec 1 0.1 0.1 one\nrec 1 0.2 0.1 two\n")
        for text in ("@ one", "{ one / won }"):
            self.write("ref.stm", f"rec 1 A 0 1 {text}\nrec 1 A 1 2 two\n")
            self.refused("score", "ref.stm", "hyp.ctm", "--nist", "--by-recording",
                         naming=["--by-recording"])
