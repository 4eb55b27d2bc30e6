"""The engines that the plain `wer`, `cer` and `convert` used last.

A call takes its engine out of the store and puts it back afterwards. So there is no lock to wait
for or to inherit through a fork, and each thread has an engine of its own.
"""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from ._engine import Engine, rate_in
from ._library import Settings, library, run, warn
from ._options import literal, settings_of
from ._transcripts import bare_texts, by_either_name, is_frozen

MOST_ENGINES = 16
# An engine holds the memory of its last batch. Beside a batch this large, compiling costs little.
MOST_SEGMENTS = 10_000

_Result = TypeVar("_Result")
_QUICK = {"resamples": 0, "no_attribution": True}
_DEFAULTS = literal(settings_of("score", None, _QUICK))


class _Kept(Engine):
    def __init__(self, settings: Settings, folder: str | None) -> None:
        super().__init__(settings)
        self.key = settings, folder


_idle: deque[_Kept] = deque(maxlen=MOST_ENGINES)
# Those for Engine.quick_rate, which read no file and hold little memory.
_idle_quick: list[Engine] = []


def _working_folder() -> str | None:
    try:
        return os.getcwd()
    except OSError:
        return None


def _take(settings: Settings) -> _Kept:
    # The same relative path names another profile in another folder.
    key = settings, None if settings is _DEFAULTS else _working_folder()
    for engine in _idle.copy():
        if engine.key == key:
            try:
                _idle.remove(engine)
            except (ValueError, IndexError):  # Another thread was first.
                continue
            if library.of_scorer_is_current(engine.handle):
                return engine
    return _Kept(*key)


def _use(settings: Settings, method: Callable[..., _Result], *arguments: object) -> _Result:
    engine = _take(settings)
    try:
        return method(engine, *arguments)
    finally:
        messages = engine.opening_warnings + engine.warnings.take()
        if library.of_scorer_segment_count(engine.handle) <= MOST_SEGMENTS:
            _idle.appendleft(engine)
        for message in messages:
            warn(message)


def quick_rate(name: str, refs: object, hyps: object) -> float | None:
    """As Engine.quick_rate, under the default settings."""
    try:
        engine = _idle_quick.pop()
    except IndexError:
        engine = Engine(_DEFAULTS)
    rate = engine.quick_rate(refs, hyps, name)
    _idle_quick.append(engine)
    return rate


def recent_rate(name: str, sides: tuple[object, object, object, object], profile: object,
                options: Mapping[str, object]) -> float:
    """`name` is "wer" or "cer", and `sides` are the arguments of by_either_name."""
    by_default = profile is None and not options
    if by_default and sides[2] is sides[3] is None:
        rate = quick_rate(name, sides[0], sides[1])
        if rate is not None:
            return rate
    arguments = by_either_name(*sides)
    if is_frozen(arguments[0]):
        settings = settings_of("score", profile, {**_QUICK, **options})
        if profile is None:  # An engine would have the profile "plain".
            return rate_in(run(library.of_score, arguments, settings), name)
    elif by_default:
        rate = quick_rate(name, *map(bare_texts, arguments))
        return _use(_DEFAULTS, Engine.rate, arguments, name) if rate is None else rate
    else:
        settings = literal(settings_of("score", profile, {**_QUICK, **options}))
    return _use(settings, Engine.rate, arguments, name)


def recent_convert(lines: list[Any], profile: object, options: Mapping[str, object]) -> list[str]:
    settings = settings_of("convert", profile, options)
    opening = tuple(setting for setting in settings if setting[0] in (b"profile", b"model"))
    return _use(opening, Engine.convert, lines, settings)
