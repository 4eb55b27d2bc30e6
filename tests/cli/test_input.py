"""Tables and text as people save them, folders, durations and limits."""

import gzip
import wave

import transcripts as write
from support import edits, headline
from test_formats import ReadingTest
from transcripts import Row

CLEAN = "id\ttext\n007\tگوڵ سوور\n1234567890123456789\tred fox\n"
SEGMENTS = [("007", "گوڵ سوور"), ("1234567890123456789", "red fox")]


class Tables(ReadingTest):
    def test_ways_of_saving(self):
        for content in (
                "\ufeff" + CLEAN, CLEAN.replace("\n", "\r\n"), CLEAN.replace("\n", "\r"),
                CLEAN[:-1], CLEAN.encode("utf-16"), ("\ufeff" + CLEAN).encode("utf-16-be"),
                CLEAN.encode("utf-32"), "Field notes, day 2\n\n" + CLEAN,
                CLEAN.replace("\n", "\n\t\n\n"), CLEAN.replace("id\ttext", " ID \t Text"),
                CLEAN.replace("\t", ";"), "sep=;\n" + CLEAN.replace("\t", ";"),
                CLEAN.replace("\n", "\t\n"), CLEAN.split("\n", 1)[1],
                CLEAN.replace("\n1", "\nid\ttext\n1"), CLEAN.replace("007", " 007\u00a0"),
                f"```tsv\n{CLEAN}```\n", CLEAN + "Total\t\n"):
            for name in ("a.tsv", "a.csv", "a.txt"):
                with self.subTest(name=name, content=content):
                    self.assertEqual(self.fields(name, content), SEGMENTS)

    def test_quotes_in_tsv(self):
        for rows, texts in (
                ('u1\t"open\nu2\tclose"\n', ['"open', 'close"']),
                ('u1\t"Run," he said\nu2\t"Go"\n', ['"Run," he said', '"Go"']),
                ('u1\t"Go"\nu2\tstay\n', ['"Go"', "stay"]),
                ('u1\t"a ""b"""\nu2\t"c\nd"\n', ['a "b"', "c\nd"]),
                ('u1\t"a, b"\nu2\tc\n', ["a, b", "c"])):
            self.assertEqual(self.fields("a.tsv", "id\ttext\n" + rows),
                             list(zip(("u1", "u2"), texts)))
        voice = 'client_id\tpath\tsentence\nc\ta.mp3\t"a ""b"""\n'
        self.assertEqual(self.fields("a.tsv", voice), [("a.mp3", 'a "b"')])
        self.assertEqual(self.fields("a.tsv", voice, "--quoting", "csv"), [("a.mp3", 'a "b"')])

    def test_rows_that_would_be_misread_are_refused(self):
        for rows, naming in (('u1,"open\nu2,b\n', ["a.csv:2", "quote"]),
                             ("u1,red, fox\n", ["a.csv:2", "more cells"]),
                             ("u1,a\n,b\n", ["a.csv:3", "no id"]),
                             ('"u\t1",a\n', ["a.csv:2", "tab"]),
                             ("u1,a\nu2,b\nu1,c\n", ["'u1'", "line 2", "line 4"]),
                             ("", ["no segments"])):
            self.refuses("a.csv", "id,text\n" + rows, naming=naming)
        self.refuses("a.csv", "a1,fox\nid,text\nu1,owl\n", naming=["a.csv:1", "above the header"])
        self.refuses("a.csv", "", naming=["empty"])

    def test_a_short_row_is_warned_of(self):
        name = self.write("a.tsv", "id\ttext\tnote\nu1\tfox\tx\nu2\towl\n")
        self.assertEqual(self.json("inspect", name)["short_rows"], 1)
        self.assertIn("a.tsv:3: 1 short row", self.run_program("score", name, name).stderr)

    def test_columns_are_chosen_or_listed(self):
        content = "who\tn\tlatin\tarabic\nA\t1\tgul\tگوڵ\nB\t1\tdar\tدار\n"
        self.refuses("a.tsv", content, naming=["--text-column", "latin: gul", "arabic: گوڵ"])
        self.refuses("a.tsv", content, "--text-column", "text", naming=["'text'", "latin: gul"])
        self.assertEqual(
            self.fields("a.tsv", content, "--text-column", "3", "--id-column", "WHO,n",
                        "--speaker-column", "who", keys=("id", "speaker", "arabic", "text")),
            [("A_1", "A", "گوڵ", "gul"), ("B_1", "B", "دار", "dar")])

    def test_fleurs_is_keyed_by_its_audio(self):
        content = ("1\t11.wav\tFox.\tfox\tf o x |\t16000\tMALE\n"
                   "1\t12.wav\tFox.\tfox\tf o x |\t8000\tMALE\n")
        self.assertEqual(self.fields("a.tsv", content, "--text-column", "4"),
                         [("11.wav", "fox"), ("12.wav", "fox")])
        self.assertEqual(self.json("inspect", "a.tsv", "--text-column", "4")["duration"], 1.5)

    def test_times_in_any_notation(self):
        for header, times in (("start;end", "1,5;62,25"), ("Begin (ms);End (ms)", "1500;62250"),
                              ("onset;offset", "0:01.5;00:01:02,250"), ("start;end", "1500;62250"),
                              ("start;duration", "1.5;60.75")):
            self.assertEqual(self.fields("a.csv", f"{header};text\n{times};fox\n"),
                             [("1.500-62.250", "fox")])
        self.assertEqual(self.fields("a.csv", "start,end,text\n0,2,a\n"), [("0.000-2.000", "a")])
        self.refuses("a.csv", "start,end,text\n0,soon,a\n", naming=["a.csv:2", "'soon'"])

    def test_duplicates_are_dropped_on_request(self):
        content = "id,text\nu1,a\nu2,b\nu1,c\nu1,d\n"
        self.assertEqual(self.fields("a.csv", content, "--duplicates", "first"),
                         [("u1", "a"), ("u2", "b")])
        self.assertEqual(self.fields("a.csv", content, "--duplicates", "last"),
                         [("u2", "b"), ("u1", "d")])


class Text(ReadingTest):
    def test_a_legacy_encoding_must_be_named(self):
        content = "u1 a\nu2 دار\n".encode("cp1256")
        self.refuses("a.txt", content, naming=["a.txt:2", "--encoding windows-1256: u2 دار"])
        self.assertEqual(self.fields("a.txt", content, "--encoding", "windows-1256")[1],
                         ("u2", "دار"))
        self.refused("inspect", "a.txt", "--encoding", "runic", naming=["runic"], status=2)

    def test_utf16_with_no_mark_must_be_named(self):
        for saved, named in (("utf-16-le", "utf-16le"), ("utf-16-be", "utf-16be")):
            with self.subTest(saved=saved):
                content = "u1 دار\nu2 a\n".encode(saved)
                self.refuses("a.txt", content,
                             naming=["no byte-order mark", f"--encoding {named}: u1 دار"])
                for wrong in ("utf-16", "ucs-2", "latin1", "utf-8"):
                    self.refused("inspect", "a.txt", "--encoding", wrong,
                                 naming=["no byte-order mark", f"--encoding {named}"])
                self.assertEqual(self.fields("a.txt", content, "--encoding", named),
                                 [("u1", "دار"), ("u2", "a")])

    def test_utf8_is_not_read_in_the_other_sides_encoding(self):
        self.write("ref.txt", "u1 دار\nu2 a\n".encode("cp1256"))
        self.write("hyp.txt", "u1 دار\nu2 a\n")
        command = ("score", "ref.txt", "hyp.txt", "--encoding", "windows-1256")
        self.refused(*command, naming=["hyp.txt", "is UTF-8", "--hyp-encoding utf-8: u1 دار"])
        self.assertEqual(headline(self.json(*command, "--hyp-encoding", "utf-8"))["hits"], 2)

    def test_an_encoding_that_the_mark_overrules_is_said(self):
        for saved, named, said in (
                ("utf-8-sig", "windows-1256", "read as UTF-8"), ("utf-8-sig", "utf-16", "UTF-8"),
                ("utf-16", "utf-8", "read as UTF-16LE"), ("utf-16", "utf-16be", "UTF-16LE"),
                ("utf-32", "utf-16", "UTF-32LE"),
                ("utf-8-sig", "runic", "unknown encoding"), ("utf-16", "runic", "unknown encoding"),
                ("utf-8-sig", "UTF8", None), ("utf-8-sig", "utf-8-sig", None),
                ("utf-16", "utf-16", None), ("utf-16", "utf_16_le", None)):
            self.write("a.txt", "u1 دار\n".encode(saved))
            self.write("kaldi/text", "u1 دار\n".encode(saved))
            for command in (("inspect", "a.txt"), ("inspect", "kaldi"),
                            ("convert", "a.txt", "--profile", "plain")):
                with self.subTest(saved=saved, named=named, command=command):
                    done = self.run_program(*command, "--encoding", named)
                    self.assertIn("دار", done.stdout)
                    if said:
                        self.assertIn(said, done.stderr)
                        self.assertIn(named, done.stderr)
                    else:
                        self.assertEqual(done.stderr, "")

    def test_an_unknown_encoding_is_said_of_a_workbook(self):
        self.write("a.xlsx", write.xlsx({"one": [["id", "text"], ["u1", "fox"]]}))
        self.assertIn("unknown encoding 'runic'",
                      self.run_program("inspect", "a.xlsx", "--encoding", "runic").stderr)

    def test_first_fields_are_ids_only_beyond_doubt(self):
        self.assertEqual(self.fields("a.txt", "u1 a\nu2 b\n"), [("u1", "a"), ("u2", "b")])
        self.assertEqual(self.fields("text", "x a\ny b\n"), [("x", "a"), ("y", "b")])
        self.assertEqual(self.fields("a.txt", "2 owls\n\nred fox\nold dog\n")[1], ("3", "red fox"))
        self.assertEqual(self.fields("a.txt", "a_x a\na_y b\n"), [("a_x", "a"), ("a_y", "b")])
        self.refuses("a.txt", "u1 a\nu1 b\n", naming=["--duplicates last: b", "--format lines"])
        self.assertEqual(self.fields("a.txt", "1 a\n", "--format", "lines"), [("1", "1 a")])

    def test_standard_input(self):
        self.assertEqual(self.json("inspect", "-", stdin=CLEAN)["segments"], 2)

    def test_gzip_members_and_damage(self):
        packed = gzip.compress(b"u1 a\n") + gzip.compress(b"u2 b\n")
        self.assertEqual(self.inspect("a.gz", packed)["segments"], 2)
        self.refuses("a.gz", packed[:-5], naming=["cut short"])
        self.refuses("a.gz", packed + b"more", naming=["damaged"])


class Folders(ReadingTest):
    def ids(self, *options):
        return [sample["id"] for sample in self.json("inspect", "d", *options)["samples"]]

    def test_files_are_sorted_and_clutter_is_skipped(self):
        for name in ("b.srt", "a.srt", ".a.srt", "a.wav", "README.txt"):
            self.write(f"d/{name}", write.srt([Row("", "", 1, 2, "fox")]))
        self.assertEqual(self.ids(), ["a_1.000-2.000", "b_1.000-2.000"])
        self.write("d/a.txt", "fox\n")
        self.refused("inspect", "d", naming=["a.srt", "a.txt", "--format"])
        self.assertEqual(len(self.ids("--format", "srt")), 2)

    def test_no_transcript_is_skipped_in_silence(self):
        for name in ("desktop.txt", "thumbs.txt", "license/a.txt", "story.mp3/b.txt", "readme.txt",
                     "desktop.ini", "Thumbs.db", "out/SHA256SUMS", "out/manifest.json"):
            self.write(f"d/{name}", "fox\n")
        self.assertEqual(self.ids(), ["desktop", "a", "b", "thumbs"])
        warnings = self.run_program("inspect", "d").stderr.splitlines()
        self.assertEqual([line.split(": ")[2] for line in warnings], ["d/out", "d/readme.txt"])

    def test_each_file_may_number_its_own_segments(self):
        self.texts("d/A.tsv", "fox")
        self.texts("d/B.tsv", "owl")
        self.refused("inspect", "d", naming=["A.tsv", "B.tsv:2", "--id-column file"])
        self.assertEqual(self.ids("--id-column", "file,id"), ["A_u1", "B_u1"])

    def test_files_of_one_line_are_named_by_id(self):
        for name, text in (("u1.lab", "2 owls\n\n"), ("u2.lab", ""), ("deep/u3.lab", "fox")):
            self.write(f"d/{name}", text)
        result = self.json("score", self.texts("r.tsv", "2 owls", "dog", "fox"), "d")
        self.assertEqual(edits(headline(result)), (3, 0, 1, 0))
        self.assertEqual(result["systems"][0]["missing"], [])

    def test_each_file_needs_only_one_of_the_tiers(self):
        self.write("d/a.eaf", write.eaf([Row("u", "A", 1, 2, "fox")]))
        self.write("d/b.eaf", write.eaf([Row("u", "B", 1, 2, "owl")]))
        tiers = ["--tier", "orth@A", "--tier", "orth@B"]
        self.assertEqual(len(self.ids(*tiers)), 2)
        self.refused("inspect", "d", *tiers, "--tier", "orth@C", naming=["orth@C"])
        self.refused("inspect", "d", *tiers[:2], naming=["b.eaf", "orth@B"])

    def test_kaldi_folder(self):
        for name, content in {"text": "a red fox\nb owl\n", "utt2spk": "b S2\na S1\n",
                              "segments": "a r 0.5 2\nb r 3 -1\n", "spk2gender": "S1 f\n",
                              "wav.scp": "r touch ran |\n"}.items():
            self.write(f"d/{name}", content)
        done = self.run_program("inspect", "d")
        self.assertIn("never run", done.stderr)
        self.assertFalse((self.folder / "ran").exists())
        self.assertEqual([(s["columns"]["speaker"], s["columns"]["gender"], s["duration"])
                          for s in self.json("inspect", "d")["samples"]],
                         [("S1", "f", 1.5), ("S2", "", None)])


class Durations(ReadingTest):
    def wav(self, name, seconds):
        with wave.open(str(self.folder / self.write(name, b"")), "wb") as file:
            file.setparams((1, 2, 8000, 0, "NONE", ""))
            file.writeframes(bytes(round(16000 * seconds)))

    def test_audio_by_id_and_by_path(self):
        self.wav("d/clips/u1.wav", 0.25)
        self.wav("d/clips/more/u2.WAV", 2)
        name = self.texts("a.tsv", "a", "b c")
        self.assertEqual(self.json("inspect", name, "--audio", "d")["duration"], 2.25)
        result = self.json("score", name, name, "--audio", "d", "--min-duration", 0.3)
        self.assertEqual(result["reference"]["words"], 2)
        self.assertEqual(self.inspect("d/a.tsv", "path\ttext\nu1.wav\ta\n")["duration"], 0.25)

    def test_missing_audio_is_an_error_only_when_filtering(self):
        self.wav("d/u1.wav", 1)
        name = self.texts("a.tsv", "a", "b")
        self.assertIn("'u2'", self.run_program("score", name, name, "--audio", "d").stderr)
        self.refused("score", name, name, "--audio", "d", "--min-duration", 1, naming=["'u2'"])

    def test_mp3_with_a_varying_rate_and_no_header_is_scanned(self):
        # Silent MPEG-1 layer III frames of 1,152 samples at 48 kHz: 320 and 32 kbit/s.
        large, small = b"\xff\xfb\xe4\xc0" + bytes(956), b"\xff\xfb\x14\xc0" + bytes(92)
        self.write("d/u1.mp3", large * 5 + small * 120)
        self.assertEqual(self.json("inspect", self.texts("a.tsv", "a"), "--audio", "d")["duration"],
                         3)

    def test_a_segment_of_exactly_the_least_duration_stays(self):
        name = self.write("a.csv", "id,start,end,text\nu1,0.9,1.2,a\nu2,2,2.299,b c\n")
        result = self.json("score", name, name, "--min-duration", 0.3)
        self.assertEqual(result["reference"]["words"], 1)


class Limits(ReadingTest):
    def test_words_in_a_segment(self):
        self.assertEqual(self.inspect("a.txt", "ab " * 1_000_000)["words"], 1_000_000)
        self.refuses("a.txt", "a " * 1_000_001, naming=["a.txt:1", "1000000 words"])

    def test_line_length_expansion_and_columns(self):
        mebibyte = gzip.compress(b"a" * (1 << 20))
        self.refuses("a.gz", mebibyte * 65, "--format", "lines", naming=["64 MiB"])
        self.refuses("a.gz", mebibyte * 5000, naming=["expands past"])
        self.refuses("a.csv", "id,text" + ",x" * 1000, naming=["1000 columns"])


class Sides(ReadingTest):
    def test_inspect_reads_one_side_as_score_would(self):
        self.write("all.csv", "id,anna,bahar,output\n1,a b c,a b,a\n")
        self.assertEqual(self.json("inspect", "all.csv", "--side", "hyp")["words"], 1)
        self.refused("inspect", "all.csv", "--side", "ref", naming=["--ref-text-column bahar"])
        for side, words in ("ref", 2), ("hyp", 3):
            self.assertEqual(self.json("inspect", "all.csv", "--side", side, "--ref-text-column",
                                       "bahar", "--hyp-text-column", "anna")["words"], words)
