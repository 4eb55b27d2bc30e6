"""A scratch folder outside the checkout, with the example, and what the native program does."""

import os
import re
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("BUILD", ROOT / "build"))
NATIVE = BUILD / "orthofold"
VERSION = re.search(r'OF_VERSION "(.*)"', (ROOT / "src/orthofold.h").read_text("utf-8"))[1]
PACKAGE = BUILD / f"web/orthofold-{VERSION}.tgz"
JOB = ["score", "refs/example/reference", "refs/example/careful.tsv", "refs/example/hasty.tsv"]
TUTORIAL = [shlex.split(command, comments=True) for command in re.findall(
    r"^\$ orthofold (.*)", (ROOT / "docs/tutorial.md").read_text("utf-8"), re.M)]


def run(command, folder, stdin=b"", **variables):
    """The exit status, output and messages. Wine's Node opens files as streams, but no pipes."""
    with tempfile.TemporaryDirectory() as scratch:
        paths = [Path(scratch, name) for name in ("in", "out", "err")]
        paths[0].write_bytes(stdin)
        with paths[0].open("rb") as source, paths[1].open("wb") as out, paths[2].open("wb") as err:
            status = subprocess.call(command, cwd=folder, stdin=source, stdout=out, stderr=err,
                                     env={**os.environ, **variables}, timeout=300)
        return status, paths[1].read_bytes().decode(), paths[2].read_bytes().decode()


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes()
            for path in folder.rglob("*") if path.is_file()}


class Elsewhere(unittest.TestCase):
    """The native program works in `native`, and the one under test in `folder`."""

    maxDiff = None

    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.home = Path(scratch.name)

    @classmethod
    def succeed(cls, *command, **variables):
        status, output, messages = run(command, cls.home, **variables)
        assert status == 0, f"{command}\n{output}{messages}"
        return output

    def setUp(self):
        self.native, self.folder = (Path(tempfile.mkdtemp(dir=self.home)) for _ in range(2))
        for folder in self.native, self.folder:
            shutil.copytree(ROOT / "refs/example", folder / "refs/example")
            for story in ROOT.glob("refs/example/story.*"):
                shutil.copy(story, folder)

    def check_same(self, *words, stdin=b"", status=0):
        """Compares all that is printed and written. The native program gets slashes."""
        expected = run([NATIVE, *(word.replace("\\", "/") for word in words)], self.native, stdin)
        self.assertEqual(expected[0], status, expected[2])
        self.assertEqual(self.orthofold(*words, stdin=stdin), expected)
        found, written = contents(self.folder), contents(self.native)
        self.assertEqual([name for name in {*found, *written}
                          if found.get(name) != written.get(name)], [])
        return expected[1]

    def check_tutorial(self):
        self.assertEqual(len(TUTORIAL), 4)
        for number, words in enumerate(TUTORIAL):
            self.check_same(*words, status=0 if number else 1)
