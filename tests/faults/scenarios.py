"""The commands that meet faults, and the small files that they read."""

import gzip
import io
import wave
from pathlib import Path
from typing import NamedTuple

SEEDS = Path(__file__).resolve().parents[1] / "fuzz"


class Scenario(NamedTuple):
    name: str
    command: str
    before: tuple = ()  # commands that run first, without faults
    writes: bool = False  # also meets failing file operations and signals
    stride: int = 1  # above 1, only every so many allocations fail, where many repeat the same work


def silence():
    content = io.BytesIO()
    with wave.open(content, "wb") as audio:
        audio.setparams((1, 2, 8000, 0, "NONE", ""))
        audio.writeframes(bytes(1600))
    return content.getvalue()


FILES = {
    "ref.tsv": "id\tspeaker\tduration\ttext\nu1\tA\t1\tMin le gund\nu2\tB\t2\tzor xoş e\n"
               "u3\tB\t3\tdûr\n",
    "a.tsv": "id\ttext\nu1\tMin la gund\nu2\tzor xoşe\nu9\tx\n",
    "b.tsv": "id\ttext\nu1\tmin le\nu2\tzor xoş e <unk>\nu3\tdûr\n",
    "arabic.tsv": "id\ttext\nu1\tمن لەگوند\nu2\tزۆر خۆڟ ە\nu3\tدور\n",
    "own.table": "format 1\nname own\nversion 1\ndescription A test\n"
                 "class vowel = а о\nд -> d\nа -> a\nо -> o | u\nн -> n\nн -> m / {vowel} _\n"
                 "example да -> da\n",
    "own.json": '{"format": 1, "name": "own", "version": 1, "description": "A test", '
                '"reference": ["lower"], "stages": [{"name": "raw", "steps": []}, '
                '{"name": "latin", "steps": [{"table": "own.table"}]}]}',
    "taught.txt": "da no\nnoda do\nna do\nde no\n",
    "paired.txt": "да но\nно да до\nна до\nда но\n",
    "untaught.txt": "dan ono\nnad\n",
    "heard.txt": "дан он\nнада\n",
    "quoted.tsv": 'id\ttext\nu1\t"Min le gund"\nu2\tzor\nu3\tdûr\n',
    "own.eaf": (SEEDS / "export" / "links.eaf").read_bytes(),
    "said.txt": "sê kes 25\ndû hezar é\n",
    "digits.txt": "٣ کەس بیست و پێنج\n2,000 ۓ\n",
    "latin.txt": "da du dan\nnoda da\nnada\n",
    "cyrillic.txt": "да до дан\nнодажа\nна да\n",
    "packed.tsv.gz": gzip.compress(b"id\ttext\nu1\tred fox\n", mtime=0),
    "legacy.txt": "من\n".encode("cp1256"),
    "twice.tsv": "id\ttext\nu1\ta\nu1\tb\nu1\ta\n",
    "common-voice.tsv": "client_id\tpath\tsentence\tup_votes\tdown_votes\n"
                        "c\ta.mp3\tred fox\t2\t0\n",
    "ids.txt": "u1\nu2\n",
    "ref.trn": "red { fox / @ } (a_1)\n(uh) owl- (a_2)\n",
    "hyp.trn": "red box (a_1)\nowls (a_2)\n",
    "ref.stm": "a 1 A 0.5 2 red { fox / box }\na 1 B 2 4 owl\n",
    "hyp.ctm": "a 1 0.6 0.2 red\na 1 1 0.2 box\na 1 3 0.5 old\na 1 9 1 late\n",
    "ref.srt": "1\n00:00:01,000 --> 00:00:02,000\nred fox\n\n"
               "2\n00:00:03,000 --> 00:00:04,000\nowl\n",
    "hyp.vtt": "WEBVTT\n\n00:01.000 --> 00:04.000\nred box owl\n",
    "part.txt": "red box\n",
    "own-references.tsv": "path\treference\tprediction\nx/a.wav\tan owl\tred box\n",
    "channels.ctm": "a 1 0.6 0.2 red\na 1 9 1 late\na 0 1 1 owl\n",
    "kaldi/text": "u1 red fox\nu2 owl\n",
    "kaldi/utt2spk": "u1 A\nu2 B\n",
    "kaldi/segments": "u1 a 0 1\nu2 a 1 2\n",
    "folder/u1.txt": "red fox\n",
    "folder/u2.txt": "owl\n",
    "audio/u1.wav": silence(),
    "marked.txt": "a-b [c] <s>d\ne xxx\n",
    "long-ref.txt": " ".join(f"w{n % 97}" for n in range(700)) + "\n",
    "long-hyp.txt": " ".join(f"w{n % 97 + (n % 9 == 0)}" for n in range(690)) + "\n",
}

QUICK = "--resamples 0 --threads 1"
EARLIER = f"score ref.tsv b.tsv --name a {QUICK} --out results --csv table.csv"
FREEZE = "freeze latin.txt --profile own.json --out frozen --threads 1"

SCENARIOS = [
    Scenario("score-kurdish", f"score ref.tsv arabic.tsv --profile sdh {QUICK}"),
    Scenario("score-numbers", f"score said.txt digits.txt --format lines --profile ckb {QUICK}"),
    Scenario("score-statistics", "score ref.tsv a.tsv b.tsv --resamples 20 --unit speaker "
                                 "--threads 1 --style markdown"),
    Scenario("score-over-results", f"score ref.tsv a.tsv {QUICK} --out results --csv table.csv",
             (EARLIER,), writes=True),
    Scenario("score-no-text", f"score ref.tsv a.tsv {QUICK} --no-text --out new/results",
             writes=True),
    Scenario("score-page", f"score ref.tsv arabic.tsv --profile ar-buckwalter@1 {QUICK} "
                           "--audio audio --out results", stride=3),
    Scenario("score-eaf", f"score ref.srt hyp.vtt {QUICK} --export eaf --out r", writes=True),
    Scenario("score-textgrid", f"score ref.srt hyp.vtt {QUICK} --export textgrid --out r "
                               "--by recording", writes=True),
    Scenario("score-frozen", f"score frozen cyrillic.txt {QUICK} --denominator --json", (FREEZE,)),
    Scenario("score-others", f"score ref.tsv a.tsv --control b.tsv --also-ref b.tsv {QUICK}"),
    Scenario("score-selection", f"score ref.tsv a.tsv --where speaker=B --ids ids.txt {QUICK} "
                                "--min-duration 1 --drop-tags --cer-graphemes --max-wer 1%"),
    Scenario("score-common-markup", f"score marked.txt marked.txt --format lines {QUICK}"),
    Scenario("score-markup", "score spoken marked.txt --also-ref marked.txt --format lines "
                             + QUICK,
             ("freeze marked.txt --format lines --markup field --drop-tags --out spoken",)),
    Scenario("convert-markup", "convert marked.txt --profile plain --side ref --markup field"),
    Scenario("score-threads", "score ref.tsv a.tsv --resamples 20 --threads 3 --csv -"),
    Scenario("score-long", f"score long-ref.txt long-hyp.txt --format lines {QUICK}"),
    Scenario("score-nist", f"score ref.trn hyp.trn --nist --optional-words --fragments {QUICK}"),
    Scenario("score-words-by-time", f"score ref.stm hyp.ctm --nist {QUICK}"),
    Scenario("score-cues-by-time", f"score ref.srt hyp.vtt {QUICK}"),
    Scenario("score-by-recording", f"score ref.srt hyp.vtt --by-recording {QUICK}"),
    Scenario("score-join-gaps", f"score ref.srt hyp.vtt --gaps ignore --control hyp.vtt {QUICK} "
                                "--also-ref hyp.vtt"),
    Scenario("score-join-parts", f"score ref.srt hyp.vtt --also-ref part.txt {QUICK} "
                                 "--by-recording"),
    Scenario("score-join-audio", f"score common-voice.tsv own-references.tsv {QUICK} "
                                 "--join id"),
    Scenario("score-join-channels",
             f"score ref.stm channels.ctm --join time --markup none {QUICK}"),
    Scenario("score-refused", f"score ref.tsv twice.tsv {QUICK}"),
    Scenario("score-doubt", f"score quoted.tsv b.tsv --profile basic {QUICK}"),
    Scenario("score-left-out", f"score ref.stm hyp.vtt --markup none --where speaker=B {QUICK}"),
    Scenario("score-control", "score ref.tsv arabic.tsv --profile ar-buckwalter@1 "
                              f"--control arabic.tsv {QUICK}", stride=3),
    Scenario("score-own-eaf", f"score own.eaf own.eaf --tier tx {QUICK} --export eaf --out r",
             stride=3),
    Scenario("sample", "sample ref.tsv arabic.tsv --out sheet.csv --threads 1", writes=True),
    Scenario("freeze", FREEZE, writes=True),
    Scenario("verify-frozen", "verify frozen --threads 1", (FREEZE,)),
    Scenario("verify-results", "verify results --threads 1", (EARLIER,)),
    Scenario("audit", "audit latin.txt cyrillic.txt --profile own.json --threads 1 "
                      "--suggest better.json", writes=True),
    Scenario("audit-one-side", "audit cyrillic.txt --side hyp --profile own.json --threads 1"),
    Scenario("compare", "compare results other",
             (EARLIER, f"score ref.tsv a.tsv --profile basic {QUICK} --out other")),
    Scenario("align", "align latin.txt cyrillic.txt --profile own.json --worst 2 --threads 1"),
    Scenario("convert", "convert cyrillic.txt --profile own.json --trace"),
    Scenario("convert-reference", "convert latin.txt --profile sr --side ref --json"),
    Scenario("tables-list", "tables list", stride=101),
    Scenario("tables-show", "tables show own.json"),
    Scenario("tables-check", "tables check own.json own.table"),
    Scenario("tables-diff", "tables diff own.table arabic-digits"),
    Scenario("learn-pairs", "learn taught.txt --pairs paired.txt --out mine --threads 1",
             writes=True),
    Scenario("score-learned", "score untaught.txt heard.txt --profile mine --threads 1",
             before=("learn taught.txt --pairs paired.txt --out mine",)),
    Scenario("learn", "learn ref.tsv --profile ckb --out own.model --threads 1", writes=True),
]
READINGS = ["packed.tsv.gz", "legacy.txt --encoding windows-1256", "twice.tsv --duplicates last",
            "common-voice.tsv", "kaldi", "folder", "a.tsv --audio audio"]
# These fuzzing seeds hold every format, with its rarer features.
for seed in ("delimited/columns.tsv --tier A --tier B", "delimited/export.tsv",
             "delimited/fleurs.tsv --text-column 4", "delimited/quoted.csv --tier A --tier B",
             "delimited/titled.tsv --duplicates first", "delimited/whisper.tsv",
             "detection/kaldi.txt", "detection/lines.txt", "detection/wide.txt",
             "eaf/a.eaf --tier w", "nist_files/a.ctm", "nist_files/a.stm", "nist_files/a.trn",
             "records/array.json", "records/chunks.json", "records/keyed.json",
             "records/manifest.jsonl", "records/whisper.json", "records/wrapped.json",
             "eaf/ids.eaf --id-column file,id", "textgrid/ids.TextGrid --id-column id",
             "toolkit_results/recogs.txt", "toolkit_results/log.txt", "records/cut-words.json",
             "delimited/audacity.txt",
             "subtitles/a.srt", "subtitles/a.vtt", "textgrid/chronological.TextGrid --tier A",
             "textgrid/long.TextGrid", "textgrid/short.TextGrid --tier A", "xlsx/whole.xlsx",
             "ods/whole.ods", "flextext/timed.flextext", "records/letters.json",
             "subtitles/rolling.srt"):
    path = seed.split()[0]
    FILES[path] = (SEEDS / path).read_bytes()
    READINGS.append(seed)
for document in ("story.docx", "table.docx"):
    FILES[document] = (SEEDS.parent / "documents" / document).read_bytes()
    READINGS.append(document)
SCENARIOS += [Scenario(f"inspect-{reading.split()[0]}", f"inspect {reading} --threads 1")
              for reading in READINGS]


def files_of(scenario):
    """Only what its commands name, so that the folder is quick to compare."""
    words = " ".join([scenario.command, *scenario.before]).split()
    words += ["own.table"] * ("own.json" in words)
    return {name: content if isinstance(content, bytes) else content.encode()
            for name, content in FILES.items() if {name, name.split("/")[0]} & set(words)}
