"""No guess of a reader changes a number in silence, and no advice leads to a wrong one."""

import hashlib
import json
import subprocess

from support import PROGRAM, CommandTest, edits, headline
from transcripts import Row, lines, srt, tabbed, xlsx


class ReadingTest(CommandTest):
    def read_as(self, name, content, *options):
        """The ids and texts of the first segments, and the warnings."""
        if content is not None:
            self.write(name, content)
        done = self.run_program("inspect", name, "--json", *options)
        return [(s["id"], s["text"]) for s in json.loads(done.stdout)["samples"]], done.stderr

    def texts_of(self, name, content, *options):
        found, warnings = self.read_as(name, content, *options)
        self.assertEqual(warnings, "")
        return [text for _, text in found]

    def warned(self, name, content, *options, naming):
        found, warnings = self.read_as(name, content, *options)
        self.assertIn(naming, warnings)
        return [text for _, text in found]

    def rejects(self, name, content, *naming):
        self.refused("inspect", self.write(name, content), naming=[name, *naming])


class NotProse(ReadingTest):
    def test_other_formats_are_refused_by_name(self):
        for content, naming in (
                ('<?xml version="1.0"?>\n<Trans>\n\t<Turn>a</Turn>\n</Trans>\n', "Transcriber"),
                ('<tt xmlns="x">\n<p begin="1s">we left</p>\n</tt>\n', "TTML"),
                ("<talk>\n<u>we left</u>\n</talk>\n", "XML"),
                ("<!DOCTYPE html>\n<html><p>we left</html>", "web page"),
                ("@UTF8\n@Begin\n*AAA:\twe left .\n@End\n", "CHAT"),
                ("*AAA:\twe left .\n%com:\ta note\nand more\n", "CHAT"),
                ("\\ref s.001\n\\tx we left\n\\ft a gloss\n", "Toolbox"),
                ("{\\rtf1 we left}", "RTF"), (b"%PDF-1.7\n\xe2\xe3", "PDF"),
                ("[Script Info]\nTitle: a\n", "SubStation"),
                ("{'text': ' we left'}\n", "Python"), ('["we left", "at dawn"]', "--format json"),
                ("SPEAKER f 1 0.5 1.0 <NA> <NA> a <NA>\n", "RTTM"),
                ("- id: u1\n  text: we left\n", "YAML"),
                ("\\documentclass{article}\nwe left\n", "LaTeX"),
                ("0.0 1.5 we left\n1.5 3.0 at dawn\n", "a start and an end"),
                ("we left (s-1)\nat dawn (s-2)\nand came\n", "--format trn"),
                ("talk A 0.1 0.2 we\ntalk A 0.4 0.2 left\ntalk A 0.9\n", "ctm"),
                ("1\nwe left\n2\nat dawn\n", "every other line")):
            for name in ("a.txt", "a.unknown"):
                with self.subTest(content=content, name=name):
                    self.rejects(name, content, naming)

    def test_prose_that_resembles_them_is_read(self):
        for texts in (["<s> we left </s>", "<s> at dawn </s>"], ["<lY Albyt >n", "|mn b|yAt >"],
                      ["<unk> we left <unk>"], ["[noise] we left", "(laughs) at dawn"],
                      ["10:30 is late", "we left", "at dawn"], ["3,000 men left", "we", "stayed"],
                      ["@ana we left", "* at dawn"], ["0", "1", "a b", "c d", "e f"]):
            self.assertEqual(self.texts_of("a.txt", lines(texts)), texts)

    def test_format_lines_reads_anything(self):
        self.assertEqual(self.texts_of("a.txt", "@Begin\n", "--format", "lines"), ["@Begin"])

    def test_a_services_json_is_no_map_of_ids(self):
        self.rejects("a.json", '{"jobName": "j", "results": {"items": []}}', "layout")
        self.rejects("a.json", '{"status": "ok", "took": 3, "heard": "we left"}', "layout")
        self.rejects("a.json", '{"status": "ok", "heard": "we left"}', "--text-column heard: we")
        self.assertEqual(self.texts_of("a.json", '{"intro": "a", "outro": "b"}'), ["a", "b"])
        self.assertEqual(self.texts_of("a.json", '{"u1": "a", "u2": 7, "u3": null}'), ["a", "7"])
        self.assertEqual(self.texts_of("a.json", '{"u1": "a", "u2": {"text": "b"}}'), ["a", "b"])

    def test_hugging_face_logs(self):
        self.write("t.txt", "0\nthe red fox\n1\nit was late\n2\n3\n3\nwe left\n")
        for content in ("0\nthe red box\n1\n\n2\n3\n3\nwe\nleft\n",
                        "0\r\nthe red box\r\n1\r\n\r\n2\r\n3\r\n3\r\nwe left"):
            result = self.json("score", "t.txt", self.write("p.txt", content))
            self.assertEqual((edits(headline(result)), result["warnings"]), ((5, 1, 3, 0), []))
        self.assertEqual(self.read_as("p.txt", "0\na\n1\n2\nb\n")[0], [("0", "a"), ("2", "b")])

    def test_icefall_results(self):
        words = ["IT'S", 'a"b\'', "می\u200cرود", "a\\b"]
        self.write("recogs.txt", f"c-1:\tref={words}\nc-1:\thyp={words[:3]}\n"
                   "c-1:\ttimestamp_hyp=[0.1, 0.2]\nc-2:\tref=A B\nc-2:\thyp=[]\n")
        self.assertEqual(self.texts_of("recogs.txt", None), [" ".join(words), "A B"])
        self.assertEqual(edits(headline(self.json("score", "recogs.txt", "recogs.txt"))),
                         (3, 0, 3, 0))
        self.rejects("cut.txt", "c-1:\tref=['A', 'B\n", "cut short")


class FirstWords(ReadingTest):
    def test_words_with_digits_are_words(self):
        for texts in (["1990 was cold"], ["1990 was cold", "1991 was not"], ["3 men left"],
                      ["3andi mochkla", "7abibi kifak"], ["ni3 hao3", "wo3 hen3 hao3"],
                      ["ma1 ma2", "ma3 ma4"], ["ta214 ni35", "ni3hao3ma5 wo3men5de5"],
                      ["2nd time lucky", "20-year-old men"], ["[NO_SPEECH]", "[NO_SPEECH] we"],
                      ["the fox", "the owl", "then we"], ["AlSyn hnA", "AlHb hnAk"]):
            with self.subTest(texts):
                self.assertEqual(self.texts_of("a.txt", lines(texts)), texts)

    def test_ids_that_stand_out_need_no_warning(self):
        for ids in (["u1"], ["a1", "b2"], ["1", "2"], ["007", "012"], ["spk_a1", "spk_b2"],
                    ["84-121123-0000"], ["a1.wav", "b7.wav"], ["fash-cen4-b"],
                    ["uttA", "uttB"], ["seg-a", "seg-b"], ["a_x", "b_y"], ["u7", "u9"],
                    [str(n * 37) for n in range(1, 12)],
                    [f"{n}x" for n in range(20, 30)]):
            found = self.read_as("a.txt", lines(f"{name} we left" for name in ids))
            self.assertEqual(found, ([(name, "we left") for name in ids[:5]], ""))
        self.assertEqual(self.texts_of("a.txt", "S0001 ni3hao3ma5\n"), ["ni3hao3ma5"])
        self.assertEqual(self.texts_of("a.txt", "u1 ni3 hao3\nu2 wo3\n"), ["ni3 hao3", "wo3"])

    def test_ids_are_not_silently_words(self):
        for content in ("intro a\nu1 b\nu2 c\nend d\n", "a b\nc d\ne f\nx_01 a\nx_02 b\n",
                        "sentence\nwe left\n"):
            self.warned("a.txt", content, naming="--format")
        self.warned("text", "we left\nat dawn\n", naming="--format lines")
        self.assertEqual(self.texts_of("text", "ana we left\nbo at dawn\n"), ["we left", "at dawn"])

    def test_what_may_be_either_is_asked_with_each_result(self):
        for firsts in (["17", "23"], ["mp3", "b12"], ["utta", "uttb", "uttc"], range(1981, 1991)):
            self.write("r.txt", lines(f"{first} was a good year" for first in firsts))
            self.write("h.txt", lines(f"{first} was a bad year" for first in firsts))
            message = self.run_program("score", "r.txt", "h.txt", status=1).stderr
            self.assertRegex(message, "--format kaldi: the id .*WER 25.00")
            self.assertRegex(message, "--format lines: the words .*WER 20.00")
            self.assertEqual(headline(self.json("score", "r.txt", "r.txt"))["sub"], 0)

    def test_the_files_of_a_folder_are_read_alike(self):
        for folder, texts in (("a", ["it was late", "2nd time lucky"]), ("b", ["3 men", "7 men"]),
                              ("c", ["mp3 files", "we left", "at dawn"])):
            for n, text in enumerate(texts):
                self.write(f"{folder}/c{n}.txt", text)
            self.assertEqual(self.read_as(folder, None),
                             ([(f"c{n}", text) for n, text in enumerate(texts)], ""))
        self.write("d/x.txt", "1990 was cold\n1991 was not\n")
        self.write("d/y.txt", "we left\nat dawn\nand came home\n")
        self.assertEqual(self.texts_of("d", None)[0], "1990 was cold")
        self.write("e/x.txt", "u1 we left\n")
        self.write("e/y.txt", "u2 at dawn\n")
        self.assertEqual(self.read_as("e", None), ([("u1", "we left"), ("u2", "at dawn")], ""))


class RowsAndTimes(ReadingTest):
    def test_a_first_row_of_unknown_names(self):
        rows, by_number = "s1\ta\ns2\tb\n", ("--id-column", "1", "--text-column", "2")
        self.assertEqual(self.texts_of("a.tsv", "intro\tthe red fox ran\n" + rows, *by_number),
                         ["the red fox ran", "a", "b"])
        self.assertEqual(self.warned("a.tsv", "Kennung\tWortlaut\n" + rows, *by_number,
                                     naming="--text-column '#2'"), ["a", "b"])
        self.assertEqual(self.texts_of("a.tsv", None, "--text-column", "Wortlaut"), ["a", "b"])
        self.assertEqual(self.texts_of("a.tsv", None), ["a", "b"])
        self.assertEqual(self.texts_of("a.tsv", None, "--id-column", "1", "--text-column", "#2"),
                         ["Wortlaut", "a", "b"])
        self.rejects("a.tsv", "end\tthe red fox\nid\ttext\nintro\ta\n", "above the header")
        self.assertEqual(self.texts_of("a.tsv", "Corpus\tour field notes\nid\ttext\n" + rows),
                         ["a", "b"])

    def test_ids_that_a_spreadsheet_rounded(self):
        self.rejects("a.csv", "id,text\n1.23457E+18,a\n", "rounded", "a.csv:2")

    def test_a_short_row_leaves_a_table_a_table(self):
        self.write("a.txt", "u1\tAna\twe left\nu2\tBo\tat dawn\nu3\tAna\n")
        self.refused("inspect", "a.txt", naming=["--text-column"])

    def test_impossible_clocks(self):
        for clock in ("00:01:500", "00:01:050", "1:75", "01:61:00.5"):
            self.rejects("a.csv", f"id,text,duration\nu1,a,{clock}\n", clock)
        for clock, seconds in (("00:00:60.000", 60), ("00:00:75.5", 75.5), ("90:00", 5400)):
            self.write("a.csv", f"id,text,duration\nu1,a,{clock}\n")
            self.assertEqual(self.json("inspect", "a.csv")["duration"], seconds)

    def duration(self, name, rows):
        return self.json("inspect", self.write(name, tabbed(rows)))["duration"]

    def test_the_pace_tells_the_unit(self):
        head = ("start", "end", "text")
        self.assertEqual(self.duration("a.tsv", [head, ("0.0", "1200.0", "a b c")]), 1.2)
        self.assertEqual(self.duration("a.txt", [("A", 0, 2, "we left"), ("A", 2, 5, "at")]), 5)
        for end, text in ((120, "a b c"), (128000, "a " * 20)):
            self.rejects("a.tsv", tabbed([head, (0, end, text)]), "_ms")
            self.assertIsNone(self.duration("a.tsv", [("id", *head), ("u1", 0, end, text)]))

    def test_an_exports_second_time_is_an_end_or_a_duration(self):
        rows = [("A", "0.0", "2.0", "a"), ("A", "2.0", "3.0", "b"), ("A", "5.0", "1.0", "c")]
        self.assertEqual(self.duration("a.txt", rows), 6)
        self.rejects("a.txt", tabbed(("A", f"{n}.0", f"{n + 1 if n != 3 else 1}.0", "a")
                                     for n in range(5)), "a.txt:4", "ends before")


class Questions(ReadingTest):
    def choices(self, *arguments):
        done = self.run_program(*arguments, "--json", status=1)
        return [(c["option"], c["value"]) for c in json.loads(done.stdout)["error"]["choices"]]

    def test_each_choice_settles_its_refusal_on_either_side(self):
        self.texts("plain.tsv", "fox")
        book = xlsx({name: [("id", "text"), ("u1", "fox")] for name in "ab"})
        for name, content, option, values in (
                ("a.tsv", "id\tone\ttwo\nu1\tfox\towl\n", "text-column", ["one", "two"]),
                ("a.jsonl", '{"id": "u1", "text": [], "one": "fox"}', "text-column", ["one"]),
                ("a.xlsx", book, "sheet", ["a", "b"]),
                ("a.csv", "id,text\nu1,fox\nu1,owl\n", "duplicates", ["first", "last", "all"]),
                ("a.csv", 'id,text\nu1,"fox\n', "quoting", ["none"]),
                ("a.txt", "u1,fox\nu2,owl\n", "format", ["csv"]),
                ("a.tsv", b"id\ttext\nu1\tcaf\xe9\n", "encoding", ["windows-1252"])):
            self.write(name, content)
            for side, files in (("ref", (name, "plain.tsv")), ("hyp", ("plain.tsv", name))):
                with self.subTest(name=name, side=side):
                    offered = self.choices("score", *files)
                    for value in values:
                        self.assertIn((f"{side}-{option}", value), offered)
                        self.run_program("score", *files, f"--{side}-{option}", value)

    def test_a_control_and_another_transcriber_have_their_own_options(self):
        self.write("two.tsv", "id\tone\ttwo\nu1\tfox\towl\n")
        plain = self.texts("plain.tsv", "fox")
        for option in ("control", "also-ref"):
            self.assertIn((f"{option}-text-column", "one"),
                          self.choices("score", plain, plain, f"--{option}", "two.tsv"))

    def test_sides_that_seem_swapped(self):
        self.write("h.csv", "id,prediction\nu1,fox\n")
        self.assertEqual(self.choices("score", "h.csv", self.texts("r.tsv", "fox")),
                         [("ref-text-column", "prediction")])

    def test_quotes_are_asked_about_only_where_they_count(self):
        self.write("r.tsv", 'id\ttext\nu1\t"Go"\nu2\tstay\n')
        self.assertEqual(self.choices("score", "r.tsv", self.texts("h.tsv", "Go", "stay")),
                         [("ref-quoting", "none"), ("ref-quoting", "csv")])
        self.assertEqual(self.json("score", "r.tsv", "h.tsv", "--profile", "basic")["warnings"], [])

    def test_damage_is_refused_unless_it_is_slight(self):
        def cues(count):
            return srt([Row("", "", n, n + 1, f"w{n} x") for n in range(count)])
        for name, whole, damage, naming in (
                ("a.srt", cues, "00:59:02,000 --> 00:59:01,000\na\n", "before its start"),
                ("a.vtt", lambda count: "WEBVTT\n\n" + cues(count), "stray\n", "in no cue"),
                ("a.trn", lambda count: lines(f"a b (u{n})" for n in range(count)), "** a (v1)\n",
                 "comment"),
                ("a.tsv", lambda count: "id\ttext\n" + lines(f"u{n}\ta b" for n in range(count)),
                 "v1 a\n", "separator")):
            with self.subTest(name):
                clean = self.write("clean/" + name, whole(3))
                self.refused("score", self.write(name, whole(3) + damage), clean, naming=[naming])
                self.write(clean, whole(500))
                self.run_program("score", self.write(name, whole(500) + damage), clean)

    def test_choices_in_a_ctm_need_nist(self):
        self.write("h.ctm", "f A * * <ALT_BEGIN>\nf A 0 1 x\nf A * * <ALT>\nf A 0 1 a\n"
                   "f A * * <ALT_END>\n")
        self.assertEqual(self.choices("score", self.write("r.stm", "f A s 0 2 a\n"), "h.ctm"),
                         [("nist", None)])


class Advice(ReadingTest):
    def test_duplicates_is_advised_only_for_slips(self):
        for name, content, naming in (
                ("a.csv", "id,model,text\nu1,small,a\nu1,large,b\n", "--id-column model,id"),
                ("a.csv", "id,text\nu1,a\nu2,b\nu1,c\nu2,d\n", "own file"),
                ("a.csv", "id,spk,text\n1,A,a\n2,A,b\n1,B,c\n2,B,d\n", "--id-column spk,id")):
            message = self.run_program("inspect", self.write(name, content), status=1).stderr
            self.assertIn(naming, message)
            self.assertNotIn("--duplicates", message)
        self.rejects("a.csv", "id,take,text\nu1,a,x\nu2,b,x\nu3,c,x\nu1,d,y\n", "--duplicates")

    def test_the_advice_for_a_table_without_a_header_works(self):
        for separator in ("|", " | ", ",", ";"):
            self.write("a.txt", f"LJ-01{separator}we left\nLJ-02{separator}at dawn\n")
            message = self.run_program("inspect", "a.txt", status=1).stderr
            self.assertIn("--format csv", message)
            self.assertNotIn("--format lines", message)
            self.assertEqual(self.texts_of("a.txt", None, "--format", "csv"),
                             ["we left", "at dawn"])
        self.assertEqual(self.texts_of("a.txt", "| id | text |\n|---|:--|\n| u1 | a |\n"), ["a"])

    def test_a_cut_character_is_no_other_encoding(self):
        self.write("cut.txt", "من کوردم\nزۆر".encode()[:-1] + b"\n")
        message = self.run_program("inspect", "cut.txt", status=1).stderr
        self.assertIn("cut.txt:2", message)
        self.assertNotIn("--encoding", message)
        self.refused("inspect", "cut.txt", "--encoding", "windows-1256", naming=["cut short"])
        self.rejects("old.txt", "من چاپ کردم و رفتم\n".encode("cp1256"), "--encoding")


class Names(ReadingTest):
    def test_marks_and_composition_do_not_count(self):
        decomposed, composed = "Nivi\u0302s", "Niv\u00ees"
        self.write("r.tsv", tabbed([("\u200fid", "speaker\u200e", decomposed, composed + "2"),
                                    ("\u202bu1\u202c", "\u200fAli", "a b", "x"),
                                    (decomposed, "Ali\u061c", "c", "\u200fx")]))
        self.tsv("h.tsv", ("u1", "a b"), ("\u2067" + composed + "\u2069", "d"))
        result = self.json("score", "r.tsv", "h.tsv", "--ref-text-column", composed, "--where",
                           "speaker=Ali\u200f", "--where", f"{decomposed}2=x")
        self.assertEqual(edits(headline(result)), (2, 1, 0, 0))
        book = xlsx({"other": [("id", "text"), ("u1", "a")],
                     "\u200f" + decomposed: [("id", "text"), ("u1", "b")]})
        self.assertEqual(self.texts_of("a.xlsx", book, "--sheet", composed), ["b"])
        export = tabbed([(decomposed + "@A\u200e", "0.0", "1.0", "a"), ("B", "1.0", "2.0", "b")])
        for name in (composed + "@A", composed + "@?"):
            self.assertEqual(self.texts_of("a.txt", export, "--tier", name), ["a"])


class Facts(ReadingTest):
    def test_audacity_labels(self):
        content = ("0.000000\t1.000000\n1.000000\t2.000000\twe left\n\\\t100.000000\t900.000000\n"
                   "2.000000\t3.000000\n3.000000\t4.000000\tat dawn\n")
        self.assertEqual(self.texts_of("a.txt", content), ["we left", "at dawn"])

    def test_common_voice_with_wrapped_and_bare_quotes(self):
        head = 'client_id\tid\tsentence\nc\ta.mp3\t"""Go,"" he said."\n'
        self.assertEqual(self.texts_of("a.tsv", head), ['"Go," he said.'])
        self.warned("a.tsv", head + 'c\tb.mp3\t"Go, he said.\n', naming="--quoting")

    def test_sessions_and_channels(self):
        def seglst(*rows):
            return json.dumps([{"session_id": name, "start_time": 0.5, "end_time": 2, "words": text}
                               for name, text in rows])
        self.write("r.json", seglst(("m1", "a b"), ("m2", "c d")))
        self.write("h.json", seglst(("m2", "c d"), ("m1", "a x")))
        self.assertEqual(edits(headline(self.json("score", "r.json", "h.json"))), (3, 1, 0, 0))
        self.write("r.jsonl", lines(json.dumps(
            {"id": f"s{n}", "recording_id": "m", "start": 0, "duration": 2.5, "channel": [n],
             "text": text}) for n, text in enumerate("ab")))
        self.write("h.ctm", "m 1 0.1 0.2 b\nm 0 0.1 0.2 a\n")
        self.assertEqual(edits(headline(self.json("score", "r.jsonl", "h.ctm"))), (2, 0, 0, 0))

    def test_words_that_whisper_cpp_cuts(self):
        for pieces, texts in (([" a light", "ho", "", "use stood", ",", " there"],
                               ["a lighthouse", "stood,", "there"]),
                              (["we left", "at dawn"], ["we left", "at dawn"]),
                              ([" 你好", "世界"], ["你好", "世界"])):
            content = json.dumps({"transcription": [
                {"offsets": {"from": n * 1000, "to": n * 1000 + 1000}, "text": text}
                for n, text in enumerate(pieces)]})
            self.assertEqual(self.texts_of("a.json", content), texts)

    def test_number_formats(self):
        for code, value in (("[ss].00", 2 / 86400), ("[mm]", 2 / 86400), ("0.00_s", 2),
                            ("0.0*d", 2), ("[Red]0.0\\s", 2)):
            styles = (f'<styleSheet><numFmts><numFmt numFmtId="164" formatCode="{code}"/></numFmts>'
                      '<cellXfs><xf numFmtId="0"/><xf numFmtId="164"/></cellXfs></styleSheet>')
            self.write("a.xlsx", xlsx({"a": [("id", "text", "duration"),
                                             ("u1", "a", f'<c s="1"><v>{value:.15f}</v></c>')]},
                                      styles=styles))
            self.assertEqual(self.json("inspect", "a.xlsx")["duration"], 2, code)

    def test_aac_is_not_measured_as_mp3(self):
        # Frames of AAC, whose bytes happen to hold some of MP3.
        mp3 = b"\xff\xfb\x90\x00" + bytes(413)
        aac = (b"\xff\xf1\x50\x80\x9d\x5f\xfc" + mp3 * 3) * 20
        tag = b"ID3\x04\x00\x00\x00\x00\x01\x00" + bytes(128)
        for name, content in (("a.aac", aac), ("b.mp3", tag + aac),
                              ("c.mp3", b"\0\0\0\x20ftypM4A " + aac)):
            self.write(name, content)
            self.tsv("r.tsv", (name, "a"), header=("path", "text"))
            self.refused("score", "r.tsv", "r.tsv", "--min-duration", 1, naming=["no audio"])
        self.write("c.mp3", tag + mp3 * 100)
        self.assertAlmostEqual(self.json("inspect", "r.tsv")["duration"], 115200 / 44100, places=2)

    def test_nist_markup_as_sclite_counts_it(self):
        self.write("r.stm", "** a note\nf A s 0 2 and/or laugh\n"
                   "f A s 2 4 x(IgnoreTimeSegmentInScoring)y z\n")
        self.write("h.ctm", "f A * * <ALT_BEGIN>\nf A 0.1 0.2 and/or\nf A * * <ALT>\n"
                   "f A 0.1 0.2 x\nf A * * <ALT_END>\nf A 1 0.2 {laugh}\nf A 3 0.2 b\n")
        self.assertEqual(edits(headline(self.json("score", "r.stm", "h.ctm", "--nist"))),
                         (1, 1, 0, 0))
        trn = "** x (s-0)\n ** y (s-1)\n"
        self.assertEqual(self.warned("a.trn", trn, naming="comment"), ["** y"])

    def test_a_frozen_reference_keeps_the_segments_that_it_was_frozen_with(self):
        # This stands for a reference that 1.0.0 froze, to which this spelling was a word.
        self.write("r.stm", "f A s 0 2 a\nf A s 2 4 PLACEHOLDER\n")
        self.write("h.ctm", "f A 0.1 0.2 a\n")
        self.run_program("freeze", "r.stm", "--nist", "--out", "frozen")
        before = hashlib.sha256(self.read("frozen/source.tsv").encode()).hexdigest()
        source = self.read("frozen/source.tsv").replace("PLACEHOLDER", "IGNORETIMESEGMENTINSCORING")
        self.write("frozen/source.tsv", source)
        self.write("frozen/manifest.json", self.read("frozen/manifest.json").replace(
            before, hashlib.sha256(source.encode()).hexdigest()))
        self.redo_hashes("frozen")
        self.assertEqual(headline(self.json("score", "frozen", "h.ctm", "--nist"))["n"], 2)

    def test_an_endless_line_on_a_pipe(self):
        for start in (b"", b'{"text": "'):
            with subprocess.Popen([PROGRAM, "inspect", "-"], stdin=subprocess.PIPE, bufsize=0,
                                  stderr=subprocess.PIPE) as program:
                sent = 0
                with self.assertRaises(BrokenPipeError):
                    program.stdin.write(start)
                    while sent < 80 << 20:
                        sent += program.stdin.write(b"word " * 10000)
                self.assertIn(b"64 MiB", program.stderr.read())
                self.assertGreater(sent, 63 << 20)
