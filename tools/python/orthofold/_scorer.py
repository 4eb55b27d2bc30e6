"""The Scorer: engines that threads, copies and forked processes can share."""

from __future__ import annotations

import os
import threading
import weakref
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from ._engine import Engine
from ._library import Segments, Settings, warn
from ._options import Option, literal, settings_of
from ._recent import quick_rate
from ._transcripts import (Systems, Transcript, any_systems, by_either_name, control_of, is_frozen,
                           one_system)

_Result = TypeVar("_Result")


class Scorer:
    """Compiles a profile once, and keeps it even if its files change.

    The options are those of `orthofold.score`. Threads that share a Scorer take turns.
    """

    def __init__(self, profile: str | os.PathLike[str] | None = None, *,
                 control: str | os.PathLike[str] | Mapping[Any, str] | None = None,
                 **options: Option) -> None:
        name, checked = control_of(control)
        self.__setstate__({"settings": settings_of("score", profile, {**options, "control": name}),
                           "control": checked})

    def __getstate__(self) -> dict[str, Any]:
        return {"settings": self._settings, "control": self._control}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._settings: Settings = state["settings"]
        self._control: Segments | None = state.get("control")
        self._lock = threading.Lock()
        # Only `score` has a use for a control in memory.
        self._plain = tuple(setting for setting in self._settings
                            if self._control is None or setting[0] != b"control")
        self._literal = literal(self._plain)
        # All are compiled now, from the same files. They are one when the settings are.
        self._engines = {settings: Engine(settings)
                         for settings in {self._settings, self._plain, self._literal}}
        _living.add(self)
        for message in self._engines[self._settings].opening_warnings:
            warn(message)

    # A Scorer never changes, and a true copy would have to read the profile's files again.
    def __copy__(self) -> Scorer:
        return self

    def __deepcopy__(self, memo: object) -> Scorer:
        return self

    def _use(self, settings: Settings, method: Callable[..., _Result],
             *arguments: object) -> _Result:
        messages: list[str] = []
        try:
            with self._lock:
                engine = self._engines[settings] = self._engines.get(settings) or Engine(settings)
                try:
                    return method(engine, *arguments)
                finally:
                    messages = engine.warnings.take()
        finally:
            for message in messages:
                warn(message)

    def _rate(self, sides: tuple[object, object, object, object], name: str) -> float:
        if not self._settings and sides[2] is sides[3] is None:
            rate = quick_rate(name, sides[0], sides[1])
            if rate is not None:
                return rate
        arguments = by_either_name(*sides)
        return self._use(self._plain if is_frozen(arguments[0]) else self._literal, Engine.rate,
                         arguments, name)

    def wer(self, refs: Transcript | None = None, hyps: Transcript | None = None, *,
            reference: Transcript | None = None, hypothesis: Transcript | None = None) -> float:
        """As `orthofold.wer`: literal, unless the Scorer was given `markup`."""
        return self._rate((refs, hyps, reference, hypothesis), "wer")

    def cer(self, refs: Transcript | None = None, hyps: Transcript | None = None, *,
            reference: Transcript | None = None, hypothesis: Transcript | None = None) -> float:
        """The pooled character error rate, called as `wer` is."""
        return self._rate((refs, hyps, reference, hypothesis), "cer")

    def score(self, refs: Transcript, hyps: Transcript | Systems, *,
              speakers: Iterable[str] | None = None) -> dict[str, Any]:
        """As `orthofold.score`."""
        return self._use(self._settings, Engine.score,
                         *any_systems(refs, hyps, speakers, self._settings, self._control))

    def segments(self, refs: Transcript, hyps: Transcript, *,
                 speakers: Iterable[str] | None = None) -> list[dict[str, Any]]:
        """For each reference segment, the columns of segments.csv at the last stage, with None for
        what is unknown, and `alignment` as in `orthofold align --json`."""
        return self._use(self._plain, Engine.segments, one_system(refs, hyps, speakers))


_living: weakref.WeakSet[Scorer] = weakref.WeakSet()


def _after_fork() -> None:
    """An engine that another thread was using is half changed, so it is neither used nor freed."""
    for scorer in _living:
        if scorer._lock.locked():
            for engine in scorer._engines.values():
                engine.handle.value = None
            scorer._lock, scorer._engines = threading.Lock(), {}


os.register_at_fork(after_in_child=_after_fork)
