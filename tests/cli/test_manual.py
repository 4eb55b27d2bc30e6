"""Runs the commands in the README and the manual, and compares their output with the page.

The `console` blocks of a page run in order in one scratch folder that holds a copy of refs/. A
command follows `$ `, and goes on over lines that start with `> `. The lines below it are its
standard output and error, where a line of `...` stands for any lines. It must exit with 0, or with
N when it ends in `# exit N`. A block whose fence reads ```LANGUAGE file=NAME is saved as NAME.
"""

import os
import re
import shutil
import subprocess
from pathlib import Path

from support import PROGRAM, ROOT, CommandTest

BLOCK = re.compile(r"^```(\w*)(?: file=(\S+))?\n(.*?)^```$", re.M | re.S)
COMMAND = re.compile(r"^\$ (.*\n(?:> .*\n)*)((?:(?!\$ ).*\n)*)", re.M)
ISOLATES = re.compile("[\u2068\u2069\u200e]")
PAGES = sorted([*ROOT.glob("README.md"), *ROOT.glob("docs/*.md")])


def anchors(page):
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-")
            for heading in re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)]


def tidy(text):
    return "".join(line.rstrip() + "\n" for line in ISOLATES.sub("", text).splitlines())


def matches(shown, printed):
    pattern = "".join(r"(?:.*\n)*?" if line == "...\n" else re.escape(line)
                      for line in tidy(shown).splitlines(keepends=True))
    return re.fullmatch(pattern, tidy(printed)) is not None


class Manual(CommandTest):
    def run_shown(self, command, shown):
        command = command.replace("\n> ", "\n")
        path = f"{Path(PROGRAM).parent}{os.pathsep}{os.environ['PATH']}"
        done = subprocess.run(["bash", "-c", command], cwd=self.folder, stdin=subprocess.DEVNULL,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8",
                              env={**os.environ, "PATH": path}, check=False)
        status = re.search(r"# exit (\d+)$", command)
        self.assertEqual(done.returncode, int(status[1]) if status else 0, command + done.stdout)
        self.assertTrue(matches(shown, done.stdout), f"{command}printed:\n{done.stdout}")

    def run_page(self, page):
        if (ROOT / "refs").exists():
            shutil.copytree(ROOT / "refs", self.folder / "refs")
        for language, name, body in BLOCK.findall(page.read_text("utf-8")):
            if name:
                self.write(name, body)
            elif language == "console":
                commands = COMMAND.findall(body)
                self.assertTrue(commands, f"no command in:\n{body}")
                for command, shown in commands:
                    self.run_shown(command, shown)
            else:
                self.assertNotRegex(body, r"(?m)^(\$ |(build/)?orthofold [a-z]+ [a-z])",
                                    "a command belongs in a console block, where it is run")

    def test_links_lead_somewhere(self):
        for page in PAGES:
            prose = BLOCK.sub("", page.read_text("utf-8"))
            for name, anchor in re.findall(r"\]\(([^):#]*)(?:#([^)]*))?\)", prose):
                target = page.parent / name if name else page
                self.assertTrue(target.exists(), f"{page.name} links to {name}")
                if anchor:
                    self.assertIn(anchor, anchors(target), f"{page.name} links to {name}")


for PAGE in PAGES:
    if "```" in PAGE.read_text("utf-8"):
        setattr(Manual, f"test_{PAGE.stem}", lambda self, page=PAGE: self.run_page(page))
