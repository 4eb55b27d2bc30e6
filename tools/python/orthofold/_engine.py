"""One of_scorer, and its results as Python's values."""

from __future__ import annotations

import math
from ctypes import c_double, c_void_p
from itertools import count, takewhile
from typing import Any

from ._library import (CAUSES, COUNTS, INTEGER, TEXT, Argument, Segments, Settings, Warnings, call,
                       call_for_json, encode_all, library, new_options)
from ._options import declarations

_FIELDS = {library.of_field_name(field).decode(): field
           for field in takewhile(library.of_field_name, count())}
# More text than this is worth the threads of an ordinary run.
_QUICK_BYTES = 1 << 18
_STEP_PARTS = ("edit", "ref", "hyp", "cause")


def _text(value: bytes | None) -> str | None:
    return None if value is None else value.decode()


def _cell(result: c_void_p, field: int) -> str | float | None:
    kind = library.of_field_type_of(field)
    if kind == TEXT:
        return _text(library.of_result_text(result, field))
    number: float = library.of_result_number(result, field)
    return None if math.isnan(number) else int(number) if kind == INTEGER else number


def rate_in(result: dict[str, Any], name: str) -> float:
    """`name` is "wer" or "cer"."""
    rate = result["systems"][0]["stages"][-1]["words" if name == "wer" else "chars"]["rate"]
    return math.nan if rate is None else float(rate)


class Engine:
    """One thread uses it at a time, and takes its warnings after each call."""

    # The class holds this, since the module's names may be gone when the interpreter exits.
    _free = library.of_scorer_free

    def __init__(self, settings: Settings) -> None:
        self.handle = c_void_p()
        self.warnings = Warnings()
        self._quick_rate = c_double()
        with new_options(settings) as options:
            library.of_options_on_warning(options, self.warnings.callback, None)
            call(library.of_scorer_new, options, self.handle)
        self.opening_warnings = self.warnings.take()
        # Files that are written, and the result that comes with a ThresholdError, are complete.
        self.in_full = any(name.startswith(b"max-") or
                           declarations("score")[name].group == b"Output" for name, _ in settings)

    def __del__(self) -> None:
        self._free(self.handle)

    def score(self, arguments: list[Argument], names: Settings = ()) -> dict[str, Any]:
        with new_options(names, arguments) as given:
            return call_for_json(library.of_scorer_run_arguments, self.handle, given, CAUSES)

    def _run(self, arguments: list[Argument], depth: int) -> None:
        refs, hyps = arguments
        if self.in_full:
            self.score(arguments)
        elif (isinstance(refs, Segments) and isinstance(hyps, Segments) and refs.ids is None and
              refs.speakers is None and len(refs.texts) == len(hyps.texts)):
            call(library.of_scorer_run, self.handle, len(refs.texts),
                 encode_all(refs.texts, "text", refs.name),
                 encode_all(hyps.texts, "text", hyps.name), depth)
        else:
            with new_options((), arguments) as given:
                call(library.of_scorer_run_arguments, self.handle, given, depth, None)

    def rate(self, arguments: list[Argument], name: str) -> float:
        """`name` is "wer" or "cer"."""
        self._run(arguments, COUNTS)
        rate: float = library.of_result_number(library.of_scorer_total(self.handle), _FIELDS[name])
        return rate

    def quick_rate(self, refs: Any, hyps: Any, name: str) -> float | None:
        """For an engine that counts every token and has nothing to warn of.

        It gives None for all but two short lists of sound strings in one script. `rate` then does
        the work, and says what is wrong.
        """
        if type(refs) is not list or type(hyps) is not list or len(refs) != len(hyps):
            return None
        try:
            texts = "\0".join(refs + hyps).encode()
        except (TypeError, UnicodeEncodeError):
            return None
        if len(texts) > _QUICK_BYTES or library.of_scorer_rate(
                self.handle, _FIELDS[name], len(refs), texts, len(texts), self._quick_rate, None):
            return None
        return self._quick_rate.value

    def convert(self, lines: list[Any], settings: Settings) -> list[str]:
        with new_options(settings, [Segments("text", lines)]) as options:
            library.of_options_on_warning(options, self.warnings.callback, None)
            converted: list[str] = call_for_json(library.of_scorer_convert, self.handle,
                                                 options)["lines"]
        return converted

    def segments(self, arguments: list[Argument]) -> list[dict[str, Any]]:
        self._run(arguments, CAUSES)
        return [self._row(index) for index in range(library.of_scorer_segment_count(self.handle))]

    def _row(self, index: int) -> dict[str, Any]:
        result = c_void_p()
        call(library.of_scorer_segment, self.handle, index, result)
        row: dict[str, Any] = {name: _cell(result, field) for name, field in _FIELDS.items()}
        row["alignment"] = [{name: _text(library.of_result_step(result, step, part))
                             for part, name in enumerate(_STEP_PARTS)}
                            for step in range(library.of_result_step_count(result))]
        return row
