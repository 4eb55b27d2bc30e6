"""A doubt is a question only where its readings give results over half a point apart."""

import json

from support import CommandTest, headline

CLEAN = "one two three four five six seven eight nine ten"
YEARS = range(1981, 1991)


class Doubts(CommandTest):
    def setUp(self):
        super().setUp()
        # The quotes may wrap the cell or be part of what was said.
        self.texts("ref.tsv", '"we left at dawn"', "it rained")
        self.texts("hyp.tsv", "we left at dawn", "it rained")

    def choices(self, *arguments, **options):
        done = self.run_program(*arguments, "--json", status=1, **options)
        found = json.loads(done.stdout)["error"]["choices"]
        for choice in found:
            self.assertIn(f"--{choice['option']} {choice['value']}: {choice['sample']}",
                          done.stderr)
        return {(choice["option"], choice["value"]): choice["sample"] for choice in found}

    def test_each_choice_has_the_result_that_it_gives(self):
        choices = self.choices("score", "ref.tsv", "hyp.tsv")
        for value, errors, shown in (("csv", 0, "WER 0.00%"), ("none", 2, "WER 33.33%")):
            self.assertIn(shown, choices.pop(("ref-quoting", value)))
            result = self.json("score", "ref.tsv", "hyp.tsv", "--ref-quoting", value)
            self.assertEqual((headline(result)["errors"], result["warnings"]), (errors, []))
        self.assertEqual(choices, {})

    def test_readings_that_give_one_result_are_no_question(self):
        result = self.json("score", "ref.tsv", "hyp.tsv", "--profile", "basic")
        self.assertEqual((headline(result)["errors"], result["warnings"]), (0, []))

    def test_nor_are_those_within_half_a_point(self):
        for clean, status in ((39, 1), (40, 0)):  # 2 errors in 394 and in 404 words
            self.texts("ref.tsv", '"we left at dawn"', *[CLEAN] * clean)
            self.texts("hyp.tsv", "we left at dawn", *[CLEAN] * clean)
            self.run_program("score", "ref.tsv", "hyp.tsv", status=status)

    def test_one_system_of_several_is_enough(self):
        self.assertEqual(set(self.choices("score", "hyp.tsv", "hyp.tsv", "ref.tsv")),
                         {("hyp-quoting", "csv"), ("hyp-quoting", "none")})

    def test_the_same_doubt_on_both_sides_is_one(self):
        self.write("ref.txt", "".join(f"{year} was a good year\n" for year in YEARS))
        self.write("hyp.txt", "".join(f"{year} was a bad year\n" for year in YEARS))
        choices = self.choices("score", "ref.txt", "hyp.txt")
        self.assertIn("WER 20.00%", choices["format", "lines"])
        self.assertIn("WER 25.00%", choices["format", "kaldi"])

    def test_a_guess_that_spoils_the_join_is_named(self):
        self.write("ref.txt", "".join(f"{year} was a good year\n" for year in YEARS))
        self.tsv("hyp.tsv", *((year, "was a bad year") for year in reversed(YEARS)))
        self.assertIn("WER 25.00%",
                      self.choices("score", "ref.txt", "hyp.tsv")["ref-format", "kaldi"])

    def test_what_cannot_be_scored_again_goes_by_the_words_at_stake(self):
        piped = self.choices("score", "-", "hyp.tsv", stdin=self.read("ref.tsv"))
        self.assertEqual(set(piped), set(self.choices("freeze", "ref.tsv", "--out", "frozen")))
        self.assertIn(("ref-quoting", "csv"), piped)
        self.assertFalse((self.folder / "frozen").exists())

    def test_nothing_is_written_before_the_answer(self):
        self.choices("score", "ref.tsv", "hyp.tsv", "--out", "results", "--csv", "table.csv")
        self.assertEqual({path.name for path in self.folder.iterdir()}, {"ref.tsv", "hyp.tsv"})

    def test_inspect_only_says_so(self):
        self.assertIn("quoting", self.run_program("inspect", "ref.tsv").stderr)
