"""The study's transliteration, against what KLPT printed."""

from harness import Harness, read_table


def check(harness: Harness) -> None:
    rows = read_table(harness.data / "kurdish" / "klpt-outputs.tsv")
    printed = harness.output("convert", "--profile", "garrusi-2026", "--stage", "translit",
                             stdin="".join(row["arabic"] + "\n" for row in rows)).split("\n")[:-1]
    harness.equal("one line out for each line in", len(printed), len(rows))
    wrong = [(line, row["klpt"]) for line, row in zip(printed, rows) if line != row["klpt"]]
    harness.check("lines equal to KLPT's", bool(rows) and not wrong,
                  f"{len(rows) - len(wrong)} of {len(rows)}")
    for line, expected in wrong[:10]:
        harness.equal("a line", line, expected)
