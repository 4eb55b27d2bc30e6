"""`inspect` finds in real files of every format what independent readers found."""

import gzip
import shlex

from harness import Harness, read_table

# expected.tsv counts what a literal parser sees. These give the segments and words that were said.
OVERRIDES = {
    # Each of the 14 cues starts with a speaker's label. The same speech as JSON has 89 words.
    ("srt/dosparlants.srt", ""): (14, 89),
    # Rolling captions: "yeah" and a whole cue of six words are shown a second time.
    ("vtt/youtube_dl.vtt", ""): (3, 8),
    # A tier that subdivides an utterance is read as that utterance.
    ("eaf/poio_example.eaf", "--tier W-Words"): (15, 97),
    ("eaf/poio_example.eaf", "--tier W-POS"): (15, 96),
}


def check(harness: Harness) -> None:
    formats = harness.data / "formats"
    for row in read_table(formats / "expected.tsv"):
        path = formats / row["file"]
        packed = harness.scratch / f"{path.name}.gz"
        packed.write_bytes(gzip.compress(path.read_bytes()))
        forms = {"": path, " gzipped": packed}
        if path.name == "text":
            forms[" as a folder"] = path.parent
        for form, file in forms.items():
            name = f"{row['file']} {row['args']}{form}"
            try:
                found = harness.json("inspect", file, *shlex.split(row["args"]))
            except RuntimeError as refusal:
                harness.check(name, False, str(refusal))
                continue
            literal = (int(row["segments"]), int(row["words"]))
            harness.equal(name, (found["segments"], found["words"]),
                          OVERRIDES.get((row["file"], row["args"]), literal))
