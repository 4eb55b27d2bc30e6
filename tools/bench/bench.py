"""Times orthofold and its peers on workloads built from the data folder.

Exits with 1 when answers disagree.
"""

import argparse
import json
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import inputs
import learned
from timing import Command, Verdicts, run_in_turn

PEER = str(Path(__file__).resolve().parent / "peer.py")
CALLS = str(Path(__file__).resolve().parent / "calls.py")
PAGE_BENCH = str(Path(__file__).resolve().parents[2] / "tests/browser/page/bench.js")
PAIR = ("ref.tsv", "hyp.tsv")
# What the peers compute: counts of every token.
BARE = ("--resamples", "0", "--no-attribution", "--markup", "none")
PROFILE = ("--profile", inputs.KURDISH_PROFILE)


@dataclass
class Bench:
    site: inputs.Site
    peer_python: str
    runs: int
    verdicts: Verdicts

    def build(self, builder: Callable[..., None], *arguments: object) -> None:
        """In a process of its own, since a child's peak memory starts at its parent's."""
        with ProcessPoolExecutor(1) as pool:
            pool.submit(builder, self.site, *arguments).result()

    def ours(self, variant: str, *arguments: str) -> Command:
        return Command(f"orthofold{', ' if variant else ''}{variant}",
                       [str(self.site.program), "score", *arguments, "--json"])

    def peer(self, name: str, *files: str) -> Command | None:
        start = [self.peer_python, PEER, name]
        if shutil.which(self.peer_python) and subprocess.run(start, capture_output=True,
                                                             check=False).returncode == 0:
            return Command(name, [*start, *files])
        remedy = "install libedlib" if name == "edlib" else "set PEER_PYTHON to a Python with it"
        print(f"  {name} is missing, so nothing is compared with it: {remedy}")
        return None

    def run(self, *commands: Command | None) -> None:
        run_in_turn([command for command in commands if command], self.site.folder, self.runs)

    def compare(self, ours: Command, peer: Command | None) -> None:
        """Checks every count that the peer gives, and prints the ratio of the times."""
        if not peer:
            return
        theirs = json.loads(peer.output)
        found = [{unit: {key: stage[unit][key] for key in counts}
                  for unit, counts in theirs[0].items()} for stage in stages(ours)]
        self.verdicts.agreement(peer.label, found, theirs)
        self.speed_up(ours, peer)

    def speed_up(self, ours: Command, peer: Command) -> None:
        self.verdicts.figure(f"time: {peer.label} / {ours.label}", peer.seconds / ours.seconds)

    def cost_of_defaults(self, defaults: Command, bare: Command) -> None:
        self.verdicts.figure("time: default options / bare", defaults.seconds / bare.seconds)


def stages(ours: Command) -> Any:
    return json.loads(ours.output)["systems"][0]["stages"]


def short(bench: Bench) -> None:
    """100,000 short segments"""
    bench.build(inputs.build_short, 100_000, False)
    ours = bench.ours("", *PAIR, *BARE)
    single = bench.ours("one thread", *PAIR, *BARE, "--threads", "1")
    defaults = bench.ours("default options", *PAIR)
    written = bench.ours("--out", *PAIR, "--out", "results")
    jiwer, rapidfuzz = bench.peer("jiwer", *PAIR), bench.peer("rapidfuzz", *PAIR)
    bench.run(ours, single, defaults, written, jiwer, rapidfuzz)
    bench.compare(ours, jiwer)
    if jiwer:
        bench.speed_up(single, jiwer)
        bench.speed_up(defaults, jiwer)
        bench.verdicts.figure("memory: jiwer / orthofold", jiwer.megabytes / ours.megabytes)
    bench.compare(ours, rapidfuzz)
    bench.cost_of_defaults(defaults, ours)
    bench.verdicts.figure("time: --out / default options", written.seconds / defaults.seconds)


def web(bench: Bench) -> None:
    """`short` with default options, under Node and in the offline page"""
    build = bench.site.program.parent
    command = build / "npm/bin/orthofold"
    if not command.exists():
        print("  the page and the npm package are not built: run make bench-web")
        return
    bench.build(inputs.build_short, 100_000, False)
    node = Command("orthofold, under Node", [str(command), "score", *PAIR, "--json"])
    jiwer = bench.peer("jiwer", *PAIR)
    bench.run(node, Command("Node, to start", [str(command), "--version"]), jiwer)
    bench.compare(node, jiwer)
    page = Command("page", ["node", PAGE_BENCH, str(build / "web/orthofold.html"), *PAIR])
    page.run(bench.site.folder)
    found = json.loads(page.output)
    bench.verdicts.agreement("the page", f"{100 * stages(node)[-1]['words']['rate']:.2f}",
                             found.pop("wer"))
    for step, seconds in found.items():
        bench.verdicts.figure(f"page: {step}, s", seconds, 2)
    if jiwer:
        bench.verdicts.figure("time: jiwer / the page's figures", jiwer.seconds / found["figures"])


def python(bench: Bench) -> None:
    """small batches through the Python module"""
    bench.build(inputs.build_librispeech)
    has_jiwer = bench.peer("jiwer") is not None
    calls = Command("calls", [bench.peer_python if has_jiwer else sys.executable, CALLS,
                              str(bench.runs), *PAIR])
    calls.run(bench.site.folder)
    for label, timed in json.loads(calls.output).items():
        for name, found in timed.items():
            bench.verdicts.figure(f"{label}: {name}, ms a call", found["seconds"] * 1e3, 3)
        if "jiwer" in timed:
            ours, theirs = timed["orthofold"], timed["jiwer"]
            bench.verdicts.agreement("jiwer", ours["rates"], theirs["rates"])
            bench.verdicts.figure("time: jiwer / orthofold", theirs["seconds"] / ours["seconds"], 2)


def sclite(bench: Bench) -> None:
    """100,000 short segments at sclite's costs"""
    start = ["sclite"] if shutil.which("sclite") else ["sctk", "sclite"]
    if not shutil.which(start[0]):
        print("  sclite is missing, so nothing is compared with it: install sctk")
        return
    bench.build(inputs.build_short, 100_000, True)
    ours = bench.ours("--nist", "ref.trn", "hyp.trn", *BARE, "--nist")
    peer = Command("sclite", start + "-r ref.trn -h hyp.trn -i spu_id -o rsum stdout -f 0".split())
    bench.run(ours, peer)
    total = next(line for line in peer.output.splitlines() if re.match(r"\s*\| *Sum\b", line))
    bench.verdicts.agreement(
        "sclite", [stages(ours)[0]["words"][key] for key in ("n", "hits", "sub", "del", "ins")],
        [int(number) for number in re.findall(r"\d+", total)[1:6]])
    bench.speed_up(ours, peer)


def race_on_long_segments(bench: Bench) -> Command:
    ours = bench.ours("", *PAIR, *BARE)
    single = bench.ours("one thread", *PAIR, *BARE, "--threads", "1")
    jiwer, rapidfuzz, edlib = (bench.peer(name, *PAIR) for name in ("jiwer", "rapidfuzz", "edlib"))
    bench.run(ours, single, jiwer, rapidfuzz, edlib)
    bench.compare(ours, jiwer)
    bench.compare(ours, rapidfuzz)
    bench.compare(single, edlib)
    return ours


def earnings21(bench: Bench) -> None:
    """11 whole calls"""
    bench.build(inputs.build_earnings)
    race_on_long_segments(bench)


def long(bench: Bench) -> None:
    """one segment of 100,000 words at 15% errors"""
    bench.build(inputs.build_long)
    bench.verdicts.figure("memory in MB", race_on_long_segments(bench).megabytes)


def kurdish(bench: Bench) -> None:
    """100,000 Kurdish segments in three stages"""
    bench.build(inputs.build_kurdish)
    ready = [f"ready-{name}.tsv" for name in ("ref", *inputs.KURDISH_STAGES)]
    ours = bench.ours("", *PAIR, *PROFILE, *BARE)
    defaults = bench.ours("default options", *PAIR, *PROFILE)
    jiwer, rapidfuzz = bench.peer("jiwer", *ready), bench.peer("rapidfuzz", *ready)
    bench.run(ours, defaults, jiwer, rapidfuzz)
    bench.compare(ours, jiwer)
    bench.compare(ours, rapidfuzz)
    bench.cost_of_defaults(defaults, ours)


def numbers(bench: Bench) -> None:
    """100,000 Kurdish segments, each with a number in digits"""
    bench.build(inputs.build_numbers)
    bench.run(bench.ours("default options", *PAIR, *PROFILE))


def learning(bench: Bench) -> None:
    """learning a profile from 10,000 words, and from 100,000"""
    commands = []
    for words in (10_000, 100_000):
        bench.build(learned.build_lesson, words)
        commands.append(Command(f"orthofold, {words:,} words", [
            str(bench.site.program), "learn", f"latin-{words}.tsv", "--pairs",
            f"arabic-{words}.tsv", "--out", f"learned-{words}"]))
    bench.run(*commands)
    bench.verdicts.figure("time: ten times the words", commands[1].seconds / commands[0].seconds)


def learned_profile(bench: Bench) -> None:
    """100,000 Urdu segments under ur-latin, and opening each shipped model"""
    bench.build(inputs.build_kurdish)
    bench.build(learned.build_scoring)
    ours = bench.ours("ur-latin", "urdu-ref.tsv", "urdu-hyp.tsv", "--profile", "ur-latin")
    by_table = bench.ours("kurdish", *PAIR, *PROFILE)
    bench.run(ours, by_table, *(
        Command(f"opening {name}",
                [str(bench.site.program), "convert", "one.tsv", "--profile", name])
        for name in ("fa-latin", "ur-latin", "ar-latin")))
    bench.verdicts.figure("time: ur-latin / kurdish", ours.seconds / by_table.seconds)


def long_wrong(bench: Bench) -> None:
    """wrong hypotheses under ur-latin, one sentence to a segment and 100"""
    bench.build(learned.build_wrong)
    one, hundred = (bench.ours(f"{size} to a segment", f"ref-{size}.tsv", f"hyp-{size}.tsv",
                               "--profile", "ur-latin") for size in (1, 100))
    bench.run(one, hundred)
    bench.verdicts.figure("time: 100 to a segment / one", hundred.seconds / one.seconds)


def phrases(bench: Bench) -> None:
    """a table of 1,000 phrases, and of 10,000"""
    commands = []
    for count in (1000, 10_000):
        bench.build(inputs.build_phrases, count)
        commands.append(bench.ours(f"{count:,} rules", *PAIR, "--profile", f"phrases-{count}.json"))
    bench.run(*commands)
    bench.verdicts.figure("time: ten times the rules", commands[1].seconds / commands[0].seconds)


def study(bench: Bench) -> None:
    """1,722 Kurdish segments, two systems, everything on"""
    bench.build(inputs.build_study)
    ours = bench.ours("--out", "ref.tsv", "first.tsv", "second.tsv", *PROFILE, "--out", "results")
    importing = [bench.peer_python, "-c", "import jiwer"]
    start = Command("import jiwer", importing) if bench.peer("jiwer") else None
    bench.run(ours, start)
    if start:
        bench.speed_up(ours, start)


def meeting(bench: Bench) -> None:
    """a meeting of four speakers, joined by time"""
    seconds: dict[str, float] = {}
    for hours, rate in ((1, 0.0), (1, 0.3), (1, 0.1), (10, 0.1)):
        bench.build(inputs.build_meeting, hours, rate)
        for name in ("timed", "untimed"):
            ours = bench.ours(f"{hours} h, {rate:.0%} damaged, {name} words", "meeting.stm",
                              f"{name}.json")
            bench.run(ours)
            words = stages(ours)[0]["words"]
            bench.verdicts.figure("WER %", 100 * words["errors"] / words["n"], 2)
            if not rate:
                bench.verdicts.agreement("a perfect hypothesis", words["errors"], 0)
            if hours > 1:
                bench.verdicts.figure("time: ten hours / one", ours.seconds / seconds[name])
            seconds[name] = ours.seconds


def audit(bench: Bench) -> None:
    """the unmapped characters of one Kurdish segment of 10,000 words"""
    bench.build(inputs.build_audit)
    options = (*PAIR, "--profile", "garrusi-2026")
    scored = bench.ours("score", *options)
    audited = Command("orthofold, audit", [str(bench.site.program), "audit", *options, "--json"])
    bench.run(scored, audited)
    bench.verdicts.figure("time: audit / score", audited.seconds / scored.seconds)


def scale(bench: Bench, counts: tuple[int, ...]) -> None:
    below = None
    for count in counts:
        bench.build(inputs.build_short, count, False)
        ours = bench.ours(f"{count:,} segments", *PAIR, *BARE)
        bench.run(ours)
        bench.verdicts.agreement("the number of segments",
                                 json.loads(ours.output)["reference"]["segments"], count)
        if below:
            megabytes = sum((bench.site.folder / name).stat().st_size for name in PAIR) / 1e6
            for label, value in (
                    ("time: this size / the size below", ours.seconds / below.seconds),
                    ("memory: this size / the size below", ours.megabytes / below.megabytes),
                    ("memory / size of the two inputs", ours.megabytes / megabytes)):
                bench.verdicts.figure(label, value)
        below = ours


def million(bench: Bench) -> None:
    """1 million short segments"""
    scale(bench, (100_000, 1_000_000))


def ten_million(bench: Bench) -> None:
    """10 million short segments"""
    scale(bench, (1_000_000, 10_000_000))


WORKLOADS = {workload.__name__.replace("_", "-"): workload for workload in
             (short, web, python, earnings21, kurdish, numbers, study, audit, long, sclite, meeting,
              learning, learned_profile, long_wrong, phrases, million, ten_million)}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("--program", "--data", "--scratch", "--peer-python"):
        parser.add_argument(name, required=True)
    parser.add_argument("--runs", type=int, required=True)
    parser.add_argument("only", nargs="*", help="workloads; all by default")
    arguments = parser.parse_args()
    if not arguments.data or not (Path(arguments.data) / "asr").is_dir():
        sys.exit(f"There is no data in '{arguments.data}'. Run: make bench DATA=folder")
    if arguments.runs < 1:
        sys.exit("RUNS must be at least 1.")
    for name in set(arguments.only) - set(WORKLOADS):
        sys.exit(f"There is no workload '{name}'. ONLY takes: {' '.join(WORKLOADS)}")
    return arguments


def main() -> int:
    arguments = parse_arguments()
    python = arguments.peer_python
    python = str(Path(python).absolute()) if "/" in python else python
    verdicts = Verdicts()
    for name in arguments.only or WORKLOADS:
        print(f"{name}: {WORKLOADS[name].__doc__}", flush=True)
        with tempfile.TemporaryDirectory(prefix="bench-", dir=arguments.scratch) as folder:
            site = inputs.Site(Path(arguments.program), Path(arguments.data), Path(folder))
            WORKLOADS[name](Bench(site, python, arguments.runs, verdicts))
    print(f"Answers that disagree: {verdicts.disagreements}.")
    return 1 if verdicts.disagreements else 0


if __name__ == "__main__":
    sys.exit(main())
