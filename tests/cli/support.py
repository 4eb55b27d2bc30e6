"""A test case that runs the program in a scratch folder."""

import csv
import hashlib
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("ORTHOFOLD", str(ROOT / "build" / "orthofold"))
# A sanitizer's report must not look like the program's own exit status 1.
for variable in ("ASAN_OPTIONS", "UBSAN_OPTIONS", "TSAN_OPTIONS"):
    os.environ.setdefault(variable, "exitcode=99")


class CommandTest(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def write(self, name, content):
        """Writes text or bytes, and returns the name."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode("utf-8"))
        return name

    def tsv(self, name, *rows, header=("id", "text")):
        return self.write(name, "".join("\t".join(map(str, row)) + "\n" for row in (header, *rows)))

    def texts(self, name, *texts):
        """Writes a TSV file whose ids are u1, u2 and so on."""
        return self.tsv(name, *((f"u{n}", text) for n, text in enumerate(texts, 1)))

    def read(self, name):
        return (self.folder / name).read_bytes().decode("utf-8")

    def rows(self, name):
        with open(self.folder / name, encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def redo_hashes(self, folder):
        """Makes SHA256SUMS agree with the files as they are now."""
        names = [line[66:] for line in self.read(f"{folder}/SHA256SUMS").splitlines()]
        self.write(f"{folder}/SHA256SUMS", "".join(
            f"{hashlib.sha256((self.folder / folder / name).read_bytes()).hexdigest()}  {name}\n"
            for name in names))

    def run_program(self, *arguments, status=0, stdin="", env=None):
        done = subprocess.run([PROGRAM, *map(str, arguments)], cwd=self.folder, input=stdin,
                              capture_output=True, encoding="utf-8", check=False,
                              env={**os.environ, **(env or {})})
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def json(self, *arguments, **options):
        return json.loads(self.run_program(*arguments, "--json", **options).stdout)

    def refused(self, *arguments, naming, status=1):
        """The command fails, prints no result, and its message has every string in `naming`."""
        done = self.run_program(*arguments, status=status)
        self.assertEqual(done.stdout, "")
        for text in naming:
            self.assertIn(text, done.stderr)


def edits(counts):
    """Hits, substitutions, deletions and insertions of a COUNTS object."""
    return counts["hits"], counts["sub"], counts["del"], counts["ins"]


def headline(result, system=0, unit="words"):
    return result["systems"][system]["stages"][-1][unit]
