"""orthofold.h through ctypes."""

from __future__ import annotations

import ctypes
import json
import os
import sys
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from ctypes import POINTER, c_char_p, c_double, c_int, c_size_t, c_void_p
from pathlib import Path
from typing import Any, NamedTuple, Optional, Union

from ._errors import (Choice, Error, InputError, OrthofoldWarning, ThresholdError, UsageError,
                      WriteError)

OK, BAD_INPUT, BAD_USAGE, THRESHOLD, NO_MEMORY, WRITE_FAILED = range(6)
ERRORS = {BAD_INPUT: InputError, BAD_USAGE: UsageError, THRESHOLD: ThresholdError,
          WRITE_FAILED: WriteError}
SWITCH, TAKES_TEXT, TAKES_PATH, TAKES_COUNT, TAKES_NUMBER = range(5)
COUNTS, CAUSES = range(2)
TEXT, INTEGER, REAL = range(3)

WarningCallback = ctypes.CFUNCTYPE(None, c_void_p, c_char_p)
OUT, STRINGS = POINTER(c_void_p), POINTER(c_char_p)
SIGNATURES: dict[str, tuple[Any, ...]] = {
    "of_version": (c_char_p,),
    "of_error_message": (c_char_p, c_void_p),
    "of_error_file": (c_char_p, c_void_p),
    "of_error_line": (c_size_t, c_void_p),
    "of_error_choice_count": (c_size_t, c_void_p),
    "of_error_choice": (c_char_p, c_void_p, c_size_t, c_int),
    "of_error_free": (None, c_void_p),
    "of_options_new": (c_void_p,),
    "of_options_free": (None, c_void_p),
    "of_options_set": (c_int, c_void_p, c_char_p, c_char_p, OUT),
    "of_options_add_argument": (c_int, c_void_p, c_char_p, OUT),
    "of_options_add_segments":
        (c_int, c_void_p, c_char_p, c_size_t, STRINGS, STRINGS, STRINGS, OUT),
    "of_options_on_warning": (None, c_void_p, WarningCallback, c_void_p),
    "of_score": (c_int, c_void_p, OUT, OUT),
    "of_sample": (c_int, c_void_p, OUT, OUT),
    "of_free": (None, c_void_p),
    "of_scorer_new": (c_int, c_void_p, OUT, OUT),
    "of_scorer_free": (None, c_void_p),
    "of_scorer_is_current": (c_int, c_void_p),
    "of_scorer_run": (c_int, c_void_p, c_size_t, STRINGS, STRINGS, c_int, OUT),
    "of_scorer_run_arguments": (c_int, c_void_p, c_void_p, c_int, OUT, OUT),
    "of_scorer_convert": (c_int, c_void_p, c_void_p, OUT, OUT),
    "of_scorer_rate":
        (c_int, c_void_p, c_int, c_size_t, c_char_p, c_size_t, POINTER(c_double), c_void_p),
    "of_scorer_total": (c_void_p, c_void_p),
    "of_scorer_segment_count": (c_size_t, c_void_p),
    "of_scorer_segment": (c_int, c_void_p, c_size_t, OUT, OUT),
    "of_field_name": (c_char_p, c_int),
    "of_field_type_of": (c_int, c_int),
    "of_result_number": (c_double, c_void_p, c_int),
    "of_result_text": (c_char_p, c_void_p, c_int),
    "of_result_step_count": (c_size_t, c_void_p),
    "of_result_step": (c_char_p, c_void_p, c_size_t, c_int),
    "of_option_at": (c_void_p, c_char_p, c_size_t),
    "of_option_name": (c_char_p, c_void_p),
    "of_option_group": (c_char_p, c_void_p),
    "of_option_takes": (c_int, c_void_p),
    "of_option_repeats": (c_int, c_void_p),
}


def load() -> ctypes.CDLL:
    """The library that ORTHOFOLD_LIBRARY names, or the one that pip bundled, or the system's."""
    own, system = (("liborthofold.dylib", "liborthofold.2.dylib") if sys.platform == "darwin"
                   else ("liborthofold.so", "liborthofold.so.2"))
    bundled = Path(__file__).with_name(own)
    path = os.environ.get("ORTHOFOLD_LIBRARY") or (str(bundled) if bundled.exists() else system)
    try:
        loaded = ctypes.CDLL(path)
    except OSError as failure:
        raise ImportError(f"cannot load orthofold's C library ({failure}); install the module "
                          "again with pip, or set ORTHOFOLD_LIBRARY to its path") from failure
    for name, (result, *parameters) in SIGNATURES.items():
        if not hasattr(loaded, name):
            raise ImportError(f"{path} lacks {name}, so it is not this version of orthofold's C "
                              "library; install the module again with pip")
        function = getattr(loaded, name)
        function.restype, function.argtypes = result, parameters
    return loaded


library = load()


class Segments(NamedTuple):
    name: str
    texts: Sequence[object]
    ids: Sequence[object] | None = None
    speakers: Sequence[object] | None = None
    labels: list[str] | None = None  # a pandas index, which may become the ids


Argument = Union[Segments, os.PathLike[str]]
# Names and values as of_options_set takes them.
Settings = tuple[tuple[bytes, Optional[bytes]], ...]


def encode(text: object, what: str, file: str | None = None, line: int | None = None) -> bytes:
    """C would take a NUL for the end of the text, so it is refused."""
    if not isinstance(text, str):
        raise TypeError(str(Error(f"the {what} is {type(text).__name__}, not str", file, line)))
    if "\0" in text:
        raise InputError(f"the {what} holds a NUL character; remove it", file, line)
    try:
        return text.encode()
    except UnicodeEncodeError:
        raise InputError(f"the {what} holds a lone surrogate; decode its source with the right "
                         "encoding", file, line) from None


def encode_all(items: Sequence[object] | None, what: str, name: str) -> object:
    if items is None:
        return None
    # All at once is several times quicker. One by one finds the item at fault.
    encoded: list[Any]
    try:
        encoded = "\0".join(items).encode().split(b"\0")  # type: ignore[arg-type]
    except (TypeError, UnicodeEncodeError):
        encoded = []
    if len(encoded) != len(items):
        encoded = [encode(item, what, name, line) for line, item in enumerate(items, 1)]
    array = (c_char_p * len(items))()
    array[:] = encoded
    return array


def encode_path(path: os.PathLike[str]) -> bytes:
    name = os.fsencode(path)
    if b"\0" in name:
        raise InputError("the path holds a NUL character", repr(path))
    return b"./-" if name == b"-" else name


def _choice(error: c_void_p, index: int) -> Choice:
    option, value, sample = (library.of_error_choice(error, index, part) for part in range(3))
    return Choice(option.decode().replace("-", "_"),
                  True if value is None else value.decode(errors="replace"),
                  sample.decode(errors="replace"))


def _with_keywords(message: str, choices: list[Choice]) -> str:
    """The library's message ends in a line for each choice, as the command line would take it."""
    lines = message.split("\n")
    places = [place for place, line in enumerate(lines) if line.startswith("  --")]
    for place, choice in zip(reversed(places), reversed(choices)):
        lines[place] = f"  {choice}"
    return "\n".join(lines)


def call(function: Any, *arguments: object) -> None:
    """Calls a function whose last parameter is the error, and raises that."""
    error = c_void_p()
    status = function(*arguments, error)
    if status == OK:
        return
    message = library.of_error_message(error).decode(errors="replace")
    file, line = library.of_error_file(error), library.of_error_line(error)
    choices = [_choice(error, index) for index in range(library.of_error_choice_count(error))]
    library.of_error_free(error)
    if status == NO_MEMORY:
        raise MemoryError(message)
    raise ERRORS.get(status, Error)(_with_keywords(message, choices),
                                    os.fsdecode(file) if file else None, line or None, choices)


def call_for_json(function: Any, *arguments: object) -> dict[str, Any]:
    """Calls a function whose last parameters are the JSON and the error."""
    text = c_void_p()
    try:
        call(function, *arguments, text)
        result: dict[str, Any] = json.loads(ctypes.string_at(text))
        return result
    except ThresholdError as error:
        error.result = json.loads(ctypes.string_at(text))
        raise
    finally:
        library.of_free(text)


def add_argument(handle: int, argument: Argument) -> None:
    if isinstance(argument, Segments):
        name, texts, ids, speakers, _ = argument
        call(library.of_options_add_segments, handle, encode(name, "name"), len(texts),
             encode_all(ids, "id", name), encode_all(texts, "text", name),
             encode_all(speakers, "speaker", name))
    else:
        call(library.of_options_add_argument, handle, encode_path(argument))


@contextmanager
def new_options(settings: Settings, arguments: Iterable[Argument] = ()) -> Iterator[int]:
    handle = library.of_options_new()
    if not handle:
        raise MemoryError()
    try:
        for name, value in settings:
            call(library.of_options_set, handle, name, value)
        for argument in arguments:
            add_argument(handle, argument)
        yield handle
    finally:
        library.of_options_free(handle)


def warn(message: str) -> None:
    """Blames the first caller outside this package."""
    level, frame = 1, sys._getframe()
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    warnings.warn(message, OrthofoldWarning, stacklevel=level)


class Warnings:
    """A warning may be turned into an exception, which cannot pass through C, so it waits here."""

    def __init__(self) -> None:
        messages: list[str] = []
        self.messages = messages
        self.callback = WarningCallback(
            lambda _, message: messages.append(message.decode(errors="replace")))

    def take(self) -> list[str]:
        taken = self.messages[:]
        self.messages.clear()
        return taken


def run(command: Any, arguments: Iterable[Argument], settings: Settings) -> dict[str, Any]:
    waiting = Warnings()
    try:
        with new_options(settings, arguments) as options:
            library.of_options_on_warning(options, waiting.callback, None)
            return call_for_json(command, options)
    finally:
        for message in waiting.take():
            warn(message)
