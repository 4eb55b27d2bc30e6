"""Scores speech recognition against a fixed reference when the two are written differently.

A transcript is one string, a list of strings, a mapping from id to text, a pandas Series, or a
pathlib.Path to anything that the program reads. Keyword options are those of the command line, with
`_` for `-`: True sets a switch, a list repeats an option, and None or False leaves it out.
"""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Mapping
from typing import Any, overload

from ._errors import (Choice, Error, InputError, OptionTypeError, OrthofoldWarning,
                      ThresholdError, UsageError, WriteError)
from ._library import library, run
from ._options import Option, settings_of
from ._recent import recent_convert, recent_rate
from ._scorer import Scorer
from ._transcripts import Systems, Transcript, any_systems, control_of, listed, to_sample

__all__ = ["Scorer", "score", "sample", "wer", "cer", "convert", "Error", "InputError",
           "UsageError", "OptionTypeError", "WriteError", "ThresholdError", "OrthofoldWarning",
           "Choice", "Transcript", "Systems", "Option"]
__version__: str = library.of_version().decode()

_Path = os.PathLike[str]
_LINE_BREAK = re.compile(r"(\r\n|\r|\n)")


def score(refs: Transcript, hyps: Transcript | Systems, profile: str | _Path | None = None, *,
          speakers: Iterable[str] | None = None,
          control: str | _Path | Mapping[Any, str] | None = None,
          **options: Option) -> dict[str, Any]:
    """Returns what `orthofold score --json` prints.

    `hyps` is one transcript, a mapping from systems' names to transcripts that are not bare
    strings, or a list of paths. `speakers` is a list in the order of `refs`, or a mapping or a
    Series by id. `control` is a path, or a mapping from some of the ids to their correct texts.
    """
    name, checked = control_of(control)
    settings = settings_of("score", profile, {**options, "control": name})
    arguments, names = any_systems(refs, hyps, speakers, settings, checked)
    return run(library.of_score, arguments, settings + names)


def sample(refs: Transcript, hyps: Transcript | None = None, profile: str | _Path | None = None, *,
           speakers: Iterable[str] | None = None, **options: Option) -> dict[str, Any]:
    """Returns what `orthofold sample --json` prints, whose `rows` are those of the sheet."""
    return run(library.of_sample, to_sample(refs, hyps, speakers),
               settings_of("sample", profile, options))


def wer(refs: Transcript | None = None, hyps: Transcript | None = None,
        profile: str | _Path | None = None, *, reference: Transcript | None = None,
        hypothesis: Transcript | None = None, **options: Option) -> float:
    """The pooled word error rate at the profile's last stage; NaN with no reference words.

    It counts as jiwer does, with markup="none" and profile="plain", unless they are given or the
    reference is frozen. `reference` and `hypothesis` are jiwer's names for `refs` and `hyps`.
    """
    return recent_rate("wer", (refs, hyps, reference, hypothesis), profile, options)


def cer(refs: Transcript | None = None, hyps: Transcript | None = None,
        profile: str | _Path | None = None, *, reference: Transcript | None = None,
        hypothesis: Transcript | None = None, **options: Option) -> float:
    """The pooled character error rate, called as `wer` is."""
    return recent_rate("cer", (refs, hyps, reference, hypothesis), profile, options)


@overload
def convert(text: str, profile: str | _Path,  # type: ignore[misc]
            **options: Option) -> str: ...


@overload
def convert(text: Iterable[str], profile: str | _Path, **options: Option) -> list[str]: ...


def convert(text: str | Iterable[str], profile: str | _Path, **options: Option) -> str | list[str]:
    """Applies a profile's steps to a string, or to each of a list. Line breaks are kept."""
    texts: list[object] = [text] if isinstance(text, str) else listed(text, "text")
    # Lines are at the even places, with their breaks between them.
    pieces: list[list[Any]] = [
        _LINE_BREAK.split(item) if isinstance(item, str) else [item] for item in texts]
    lines = [line for parts in pieces for line in parts[::2]]
    converted = iter(recent_convert(lines or [""], profile, options))
    for parts in pieces:
        parts[::2] = [next(converted) for _ in parts[::2]]
    joined = ["".join(parts) for parts in pieces]
    return joined[0] if isinstance(text, str) else joined
