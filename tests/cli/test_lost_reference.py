"""A character that the reference lost is the pipeline's error, and excuses no other."""

import json
import random

from support import CommandTest, headline

CAUSES = ("unmapped", "reading", "spacing", "recognition")


class LostInReference(CommandTest):
    def profile(self, policy):
        self.write("t.table", f"format 1\nname t\nversion 1\nunmapped {policy}\nkeep a-z\n")
        return self.write("p.json", json.dumps({
            "format": 1, "name": "p", "version": 1, "reference": [{"table": "t.table"}],
            "stages": [{"name": "folded", "steps": ["reference"]}]}))

    def score(self, reference, hypothesis, profile, *options):
        return self.json("score", self.texts("r.tsv", "so", reference),
                         self.texts("h.tsv", "so", hypothesis), "--profile", profile, *options)

    def causes(self, *arguments):
        """Of the words, and then of the characters."""
        system = self.score(*arguments)["systems"][0]
        return tuple(tuple(system[key][cause] for cause in CAUSES)
                     for key in ("attribution", "attribution_chars"))

    def test_a_character_that_stays_in_its_word(self):
        for policy in ("keep", "replace U+FFFD"):
            for reference, hypothesis, words, chars in [
                    ("the cæt sat", "the cat sat", (1, 0, 0, 0), (1, 0, 0, 0)),
                    ("the cæt sat", "the ct sat", (1, 0, 0, 0), (1, 0, 0, 0)),
                    ("the cæt sat", "the bat sat", (0, 0, 0, 1), (1, 0, 0, 1)),
                    ("the cæt sat", "the coat sat", (0, 0, 0, 1), (1, 0, 0, 1)),
                    ("the cæt sat", "the cat mat", (1, 0, 0, 1), (1, 0, 0, 1)),
                    ("the cæt sat", "the catsat", (0, 0, 2, 0), (1, 0, 1, 0)),
                    ("the æ sat", "the a sat", (1, 0, 0, 0), (1, 0, 0, 0)),
                    ("the æ sat", "the sat", (0, 0, 0, 1), (1, 0, 0, 1))]:
                self.assertEqual(self.causes(reference, hypothesis, self.profile(policy)),
                                 (words, chars), (reference, hypothesis))

    def test_a_character_that_becomes_a_space(self):
        for reference, hypothesis, words, chars in [
                ("the cæt sat", "the cat sat", (2, 0, 0, 0), (1, 0, 0, 0)),
                # The folded reference has two words here, and the wrong word misses both.
                ("the cæt sat", "the bat sat", (0, 0, 0, 2), (1, 0, 0, 1)),
                ("the cæt sat", "the c sat", (0, 0, 0, 1), (1, 0, 0, 1)),
                ("the cææt sat", "the coat sat", (2, 0, 0, 0), (2, 0, 0, 0)),
                ("ðe cat saþ", "de cat sat", (2, 0, 0, 0), (2, 0, 0, 0)),
                ("the æt sat", "the a t sat", (0, 0, 1, 0), (1, 0, 1, 0)),
                ("the ææ sat", "the ox sat", (1, 0, 0, 0), (3, 0, 0, 0)),
                ("ææ sat æ", "ox sat a", (2, 0, 0, 0), (5, 0, 0, 0)),
                ("ææ", "ox", (1, 0, 0, 0), (2, 0, 0, 0)),
                # The two lost letters may also be the x and the o, with a space between.
                ("the ææ sat", "the ox ox sat", (1, 0, 0, 1), (3, 0, 1, 2)),
                ("the ææ sat", "the oxen sat", (0, 0, 0, 1), (3, 0, 0, 2)),
                ("the § sat", "the a sat", (0, 0, 0, 1), (0, 0, 0, 2))]:
            self.assertEqual(self.causes(reference, hypothesis, self.profile("space")),
                             (words, chars), (reference, hypothesis))

    def test_with_readings_weights_and_numbers(self):
        for profile, reference, hypothesis, wrong in [
                ("ckb", "kuřeқe hat", "کوڕەکە هات", "کوڕەکە چوو"),
                ("ckb", "sê қitêb", "3 کتێب", "4 کتێب"),
                ("garrusi-2026", "małeke 3", "ماڵەکە 3", "ماڵەمە 3"),
                ("fa-latin", "кetab ra", "کتاب را", "کتان را")]:
            for heard, errors in ((hypothesis, 0), (wrong, 1)):
                system = self.json("score", self.texts("r.tsv", reference),
                                   self.texts("h.tsv", heard),
                                   "--profile", profile)["systems"][0]
                self.assertEqual(system["attribution"]["recognition"], errors, (reference, heard))
                if system["attribution_chars"] and not errors:
                    self.assertEqual(system["attribution_chars"]["recognition"], 0, reference)

    def test_the_explanation_and_the_audit(self):
        self.texts("r.tsv", "the cæt ðð sat on ðe mæt")
        self.texts("h.tsv", "the cat ox sad on de mat")
        options = ("r.tsv", "h.tsv", "--profile", self.profile("space"))
        rows = [line.split() for line in self.run_program("align", *options).stdout.splitlines()]
        self.assertIn("cause unmap unmap recog unmap unmap".split(), rows)
        costs = {item["char"]: item["errors"]
                 for item in self.json("audit", *options)["reference"]["unmapped"]["chars"]}
        # æ makes c t of cat and m t of mat, two errors each; ð costs ox, and e for de.
        self.assertEqual(costs, {"æ": 4, "ð": 2})

    def test_right_text_has_no_error_of_recognition_and_a_frozen_reference_agrees(self):
        dice = random.Random(1)
        heard = [" ".join("".join(dice.choices("abcdefgh", k=dice.randint(1, 6)))
                          for _ in range(length)) for length in [*range(1, 40), 300, 2500]]
        self.texts("r.tsv", *(text.replace("a", "æ").replace("b", "þ") for text in heard))
        self.texts("h.tsv", *heard)
        for policy in ("keep", "space"):
            options = ("--profile", self.profile(policy))
            self.run_program("freeze", "r.tsv", "--allow-unmapped", "--out", policy, *options)
            frozen = self.json("score", policy, "h.tsv", "--out", f"out-{policy}")
            self.assertEqual(frozen["systems"],
                             self.json("score", "r.tsv", "h.tsv", *options)["systems"])
            self.assertEqual(frozen["systems"][0]["attribution"]["unmapped"],
                             headline(frozen)["errors"])
            self.run_program("verify", f"out-{policy}")
