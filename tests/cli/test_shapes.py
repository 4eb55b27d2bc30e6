"""Recognisers' JSON and tables are read by their shape."""

import json

from support import CommandTest, edits, headline
from transcripts import Row, lines, srt, tabbed

HEARD = [(0, 3, "the red box ran"), (3, 6, "it was late"), (6, 9, "we went home")]
TEXT = " ".join(text for *_, text in HEARD)


def timed_words(parts=HEARD):
    return [(start + n * 0.5, start + n * 0.5 + 0.5, word)
            for start, _, text in parts for n, word in enumerate(text.split())]


def entries(key, parts, scale=1, names=("start", "end"), form=lambda time: time):
    return [{key: text, names[0]: form(start * scale), names[1]: form(end * scale)}
            for start, end, text in parts]


def google(part):
    return {"alternatives": [{"transcript": part[2], "words": entries(
        "word", timed_words([part]), names=("startTime", "endTime"), form="{}s".format)}]}


WORDS = timed_words()
AMAZON_ITEMS = [{"start_time": str(start), "end_time": str(end), "type": "pronunciation",
                 "alternatives": [{"content": word}]} for start, end, word in WORDS]
RESULTS = {
    "string ids": {"text": "A: x", "segments": [
        {"id": f"seg_{n}", **entry} for n, entry in enumerate(entries("text", HEARD))]},
    "string ids and no text": {"duration": 9, "segments": [
        {"id": f"seg_{n}", **entry} for n, entry in enumerate(entries("text", HEARD))]},
    "words alone": {"text": TEXT, "words": entries("word", WORDS)},
    "a list of words": entries("word", WORDS),
    "milliseconds": {"segments": entries("text", HEARD, 1000)},
    "pairs": [{"timestamp": [start, end], "text": text} for start, end, text in HEARD],
    "a list of one": [{"text": TEXT, "chunks": [
        {"timestamp": [start, None if end == 9 else end], "text": " " + text}
        for start, end, text in HEARD]}],
    "ranges": [{"timestamp": f"00:0{start}-00:0{end}", "text": text} for start, end, text in HEARD],
    "a wrapper": {"status": "ok", "output": {"segments": entries("text", HEARD)}},
    "Vosk": [*({"result": entries("word", timed_words([part])), "text": part[2]} for part in HEARD),
             {"text": ""}],
    "Deepgram": {"metadata": {"duration": 9}, "results": {"channels": [
        {"alternatives": [{"transcript": TEXT, "words": entries("word", WORDS)},
                          {"transcript": "other"}]}]}},
    "Deepgram's utterances": {"results": {
        "channels": [{"alternatives": [{"transcript": TEXT}]}],
        "utterances": [{"id": "a-1", "words": entries("word", timed_words([part])), **entry}
                       for part, entry in zip(HEARD, entries("transcript", HEARD))]}},
    "AssemblyAI": {"id": "a-1", "text": TEXT, "utterances": None,
                   "words": entries("text", WORDS, 1000, form=int)},
    "Google": {"results": [*map(google, HEARD), {"alternatives": [
        {"words": google((0, 9, TEXT))["alternatives"][0]["words"]}]}]},
    "Google without words": {"results": [
        {"alternatives": [{"transcript": text}], "resultEndTime": f"{end}s"}
        for _, end, text in HEARD]},
    "Amazon": {"jobName": "j", "results": {"transcripts": [{"transcript": TEXT}],
                                           "items": AMAZON_ITEMS}},
    "words with alternatives": {"results": AMAZON_ITEMS},
    "Azure": {"duration": "PT9S", "combinedRecognizedPhrases": [{"display": TEXT}],
              "recognizedPhrases": [{"offset": f"PT{start}S", "duration": "PT3S",
                                     "offsetInTicks": start * 1e7, "nBest": [{"display": text}]}
                                    for start, _, text in HEARD]},
    "Azure's ticks": [{"Offset": start * 10**7, "Duration": 3 * 10**7, "NBest": [{"Display": text}]}
                      for start, _, text in HEARD],
    "Azure's phrases": {"combinedPhrases": [{"text": TEXT}], "phrases": [
        {"offsetMilliseconds": start * 1000, "durationMilliseconds": 3000, "text": text}
        for start, _, text in HEARD]},
}


class ShapeTest(CommandTest):
    def expect_one_error(self, name, content, *options):
        self.write("r.srt", srt([Row("", "", start, end, text.replace("box", "fox"))
                                 for start, end, text in HEARD]))
        result = self.json("score", "r.srt", self.write(name, content), *options)
        self.assertEqual((edits(headline(result)), result["warnings"]), ((9, 1, 0, 0), []))

    def samples(self, name, content, *keys):
        found = self.json("inspect", self.write(name, content))["samples"]
        return [tuple(sample[key] for key in keys) for sample in found]


class Results(ShapeTest):
    def test_each_shape_joins_by_time(self):
        for name, result in RESULTS.items():
            for indent in (None, 1):
                with self.subTest(name):
                    self.expect_one_error("h.json", json.dumps(result, indent=indent))
        self.expect_one_error("h.jsonl", lines(map(json.dumps, RESULTS["Vosk"])))

    def test_the_results_own_text_says_where_words_end(self):
        for pieces in ([" a", " well", "-known", " 3", ".5"], list("a well-known 3.5"),
                       list("awell-known3.5")):
            content = json.dumps({"text": "a well-known 3.5", "chunks": [
                {"text": piece, "timestamp": [n / 8, (n + 1) / 8]}
                for n, piece in enumerate(pieces)]})
            found = self.samples("a.json", content, "text", "end")
            self.assertEqual([text for text, _ in found], ["a", "well-known", "3.5"])
            self.assertEqual(found[-1][1], len(pieces) / 8)

    def test_records_stay_records(self):
        clip = {"text": "a b", "words": entries("word", [(0, 1, "a"), (1, 2, "b")])}
        for name, content, ids in (
                ("a.jsonl", lines([json.dumps(clip)] * 2), ["1", "2"]),
                ("a.json", json.dumps([{"id": n, **clip} for n in ("u1", "u2")]), ["u1", "u2"]),
                ("a.json", json.dumps([{"id": n, **clip} for n in (7, 8)]), ["7", "8"]),
                ("a.json", json.dumps({"data": [{"id": n, **clip} for n in (7, 8)]}), ["7", "8"]),
                ("a.json", json.dumps({"results": [{"id": n, "start": n, "end": 9, "text": "a b"}
                                                   for n in (7, 8)]}), ["7", "8"]),
                ("a.json", json.dumps({"id": "u1", "text": "a b", "data": []}), ["u1"]),
                ("a.json", json.dumps({"u1": clip, "u2": clip}), ["u1", "u2"])):
            self.assertEqual(self.samples(name, content, "id", "text"), [(n, "a b") for n in ids])

    def test_tasks_of_label_studio(self):
        def task(*annotations):
            return json.dumps([{"id": 1, "data": {"audio": "a.wav"}, "annotations": [
                {"result": [{"from_name": name, "value": {"start": start, "text": [text]}}
                            for name, start, text in regions]} for regions in annotations]}])
        regions = [("said", 2, "réd"), ("said", 0, "the")]
        for content in (task(regions), '[{"id": 1, "transcription": ["the", "r\\u00e9d"]}]'):
            self.assertEqual(self.samples("a.json", content, "id", "text"), [("1", "the réd")])
        for content in (task(regions, regions), task([*regions, ("note", 0, "noisy")])):
            self.refused("inspect", self.write("a.json", content), naming=["list"])

    def test_what_cannot_be_known_is_refused(self):
        for result, naming in (({"segments": entries("text", HEARD, 1e6)}, "unit"),
                               ({"segments": [*entries("text", HEARD), {"start": 9}]}, '"text"')):
            self.refused("inspect", self.write("a.json", json.dumps(result)), naming=[naming])


class Tables(ShapeTest):
    def test_times_without_a_header_or_in_one_cell(self):
        self.expect_one_error("h.tsv", tabbed((s * 1000, e * 1000, text) for s, e, text in HEARD))
        self.expect_one_error("h.csv", lines(f'{s * 1000}, {e * 1000},"{t}"' for s, e, t in HEARD))
        for form in ("00:0{}-00:0{}", "({}.0, {}.0)", "0:0{}"):
            rows = [(form.format(start, end), text) for start, end, text in HEARD]
            self.expect_one_error("h.tsv", tabbed([("Timestamp", "Transcript"), *rows]))

    def test_numbers_that_are_no_times(self):
        self.write("a.tsv", tabbed([(1, 3000, "a b"), (2, 2500, "c d"), (3, 2800, "e f")]))
        found = self.json("inspect", "a.tsv", "--text-column", "3")
        self.assertEqual([sample["id"] for sample in found["samples"]], ["1", "2", "3"])

    def test_options_name_the_times(self):
        self.expect_one_error("h.tsv", tabbed([("von", "bis", "text"), *HEARD]))
        content = tabbed([("text", "von", "bis"), *((text, s, e) for s, e, text in HEARD)])
        self.expect_one_error("h.tsv", content, "--hyp-start-column", "von")
        self.refused("score", "r.srt", "h.tsv", naming=["--hyp-start-column von: from 0 to 3"])
        self.expect_one_error("h.tsv", tabbed([("bis", "von", "text"),
                                               *((e, s, text) for s, e, text in HEARD)]),
                              "--hyp-start-column", "2", "--hyp-end-column", "bis")
        self.expect_one_error("h.json", json.dumps(
            {"text": TEXT, "parts": entries("text", HEARD, names=("t0", "t1"))}),
            "--start-column", "t0", "--end-column", "t1")
        self.write("a.tsv", tabbed([("start", "von", "text"), ("soon", 0, "a")]))
        self.refused("inspect", "a.tsv", naming=["--start-column von"])
        self.assertIsNone(self.json("inspect", "a.tsv", "--start-column", "none")["duration"])

    def test_a_list_in_a_cell(self):
        rows = [("id", "text"), ("u1", '["the r\\u00e9d", "fox"]'), ("u2", "[noise] we [left]"),
                ("u3", "['an', 'owl']")]
        self.assertEqual(self.samples("a.tsv", tabbed(rows), "text"),
                         [("the réd fox",), ("[noise] we [left]",), ("an owl",)])
        for cell in ("['the', 'fox\\x27s']", '[{"text": "fox"}]'):
            self.write("a.tsv", tabbed([("id", "text"), ("u1", cell)]))
            self.refused("score", "a.tsv", self.texts("h.tsv", "fox"), naming=["list"])

    def test_audio_names_in_urls(self):
        self.write("r.json", json.dumps([
            {"id": n, "audio": audio, "text": f"w{n}"} for n, audio in enumerate((
                "/data/upload/1/0a1b2c3d-my%20clip.wav", "/data/local-files/?d=x%2F%DA%A9.wav",
                "100%.wav"))]))
        self.tsv("h.tsv", ("100%.wav", "w2"), ("ک.wav", "w1"), ("my clip.wav", "w0"),
                 header=("path", "text"))
        self.assertEqual(edits(headline(self.json("score", "r.json", "h.tsv"))), (3, 0, 0, 0))
