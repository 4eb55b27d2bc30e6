"""The library's errors and warnings as Python's."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


class Choice(NamedTuple):
    """One way to settle a refusal: call again with the keyword `option` set to `value`, which is
    True for a switch. `sample` shows what would then be read, or the result that it gives."""

    option: str
    value: str | bool
    sample: str

    @property
    def options(self) -> dict[str, Any]:
        """As in `orthofold.score(refs, hyps, **choice.options)`."""
        return {self.option: self.value}

    def __str__(self) -> str:
        # The sample quotes a transcript, which must not command a terminal.
        sample = _CONTROLS.sub(lambda found: repr(found[0])[1:-1], self.sample)
        return f"{self.option}={self.value!r}" + (f": {sample}" if sample else "")


class Error(Exception):
    """`message` is the cause and the remedy. `file` and `line` are None when none is at fault.
    `choices` is empty unless an option settles the refusal.

    For text from memory, `file` is the argument's or system's name and `line` counts its segments.
    """

    def __init__(self, message: str, file: str | None = None, line: int | None = None,
                 choices: Iterable[Choice] = ()) -> None:
        super().__init__(message, file, line)
        self.message, self.file, self.line, self.choices = message, file, line, list(choices)

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line) if part)
        return f"{place}: {self.message}" if place else self.message


class InputError(Error, ValueError):
    """A transcript, profile or table is at fault."""


class UsageError(Error, ValueError):
    """An option is unknown, or has a bad value."""


class OptionTypeError(UsageError, TypeError):
    """An option's value is of a type that the option does not take."""


class WriteError(Error):
    """Results could not be written."""


class ThresholdError(Error):
    """A limit such as `max_wer` was exceeded. `result` is complete."""

    result: dict[str, Any]


class OrthofoldWarning(UserWarning):
    """Something to know that leaves the number right, such as a missing segment."""
