"""Times calls of the Python module, and of jiwer if it is there: calls.py RUNS REF HYP

Prints JSON with the seconds of a call and the rates, for each piece of work and each library.
"""

import importlib
import importlib.util
import json
import statistics
import sys
import time
from collections.abc import Callable

import orthofold
from peer import read_texts

Batch = tuple[list[str], list[str]]
Rate = Callable[[list[str], list[str]], float]
KURDISH_PAIR = (["Emro hewa zor xoşe."], ["ئەمرۆ هەوا زۆر خۆش"])


def race(rivals: dict[str, Rate], batches: list[Batch], runs: int) -> dict[str, object]:
    """A first pass gives the rates, and is not timed."""
    rates = {name: [rate(*batch) for batch in batches] for name, rate in rivals.items()}
    times: dict[str, list[float]] = {name: [] for name in rivals}
    for _ in range(runs):
        for name, rate in rivals.items():
            start = time.perf_counter()
            for references, hypotheses in batches:
                rate(references, hypotheses)
            times[name].append((time.perf_counter() - start) / len(batches))
    return {name: {"seconds": statistics.median(times[name]), "rates": rates[name]}
            for name in rivals}


def main(runs: int, references: list[str], hypotheses: list[str]) -> None:
    rivals: dict[str, Rate] = {"orthofold": orthofold.wer}
    if importlib.util.find_spec("jiwer"):
        rivals["jiwer"] = importlib.import_module("jiwer").wer
    results = {}
    for size in (1, 8, 64):
        batches = [(references[start:start + size], hypotheses[start:start + size])
                   for start in range(0, len(references) - size + 1, size)]
        results[f"wer on batches of {size}"] = race(rivals, batches, runs)
    results['a kept Scorer("sdh"), one pair'] = race(
        {"orthofold": orthofold.Scorer("sdh").wer}, [KURDISH_PAIR] * 1000, runs)
    results["a kept Scorer(), two scripts"] = race(
        {"orthofold": orthofold.Scorer().wer}, [KURDISH_PAIR] * 200, runs)
    results['convert under "fa-latin", one sentence'] = race(
        {"orthofold": lambda _, texts: len(orthofold.convert(texts[0], "fa-latin"))},
        [([], ["امروز هوا خیلی خوب است"])] * 200, runs)
    print(json.dumps(results))


if __name__ == "__main__":
    main(int(sys.argv[1]), read_texts(sys.argv[2]), read_texts(sys.argv[3]))
