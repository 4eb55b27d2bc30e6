"""Runs every check_*.py beside this file on real data: run.py PROGRAM DATA [NAME...]."""

import importlib
import sys
import tempfile
from pathlib import Path

from harness import Harness


def main(program: str, data: str, *only: str) -> int:
    if not data or not (Path(data) / "asr" / "expected.tsv").is_file():
        print(f"No conformance data in '{data}'. Name its folder: make conformance DATA=FOLDER",
              file=sys.stderr)
        return 1
    with tempfile.TemporaryDirectory() as scratch:
        harness = Harness(Path(program), Path(data).resolve(), Path(scratch))
        for path in sorted(Path(__file__).parent.glob("check_*.py")):
            if not only or path.stem.removeprefix("check_") in only:
                module = importlib.import_module(path.stem)
                print(str(module.__doc__).splitlines()[0], flush=True)
                module.check(harness)
    print(f"conformance: {harness.passed} passed, {harness.failed} failed")
    return 1 if harness.failed or not harness.passed else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
