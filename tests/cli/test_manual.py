"""Runs the commands in the README and the manual, and compares their output with the page.
It also checks that links resolve, that the README lists every page, and that no option is left out.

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
README = ROOT / "README.md"
PAGES = [README, *sorted(ROOT.glob("docs/**/*.md"))]


def prose(page):
    return BLOCK.sub("", page.read_text("utf-8"))


def anchors(page):
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-")
            for heading in re.findall(r"^#+ (.*)", prose(page), re.M)]


def links(page):
    """The file and the anchor of each relative link."""
    return [((page.parent / name).resolve() if name else page, anchor)
            for name, anchor in re.findall(r"\]\(([^):#]*)(?:#([^)]*))?\)", prose(page))]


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
        for page in [*PAGES, ROOT / "CHANGELOG.md", *ROOT.glob("refs/**/*.md")]:
            for target, anchor in links(page):
                with self.subTest(page=page.name, target=target, anchor=anchor):
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors(target))

    def test_the_readme_lists_every_page(self):
        self.assertEqual(set(PAGES) - {target for target, _ in links(README)}, {README})

    def test_the_reference_names_every_option(self):
        def help_of(*command):
            return subprocess.check_output([PROGRAM, *command, "--help"], encoding="utf-8")

        named = {option for page in ROOT.glob("docs/reference/*.md")
                 for option in re.findall(r"--[a-z-]+", prose(page))}
        commands = re.findall(r"^  (\w+) ", help_of(), re.M)
        self.assertIn("score", commands)
        for command in commands:
            options = set(re.findall(r"^  (--[a-z-]+)", help_of(command), re.M))
            self.assertEqual(options - named, set(), command)


for PAGE in PAGES:
    if "```" in PAGE.read_text("utf-8"):
        NAME = re.sub(r"\W", "_", str(PAGE.relative_to(ROOT).with_suffix("")))
        setattr(Manual, f"test_{NAME}", lambda self, page=PAGE: self.run_page(page))
