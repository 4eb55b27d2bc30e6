"""Scores speech recognition against a fixed reference when the two are written differently.

A transcript is one string, a list of strings, a mapping from id to text, or a pathlib.Path to
anything that the program reads. Keyword options are those of the command line, with `_` for `-`:
True sets a switch, a list repeats an option, and None or False leaves it out.
"""

from __future__ import annotations

import math
import os
import re
from collections.abc import Iterable, Mapping, Sequence, Set
from typing import Any, Union, overload

from ._errors import Error, InputError, OrthofoldWarning, ThresholdError, UsageError, WriteError
from ._library import Segments, library, run, warn

__all__ = ["score", "wer", "cer", "convert", "Error", "InputError", "UsageError", "WriteError",
           "ThresholdError", "OrthofoldWarning", "Transcript", "Systems", "Option"]
__version__: str = library.of_version().decode()

_Path = os.PathLike[str]
Transcript = Union[str, Iterable[str], Mapping[str, str], Mapping[int, str], _Path]
Systems = Union[Mapping[str, Transcript], Sequence[_Path]]
Option = Union[str, float, bool, None, _Path, Sequence[Union[str, _Path]]]

_LINE_BREAK = re.compile(r"(\r\n|\r|\n)")


def _listed(items: Iterable[object], name: str) -> list[object]:
    """A set has no order, and a data frame would give the names of its columns."""
    if isinstance(items, (str, bytes, Mapping, Set)) or hasattr(items, "columns") or (
            not isinstance(items, Iterable)):
        raise TypeError(f"{name} cannot be {type(items).__name__}; give a list of strings")
    return list(items)


def _argument(transcript: Any, name: str) -> Segments | _Path:
    if isinstance(transcript, os.PathLike):
        return transcript
    if isinstance(transcript, Mapping):
        ids = [str(key) if isinstance(key, int) else key for key in transcript]
        return Segments(name, list(transcript.values()), ids)
    if isinstance(transcript, str):
        if ("." in transcript or os.sep in transcript) and os.path.exists(transcript):
            warn(f"{name} is scored as the text {transcript!r}; to read the file of that name, "
                 "pass a pathlib.Path")
        return Segments(name, [transcript])
    return Segments(name, _listed(transcript, name))


def _with_speakers(reference: Segments | _Path, speakers: Iterable[str]) -> Segments:
    if not isinstance(reference, Segments):
        raise UsageError("a file's speakers come from the file; see speaker_column")
    if isinstance(speakers, Mapping) and reference.ids is not None:
        by_id = {str(key): speaker for key, speaker in speakers.items()}
        speakers = [by_id[str(key)] for key in reference.ids if str(key) in by_id]
    listed = _listed(speakers, "speakers")
    if len(listed) != len(reference.texts):
        raise InputError(f"{len(listed)} of {len(reference.texts)} segments have a speaker; "
                         "give one for each", "speakers")
    return reference._replace(speakers=listed)


def _score(reference: Segments | _Path, systems: list[Segments | _Path],
           options: Mapping[str, Option]) -> dict[str, Any]:
    """Positions count from 1 in the library, so ids from 0 would meet the wrong segments."""
    for system in systems:
        if isinstance(reference, Segments) and isinstance(system, Segments) and (
                (reference.ids is None) != (system.ids is None)):
            raise InputError("only one side has ids; give two lists, or two mappings", system.name)
    return run("of_score", [reference, *systems], options)


def score(refs: Transcript, hyps: Transcript | Systems, profile: str | _Path | None = None, *,
          speakers: Iterable[str] | None = None, **options: Option) -> dict[str, Any]:
    """Returns what `orthofold score --json` prints.

    `hyps` is one transcript, a mapping from systems' names to transcripts that are not bare
    strings, or a list of paths. `speakers` is a list in the order of `refs`, or a mapping by id.
    """
    reference = _argument(refs, "refs")
    if speakers is not None:
        reference = _with_speakers(reference, speakers)
    if isinstance(hyps, Mapping) and any(
            isinstance(value, (Iterable, os.PathLike)) for value in hyps.values()) and not any(
            isinstance(value, str) for value in hyps.values()):
        systems = [_argument(value, str(name)) for name, value in hyps.items()]
        options.setdefault("name", [str(name) for name in hyps])
    elif isinstance(hyps, Sequence) and hyps and all(isinstance(h, os.PathLike) for h in hyps):
        systems = [_argument(path, "hyps") for path in hyps]
    else:
        systems = [_argument(hyps, "hyps")]
    return _score(reference, systems, {"profile": profile, **options})


def _rate(unit: str, refs: Transcript, hyps: Transcript, profile: str | _Path | None,
          options: Mapping[str, Option]) -> float:
    quick: dict[str, Option] = {"profile": profile, "resamples": 0, "no_attribution": True}
    quick.update(options)
    result = _score(_argument(refs, "refs"), [_argument(hyps, "hyps")], quick)
    rate = result["systems"][0]["stages"][-1][unit]["rate"]
    return math.nan if rate is None else float(rate)


def wer(refs: Transcript, hyps: Transcript, profile: str | _Path | None = None,
        **options: Option) -> float:
    """The pooled word error rate at the profile's last stage; NaN with no reference words."""
    return _rate("words", refs, hyps, profile, options)


def cer(refs: Transcript, hyps: Transcript, profile: str | _Path | None = None,
        **options: Option) -> float:
    """The pooled character error rate at the profile's last stage; NaN with no reference words."""
    return _rate("chars", refs, hyps, profile, options)


@overload
def convert(text: str, profile: str | _Path,  # type: ignore[misc]
            **options: Option) -> str: ...


@overload
def convert(text: Iterable[str], profile: str | _Path, **options: Option) -> list[str]: ...


def convert(text: str | Iterable[str], profile: str | _Path, **options: Option) -> str | list[str]:
    """Applies a profile's steps to a string, or to each of a list. Line breaks are kept."""
    texts: list[object] = [text] if isinstance(text, str) else _listed(text, "text")
    # Lines are at the even places, with their breaks between them.
    pieces: list[list[Any]] = [
        _LINE_BREAK.split(item) if isinstance(item, str) else [item] for item in texts]
    lines = [line for parts in pieces for line in parts[::2]]
    result = run("of_convert", [Segments("text", lines or [""])], {"profile": profile, **options})
    converted = iter(result["lines"])
    for parts in pieces:
        parts[::2] = [next(converted) for _ in parts[::2]]
    joined = ["".join(parts) for parts in pieces]
    return joined[0] if isinstance(text, str) else joined
