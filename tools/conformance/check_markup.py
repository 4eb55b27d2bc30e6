"""Real prose draws no warning of markup or of missing letters, and real faults do."""

from pathlib import Path

from harness import Harness, read_table


def warnings_on(harness: Harness, reference: Path, *arguments: str | Path) -> str:
    return harness.run("audit", reference, *arguments).stderr


def check(harness: Harness) -> None:
    for path in sorted([*harness.data.glob("asr/*/*.tsv"), *harness.data.glob("pairs/*.tsv"),
                        *harness.data.glob("kurdish/*.tsv")]):
        rows = read_table(path)
        for column in sorted({"text", "arabic", "latin"} & rows[0].keys()):
            texts = harness.write_segments("prose", ((str(number), row.get(column, ""))
                                                     for number, row in enumerate(rows)))
            done = harness.run("audit", texts, "--side", "ref")
            harness.check(f"no markup in {column} of {path.parent.name}/{path.name}",
                          done.returncode == 0 and "--markup" not in done.stderr)
    annotated = harness.data / "formats" / "eaf" / "childproject_example.eaf"
    harness.check("markup in an annotated recording",
                  "--markup" in warnings_on(harness, annotated, "--side", "ref", "--tier", "FA1"))
    folder = harness.data / "asr" / "sorani-control"
    persian = str.maketrans("ەێۆ", "هیو")
    respelt = harness.write_segments("respelt", ((row["id"], row["text"].translate(persian))
                                                 for row in read_table(folder / "correct.tsv")))
    for hypothesis, lacks in ((folder / "correct.tsv", False), (respelt, True)):
        found = warnings_on(harness, folder / "ref.tsv", hypothesis, "--profile", "ckb")
        harness.equal(f"letters lacking in {hypothesis.stem}", "always has" in found, lacks)
