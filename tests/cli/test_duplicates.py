"""--duplicates all keeps every row of a repeated id."""

from support import CommandTest, edits, headline

ALL = ("--duplicates", "all")


class AllDuplicates(CommandTest):
    def setUp(self):
        super().setUp()
        self.tsv("r.tsv", ("s1", "the boy came"), ("s2", "she left"), ("s2", "it was empty"))
        self.tsv("h.tsv", ("s2", "she left"), ("s1", "the boy came"), ("s2", "it is empty"))

    def counts(self, *arguments):
        return edits(headline(self.json("score", *arguments)))

    def test_the_refusal_offers_it_and_rows_pair_in_order(self):
        self.refused("score", "r.tsv", "h.tsv", naming=["duplicates all"])
        self.assertEqual(self.counts("r.tsv", "h.tsv", *ALL), (7, 1, 0, 0))

    def test_a_row_that_one_side_lacks_is_missing(self):
        self.tsv("one.tsv", ("s1", "the boy came"), ("s2", "she left"))
        self.assertEqual(self.counts("r.tsv", "one.tsv", "--ref-duplicates", "all"), (5, 0, 3, 0))

    def test_an_id_selects_all_its_rows(self):
        for selection in (("--ids", self.write("ids.txt", "s2\n")), ("--where", "id=s2")):
            self.assertEqual(self.counts("r.tsv", "h.tsv", *ALL, *selection), (4, 1, 0, 0))
        self.assertEqual(self.counts("r.tsv", "h.tsv", *ALL, "--where", "id=s2#2"), (2, 1, 0, 0))
        shown = self.json("align", "r.tsv", "h.tsv", *ALL, "--id", "s2")["segments"]
        self.assertEqual([segment["id"] for segment in shown], ["s2", "s2#2"])

    def test_frozen_references_and_results_keep_them(self):
        self.run_program("freeze", "r.tsv", *ALL, "--out", "frozen")
        self.assertEqual(self.counts("frozen", "h.tsv", *ALL, "--out", "results"), (7, 1, 0, 0))
        self.assertEqual([row["id"] for row in self.rows("results/segments.csv")],
                         ["s1", "s2", "s2#2"])
        self.run_program("verify", "results")
