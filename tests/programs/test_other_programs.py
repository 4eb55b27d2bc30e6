"""What we write for pdfLaTeX and Praat, opened by those programs themselves."""

import subprocess

from support import ROOT, CommandTest

EXAMPLE = ROOT / "refs" / "example"
ARTICLE = "\\documentclass{article}\n\\begin{document}\n\\input{r/summary}\n\\end{document}\n"


class Latex(CommandTest):
    def typeset(self):
        self.write("paper.tex", ARTICLE)
        return subprocess.run(["pdflatex", "-interaction=nonstopmode", "paper.tex"], check=False,
                              cwd=self.folder, capture_output=True, encoding="latin-1")

    def assert_fits(self):
        self.assertNotIn("XeLaTeX", self.read("r/summary.tex"))
        done = self.typeset()
        self.assertEqual(done.returncode, 0, done.stdout)
        self.assertNotIn("Overfull", done.stdout)

    def test_every_section_stays_on_the_page(self):
        self.run_program("score", EXAMPLE / "reference", EXAMPLE / "careful.tsv",
                         EXAMPLE / "hasty.tsv", "--control", EXAMPLE / "correct.tsv", "--by",
                         "speaker", "--denominator", "--also-ref", EXAMPLE / "source.tsv",
                         "--out", "r")
        self.assert_fits()

    def test_long_names_and_long_tables_stay_on_the_page(self):
        speakers = ["W" * 60, "a_b|c&d%\\ #1 {x} $^~ [y]", *(f"speaker {n}" for n in range(150))]
        self.tsv("ref.tsv", *((f"u{n}", name, "a b " * 500) for n, name in enumerate(speakers)),
                 header=("id", "speaker", "text"))
        self.tsv("hyp.tsv", *((f"u{n}", "a c " * 400) for n in range(1, len(speakers))))
        names = [f"WHISPER-large-v3-MMS-finetuned/checkpoint-{n}000" for n in range(4)]
        self.run_program("score", "ref.tsv", *["hyp.tsv"] * 4, "--by", "speaker", "--out", "r",
                         "--resamples", 50, *(f"--name={name}" for name in names))
        self.assert_fits()

    def score_speakers(self, speakers):
        self.tsv("ref.tsv", *((f"u{n}", name, "a") for n, name in enumerate(speakers)),
                 header=("id", "speaker", "text"))
        self.run_program("score", "ref.tsv", "ref.tsv", "--resamples", 0, "--out", "r")
        return self.read("r/summary.tex").split("\n")[0]

    def test_it_asks_for_xelatex_just_when_pdflatex_fails(self):
        letters = [chr(number) for number in range(0xC0, 0x180)]
        plain = [letter for letter in letters if "XeLaTeX" not in self.score_speakers([letter])]
        self.assertLessEqual(set("êîûçşřłü"), set(plain))
        self.score_speakers(plain)
        self.assert_fits()
        self.assertRegex(self.score_speakers(["ḧ"]), "^% .*XeLaTeX.* ḧ$")
        self.assertNotEqual(self.typeset().returncode, 0)


class Praat(CommandTest):
    def test_it_opens_an_exported_textgrid(self):
        self.tsv("ref.tsv", ("u1", "A", "tape", "0.5", "2", 'kuř "hat"'),
                 ("u2", "A", "tape", "1", "3", "mał"), ("u3", "B", "tape", "4", "4", "erê"),
                 header=("id", "speaker", "recording", "start", "end", "text"))
        self.texts("hyp.tsv", "کوڕ هات", "نان", "ئەرێ")
        self.run_program("score", "ref.tsv", "hyp.tsv", "--profile", "sdh", "--quoting", "none",
                         "--export", "textgrid", "--out", "r")
        shown = self.praat("""Read from file: "r/annotations/tape.TextGrid"
            tiers = Get number of tiers
            for tier to tiers
                name$ = Get tier name: tier
                start = Get start time of interval: tier, 2
                text$ = Get label of interval: tier, 2
                appendInfoLine: name$, "|", start, "|", text$
            endfor
            """)
        self.assertEqual(len(shown) - 1, 15)
        for line in ('ref@A|0.5|kuř "hat"', "hyp@A|0.5|کوڕ هات", "id@A (overlap 1)|1|u2",
                     "errors@A (overlap 1)|1|mal → nan (recognition)", "translit@B|4|erê"):
            self.assertIn(line, shown)

    def praat(self, script):
        self.write("run.praat", script)
        return subprocess.run(["praat", "--run", "--utf8", "run.praat"], cwd=self.folder,
                              check=True, capture_output=True, encoding="utf-8").stdout.split("\n")

    def test_it_opens_a_copy_of_each_form_that_it_writes(self):
        self.tsv("hyp.tsv", (1, 2, 'ژن "hat"'), header=("start", "end", "text"))
        for form in ("text", "short text", "chronological text"):
            self.praat(f"""Create TextGrid: -1, 3.5, "words bell", "bell"
                Insert boundary: 1, 1/3
                Insert boundary: 1, 2
                Set interval text: 1, 2, "kuř hat"
                Insert point: 2, 1, "ding"
                Save as {form} file: "s.TextGrid"
                """)
            self.run_program("score", "s.TextGrid", "hyp.tsv", "--ref-tier", "words", "--quoting",
                             "none", "--export", "textgrid", "--out", "r")
            self.assertEqual(self.praat("""Read from file: "r/annotations/s.TextGrid"
                tiers = Get number of tiers
                start = Get start time
                end = Get end time
                word$ = Get label of interval: 1, 2
                point$ = Get label of point: 2, 1
                name$ = Get tier name: 5
                text$ = Get label of interval: 5, 2
                theirs = Get start time of interval: 1, 2
                ours = Get start time of interval: 5, 2
                intervals = Get number of intervals: 7
                appendInfoLine: tiers, "|", start, "|", end, "|", word$, "|", point$
                appendInfo: name$, "|", text$, "|", ours - theirs, "|", intervals
                """), ["7|-1|3.5|kuř hat|ding", 'hyp@words|ژن "hat"|0|3'], form)
