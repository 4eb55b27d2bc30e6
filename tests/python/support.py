"""What the tests of the Python module share."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
REFS = ["the red fox", "an old owl flew"]
HYPS = ["the red box", "old owl flew off"]


def edits(result, system=0):
    words = result["systems"][system]["stages"][-1]["words"]
    return words["hits"], words["sub"], words["del"], words["ins"]


def program(*arguments):
    return subprocess.run([os.environ["ORTHOFOLD"], *arguments], check=True, encoding="utf-8",
                          stdout=subprocess.PIPE, stderr=subprocess.DEVNULL).stdout


class InScratchFolder(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(scratch.name)
        Path("ref.tsv").write_text(f"id\ttext\n1\t{REFS[0]}\n2\t{REFS[1]}\n")
