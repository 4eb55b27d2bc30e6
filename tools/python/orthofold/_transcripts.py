"""What callers give as transcripts, as the library's arguments."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence, Set
from typing import Any, Union

from ._errors import InputError, OptionTypeError, UsageError
from ._library import Argument, Segments, Settings, encode, warn
from ._series import by_position, join_series, labels_of

Transcript = Union[str, Iterable[str], Mapping[str, str], Mapping[int, str], os.PathLike[str]]
Systems = Union[Mapping[str, Transcript], Sequence[os.PathLike[str]]]

CONTROL = "control"


def listed(items: Iterable[object], name: str) -> list[object]:
    """A set has no order, and a data frame would give the names of its columns."""
    if hasattr(items, "columns"):
        raise TypeError(f"{name} cannot be {type(items).__name__}; give one of its columns, as in "
                        "frame.set_index('id')['text']")
    if isinstance(items, (str, bytes, Mapping, Set)) or not isinstance(items, Iterable):
        raise TypeError(f"{name} cannot be {type(items).__name__}; give a list of strings")
    return list(items)


def argument(transcript: Any, name: str) -> Argument:
    if type(transcript) is list:  # the usual case, ahead of the slower checks
        return Segments(name, transcript)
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
    return Segments(name, listed(transcript, name), labels=labels_of(transcript))


def bare_texts(side: Argument) -> object:
    """The texts of a side that has nothing else, or None."""
    return side.texts if isinstance(side, Segments) and side.ids is side.speakers is None else None


def is_frozen(reference: Argument) -> bool:
    """A frozen reference brings its own profile and conventions."""
    return not isinstance(reference, Segments) and os.path.isfile(
        os.path.join(reference, "profile", "profile.json"))


def _with_speakers(reference: Argument, speakers: Iterable[str]) -> Segments:
    if not isinstance(reference, Segments):
        raise UsageError("a file's speakers come from the file; see speaker_column")
    ids = reference.ids or reference.labels
    labels = labels_of(speakers)
    if labels is not None:
        series = Segments("speakers", listed(speakers, "speakers"), labels=labels)
        if not by_position(reference, series):
            pairs = set(zip(labels, series.texts))
            if len(pairs) > len(set(labels)):
                raise InputError("a label of its index has two speakers; give it one", "speakers")
            speakers = dict(pairs)
    if isinstance(speakers, Mapping) and ids is not None:
        by_id = {str(key): speaker for key, speaker in speakers.items()}
        speakers = [by_id[str(key)] for key in ids if str(key) in by_id]
    names = listed(speakers, "speakers")
    if len(names) != len(reference.texts):
        raise InputError(f"{len(names)} of {len(reference.texts)} segments have a speaker; "
                         "give one for each", "speakers")
    return reference._replace(speakers=names)


def control_of(control: object) -> tuple[object, Segments | None]:
    """The value of the option, and the last argument that it names unless it is a path."""
    if control is None or control is False or isinstance(control, (str, os.PathLike)):
        return control, None
    if not isinstance(control, Mapping) and labels_of(control) is None:
        raise OptionTypeError(f"control takes a path or a mapping, not {type(control).__name__}")
    texts: Any = control
    return CONTROL, Segments(CONTROL, [text for _, text in texts.items()],
                             labels_of(control) or list(texts.keys()))


def _with_control(arguments: list[Argument], control: Segments) -> list[Argument]:
    """Against a list, the keys are the strings that `sample` gives: positions from 1."""
    reference, keys = arguments[0], control.ids or []
    if isinstance(reference, Segments) and reference.ids is None and not all(
            isinstance(key, str) for key in keys):
        raise InputError("refs has no ids; give it as a mapping, or use the ids that `sample` "
                         "gives", CONTROL)
    return [*arguments, control._replace(ids=[str(key) for key in keys])]


def _together(reference: Argument, systems: list[Argument], speakers: Iterable[str] | None,
              needs_ids: bool = False) -> list[Argument]:
    """Positions count from 1 in the library, so ids from 0 would meet the wrong segments."""
    if needs_ids and isinstance(reference, Segments) and reference.labels is not None:
        reference = reference._replace(ids=reference.labels)
    for side in reference, *systems:
        if isinstance(side, Segments) and side.labels is not None:
            reference, *systems = join_series(reference, systems)
            break
    for system in systems:
        if isinstance(reference, Segments) and isinstance(system, Segments) and (
                (reference.ids is None) != (system.ids is None)):
            raise InputError("only one side has ids; give two lists, or two mappings", system.name)
    return [reference if speakers is None else _with_speakers(reference, speakers), *systems]


def one_system(refs: object, hyps: object, speakers: Iterable[str] | None = None) -> list[Argument]:
    return _together(argument(refs, "refs"), [argument(hyps, "hyps")], speakers)


def to_sample(refs: object, hyps: object, speakers: Iterable[str] | None) -> list[Argument]:
    return _together(argument(refs, "refs"), [] if hyps is None else [argument(hyps, "hyps")],
                     speakers, needs_ids=True)


def any_systems(refs: object, hyps: object, speakers: Iterable[str] | None, settings: Settings,
                control: Segments | None) -> tuple[list[Argument], Settings]:
    """The arguments, and the settings that name the systems unless `settings` already does."""
    reference = argument(refs, "refs")
    names: Settings = ()
    if isinstance(hyps, Mapping) and any(
            isinstance(value, (Iterable, os.PathLike)) for value in hyps.values()) and not any(
            isinstance(value, str) for value in hyps.values()):
        systems = [argument(value, str(name)) for name, value in hyps.items()]
        if b"name" not in dict(settings):
            names = tuple((b"name", encode(str(name), "system's name")) for name in hyps)
    elif isinstance(hyps, Sequence) and hyps and all(isinstance(h, os.PathLike) for h in hyps):
        systems = [argument(path, "hyps") for path in hyps]
    else:
        systems = [argument(hyps, "hyps")]
    arguments = _together(reference, systems, speakers, needs_ids=control is not None)
    return (arguments if control is None else _with_control(arguments, control)), names


def by_either_name(refs: object, hyps: object, reference: object,
                   hypothesis: object) -> list[Argument]:
    """jiwer calls the two sides `reference` and `hypothesis`."""
    if (refs is None) == (reference is None) or (hyps is None) == (hypothesis is None):
        raise TypeError("give each side once, and not as None: refs or reference, and hyps or "
                        "hypothesis")
    return one_system(reference if refs is None else refs, hypothesis if hyps is None else hyps)
