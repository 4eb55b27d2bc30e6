"""The default conventions take tags out of real text and leave its words; missing letters show."""

import re

from harness import Harness, read_table

# The tags of these two corpora. Buckwalter words also have < and >, but never U or K after them.
TAGGED = (("earnings21", "ref", r"<(inaudible|unk|crosstalk|laugh|affirmative)>"),
          *(("mgb3", f"ref{number}", "<UNK>") for number in (1, 2, 3, 4)))


def check_tags(harness: Harness) -> None:
    for corpus, name, tag in TAGGED:
        path = harness.data / "asr" / corpus / f"{name}.tsv"
        texts = [row["text"] for row in read_table(path)]
        words = sum(len(re.sub(tag, " ", text).split()) for text in texts)
        for options in ((), ("--profile", "ar-buckwalter", "--drop-tags"))[:1 + (corpus == "mgb3")]:
            found = harness.json("audit", path, "--side", "ref", *options)["reference"]
            harness.equal(f"segments and words of {corpus}/{name} {' '.join(options)}",
                          (found["segments"], found["words"]), (len(texts), words))


def check_prose(harness: Harness) -> None:
    """Against itself, no real text is refused or has an error."""
    for path in sorted([*harness.data.glob("asr/*/*.tsv"), *harness.data.glob("pairs/*.tsv"),
                        *harness.data.glob("kurdish/*.tsv")]):
        rows = read_table(path)
        for column in sorted({"text", "arabic", "latin"} & rows[0].keys()):
            texts = harness.write_segments("prose", ((str(number), row.get(column, ""))
                                                     for number, row in enumerate(rows)))
            for markup in ((), ("--markup", "field")):
                done = harness.run("score", texts, texts, "--resamples", "0", "--max-wer", "0",
                                   *markup)
                harness.check(f"{column} of {path.parent.name}/{path.name} {' '.join(markup)}",
                              done.returncode == 0, done.stderr if done.returncode else "")


def check(harness: Harness) -> None:
    check_tags(harness)
    check_prose(harness)
    folder = harness.data / "asr" / "sorani-control"
    persian = str.maketrans("ەێۆ", "هیو")
    respelt = harness.write_segments("respelt", ((row["id"], row["text"].translate(persian))
                                                 for row in read_table(folder / "correct.tsv")))
    for hypothesis, lacks in ((folder / "correct.tsv", False), (respelt, True)):
        found = harness.json("score", folder / "ref.tsv", hypothesis, "--profile", "ckb")
        harness.equal(f"letters lacking in {hypothesis.stem}",
                      found["systems"][0]["attribution"] is None, lacks)
    # Real Garrusi has hardly any of two of the three letters.
    for name in ("sdh", "lki", "hac"):
        varieties: dict[str, list[str]] = {}
        for row in read_table(harness.data / "kurdish" / f"text-{name}.tsv"):
            varieties.setdefault(row["variety"], []).append(row["text"])
        for variety, texts in varieties.items():
            sides = [harness.write_segments(side, ((str(n), t) for n, t in enumerate(lines[:600])))
                     for side, lines in (("latin", ["a"] * len(texts)), ("typed", texts))]
            found = harness.json("score", *sides, "--profile", "sdh", "--resamples", "0")
            harness.equal(f"letters lacking in {variety}",
                          found["systems"][0]["attribution"] is None, False)
