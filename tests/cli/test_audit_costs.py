"""What `audit` says an unmapped character costs, in a segment that it cuts into pieces."""

from support import CommandTest


class AuditCosts(CommandTest):
    def costs(self, references, hypotheses):
        audit = self.json("audit", self.texts("ref.tsv", *references),
                          self.texts("hyp.tsv", *hypotheses), "--profile", "garrusi-2026")
        return {item["char"]: item["errors"]
                for item in audit["systems"][0]["unmapped"]["chars"]}

    def test_one_long_segment_costs_what_its_sentences_do(self):
        # The study's tables lack ۊ and ك. The first cuts dür in two, which is two errors; the
        # second costs kar one; and ڵ stands in a word that is wrong anyway.
        reference, hypothesis = "ew dür bo kar bo şar nan bo ew", "ئەو دۊر بۆ كار بۆ شار ماڵ بۆ ئەو"
        for times in (1, 40, 400):
            expected = {"ۊ": 2 * times, "ك": times, "ڵ": 0}
            self.assertEqual(self.costs([reference] * times, [hypothesis] * times), expected)
            self.assertEqual(self.costs([" ".join([reference] * times)],
                                        [" ".join([hypothesis] * times)]), expected)
