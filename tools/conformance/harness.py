"""What the conformance checks share: running the program, reading tables, keeping the tally."""

import json
import subprocess
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any


def read_table(path: Path) -> list[dict[str, str]]:
    """The rows of an unquoted TSV file with a header."""
    header, *lines = path.read_bytes().decode("utf-8").rstrip("\n").split("\n")
    return [dict(zip(header.split("\t"), line.split("\t"))) for line in lines]


@dataclass
class Harness:
    program: Path
    data: Path
    scratch: Path
    passed: int = 0
    failed: int = 0

    def run(self, *arguments: str | Path, stdin: str = "") -> subprocess.CompletedProcess[str]:
        return subprocess.run([self.program, *arguments], input=stdin, capture_output=True,
                              encoding="utf-8", check=False)

    def output(self, *arguments: str | Path, stdin: str = "") -> str:
        """What a command that must succeed prints."""
        done = self.run(*arguments, stdin=stdin)
        if done.returncode != 0:
            raise RuntimeError(f"{arguments} exited with {done.returncode}: {done.stderr}")
        return done.stdout

    def json(self, *arguments: str | Path) -> Any:
        return json.loads(self.output(*arguments, "--json"))

    def write_segments(self, name: str, segments: Iterable[tuple[str, str]]) -> Path:
        """Writes ids and texts as a JSON Lines file in the scratch folder."""
        path = self.scratch / f"{name}.jsonl"
        path.write_text("".join(json.dumps({"id": key, "text": text}) + "\n"
                                for key, text in segments), "utf-8")
        return path

    def check(self, name: str, holds: bool, figure: str = "") -> None:
        """Records one check. A figure is printed whether or not the check holds."""
        self.passed += holds
        self.failed += not holds
        if figure or not holds:
            print(f"  {'ok  ' if holds else 'FAIL'} {name}{': ' if figure else ''}{figure}")

    def equal(self, name: str, found: object, expected: object) -> None:
        holds = found == expected
        self.check(name, holds, "" if holds else f"found {found!r}, expected {expected!r}")
