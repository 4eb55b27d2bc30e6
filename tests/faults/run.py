"""Gives each scenario every fault in turn: run.py FAULTY_PROGRAM [PART_OF_A_NAME...]

inject.c describes the program's side. Each scenario runs once without a fault, and then once for
each allocation or file operation; where the same work repeats thousands of times, for a sample.

- A failed allocation or file operation must end in exactly the faultless result, or in an error
  that names the cause, with no partial file and with earlier results intact.
- SIGKILL or a failed rename must leave the earlier results, complete new ones, or a folder that is
  marked as unfinished and that a second run mends. SIGTERM never leaves an unfinished folder.
- No run may crash, or leak memory or descriptors.

Allocations inside the libraries, apart from cJSON's, are not made to fail.
"""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

from scenarios import SCENARIOS, files_of

PROGRAM = sys.argv[1]
MOST_REPORTS = 3
UNFINISHED = "SHA256SUMS.unfinished"
KINDS = {"m": "allocations failed", "f": "file operations failed", "k": "kills",
         "t": "terminations"}
# Every run makes and removes files, which is quickest in memory.
SCRATCH = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None


class Outcome(NamedTuple):
    status: int  # negative for a signal, None for a crash
    stdout: bytes
    stderr: bytes
    files: dict  # a folder's content is None


def read_tree(folder, prefix=""):
    files = {}
    for entry in os.scandir(folder):
        if entry.is_dir():
            files[prefix + entry.name] = None
            files.update(read_tree(entry.path, f"{prefix}{entry.name}/"))
        else:
            with open(entry.path, "rb", buffering=0) as file:
                files[prefix + entry.name] = file.read()
    return files


def visible(files):
    return {name: content for name, content in files.items()
            if content is not None and ".orthofold-partial-" not in name}


def by_output(files):
    """The files under the top folder or file that they belong to."""
    outputs = {}
    for name, content in files.items():
        if not name.endswith(".gitattributes"):
            outputs.setdefault(name.split("/")[0], {})[name] = content
    return outputs


class Bench:
    """A folder, and the faulty program waiting in it with one command line."""

    def __init__(self, scratch, command):
        self.folder = Path(scratch, "work")
        self.folder.mkdir(exist_ok=True)
        self.command = command
        self.process = None
        self.count = 0

    def restore(self, files):
        for path in self.folder.iterdir():
            (shutil.rmtree if path.is_dir() else os.unlink)(path)
        for name, content in files.items():
            path = self.folder / name
            (path if content is None else path.parent).mkdir(parents=True, exist_ok=True)
            if content is not None:
                path.write_bytes(content)

    def stop(self):
        """Returns the exit status."""
        process, self.process = self.process, None
        if process:
            process.communicate()
        return process and process.returncode

    def take(self, name):
        path = self.folder.with_name(name)
        content = path.read_bytes()
        path.unlink()
        return content

    def run(self, kind="m", number=0):
        self.process = self.process or subprocess.Popen(
            [PROGRAM, *self.command.split()], cwd=self.folder, stdin=subprocess.PIPE,
            stdout=subprocess.PIPE, bufsize=0)
        self.process.stdin.write(f"{kind} {number}\n".encode())
        reply = self.process.stdout.read(64).split()
        if reply:
            status, self.count, leaked = map(int, reply)
        if not reply or leaked:
            status = self.stop()
            status = status if status in (-signal.SIGKILL, -signal.SIGTERM) else None
        return Outcome(status, self.take("stdout"), self.take("stderr"), read_tree(self.folder))


def judge_files(outcome, before, whole, together):
    """Each file is as it was or complete. So is each folder as one, unless it says that it is
    unfinished, which it may not if `together`."""
    found, old, new = (visible(files) for files in (outcome.files, before, whole.files))
    unfinished = [name for name in found if name.endswith(UNFINISHED) and not together]
    for name in {*found, *old} - {*unfinished}:
        if found.get(name) not in (old.get(name), new.get(name)):
            return f"{name} is neither as it was nor complete"
    found, old, new = (by_output(files) for files in (found, old, new))
    for name, files in found.items():
        with_hashes = any(file.endswith("SHA256SUMS") for file in new.get(name, ()))
        if with_hashes and not unfinished and files not in (old.get(name), new.get(name)):
            return f"{name} mixes old and new files, and does not say so"
    return None


def judge_failure(bench, outcome, kind, before, whole):
    if outcome == whole:
        return None
    if outcome.status is None:
        return "a crash or a leak"
    cause = b"out of memory" if kind == "m" else b"No space left on device"
    if outcome.status not in (1, whole.status or 1) or cause not in outcome.stderr:
        return f"neither a clear error nor the right result (exit {outcome.status})"
    if not whole.stdout.startswith(outcome.stdout):
        return "wrong output before the error"
    if outcome.files == before:
        return None
    if any(".orthofold-partial-" in name for name in outcome.files):
        return "partial files are left"
    if visible(outcome.files) == visible(before):
        return "empty folders are left"
    return judge_files(outcome, before, whole, together=False) or judge_rerun(bench, outcome, whole)


def judge_rerun(bench, outcome, whole):
    # --no-text refuses a folder of finished results, so it cannot run again.
    if outcome.files == whole.files and "--no-text" in bench.command:
        return None
    again = bench.run()
    if again != whole:
        return f"the next run does not mend it: {again.stderr}, {sorted(again.files)}"
    return None


def judge_signal(bench, outcome, kind, before, whole):
    if outcome.status != -(signal.SIGKILL if kind == "k" else signal.SIGTERM):
        return f"the signal did not end the program (exit {outcome.status})"
    return (judge_files(outcome, before, whole, together=kind == "t")
            or judge_rerun(bench, outcome, whole))


def prepare(scratch, scenario):
    """Returns the files that the scenario starts from."""
    Bench(scratch, "").restore(files_of(scenario))
    for command in scenario.before:
        bench = Bench(scratch, command)
        outcome = bench.run()
        bench.stop()
        assert outcome.status == 0, (command, outcome.stderr)
    if "results" in os.listdir(Path(scratch, "work")):
        Path(scratch, "work/results/notes.txt").write_text("the user's own\n")
    return read_tree(Path(scratch, "work"))


def try_faults(scenario, kind):
    """Returns the number of faults, and reports of those that ended badly."""
    with tempfile.TemporaryDirectory(dir=SCRATCH) as scratch:
        before = prepare(scratch, scenario)
        bench = Bench(scratch, scenario.command)
        outcome = whole = bench.run(kind, 0)
        total = bench.count
        title = f"{scenario.name} (orthofold {scenario.command})"
        if whole.status != {"score-refused": 1, "score-selection": 3}.get(scenario.name, 0):
            bench.stop()
            return 0, [f"{title} exits with {whole.status} without a fault:\n{whole.stderr}"]
        reports = [] if total else [f"{title} met no fault of kind {kind}"]
        numbers = range(total, 0, -scenario.stride if kind == "m" else -1)[::-1]
        for number in numbers:
            if outcome.files != before or kind != "m":
                bench.restore(before)
            outcome = bench.run(kind, number)
            problem = (judge_failure(bench, outcome, kind, before, whole) if kind in "mf"
                       else judge_signal(bench, outcome, kind, before, whole))
            if problem:
                reports.append(f"{title}, fault '{kind} {number}' of {total}: "
                               f"{problem}\n{outcome.stderr.decode(errors='replace')[:2500]}")
            if len(reports) == MOST_REPORTS:
                break
        if bench.stop() and not reports:
            reports.append(f"{title}: a leak at exit:\n{bench.take('stderr').decode()}")
        return len(numbers), reports


def main():
    chosen = [scenario for scenario in SCENARIOS
              if any(part in scenario.name for part in sys.argv[2:] or [""])]
    jobs = [(scenario, "m") for scenario in chosen]
    jobs += [(scenario, kind) for scenario in chosen if scenario.writes for kind in "fk"]
    jobs += [(scenario, "t") for scenario in chosen if scenario.writes and scenario.before]
    totals, failed = Counter(), 0
    with ProcessPoolExecutor() as pool:
        for (_, kind), (total, reports) in zip(jobs, pool.map(try_faults, *zip(*jobs))):
            totals[kind] += total
            failed += len(reports)
            for report in reports:
                print(report, flush=True)
    counts = ", ".join(f"{totals[kind]:,} {name}" for kind, name in KINDS.items())
    print(f"faults: {len(chosen)} scenarios, {counts}; {failed} ended badly")
    return 1 if failed or not chosen else 0


if __name__ == "__main__":
    sys.exit(main())
