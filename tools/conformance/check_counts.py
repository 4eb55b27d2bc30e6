"""Word and character counts against jiwer's, and the small cases."""

import json
from typing import Any

from harness import Harness, read_table

FIELDS = {"n": "{}s", "hits": "{}_hits", "sub": "{}_sub", "del": "{}_del", "ins": "{}_ins"}


def check_expected(harness: Harness) -> None:
    asr = harness.data / "asr"
    for row in read_table(asr / "expected.tsv"):
        result = harness.json("score", asr / row["ref"], asr / row["hyp"],
                              "--profile", row["profile"], "--markup", "none")
        stage, = (s for s in result["systems"][0]["stages"] if s["name"] == row["stage"])
        for unit in ("word", "char"):
            harness.equal(f"{row['hyp']}, {row['stage']}, {unit}s",
                          {field: stage[f"{unit}s"][field] for field in FIELDS},
                          {field: int(row[name.format(unit)]) for field, name in FIELDS.items()})


def check_case(harness: Harness, case: dict[str, Any]) -> None:
    files = [harness.write_segments(side, ((key, " ".join([text] * case.get("repeat", 1)))
                                           for key, text in case[side]))
             for side in ("ref", "hyp")]
    if "refused_naming" in case:
        done = harness.run("score", *files, *case["args"])
        harness.check(case["name"], done.returncode == 1
                      and all(key in done.stderr for key in case["refused_naming"]))
        return
    system = harness.json("score", *files, *case["args"])["systems"][0]
    found = {unit: {field: system["stages"][-1][unit][field] for field in FIELDS}
             for unit in ("words", "chars") if unit in case}
    found.update(missing=system["missing"], extra=system["extra"])
    harness.equal(case["name"], found, {key: case.get(key, []) for key in found})


def check(harness: Harness) -> None:
    check_expected(harness)
    for line in (harness.data / "cases.jsonl").read_text("utf-8").split("\n"):
        if line:
            check_case(harness, json.loads(line))
