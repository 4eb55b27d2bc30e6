"""The library's errors and warnings as Python's."""

from __future__ import annotations

from typing import Any


class Error(Exception):
    """`message` is the cause and the remedy. `file` and `line` are None when none is at fault.

    For text from memory, `file` is the argument's or system's name and `line` counts its segments.
    """

    def __init__(self, message: str, file: str | None = None, line: int | None = None) -> None:
        super().__init__(message, file, line)
        self.message, self.file, self.line = message, file, line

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
    """Something that may make a number misleading, such as a missing segment."""
