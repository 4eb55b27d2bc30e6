"""Whether a pandas Series is joined by its index or by position. pandas is never imported."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ._errors import InputError
from ._library import Argument, Segments


def labels_of(items: object) -> list[str] | None:
    """The index of a Series, as ids; None for anything else. A list's `index` is a method."""
    index = getattr(items, "index", None)
    if not isinstance(index, Iterable):
        return None
    # pandas takes 1.0 for 1, and makes such floats of whole numbers in passing.
    return [str(int(label) if isinstance(label, float) and label.is_integer() else label)
            for label in index]


def _numbers_rows(labels: list[str]) -> bool:
    """A Series that was given no index has 0, 1, 2 and so on, which may or may not be ids."""
    return all(label == str(row) for row, label in enumerate(labels))


def _keys(side: Segments) -> Sequence[object] | None:
    return side.ids if side.labels is None else side.labels


def by_position(reference: Segments, other: Segments) -> bool:
    """One of the two is a Series. Refuses indexes that leave the join in doubt."""
    ours, theirs = _keys(reference), _keys(other)
    if ours is None or theirs is None or ours == theirs:
        return True
    for numbered, rest in ((reference.labels, theirs), (other.labels, ours)):
        if numbered is None or not _numbers_rows(numbered):
            continue
        rows, keys = set(numbered), set(rest)
        if len(numbered) == len(rest) and rows.isdisjoint(keys):
            return True
        if not keys <= rows:
            raise InputError(
                f"one index only numbers its {len(numbered)} rows, and the other side's "
                f"{len(rest)} rows have other labels, so which rows belong together is not known. "
                "Index both by the segments' ids; or give series.to_dict() to join by the labels "
                "as they are, or series.tolist() to join by position", other.name)
    return False


def _by_labels(side: Argument) -> Argument:
    return side._replace(ids=_keys(side)) if isinstance(side, Segments) else side


def _has_names(side: Argument) -> bool:
    """Against a file, numbers are no ids: pandas counts rows from 0, and files often from 1."""
    return isinstance(side, Segments) and not all(label.isdecimal() for label in side.labels or ())


def _refuse_unlike_orders(systems: list[Argument]) -> None:
    """Against a list, only one order of the same labels can be right."""
    series = [(system.name, system.labels) for system in systems
              if isinstance(system, Segments) and system.labels]
    for name, labels in series[1:]:
        if labels != series[0][1] and set(labels) == set(series[0][1]):
            raise InputError(f"its index is that of {series[0][0]} in another order, and refs has "
                             "none; give refs as a Series too", name)


def _needs_ids(reference: Segments, system: Argument) -> bool:
    """Whether the reference, which is a Series, meets this system by its index."""
    if not isinstance(system, Segments):
        return _has_names(reference)
    return system.ids is not None or not by_position(reference, system)


def _joined(reference: Segments, system: Argument) -> Argument:
    if not isinstance(system, Segments) or (reference.labels is None and system.labels is None):
        return system
    if not by_position(reference, system):
        return _by_labels(system)
    if reference.ids is not None and len(system.texts) != len(reference.texts):
        raise InputError(f"it has {len(system.texts)} segments and no index, and refs has "
                         f"{len(reference.texts)}; give as many, or a Series", system.name)
    return system._replace(ids=reference.ids or system.ids)


def join_series(reference: Argument, systems: list[Argument]) -> list[Argument]:
    """Gives ids to the sides that need them, and returns the reference and then the systems."""
    if not isinstance(reference, Segments):
        return [reference, *(_by_labels(one) if _has_names(one) else one for one in systems)]
    if _keys(reference) is None:
        _refuse_unlike_orders(systems)
    elif reference.ids is None and any(_needs_ids(reference, system) for system in systems):
        reference = reference._replace(ids=reference.labels)
    return [reference, *(_joined(reference, system) for system in systems)]
