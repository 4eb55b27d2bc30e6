"""`sample`, and a control that is held in memory."""

import pickle

import orthofold
from support import InScratchFolder

REFS = {"a": "dar nan", "b": "mar zor", "c": "nan"}
CORRECT = {"a": "دار نان", "b": "مار زۆر", "c": "نان"}
HEARD = {"a": "دار شاخ", "b": "مار زۆر", "c": "نان"}


def own(result):
    figure = result["systems"][0]["own_script"]
    return len(result["systems"]), figure["rate"], figure["segments"]


class Sample(InScratchFolder):
    def test_the_rows_ids_are_the_keys_of_a_control(self):
        correct = {REFS[key]: text for key, text in CORRECT.items()}
        for refs, hyps in (REFS, HEARD), (list(REFS.values()), list(HEARD.values())):
            rows = orthofold.sample(refs, hyps)["rows"]
            self.assertEqual({row["draft"] for row in rows}, set(HEARD.values()))
            control = {row["id"]: correct[row["reference"]] for row in rows}
            self.assertEqual(own(orthofold.score(refs, hyps, "ckb", control=control)), (1, 0.2, 3))

    def test_a_scorer_keeps_its_control(self):
        scorer = pickle.loads(pickle.dumps(orthofold.Scorer("ckb", control=CORRECT)))
        for _ in range(2):
            self.assertEqual(own(scorer.score(REFS, {"x": HEARD, "y": CORRECT})), (2, 0.2, 3))
            self.assertEqual(scorer.wer(REFS, HEARD), 0.2)
        self.assertEqual(len(scorer.segments(REFS, HEARD)), 3)

    def test_numbers_are_not_taken_for_positions(self):
        with self.assertRaisesRegex(orthofold.InputError, "no ids"):
            orthofold.score(list(REFS.values()), list(HEARD.values()), "ckb", control={1: "نان"})
        with self.assertRaises(orthofold.OptionTypeError):
            orthofold.score(REFS, HEARD, "ckb", control=list(CORRECT.values()))
