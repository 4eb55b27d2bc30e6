"""Scores with another library: peer.py jiwer|rapidfuzz|edlib REF HYP...

The files are TSV with a header, an id and a text, in the same order. Prints a JSON list with the
counts of each HYP. Exits with 3 when the library is missing.
"""

import importlib
import json
import sys
from collections.abc import Callable, Iterable, Sequence
from typing import Any

MISSING = 3
Counts = dict[str, dict[str, int]]
Scorer = Callable[[list[str], list[str]], Counts]


def load_jiwer() -> Scorer:
    jiwer = importlib.import_module("jiwer")

    def edits(found: Any) -> dict[str, int]:
        return {"sub": found.substitutions, "del": found.deletions, "ins": found.insertions}

    return lambda references, hypotheses: {
        "words": edits(jiwer.process_words(references, hypotheses)),
        "chars": edits(jiwer.process_characters(references, hypotheses))}


def load_rapidfuzz() -> Scorer:
    editops = importlib.import_module("rapidfuzz.distance").Levenshtein.editops

    def edits(pairs: Iterable[tuple[Sequence[str], Sequence[str]]]) -> dict[str, int]:
        tally = {"replace": 0, "delete": 0, "insert": 0}
        for reference, hypothesis in pairs:
            for tag, _, _ in editops(reference, hypothesis).as_list():
                tally[tag] += 1
        return {"sub": tally["replace"], "del": tally["delete"], "ins": tally["insert"]}

    return lambda references, hypotheses: {
        "words": edits(zip(map(str.split, references), map(str.split, hypotheses))),
        "chars": edits(zip(references, hypotheses))}


def load_edlib() -> Scorer:
    """edlib takes at most 256 distinct tokens, so it aligns only the characters."""
    import ctypes
    import ctypes.util

    class Config(ctypes.Structure):
        _fields_ = [("k", ctypes.c_int), ("mode", ctypes.c_int), ("task", ctypes.c_int),
                    ("equalities", ctypes.c_void_p), ("equality_count", ctypes.c_int)]

    class Result(ctypes.Structure):
        _fields_ = [("status", ctypes.c_int), ("distance", ctypes.c_int),
                    ("ends", ctypes.c_void_p), ("starts", ctypes.c_void_p),
                    ("location_count", ctypes.c_int), ("path", ctypes.c_void_p),
                    ("path_length", ctypes.c_int), ("alphabet", ctypes.c_int)]

    name = ctypes.util.find_library("edlib")
    if not name:
        raise ImportError("no edlib")
    library = ctypes.CDLL(name)
    library.edlibAlign.restype = Result
    global_path = Config(k=-1, mode=0, task=2)

    def distance(reference: str, hypothesis: str) -> int:
        as_byte = {ord(letter): byte for byte, letter in enumerate(set(reference + hypothesis))}
        a, b = (text.translate(as_byte).encode("latin-1") for text in (reference, hypothesis))
        result = library.edlibAlign(a, len(a), b, len(b), global_path)
        library.edlibFreeAlignResult(result)
        return int(result.distance)

    return lambda references, hypotheses: {
        "chars": {"errors": sum(map(distance, references, hypotheses))}}


def read_texts(path: str) -> list[str]:
    with open(path, encoding="utf-8", newline="\n") as file:
        return [line.rstrip("\n").split("\t")[1] for line in file][1:]


def main(name: str, paths: list[str]) -> int:
    try:
        score = {"jiwer": load_jiwer, "rapidfuzz": load_rapidfuzz, "edlib": load_edlib}[name]()
    except ImportError:
        return MISSING
    references = read_texts(paths[0]) if paths else []
    print(json.dumps([score(references, read_texts(path)) for path in paths[1:]]))
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], sys.argv[2:]))
