"""Full disks, closed pipes and kills, as the real program meets them."""

import os
import resource
import subprocess
import tempfile
import time
import unittest

from support import PROGRAM, CommandTest

SCORE = ("score", "ref.tsv", "new.tsv", "--name", "a", "--resamples", "0")


class Faults(CommandTest):
    def setUp(self):
        super().setUp()
        self.texts("ref.tsv", "red fox", "old owl")
        self.texts("new.tsv", "red box", "owl")
        self.run_program("score", "ref.tsv", "ref.tsv", "--name", "a", "--out", "results")
        self.before = self.tree()

    def tree(self):
        return {str(path.relative_to(self.folder)): path.is_file() and path.read_bytes()
                for path in self.folder.rglob("*")}

    def partial_files(self):
        return sorted(self.folder.rglob(".orthofold-partial-*"))

    def start(self, *arguments, stdout=subprocess.DEVNULL, **options):
        process = subprocess.Popen([PROGRAM, *arguments], cwd=self.folder, stdout=stdout,
                                   stderr=subprocess.PIPE, encoding="utf-8", **options)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def check_failure(self, process, *naming):
        message = process.communicate()[1]
        self.assertEqual(process.returncode, 1, message)
        for text in naming:
            self.assertIn(text, message)
        self.assertEqual(self.tree(), self.before)

    def start_and_stall(self):
        """The table is written after the folder's files, and a pipe with no reader holds it up."""
        os.mkfifo(self.folder / "pipe")
        process = self.start(*SCORE, "--out", "results", "--csv", "pipe")
        deadline = time.monotonic() + 120
        while len(self.partial_files()) < sum(
                name.startswith("results") and content is not False and ".git" not in name
                for name, content in self.before.items()):
            self.assertIsNone(process.poll())
            self.assertLess(time.monotonic(), deadline, "the files never all appeared")
            time.sleep(0.01)
        return process

    @unittest.skipUnless(os.path.exists("/dev/full"), "needs /dev/full")
    def test_full_device(self):
        with open("/dev/full", "w") as full:
            for arguments in (SCORE, (*SCORE, "--json"), ("--help",), ("tables", "list")):
                self.check_failure(self.start(*arguments, stdout=full), "standard output",
                                   "No space left")
        self.check_failure(self.start(*SCORE, "--out", "results", "--csv", "/dev/full"),
                           "/dev/full", "No space left")

    def test_file_size_limit(self):
        # The limit would also cut short the counts of a coverage build, so those go elsewhere.
        with tempfile.TemporaryDirectory() as counts:
            for size, out in ((0, "results"), (4096, "results"), (4096, "new/results")):
                process = self.start(
                    *SCORE, "--out", out, env={**os.environ, "GCOV_PREFIX": counts},
                    preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)))
                self.check_failure(process, out, "too large")

    def test_closed_pipe(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        for arguments in (SCORE, (*SCORE, "--csv", "-"), ("convert", "ref.tsv", "--profile", "sr"),
                          (*SCORE, "--out", "results", "--csv", "/dev/stdout")):
            self.check_failure(self.start(*arguments, stdout=writer), "Broken pipe")

    def test_kill_keeps_earlier_results_and_the_next_run_clears_up(self):
        process = self.start_and_stall()
        process.kill()
        process.wait()
        self.assertLessEqual(self.before.items(), self.tree().items())
        self.run_program("verify", "results")
        self.run_program(*SCORE, "--out", "results")
        self.assertEqual(self.partial_files(), [])
        self.run_program("verify", "results")

    def test_files_of_live_runs_and_other_machines_stay(self):
        process = self.start_and_stall()
        self.write("results/.orthofold-partial-00000000-999999999-1-0", "")
        partial = set(self.partial_files())
        self.run_program(*SCORE, "--csv", "results/rows.csv")
        # The live run may have begun one more file meanwhile.
        self.assertLessEqual(partial, set(self.partial_files()))
        self.assertIn("red box", self.read("pipe"))
        self.assertEqual(process.wait(), 0)
        self.run_program("verify", "results")

    def test_replacing_keeps_the_folder_its_permissions_and_other_files(self):
        results = self.folder / "results"
        self.write("results/notes/mine.txt", "mine")
        results.chmod(0o750)
        (results / "segments.csv").chmod(0o600)
        (self.folder / "link").symlink_to("results")
        before = results.stat()
        for spelling in ("results//", "link", "results/notes/..", results):
            self.run_program(*SCORE, "--out", spelling)
            self.assertEqual(results.stat()[:2], before[:2], "the mode and the inode")
            self.assertEqual((results / "segments.csv").stat().st_mode & 0o777, 0o600)
            self.assertEqual(self.read("results/notes/mine.txt"), "mine")
            self.assertIn("red box", self.read("results/segments.csv"))
            self.assertEqual(self.partial_files(), [])
