"""Times whole processes, and prints how they compare."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path

# A command is not started again once it has used this many seconds.
PATIENCE = 20


@dataclass
class Command:
    label: str
    arguments: list[str]
    times: list[float] = field(default_factory=list)
    megabytes: float = 0
    output: str = ""

    @property
    def seconds(self) -> float:
        return statistics.median(self.times)

    def run(self, folder: Path) -> None:
        with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as messages:
            start = time.perf_counter()
            process = subprocess.Popen(self.arguments, cwd=folder, stdout=output, stderr=messages)
            _, status, usage = os.wait4(process.pid, 0)
            self.times.append(time.perf_counter() - start)
            process.returncode = os.waitstatus_to_exitcode(status)
            output.seek(0)
            messages.seek(0)
            if process.returncode:
                sys.exit(f"{' '.join(self.arguments)} exited with {process.returncode}:\n"
                         f"{messages.read().decode('utf-8', 'replace')}")
            self.output = output.read().decode("utf-8")
        unit = 1 if sys.platform == "darwin" else 1024
        self.megabytes = max(self.megabytes, usage.ru_maxrss * unit / 1e6)


def run_in_turn(commands: list[Command], folder: Path, runs: int) -> None:
    """Taking turns spreads the machine's slow spells over all the commands."""
    for _ in range(runs):
        for command in commands:
            if sum(command.times) < PATIENCE:
                command.run(folder)
    for command in commands:
        print(f"  {command.label:<34}{command.seconds:9.3f} s {command.megabytes:7.0f} MB"
              f"   runs: {len(command.times)}")


@dataclass
class Verdicts:
    disagreements: int = 0

    def figure(self, label: str, value: float, digits: int = 1) -> None:
        print(f"  {label:<56}{value:8.{digits}f}")

    def agreement(self, label: str, ours: object, theirs: object) -> None:
        self.disagreements += ours != theirs
        print(f"  {label} agrees" if ours == theirs else
              f"  {label} DISAGREES: it has {theirs}, and orthofold {ours}")
