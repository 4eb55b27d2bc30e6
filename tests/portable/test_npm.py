"""The npm package, installed with no network and no compiler. `make test-node` has the rest."""

import fcntl
import os
import pty
import shutil
import struct
import subprocess
import termios

from support import JOB, NATIVE, PACKAGE, Elsewhere, run


class Npm(Elsewhere):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        (cls.home / "path").mkdir()
        for name in "node", "npm":
            (cls.home / "path" / name).symlink_to(shutil.which(name))
        cls.succeed(cls.home / "path/npm", "install", "--global", "--offline", "--prefix", cls.home,
                    "--cache", cls.home / "cache", PACKAGE, PATH=str(cls.home / "path"))
        cls.program = cls.home / "bin/orthofold"

    def orthofold(self, *words, stdin):
        return run([self.program, *words], self.folder, stdin)

    def test_the_example_and_the_tutorial(self):
        self.check_same(*JOB, "--control", "refs/example/correct.tsv", "--out", "all")
        self.check_tutorial()

    def test_exit_statuses(self):
        self.check_same(*JOB, "--max-wer", "1%", status=3)
        self.check_same("score", "--nonsense", status=2)
        self.check_same("score", "missing.tsv", "story.json", status=1)

    def test_pipes(self):
        script = ('(sleep 0.5; yes ئەمڕۆ | head -n 100000) | "$0" convert --profile ckb |'
                  '(sleep 1; uniq -c); yes ئەمڕۆ | head -n 100000 | "$0" convert --profile ckb |'
                  'head -n 1; echo "${PIPESTATUS[2]}"')
        found = run(["bash", "-c", script, self.program], self.folder)
        self.assertEqual(found, run(["bash", "-c", script, NATIVE], self.folder))
        self.assertEqual(found[1].split()[:3], ["100000", "emro", "emro"])

    def on_terminal(self, program, **variables):
        ours, theirs = pty.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 24, 60, 0, 0))
        with subprocess.Popen([program, "align", *JOB[1:3], "--worst", "3"], cwd=self.folder,
                              stdout=theirs, env={"PATH": os.environ["PATH"], **variables}):
            os.close(theirs)
            with open(ours, "rb", buffering=0) as screen:
                printed = b""
                try:
                    while more := screen.read(4096):
                        printed += more
                except OSError:
                    pass  # This is how a terminal ends.
        return printed

    def test_colours_and_width_on_a_terminal(self):
        for variables, has_colour in (({"TERM": "xterm"}, True), ({"TERM": "dumb"}, False),
                                      ({"TERM": "xterm", "NO_COLOR": "1"}, False)):
            printed = self.on_terminal(self.program, **variables)
            self.assertEqual(printed, self.on_terminal(NATIVE, **variables))
            self.assertEqual(b"\x1b[" in printed, has_colour)

    def test_it_has_the_notices_and_no_path_of_its_build(self):
        folder = self.home / "lib/node_modules/orthofold"
        for name in "icu", "libsndfile", "mpg123", "Emscripten's":
            self.assertIn(f"==== {name} ", (folder / "LICENSE").read_text("utf-8"))
        for name in "orthofold.wasm", "orthofold.js":
            for path in NATIVE.parents[1], "/sources/":
                self.assertNotIn(os.fsencode(path), (folder / name).read_bytes())
