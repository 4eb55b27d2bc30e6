"""Installs in every way that the manual shows, by its own commands, and runs the main job."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("BUILD", ROOT / "build"))
HEADER = (ROOT / "src/orthofold.h").read_text("utf-8")
VERSION = re.search(r'OF_VERSION "(.*)"', HEADER)[1]
JOB = ["example/reference", "example/careful.tsv", "example/hasty.tsv"]


def blocks(page):
    return re.findall(r"^```sh\n(.*?)^```", (ROOT / "docs" / page).read_text("utf-8"), re.M | re.S)


# A block that is added to a page fails here until a test runs it.
INSTALL, STAGE, UNINSTALL, DEB, DIST, UNPACK, PIP, PIP_GIT = blocks("install.md")
SHARED, CPLUSPLUS, STATIC = blocks("reference/library.md")
# Builds from scratch are not optimised, to save time.
FRESH = {"CFLAGS": "-O0", "BUILD": "build"}


def files_below(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*") if not path.is_dir())


class Package(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.home = Path(scratch.name)
        self.prefix = self.home / ".local"
        shutil.copytree(ROOT / "refs/example", self.home / "example")
        self.expected = json.loads(self.shell(f"'{BUILD}/orthofold' score {' '.join(JOB)} --json"))
        self.assertEqual(self.expected["reference"]["segments"], 40)

    def shell(self, script, folder=None, **variables):
        environment = {"PATH": os.environ["PATH"], "HOME": str(self.home), "BUILD": str(BUILD),
                       "MAKEFLAGS": f"-j{os.cpu_count()}", "WERROR": "1", "LC_ALL": "C.UTF-8",
                       "PIP_NO_INDEX": "1", "PIP_DISABLE_PIP_VERSION_CHECK": "1"}
        if folder == ROOT:
            # The build's dependency files name its objects as make was first given them.
            environment["BUILD"] = os.path.relpath(BUILD, ROOT)
        done = subprocess.run(["bash", "-e", "-o", "pipefail", "-c", script], encoding="utf-8",
                              cwd=folder or self.home, capture_output=True, check=False,
                              env={**environment, **variables})
        self.assertEqual(done.returncode, 0, f"{script}\n{done.stdout[-2000:]}{done.stderr}")
        return done.stdout

    def check_main_job(self, program):
        job = f"'{program}' score {' '.join(JOB)}"
        self.assertEqual(json.loads(self.shell(f"{job} --json")), self.expected)
        self.shell(f"{job} --out results; '{program}' verify results; rm -r results")

    def check_pip(self, command, folder, **variables):
        self.shell(f"[ -d venv ] || '{sys.executable}' -m venv venv")
        self.shell(f". ~/venv/bin/activate\n{command}", folder, **FRESH, **variables)
        (self.home / "job.py").write_text(
            "import json, orthofold, pathlib, sys\n"
            "assert pathlib.Path(orthofold.__file__).with_name('py.typed').exists()\n"
            "reference, *systems = map(pathlib.Path, sys.argv[1:])\n"
            "print(json.dumps(orthofold.score(reference, systems)))\n")
        self.assertEqual(json.loads(self.shell(f"venv/bin/python job.py {' '.join(JOB)}")),
                         self.expected)
        self.check_main_job(self.home / "venv/bin/orthofold")
        self.shell("venv/bin/pip uninstall -y orthofold")
        self.assertFalse((self.home / "venv/bin/orthofold").exists())
        self.assertEqual(list(self.home.glob("venv/lib/*/site-packages/orthofold*")), [])

    def test_install_and_uninstall(self):
        self.shell(INSTALL, ROOT)
        self.check_main_job(self.prefix / "bin/orthofold")
        self.assertEqual(files_below(self.prefix / "share/orthofold/tables"),
                         files_below(ROOT / "tables"))
        self.shell(STAGE, ROOT)
        self.assertEqual(files_below(self.home / "stage/usr"), files_below(self.prefix))
        self.assertIn("prefix=/usr\n", self.shell("cat stage/usr/lib/pkgconfig/orthofold.pc"))
        self.shell(UNINSTALL, ROOT)
        self.assertEqual(files_below(self.prefix), [])
        self.assertEqual(list(self.prefix.rglob("*orthofold*")), [])

    def test_libraries_show_only_the_headers_functions(self):
        declared = set(re.findall(r"^(?!typedef)\w[^(\n]*\b(of_\w+)\(", HEADER, re.M))
        for listing in ("-D liborthofold.so", "-g liborthofold.a"):
            symbols = self.shell(f"nm --defined-only {listing}", BUILD)
            self.assertEqual(set(re.findall(r"^\w+ \w (\S+)$", symbols, re.M)), declared)

    def test_c_example(self):
        self.shell(INSTALL, ROOT)
        shutil.copy(self.prefix / "share/doc/orthofold/tools/examples/score.c", self.home)
        for command in (SHARED, CPLUSPLUS, STATIC):
            self.shell(command.strip() + " -Wall -Wextra -Wpedantic -Werror",
                       PKG_CONFIG_PATH=f"{self.prefix}/lib/pkgconfig")
            self.assertEqual(re.findall(r"\[(liborthofold.*)\]", self.shell("readelf -d score")),
                             [] if command == STATIC else ["liborthofold.so.2"])
            path = {"LD_LIBRARY_PATH": f"{self.prefix}/lib"}
            self.assertEqual(json.loads(self.shell(f"./score {' '.join(JOB)}", **path)),
                             self.expected)
            words = json.loads(self.shell("./score", **path))["systems"][0]["stages"][-1]["words"]
            self.assertEqual((words["n"], words["errors"]), (5, 1))

    def test_c_example_of_a_scorer(self):
        self.shell(INSTALL, ROOT)
        shutil.copy(self.prefix / "share/doc/orthofold/tools/examples/scorer.c", self.home)
        for command in (SHARED, CPLUSPLUS):
            self.shell(command.strip().replace("score", "scorer") + " -Wall -Wpedantic -Werror",
                       PKG_CONFIG_PATH=f"{self.prefix}/lib/pkgconfig")
            self.assertEqual(self.shell("./scorer", LD_LIBRARY_PATH=f"{self.prefix}/lib"),
                             "WER 0.20\n  2: substitution 'ste' 'si', recognition\nWER 0.00\n")

    def test_man_pages_and_completion(self):
        self.shell(INSTALL, ROOT)
        pages = self.shell("man --warnings -M .local/share/man orthofold orthofold-table 2>errors",
                           MANWIDTH="200")
        self.assertEqual((self.home / "errors").read_text(), "")
        flowing = " ".join(pages.split())
        for command in re.findall(r"^  (\w+) ", self.shell(".local/bin/orthofold --help"), re.M):
            for line in self.shell(f".local/bin/orthofold {command} --help").splitlines()[1:]:
                self.assertIn(" ".join(line.replace("`", "").split()), flowing)
        manual = (ROOT / "docs/reference/tables.md").read_text("utf-8")
        for line in re.findall(r"^(.* -> [^`]*)$", manual, re.M):
            self.assertIn(" ".join(line.split("\n")[0].split()), flowing)
        self.assertEqual(self.shell(
            ". .local/share/bash-completion/completions/orthofold; COMP_CWORD=2\n"
            "COMP_WORDS=(orthofold score --resam); _orthofold; echo ${COMPREPLY[@]}"),
            "--resamples\n")

    def test_debian_package(self):
        package = ROOT / self.shell(DEB, ROOT).splitlines()[-1]
        self.shell(f"dpkg -x '{package}' root; dpkg -e '{package}' control\n"
                   "cd root; md5sum --quiet -c ../control/md5sums")
        self.check_main_job(self.home / "root/usr/bin/orthofold")
        depends = self.shell(f"dpkg -f '{package}' Depends")
        for name in ("libc6", "libicu", "libutf8proc", "libcjson", "libsndfile", "libexpat"):
            self.assertIn(name, depends)
        self.assertNotIn("orthofold", depends)
        self.assertIn("free of charge", self.shell("cat root/usr/share/doc/orthofold/copyright"))

    def test_archive_with_clang_and_without_git_then_pip(self):
        self.shell(DIST, ROOT)
        shutil.copy(BUILD / f"orthofold-{VERSION}.tar.gz", self.home)
        self.shell("mkdir bin; ln -s /bin/false bin/git")
        self.shell(f"PATH=~/bin:$PATH\n{UNPACK}", CC="clang", **FRESH)
        self.check_main_job(self.prefix / "bin/orthofold")
        source = self.home / f"orthofold-{VERSION}"
        self.check_pip(PIP, source)
        self.check_pip(PIP, source / "tools/python")

    def test_clone(self):
        self.shell(f"git clone -q '{ROOT.as_uri()}' clone")
        self.shell(INSTALL, self.home / "clone", **FRESH)
        self.assertEqual(self.shell("git -C clone status --porcelain; rm -rf clone"), "")
        self.check_main_job(self.prefix / "bin/orthofold")

    def test_pip_from_a_git_url(self):
        self.check_pip(PIP_GIT, self.home, URL=ROOT.as_uri())
