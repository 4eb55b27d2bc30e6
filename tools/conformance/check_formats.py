"""`inspect` finds in real files of every format what independent readers found."""

import gzip
import shlex

from harness import Harness, read_table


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
            harness.equal(name, (found["segments"], found["words"]),
                          (int(row["segments"]), int(row["words"])))
