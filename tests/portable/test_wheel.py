"""The wheel of `make wheel`, in a root from which our libraries are missing."""

import json
import sys
from pathlib import Path

from support import BUILD, JOB, NATIVE, Elsewhere, run

# Python itself needs zlib and Expat.
LIBRARIES = ("icu", "utf8proc", "cjson", "sndfile", "mpg123", "nettle", "minizip", "FLAC", "ogg",
             "vorbis", "opus", "stdc++", "gcc_s")
SCRIPT = ("import json, orthofold, pathlib, sys; reference, *systems = map(pathlib.Path, "
          "sys.argv[1:]); print(json.dumps(orthofold.score(reference, systems)))")


class Wheel(Elsewhere):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.wheel, = BUILD.glob("orthofold-*manylinux*.whl")
        cls.succeed(sys.executable, "-m", "venv", "venv")
        cls.succeed("venv/bin/pip", "install", "--no-index", cls.wheel)
        hidden = {path.resolve() for name in LIBRARIES
                  for path in Path("/usr/lib").glob(f"*/lib{name}*.so*")}
        cls.bare = ["bwrap", "--dev-bind", "/", "/", "--unshare-net",
                    *(word for path in hidden for word in ("--ro-bind", "/dev/null", path))]

    def orthofold(self, *words, stdin):
        return run([*self.bare, self.home / "venv/bin/orthofold", *words], self.folder, stdin)

    def test_the_root_cannot_run_the_ordinary_build(self):
        status, _, messages = run([*self.bare, NATIVE, "--version"], self.folder)
        self.assertEqual(status, 127)
        self.assertIn("shared libraries", messages)

    def test_the_command(self):
        self.check_same(*JOB, "--control", "refs/example/correct.tsv", "--out", "all")
        self.check_tutorial()

    def test_the_module(self):
        status, output, messages = run(
            [*self.bare, self.home / "venv/bin/python", "-c", SCRIPT, *JOB[1:]], self.folder)
        self.assertEqual(status, 0, messages)
        self.assertEqual(json.loads(output), json.loads(self.check_same(*JOB, "--json")))

    def test_it_needs_only_the_c_library_and_has_the_notices(self):
        site, = self.home.glob("venv/lib/*/site-packages")
        for binary in self.home / "venv/bin/orthofold", site / "orthofold/liborthofold.so":
            headers = self.succeed("readelf", "--dynamic", "--segments", "--wide", binary)
            self.assertNotRegex(headers, r"\(NEEDED\).*\[(?!lib(c|m|pthread)\.so|ld-linux)")
            self.assertNotRegex(headers, r"\(R(UN)?PATH\)")
            self.assertRegex(headers, r"GNU_STACK.* RW ")
        licence, = site.glob("orthofold-*/LICENSE")
        self.assertIn("==== libsndfile ", licence.read_text("utf-8"))
