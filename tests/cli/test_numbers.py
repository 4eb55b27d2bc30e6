"""Numbers in digits against their spoken forms."""

import json
import random

from support import CommandTest, headline

HEADING = "format 1\nname own\nversion 1\n"
UNITS = "sifir yek dû sê çwar pênc şeş ḧewt heşt no".split()
TEENS = "de yazde dwazde sêzde çwarde pazde şazde ḧevde hejde nozde".split()
TENS = "- - bîst sî çil penca şest ḧefta heşta newed".split()


def sorani(number):
    """In Latin letters, for 1 to 999,999; it owes nothing to the shipped rules."""
    parts = []
    for size, name in ((1000, "hezar"), (100, "sed")):
        count, number = divmod(number, size)
        if count:
            parts.append(name if count == 1 else f"{sorani(count)} {name}")
    if number >= 20:
        parts.append(TENS[number // 10])
        number %= 10
    if number:
        parts.append((UNITS + TEENS)[number])
    return " û ".join(parts)


class WithNumbers(CommandTest):
    def causes(self, reference, hypothesis, profile="ckb"):
        """The causes that have errors."""
        result = self.json("score", self.texts("r.tsv", reference), self.texts("h.tsv", hypothesis),
                           "--profile", profile)
        return {cause: n for cause, n in result["systems"][0]["attribution"].items() if n}

    def own(self, lines, **keys):
        self.write("own.table", HEADING + lines + "keep {any}\n")
        return self.write("own.json", json.dumps(
            {"format": 1, "name": "own", "version": 1, "extends": "basic",
             **(keys or {"numbers": "own.table"})}))


class Readings(WithNumbers):
    def test_digits_on_either_side_are_a_reading(self):
        self.assertEqual(self.causes("bîst û pênc sał", "25 ساڵ"), {"reading": 3})
        self.assertEqual(self.causes("25 sał", "بیست و پێنج ساڵ"), {"reading": 3})
        self.assertEqual(self.causes("hezar û nosed û ḧefta û yek", "١٩٧١"), {"reading": 7})

    def test_each_variant_counts_and_in_one_segment(self):
        self.assertEqual(self.causes("sed yan yek sed yan yanze", "100 یان 100 یان ۱۱"),
                         {"reading": 4})

    def test_thousands_endings_and_punctuation(self):
        self.assertEqual(self.causes("dû hezar kes", "(2,000) کەس"), {"reading": 2})
        self.assertEqual(self.causes("2,000 kes", "دوو هەزار کەس"), {"reading": 2})
        self.assertEqual(self.causes("pêncî maŋ", "٥ی مانگ."), {"reading": 1})

    def test_a_wrong_number_stays_wrong(self):
        for reference, hypothesis in [("sê", "4"), ("sê", "30"), ("sî", "3"), ("pênc", "05"),
                                      ("bîst", "25"), ("bîst û pênc", "20"), ("3", "چوار"),
                                      ("25", "بیست"), ("25", "26"), ("dû sed", "100")]:
            self.assertIn("recognition", self.causes(f"{reference} kes", f"{hypothesis} کەس"))

    def test_random_numbers_match_their_own_words_alone(self):
        draw = random.Random(7)
        numbers = [draw.randrange(1, 10 ** draw.randint(1, 6)) for _ in range(300)]
        others = [n + draw.choice((1, 10, 100, 1000)) if n < 9000 else n - 1 for n in numbers]
        self.texts("r.tsv", *(f"{sorani(n)} kes" for n in numbers))
        for heard, wrong in ((numbers, False), (others, True)):
            self.texts("h.tsv", *(f"{n} کەس" for n in heard))
            self.run_program("score", "r.tsv", "h.tsv", "--profile", "ckb", "--csv", "s.csv")
            rows = [row for row in self.rows("s.csv") if row["errors_recognition"]]
            self.assertEqual([int(row["errors_recognition"]) > 0 for row in rows],
                             [wrong] * 300)

    def test_each_shipped_language(self):
        for profile, reference, hypothesis in [
                ("sdh", "bîs û penc", "25"), ("kmr", "sed û şêst û çar", "164"),
                ("kmr", "deh", "10"), ("fa", "هزار و سیصد و دو", "۱۳۰۲"), ("fa", "12", "دوازده"),
                ("ur", "انیس سو سینتالیس", "1947"), ("ps", "پنځه ویشت", "۲۵"),
                ("ar", "خمسة وعشرين", "٢٥"), ("ar", "ثلاثة آلاف", "3000"),
                ("ar-buckwalter", "xmsp wE$rwn", "25"), ("ug-latin", "on besh", "15"),
                ("ckb-arabic", "چل و دوو", "42"), ("sr", "dvadeset pet", "25")]:
            self.assertEqual(list(self.causes(reference, hypothesis, profile)), ["reading"],
                             profile)

    def test_the_first_version_keeps_its_numbers(self):
        self.assertEqual(self.causes("sê kes", "3 کەس", "ckb@1"), {"recognition": 1})

    def test_a_number_past_the_limit_is_only_itself(self):
        self.assertEqual(self.causes("yek kes", "1" + "0" * 5000 + " کەس"), {"recognition": 1})
        self.assertEqual(self.causes("1" * 16, "1" * 16), {})


class OwnRules(WithNumbers):
    def test_a_locale_puts_icus_version_in_the_signature_and_rules_do_not(self):
        for lines, uses_data in (("numbers locale en\n", True),
                                 ("numbers 0: none; one; 2: twenty one;\n", False)):
            profile = self.own(lines)
            self.assertEqual(self.causes("twenty one", "21" if uses_data else "2", profile),
                             {"reading": 2})
            signature = self.json("score", "r.tsv", "h.tsv", "--profile", profile)["signature"]
            self.assertEqual("|icu:" in signature, uses_data)

    def test_results_verify_without_the_rules_own_file(self):
        self.causes("twenty one", "21", self.own("numbers locale en\n"))
        self.run_program("score", "r.tsv", "h.tsv", "--profile", "own.json", "--out", "results")
        (self.folder / "own.table").unlink()
        self.run_program("verify", "results")

    def test_a_step_spells_numbers_for_the_headline(self):
        profile = self.own("numbers locale en\n",
                           reference=[{"table": "own.table"}, {"table": "punctuation@2"}])
        result = self.json("score", self.texts("r.tsv", "twenty-one and zero seven"),
                           self.texts("h.tsv", "21 and 07"), "--profile", profile)
        self.assertEqual((headline(result)["n"], headline(result)["errors"]), (5, 0))

    def test_a_learned_profile_weighs_the_forms(self):
        draw = random.Random(3)
        skeletons = [" ".join("".join(draw.choices("бдклмн", k=draw.randint(2, 3)))
                              for _ in range(4)) for _ in range(200)]
        vowels = {ord(a): b + "a" for a, b in zip("бдклмн", "bdklmn")}
        self.run_program("learn", self.texts("a.tsv", *(s.translate(vowels) for s in skeletons)),
                         "--pairs", self.texts("b.tsv", *skeletons), "--out", "learned")
        profile = self.own("numbers 0: мн; бд кл; бд км;\n", extends="learned/profile.json",
                           numbers="own.table")
        self.assertEqual(self.causes("bada kala nana", "1 нн", profile), {"reading": 2})
        self.assertEqual(self.causes("1 nana", "бд кл нн", profile), {"reading": 2})
        self.assertIn("recognition", self.causes("bada kala nana", "2 нн", profile))

    def test_faulty_rules_are_refused(self):
        for lines, naming in (("numbers locale ckb\n", ["own.table:4", "'ckb'"]),
                              ("numbers 5: a; 1: b;\n", ["own.table:4", "rules for numbers"]),
                              ("numbers %a: 0: =%b= =%b=; %b: 0: =%a=;\n", ["never end"]),
                              ("numbers << >>;\n", ["never end"]), ("numbers\n", ["own.table:4"]),
                              ("", ["own.json", "'numbers' lines"])):
            self.refused("tables", "check", self.own(lines), naming=naming)

    def test_a_number_past_the_last_rule_is_not_that_rules_number(self):
        profile = self.own("numbers 0: none; one; two;\n")
        self.assertEqual(self.causes("two two", "2 3", profile), {"reading": 1, "recognition": 1})

    def test_rules_that_call_themselves_leave_the_digits(self):
        self.assertEqual(self.causes("a", "1", self.own("numbers %a: 0: =%b=; %b: 0: =%a=;\n")),
                         {"recognition": 1})
