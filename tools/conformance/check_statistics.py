"""Statistics agree with SciPy, and MAPSSWE with NIST's sc_stats, on the real systems."""

import csv
import itertools
import math
import re
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy
from harness import Harness, read_table
from scipy import stats

SYSTEMS = {
    "librispeech": ["ref", "rnnt", "rnnt-lm"],
    "earnings21": ["ref", "microsoft", "espnet"],
    "serbian": ["ref", "whisper-small", "whisper-medium", "whisper-medium-lora"],
    "mgb3": ["ref1", "tdnn-arabic"],
}
RESAMPLES = 10000
# A 2.5% quantile of 10,000 resamples has a standard error of 0.7% of the interval's width, and the
# difference of two has 1%.
NOISE = 0.04
Rows = list[dict[str, str]]


class Scored:
    """One run of `score`: its summary, and its segments by system and stage."""

    def __init__(self, harness: Harness, corpus: str, *options: str) -> None:
        self.name = " ".join((corpus, *options))
        self.files = [harness.data / "asr" / corpus / f"{name}.tsv" for name in SYSTEMS[corpus]]
        table = harness.scratch / "segments.csv"
        profile = "ar-buckwalter" if corpus == "mgb3" else "plain"
        self.summary = harness.json("score", *self.files, "--profile", profile, "--csv", table,
                                    "--resamples", str(RESAMPLES), *options)
        self.rows: dict[tuple[str, str], Rows] = {}
        csv.field_size_limit(1 << 24)
        with table.open(encoding="utf-8-sig", newline="") as file:
            for row in csv.DictReader(file):
                self.rows.setdefault((row["system"], row["stage"]), []).append(row)

    def headline(self, system: str) -> Rows:
        return self.rows[system, self.summary["systems"][0]["stages"][-1]["name"]]


def counts(rows: Rows, kind: str, unit: str = "id") -> tuple[Any, Any]:
    """The errors and the size of each unit; `kind` is "word" or "char"."""
    sums: dict[str, list[int]] = {}
    for row in rows:
        total = sums.setdefault(row[unit], [0, 0])
        total[0] += sum(int(row[f"{kind}_{edit}"]) for edit in ("sub", "del", "ins"))
        total[1] += int(row[f"{kind}s"])
    table = numpy.array(list(sums.values()))
    return table[:, 0], table[:, 1]


def pooled(errors: Any, sizes: Any, axis: int = -1) -> Any:
    return errors.sum(axis) / sizes.sum(axis)


def expected_interval(errors: Any, sizes: Any) -> Sequence[float]:
    units = len(sizes)
    if units < 30:
        rate = pooled(errors, sizes)
        shifts = (errors.sum() - errors) / (sizes.sum() - sizes) - rate
        error = math.sqrt((shifts ** 2).sum() * (units - 1) / units)
        return list(stats.t.interval(0.95, units - 1, rate, error))
    return list(stats.bootstrap((errors, sizes), pooled, paired=True, vectorized=True, batch=500,
                                method="percentile", n_resamples=RESAMPLES,
                                random_state=1).confidence_interval)


def check_intervals(harness: Harness, scored: Scored, unit: str = "id") -> None:
    cases = []
    for system in scored.summary["systems"]:
        before = None
        for stage in system["stages"]:
            rows = scored.rows[system["name"], stage["name"]]
            errors, sizes = counts(rows, "word", unit)
            cases.append((stage["words"]["ci95"], errors, sizes))
            cases.append((stage["chars"]["ci95"], *counts(rows, "char", unit)))
            if before is not None:
                cases.append((stage["change"]["wer_ci95"], errors - before, sizes))
            before = errors
        for group in system["groups"].get("speaker", [])[:3]:
            own = [row for row in rows if row["speaker"] == group["name"]]
            cases.append((group["words"]["ci95"], *counts(own, "word")))
    for pair in scored.summary["comparisons"]:
        errors, sizes = counts(scored.headline(pair["a"]), "word", unit)
        rival, _ = counts(scored.headline(pair["b"]), "word", unit)
        cases.append((pair["ci95"], errors - rival, sizes))
    worst = 0.0
    for found, errors, sizes in cases:
        low, high = expected_interval(errors, sizes)
        worst = max(worst, max(abs(found[0] - low), abs(found[1] - high)) / (high - low))
    harness.check(f"{scored.name}: {len(cases)} intervals", worst < NOISE,
                  f"ends differ by at most {worst:.1%} of the width")


def check_segment_rates(harness: Harness, scored: Scored) -> None:
    for system, (kind, rate) in itertools.product(scored.summary["systems"],
                                                  (("word", "wer"), ("char", "cer"))):
        name = f"{scored.name} {system['name']} {rate}"
        rows = [row for row in scored.headline(system["name"]) if int(row["words"])]
        rates = numpy.divide(*counts(rows, kind))
        spread = system["distribution"][rate]
        harness.check(f"{name} distribution", numpy.allclose(
            [spread[key] for key in ("mean", "sd", "min", "q1", "median", "q3", "max")],
            [rates.mean(), rates.std(ddof=1), *numpy.quantile(rates, [0, 0.25, 0.5, 0.75, 1])],
            rtol=1e-10, atol=0))
        for axis, column in (("length", "words"), ("duration", "duration")):
            if rows[0][column]:
                rho, p = stats.spearmanr([float(row[column]) for row in rows], rates)
                found = system["correlation"][axis]
                found = found["cer"] if rate == "cer" else found
                harness.check(f"{name} against {axis}", numpy.allclose(
                    [found["rho"], found["p"]], [rho, p], rtol=1e-8, atol=0),
                    f"rho {rho:.6f}, p {p:.6g}" if rate == "wer" else "")


def check_permutations(harness: Harness, scored: Scored, unit: str = "id") -> None:
    for pair in scored.summary["comparisons"]:
        errors = [counts(scored.headline(pair[side]), "word", unit)[0] for side in "ab"]
        with numpy.errstate(over="ignore"):  # SciPy counts the permutations in a float
            expected = stats.permutation_test(
                errors, lambda a, b, axis: abs((a - b).sum(axis)), permutation_type="samples",
                vectorized=True, alternative="greater", n_resamples=RESAMPLES, batch=500,
                random_state=1).pvalue
        noise = 0 if pair["test"] == "exact" else 4 * math.sqrt(2 * expected / RESAMPLES)
        harness.check(f"{scored.name}: permutation test",
                      abs(pair["p"] - expected) <= noise + 1e-12,
                      f"p {pair['p']:.4f}, SciPy {expected:.4f}")


def write_sgml(harness: Harness, reference: Path, hypothesis: Path) -> str:
    """Our own alignments, as sclite would hand them to sc_stats."""
    ids = [row["id"] for row in read_table(reference)]
    aligned = harness.json("align", reference, hypothesis, *(f"--id={key}" for key in ids))
    lines = [f'<SYSTEM title="{hypothesis.stem}" ref_fname="ref" hyp_fname="{hypothesis.stem}" '
             'creation_date="" format="2.4" frag_corr="FALSE" opt_del="FALSE" weight_ali="FALSE" '
             'weight_filename="">', '<SPEAKER id="s">']
    for number, segment in enumerate(aligned["segments"]):
        codes = {"hit": 'C,"r","r"', "substitution": 'S,"r","h"', "deletion": 'D,"r",',
                 "insertion": 'I,,"h"'}
        columns = [codes[column["edit"]] for column in segment["alignment"]]
        lines += [f'<PATH id="(s-{number})" word_cnt="{len(columns)}" sequence="{number}">',
                  ":".join(columns), "</PATH>"]
    return "\n".join([*lines, "</SPEAKER>", "</SYSTEM>", ""])


def check_mapsswe(harness: Harness, scored: Scored) -> None:
    sgml = {path.stem: write_sgml(harness, scored.files[0], path) for path in scored.files[1:]}
    for pair in scored.summary["comparisons"]:
        report = subprocess.run(["sctk", "sc_stats", "-p", "-t", "mapsswe", "-v", "-n", "-"],
                                input=sgml[pair["a"]] + sgml[pair["b"]], capture_output=True,
                                text=True, check=True, cwd=harness.scratch).stdout
        match = re.search(r"# segs: *(\d+).*Z Stat: *(-?[\d.]+)", report)
        stretches, z = (int(match[1]), float(match[2])) if match else (0, math.nan)
        found = pair["mapsswe"]
        harness.check(f"{scored.name}: MAPSSWE of {pair['a']} and {pair['b']}",
                      found["stretches"] == stretches and abs(found["z"] - z) < 0.001,
                      f"Z {found['z']:.3f} over {found['stretches']} stretches; "
                      f"sc_stats {z:.3f} over {stretches}")


def check(harness: Harness) -> None:
    for corpus in SYSTEMS:
        scored = Scored(harness, corpus)
        check_segment_rates(harness, scored)
        check_intervals(harness, scored)
        check_permutations(harness, scored)
        if len(scored.files) > 2:
            check_mapsswe(harness, scored)
    by_speaker = Scored(harness, "librispeech", "--unit", "speaker")
    check_intervals(harness, by_speaker, "speaker")
    check_permutations(harness, by_speaker, "speaker")
    # On one speaker the systems differ less surely, so p is away from its floor.
    few = Scored(harness, "librispeech", "--where", "speaker=2830")
    check_permutations(harness, few)
