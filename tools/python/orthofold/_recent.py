"""The engines that the plain `wer` and `cer` used last.

A call takes its engine out of the store and puts it back afterwards. So there is no lock to wait
for or to inherit through a fork, and each thread has an engine of its own.
"""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Mapping

from ._engine import Engine, rate_in
from ._library import Argument, Settings, library, run, warn
from ._options import literal, settings_of
from ._transcripts import is_frozen

MOST_ENGINES = 16
# An engine holds the memory of its last batch. Beside a batch this large, compiling costs little.
MOST_SEGMENTS = 10_000

_QUICK = {"resamples": 0, "no_attribution": True}
_DEFAULTS = literal(settings_of("score", None, _QUICK))


class _Kept(Engine):
    def __init__(self, settings: Settings, folder: str | None) -> None:
        super().__init__(settings)
        self.key = settings, folder


_idle: deque[_Kept] = deque(maxlen=MOST_ENGINES)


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


def recent_rate(name: str, arguments: list[Argument], profile: object,
                options: Mapping[str, object]) -> float:
    """`name` is "wer" or "cer"."""
    if is_frozen(arguments[0]):
        settings = settings_of("score", profile, {**_QUICK, **options})
        if profile is None:  # An engine would have the profile "plain".
            return rate_in(run(library.of_score, arguments, settings), name)
    elif profile is None and not options:
        settings = _DEFAULTS
    else:
        settings = literal(settings_of("score", profile, {**_QUICK, **options}))
    engine = _take(settings)
    try:
        return engine.rate(arguments, name)
    finally:
        messages = engine.opening_warnings + engine.warnings.take()
        if library.of_scorer_segment_count(engine.handle) <= MOST_SEGMENTS:
            _idle.appendleft(engine)
        for message in messages:
            warn(message)
