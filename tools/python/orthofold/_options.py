"""Keyword options as the library's settings. The library says which exist, and what each takes."""

from __future__ import annotations

import functools
import os
from collections.abc import Iterator, Mapping, Sequence
from numbers import Integral, Number
from typing import Any, NamedTuple, Union

from ._errors import OptionTypeError
from ._library import (SWITCH, TAKES_COUNT, TAKES_NUMBER, TAKES_PATH, TAKES_TEXT, Settings, encode,
                       encode_path, library)

Option = Union[str, float, bool, None, os.PathLike[str], Sequence[Union[str, os.PathLike[str]]]]

# For each kind of option, the types of its values and how a message names them.
_TYPES: dict[int, tuple[tuple[type, ...], str]] = {
    SWITCH: ((), "True or False"),
    TAKES_TEXT: ((str, Number, os.PathLike), "a string or a number"),
    TAKES_PATH: ((str, os.PathLike), "a string or a path"),
    TAKES_COUNT: ((str, Integral), "a whole number"),
    TAKES_NUMBER: ((str, Number), "a number"),
}

_LITERAL = ((b"profile", b"plain"), (b"markup", b"none"))


class Declaration(NamedTuple):
    takes: int
    repeats: bool
    group: bytes


@functools.cache
def declarations(command: str) -> dict[bytes, Declaration]:
    found: dict[bytes, Declaration] = {}
    while option := library.of_option_at(command.encode(), len(found)):
        found[library.of_option_name(option)] = Declaration(
            library.of_option_takes(option), bool(library.of_option_repeats(option)),
            library.of_option_group(option))
    return found


def _values(keyword: str, value: Any, option: Declaration) -> Iterator[bytes | None]:
    types, wanted = _TYPES[option.takes]
    if value is None or value is False:
        return
    if value is True and option.takes == SWITCH:
        yield None
    elif isinstance(value, types) and value is not True:
        yield (encode_path(value) if isinstance(value, os.PathLike) else
               encode(value if isinstance(value, str) else str(value), f"value of {keyword}"))
    elif isinstance(value, (list, tuple)):
        if not option.repeats:
            raise OptionTypeError(f"{keyword} takes one value, not a list")
        for item in value:
            yield from _values(keyword, item, option)
    elif getattr(value, "shape", None) == () and not isinstance(value, Number):
        # NumPy's booleans, and arrays with no dimension
        yield from _values(keyword, value.item(), option)
    else:
        raise OptionTypeError(f"{keyword} takes {wanted}, not {type(value).__name__}")


def settings_of(command: str, profile: object, options: Mapping[str, object]) -> Settings:
    declared = declarations(command)
    settings: list[tuple[bytes, bytes | None]] = []
    for keyword, value in (("profile", profile), *options.items()):
        name = encode(keyword.replace("_", "-"), "option's name")
        if name in declared:
            settings += [(name, text) for text in _values(keyword, value, declared[name])]
        elif value is not None and value is not False:  # The library refuses it, and says why.
            settings.append((name, None if value is True else encode(str(value), "value")))
    return tuple(settings)


def literal(settings: Settings) -> Settings:
    """For `wer` and `cer`, which count every token in any script unless they are told otherwise."""
    given = dict(settings)
    return settings + tuple(setting for setting in _LITERAL if setting[0] not in given)
