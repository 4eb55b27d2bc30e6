"""orthofold.h through ctypes."""

from __future__ import annotations

import ctypes
import json
import os
import sys
import warnings
from collections.abc import Mapping, Sequence
from ctypes import POINTER, byref, c_char_p, c_int, c_size_t, c_void_p
from pathlib import Path
from typing import Any, NamedTuple

from ._errors import (Error, InputError, OrthofoldWarning, ThresholdError, UsageError, WriteError)

OK, BAD_INPUT, BAD_USAGE, THRESHOLD, NO_MEMORY, WRITE_FAILED = range(6)
ERRORS = {BAD_INPUT: InputError, BAD_USAGE: UsageError, THRESHOLD: ThresholdError,
          WRITE_FAILED: WriteError}
# Setting any other option twice keeps only the last value.
REPEATABLE = {"tier", "ref-tier", "hyp-tier", "where", "name", "also-ref",
              "also-ref-tier", "by", "id"}

WarningCallback = ctypes.CFUNCTYPE(None, c_void_p, c_char_p)
OUT, STRINGS = POINTER(c_void_p), POINTER(c_char_p)
SIGNATURES: dict[str, tuple[Any, ...]] = {
    "of_version": (c_char_p,),
    "of_error_message": (c_char_p, c_void_p),
    "of_error_file": (c_char_p, c_void_p),
    "of_error_line": (c_size_t, c_void_p),
    "of_error_free": (None, c_void_p),
    "of_options_new": (c_void_p,),
    "of_options_free": (None, c_void_p),
    "of_options_set": (c_int, c_void_p, c_char_p, c_char_p, OUT),
    "of_options_add_argument": (c_int, c_void_p, c_char_p, OUT),
    "of_options_add_segments":
        (c_int, c_void_p, c_char_p, c_size_t, STRINGS, STRINGS, STRINGS, OUT),
    "of_options_on_warning": (None, c_void_p, WarningCallback, c_void_p),
    "of_score": (c_int, c_void_p, OUT, OUT),
    "of_convert": (c_int, c_void_p, OUT, OUT),
    "of_free": (None, c_void_p),
}


def load() -> ctypes.CDLL:
    """The library that ORTHOFOLD_LIBRARY names, or the one that pip bundled, or the system's."""
    own, system = (("liborthofold.dylib", "liborthofold.1.dylib") if sys.platform == "darwin"
                   else ("liborthofold.so", "liborthofold.so.1"))
    bundled = Path(__file__).with_name(own)
    path = os.environ.get("ORTHOFOLD_LIBRARY") or (str(bundled) if bundled.exists() else system)
    try:
        loaded = ctypes.CDLL(path)
    except OSError as failure:
        raise ImportError(f"cannot load orthofold's C library ({failure}); install the module "
                          "again with pip, or set ORTHOFOLD_LIBRARY to its path") from failure
    for name, (result, *parameters) in SIGNATURES.items():
        function = getattr(loaded, name)
        function.restype, function.argtypes = result, parameters
    return loaded


library = load()


class Segments(NamedTuple):
    name: str
    texts: Sequence[object]
    ids: Sequence[object] | None = None
    speakers: Sequence[object] | None = None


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
    array = (c_char_p * len(items))()
    array[:] = [encode(item, what, name, line) for line, item in enumerate(items, 1)]
    return array


def encode_path(path: os.PathLike[str]) -> bytes:
    name = os.fsencode(path)
    if b"\0" in name:
        raise InputError("the path holds a NUL character", repr(path))
    return b"./-" if name == b"-" else name


def call(function: str, *arguments: object) -> None:
    """Calls a function whose last parameter is the error, and raises that."""
    error = c_void_p()
    status = getattr(library, function)(*arguments, byref(error))
    if status == OK:
        return
    message = library.of_error_message(error).decode(errors="replace")
    file, line = library.of_error_file(error), library.of_error_line(error)
    library.of_error_free(error)
    if status == NO_MEMORY:
        raise MemoryError(message)
    raise ERRORS.get(status, Error)(message, os.fsdecode(file) if file else None, line or None)


def set_option(handle: int, keyword: str, value: object) -> None:
    name = keyword.replace("_", "-")
    if isinstance(value, (list, tuple)):
        if name not in REPEATABLE:
            raise UsageError(f"{keyword} takes one value, not a list")
        for item in value:
            set_option(handle, keyword, item)
    elif value is not None and value is not False:
        text = (None if value is True else encode_path(value) if isinstance(value, os.PathLike)
                else encode(str(value), f"value of {keyword}"))
        call("of_options_set", handle, encode(name, "option's name"), text)


def add_argument(handle: int, argument: Segments | os.PathLike[str]) -> None:
    if isinstance(argument, Segments):
        name, texts, ids, speakers = argument
        call("of_options_add_segments", handle, encode(name, "name"), len(texts),
             encode_all(ids, "id", name), encode_all(texts, "text", name),
             encode_all(speakers, "speaker", name))
    else:
        call("of_options_add_argument", handle, encode_path(argument))


def warn(message: str) -> None:
    """Blames the first caller outside this package."""
    level, frame = 1, sys._getframe()
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    warnings.warn(message, OrthofoldWarning, stacklevel=level)


def run(command: str, arguments: Sequence[Segments | os.PathLike[str]],
        options: Mapping[str, object]) -> dict[str, Any]:
    handle = library.of_options_new()
    if not handle:
        raise MemoryError()
    # A warning may be turned into an exception, which cannot pass through C, so it waits.
    messages: list[bytes] = []
    callback = WarningCallback(lambda _, message: messages.append(message))
    text = c_void_p()
    try:
        library.of_options_on_warning(handle, callback, None)
        for keyword, value in options.items():
            set_option(handle, keyword, value)
        for argument in arguments:
            add_argument(handle, argument)
        call(command, handle, byref(text))
        result: dict[str, Any] = json.loads(ctypes.string_at(text))
        return result
    except ThresholdError as error:
        error.result = json.loads(ctypes.string_at(text))
        raise
    finally:
        library.of_free(text)
        library.of_options_free(handle)
        for message in messages:
            warn(message.decode(errors="replace"))
