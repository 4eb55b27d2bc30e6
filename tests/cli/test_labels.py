"""Speakers' names, clock times, repeated captions and aligners' silences are not speech."""

import json
import random

from support import CommandTest, edits, headline
from transcripts import Row, lines, srt

SAID = ["the red fox ran", "it was late", "we went home"]


def cues(*texts, gap=0):
    return srt([Row("", "", n * (1 + gap), n * (1 + gap) + 1, text)
                for n, text in enumerate(texts)])


def turns(form, names=("Ana", "Bo Li", "Ana")):
    return "".join(form.format(name=name, text=text, start=3 * n, end=3 * n + 3)
                   for n, (name, text) in enumerate(zip(names, SAID)))


class LabelTest(CommandTest):
    def fields(self, name, content, *keys, options=()):
        done = self.run_program("inspect", self.write(name, content), "--json", *options)
        self.assertEqual(done.stderr, "", content)
        samples = json.loads(done.stdout)["samples"]
        return [tuple(s[key] for key in keys) if len(keys) > 1 else s[keys[0]]
                for s in ({**sample["columns"], **sample} for sample in samples)]


class Speakers(LabelTest):
    def test_names_before_a_colon(self):
        for names in (("Ana", "Bo Li", "Ana"), ("Speaker 0", "Speaker 1", "Speaker 2"),
                      ("S1", "S2", "S1"), ("Dr. Ho", "Jan van Dijk (he/him)", "Dr. Ho"),
                      ("سارا", "علی رضا", "سارا"), ("host", "guest", "host"), ("A", "A", "A")):
            for form in ("{name}: {text}", "[{name}]: {text}", ">> {name}: {text}",
                         "{name}:\t{text}", "{name}：{text}", "{name}:\n{text}"):
                with self.subTest(names=names, form=form):
                    said = list(zip(names, SAID))
                    self.assertEqual(
                        self.fields("a.txt", turns(form + "\n", names), "speaker", "text"), said)
                    content = cues(*(form.format(name=name, text=text) for name, text in said))
                    self.assertEqual(self.fields("a.srt", content, "speaker", "text"), said)

    def test_a_label_holds_until_the_next(self):
        self.assertEqual(
            self.fields("a.txt", "SPEAKER_00\nwe left\nat dawn\n\nSPEAKER_01\nyes\n", "speaker",
                        "text"),
            [("SPEAKER_00", "we left"), ("SPEAKER_00", "at dawn"), ("SPEAKER_01", "yes")])
        self.assertEqual(
            self.fields("a.srt", cues("Ana: we left", "at dawn", "Bo: why", "Ana: to eat", "fish"),
                        "speaker"), ["Ana", "Ana", "Bo", "Ana", "Ana"])

    def test_labels_inside_a_cue(self):
        self.assertEqual(
            self.fields("a.srt", cues("we left", "- ANA: why\n- BO: to eat", "I told\nJo: go"),
                        "speaker", "text"),
            [("", "we left"), ("ANA+BO", "why to eat"), ("", "I told Jo: go")])
        self.assertEqual(
            self.fields("a.vtt", "WEBVTT\n\n00:01.000 --> 00:02.000\n<v S00>S00: [00:00:01] we\n",
                        "speaker", "start", "text"), [("S00", 1, "we")])

    def test_names_of_few_turns_or_in_small_letters(self):
        for names in (["Ana Ruiz", "Bo Li"], ["S00", "S01"], ["Ana", "jo smith"] * 2):
            content = cues(*(f"{name}: we left" for name in names))
            self.assertEqual(self.fields("a.srt", content, "speaker"), names)

    def test_a_label_alone_among_lines_is_an_empty_line(self):
        self.write("r.txt", turns("{name}: {text}\n"))
        self.write("h.txt", "Ana: the red fox ran\nBo:\nAna: we went home\n")
        self.assertEqual(edits(headline(self.json("score", "r.txt", "h.txt"))), (7, 0, 3, 0))

    def test_prose_keeps_its_words(self):
        for texts in (["he said: go", "she said: no", "he said: yes"],
                      ["He said: go", "He said: stay"], ["Warning: it is hot"],
                      ["Note: it is hot", "we left", "at dawn"], ["10:30 is late", "we left"],
                      ["we left", "او گفت: برو", "it was late", "او گفت: نه", "at dawn"],
                      ["Note: it is hot", "we left", "Hint: go", "at dawn", "so"],
                      ["Step 1: mix it", "Step 2: bake it"], ["10:30", "11:45"],
                      ["Yes", "No", "Yes", "No"], ["ma: ni", "we left", "ma: to", "at dawn", "so"],
                      ["(0.5) we left", "(0.5) at dawn"], ["John 3:16", "we left", "at dawn"],
                      [">> >n Alwld", "hnA >> hnAk"]):
            with self.subTest(texts):
                self.assertEqual(self.fields("a.txt", lines(texts), "text"), texts)
                self.assertEqual(self.fields("a.srt", cues(*texts), "text"), texts)

    def test_what_may_be_either_is_asked(self):
        self.write("h.txt", "we left\nat dawn\n")
        for content in ("Ana: we left\nBo: at dawn\n", "10:30 we left\n11:45 at dawn\n"):
            self.write("r.txt", content)
            self.refused("score", "r.txt", "h.txt", "--by-recording",
                         naming=["--ref-speaker-column labels", "--ref-speaker-column none"])
            for value, deleted in (("labels", 0), ("none", 2)):
                result = self.json("score", "r.txt", "h.txt", "--by-recording",
                                   "--ref-speaker-column", value)
                self.assertEqual(edits(headline(result)), (4, 0, deleted, 0))

    def test_arrows_of_captions(self):
        content = cues(">> we left", "why >> to\n&gt;&gt; eat")
        self.assertEqual(self.fields("a.srt", content, "text"), ["we left", "why to eat"])


class Clocks(LabelTest):
    def test_clocks_become_times(self):
        for form in ("0:0{start}\n{text}\n", "[00:00:0{start}] {text}\n", "0:0{start} {text}\n",
                     "0:0{start}\t{text}\n", "[00:0{start}.000 --> 00:0{end}.000]  {text}\n",
                     "[{start}.00s -> {end}.00s] {text}\n", "00:0{start} - 00:0{end}: {text}\n",
                     "0:00:0{start}.000,0:00:0{end}.000\n{text}\n\n"):
            with self.subTest(form):
                found = self.fields("a.txt", turns(form), "start", "end", "text")
                self.assertEqual(found[:2], [(0, 3, SAID[0]), (3, 6, SAID[1])])
                self.assertEqual(found[2][::2], (6, SAID[2]))

    def test_names_with_clocks(self):
        for form in ("{name}  0:0{start}\n{text}\n\n", "{name} (00:0{start}): {text}\n",
                     "[00:00:0{start}] {name}: {text}\n", "{name}: [00:00:0{start}] {text}\n",
                     "00:00:0{start} {name}\n{text}\n", "[{name}] 00:00:0{start}\n{text}\n\n",
                     "{name}\n00:0{start}\n{text}\n\n", "00:0{start}-00:0{end}\n{name}\n{text}\n\n",
                     "{name}\n[00:00:0{start}] - {text}\n\n",
                     "0:0:{start}.0 --> 0:0:{end}.0\n{name}\n{text}\n"):
            with self.subTest(form):
                self.assertEqual(self.fields("a.txt", turns(form), "speaker", "start", "text"),
                                 list(zip(("Ana", "Bo Li", "Ana"), (0, 3, 6), SAID)))

    def test_a_document_joins_by_time(self):
        self.write("r.txt", "Our meeting\n\nAna  0:00\nthe red\n\nfox ran\n\nBo  0:04\nit was\n")
        self.write("h.srt", cues("the red box ran", "it was", gap=3))
        result = self.json("score", "r.txt", "h.srt")
        self.assertEqual(edits(headline(result)), (5, 1, 0, 0))
        self.assertIn("before the first label", result["warnings"][0])

    def test_cue_numbers_in_any_digits(self):
        content = "".join(f"{number}\n0:0{n} --> 0:0{n + 1}\nwe left\n\n"
                          for n, number in enumerate(("\u200f۱", "۲", "\u200f3", "४")))
        for name in ("a.srt", "a.txt"):
            self.assertEqual(self.fields(name, content, "text"), ["we left"] * 4)


class Repeats(LabelTest):
    def said(self, *texts, gap=0):
        return " ".join(self.fields("a.srt", cues(*texts, gap=gap), "text"))

    def test_rolling_and_growing_captions(self):
        for texts in (["a b", "a b\nc d", "c d\ne f"], ["a b", "a b\nc d", "a b\nc d\ne f"],
                      ["a b", "a b", "a b\nc d", "c d", "c d\ne f", "e f"],
                      ["a", "a b", "a b c", "d e", "d e f"]):
            self.assertEqual(self.said(*texts), "a b c d e f")
        self.assertEqual(self.said("a", "a\nno", "no\nno", "no\nno", "no\nb"), "a no no no b")

    def test_highlighted_captions(self):
        line = ["<u>go</u> on", "go on", "go <u>on</u>"]
        content = cues(*line, *line, "<u>go</u> on now")
        self.assertEqual(self.fields("a.srt", content, "start", "end", "text"),
                         [(0, 3, "go on"), (3, 6, "go on"), (6, 7, "go on now")])

    def test_any_speech_comes_back_from_its_captions(self):
        chance = random.Random(1)
        for _ in range(10):
            said = [chance.choices("abc", k=chance.randint(2, 3)) for _ in range(30)]
            plain = [" ".join(words) for words in said]
            rolling = ["\n".join(plain[max(n - 1, 0):n + 1]) for n in range(len(plain))]
            marked = [" ".join(f"<u>{word}</u>" if at == n else word
                               for at, word in enumerate(words))
                      for words in said for n in range(len(words))]
            self.write("r.txt", " ".join(plain))
            for texts in (rolling, marked):
                result = self.json("score", "r.txt", self.write("h.srt", cues(*texts)),
                                   "--by-recording", "--resamples", "0")
                self.assertEqual(edits(headline(result)), (sum(map(len, said)), 0, 0, 0))

    def test_true_repetitions_stay(self):
        for texts, gap in ((["a b", "a b", "c d", "c d"], 0), (["no", "no no", "no no no"], 1),
                           (["we", "we left", "at dawn", "and so", "on"], 0)):
            self.assertEqual(self.said(*texts, gap=gap), " ".join(texts))
        self.assertEqual(self.said("<i>no</i>", "no", "<i>no</i>"), "no no no")


class Silence(LabelTest):
    def test_whole_cues_and_rows(self):
        for texts, said in ((["sil", "we", "sp", "left", "spn", "sil"], ["we", "left"]),
                            (["we", "sil", "left"], ["we", "left"]),
                            (["onu", "sil"], ["onu", "sil"])):
            self.assertEqual(self.fields("a.srt", cues(*texts), "text"), said)
            ctm = lines(f"r A {n}.0 1.0 {text}" for n, text in enumerate(texts))
            self.assertEqual(self.fields("a.ctm", ctm, "text"), [" ".join(said)])
            self.assertEqual(self.fields("a.ctm", ctm, "text", options=["--nist"]),
                             [" ".join(texts)])

    def test_a_word_that_is_spelt_so_stays(self):
        for texts, gap in ((["sil", "onu sil", "sil"], 0), (["onu", "sil", "dedi"], 1)):
            self.assertEqual(self.fields("a.srt", cues(*texts, gap=gap), "text"), texts)
