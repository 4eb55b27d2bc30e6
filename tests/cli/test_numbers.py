"""Numbers in digits against their spoken forms."""

import json
import random
import re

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


class AsWritten(WithNumbers):
    """Each row is a profile, a number in words, and the same or another in digits."""

    RIGHT = """
        fa|بیست درصد|۲۰٪          fa|بیست درصد|٪۲۰          fa|20 درصد|20 %
        fa|بیست و پنجم|۲۵ام       fa|سومین|۳امین            fa|سی ام|۳۰ ام
        fa|دو و نیم|2.5           fa|دو ممیز بیست و پنج|۲٫۲۵  fa|سه و دو دهم|3.2
        fa|پنج دلار|$5            fa|پنج هزار دلار|$5 هزار  fa|1000|1,000
        fa|ده سی|10:30            fa|دو هزار ریال|۲۰۰۰ ﷼    fa|یک میلیون|1 000 000
        ur|دو لاکھ پچاس ہزار|2,50,000  ur|ایک کروڑ|1,00,00,000  ur|انیس سو سینتالیس|1947ء
        ur|پچیسویں|25 ویں         ur|دوسری|2ویں             ur|ڈھائی فیصد|2.5%
        ur|دو ملین|2,000,000      ps|څلېرویشت|24            ps|پنځه لس|15
        ps|دوه میلیارده|2000000000  ps|شل سلنه|۲۰٪          ps|پنځمه|۵مه
        ug-latin|ikki ming birinchi|2001-  ug-latin|altinchi|6 -  ug-latin|on pirsent|10%
        ug-latin|besh pütün ondin üch|5.3
        ckb|le seda bîst|20%      ckb|sêyem|3ەم             ckb|dû û nîw|2.5
        ckb-arabic|لە سەدا بیستی|%20ی  sdh|penc dolar|5$    kmr|ji sedî pênc|%5
        sr|dve hiljade dvadeset|2020   sr|pet miliona|5000000  sr|dvadeset jedna hiljada|21.000
        sr|hiljadu devetsto devedeset devete|1999.  sr|dvehiljadite|2000.  sr|trećeg|3.
        sr|petog|5-og             sr|dva i po odsto|2,5%    sr|sto i pet evra|105 €
        sr|dvadeset i jednog|21   sr|dve milijarde|2000000000
        ar|خمسون ألفا|50000       ar|مئتا ألف|200000        ar|إحدى وعشرين|21
        ar|مائة وثلاثة آلاف|103000  ar|الحادي والعشرين|الـ21  ar|عشرين في المئة|20%
        ar|ألفين وعشرين|2020م     ar|تلتمية وخمسين|350      ar-buckwalter|xmsp dwlArAt|$5"""
    WRONG = """
        fa|25|2.5     fa|15|1,5     fa|12|1-2     fa|1030|10:30     fa|12|1 2     fa|3141|3.141
        fa|بیست و پنج|20.5    fa|بیست و پنج|2.5     fa|بیست درصد|20   fa|پنج یورو|$5
        fa|پنجم|5     fa|پنج|۵ام    fa|بیست درصد|30%    ur|دو لاکھ|2,50,000    ur|250|2,50
        ug-latin|yigirme besh|20.5  ug-latin|birinchi|1  ckb|25|2.5    sr|dvadeset pet|20,5
        sr|peti|5     sr|dve hiljade|2.000.000    sr|25|2,5     ar|ثلاثة الألف|3000000
        ar|خمسون ألفا|5000    ps|شل|24    basic|25|2.5    basic|12|1 2    basic|1030|10:30"""

    def left(self, rows):
        """For each row, either way round, the recogniser's word errors."""
        by_profile = {}
        for row in re.split(r"\s{2,}", rows.strip()):
            profile, words, digits = row.split("|")
            pairs = by_profile.setdefault(profile, [])
            pairs.append((words, digits))
            if profile in ("fa", "ur", "ps", "ar", "sr", "ckb-arabic", "basic"):
                pairs.append((digits, words))
        found = {}
        for profile, pairs in by_profile.items():
            self.run_program("score", self.texts("r.tsv", *(f"x {a} x" for a, _ in pairs)),
                             self.texts("h.tsv", *(f"x {b} x" for _, b in pairs)),
                             "--profile", profile, "--csv", "s.csv", "--replace")
            scored = [row for row in self.rows("s.csv") if row["errors_recognition"]]
            self.assertEqual(len(scored), len(pairs))
            for pair, row in zip(pairs, scored):
                found[(profile, *pair)] = int(row["errors_recognition"])
        return found

    def test_the_same_number_is_not_the_recognisers(self):
        self.assertEqual([key for key, count in self.left(self.RIGHT).items() if count], [])

    def test_another_number_is(self):
        self.assertEqual([key for key, count in self.left(self.WRONG).items() if not count], [])

    def test_a_word_or_sign_that_the_table_does_not_read_is_left_alone(self):
        self.assertEqual(self.causes("بیست و پنج سال بعد", "25 سال، بعد", "fa"), {"reading": 3})
        self.assertEqual(self.causes("بیست و پنج سال", "25، ماه", "fa"),
                         {"reading": 3, "recognition": 1})

    def test_a_gap_between_digits_is_no_spacing_of_characters_either(self):
        result = self.json("score", self.texts("r.tsv", "2.5"), self.texts("h.tsv", "25"),
                           "--profile", "fa")["systems"][0]
        self.assertEqual(result["attribution_chars"]["recognition"], 1)

    def test_other_gaps_are_still_spacing(self):
        for reference, hypothesis in (("1,000 ft", "1000 ft"), ("mp 3 2.5", "mp3 2.5")):
            self.assertEqual(self.causes(reference, hypothesis, "basic"), {"spacing": 2})

    def test_earlier_versions_keep_their_causes(self):
        self.assertEqual(self.causes("2.5", "25", "fa@1"), {"spacing": 2})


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
                              ("numbers locale en\nnumbers after none\n", ["after none"]),
                              ("", ["own.json", "'numbers' lines"])):
            self.refused("tables", "check", self.own(lines), naming=naming)

    def test_a_number_past_the_last_rule_is_not_that_rules_number(self):
        profile = self.own("numbers 0: none; one; two;\n")
        self.assertEqual(self.causes("two two", "2 3", profile), {"reading": 1, "recognition": 1})

    def test_rules_that_call_themselves_leave_the_digits(self):
        self.assertEqual(self.causes("a", "1", self.own("numbers %a: 0: =%b=; %b: 0: =%a=;\n")),
                         {"recognition": 1})
