"""Turns the items, options and costs of an exact-cover problem into the numbers that the compiled part takes."""

import inspect
import math
import numbers
import operator
import os
import re
import warnings
from collections.abc import Hashable, Iterable, Mapping, Set
from decimal import Decimal
from fractions import Fraction
from typing import Any, TypeAlias

import numpy as np

from dlx._input import is_boolean, natural, number_range

Option: TypeAlias = Iterable[Hashable] | Mapping[Any, Hashable | None]
Multiplicities: TypeAlias = Mapping[Any, int | tuple[int, int | None]]

# For each item, in the order of its number: how often it is covered, or None if it is secondary.
_Bounds: TypeAlias = dict[Hashable, tuple[int, int] | None]
_ONCE = (1, 1)
_UNLIMITED = 2**32 - 1
_PLAIN = frozenset({int, str, type(None)})
_USE_FROM_MATRIX = "for zeros and ones, use Problem.from_matrix"


def number_problem(
    options: Any, primary: Any, secondary: Any, multiplicities: Multiplicities | None, costs: Any
) -> tuple[Any, ...]:
    """Return the arguments of `build_problem` up to the costs, then the items, and the labels if there are any."""
    _check_options(options)
    if multiplicities is not None and not hasattr(multiplicities, "items"):
        raise TypeError(f"multiplicities must be a mapping from items, not {type(multiplicities).__name__}")
    bounds = _declared_items(() if primary is None else primary, secondary)
    for key, times in () if multiplicities is None else multiplicities.items():
        item = _value(key)
        if bounds.get(item, _ONCE if primary is None else None) is None:
            raise ValueError(f"{item!r} has a multiplicity, but is not a primary item")
        bounds[item] = _multiplicity(item, times)
    declared = len(bounds)
    labels = values(options) if isinstance(options, Mapping) else None
    labelled = enumerate(options) if labels is None else options.items()
    uses, colours, option_ends = _number_options(labelled, bounds, may_add_items=primary is None)
    _check_colour_strings(bounds, declared, uses)
    option_costs = [] if costs is None else _checked_costs(costs, labels, len(option_ends))
    return list(bounds.values()), uses, colours, option_ends, option_costs, list(bounds), labels


def matrix_options(matrix: Any, secondary: Any, labels: Any) -> tuple[Any, list[Hashable], list[Hashable]]:
    """Return the options, the primary items and the secondary ones."""
    header = list(matrix.columns) if hasattr(matrix, "drop") and hasattr(matrix, "columns") else []
    if labels is None and header and len(matrix) > 0 and all(isinstance(name, str) for name in matrix[header[0]]):
        labels = header[0]
    if isinstance(labels, str | int):
        if labels not in header:
            raise ValueError(f"labels must be a sequence, or one of a table's columns {header}, not {labels!r}")
        header.remove(labels)
        labels, matrix = matrix[labels], matrix[header]
    (height, width), rows, columns = _ones_of(matrix)
    items = header if header and labels is not None else list(range(width))
    optional = _secondary_columns(secondary, items)
    options: list[list[Hashable]] = [[] for _ in range(height)]
    for row, column in zip(rows.tolist(), columns.tolist(), strict=True):
        options[row].append(items[column])
    names = [] if labels is None else values(labels)
    if labels is not None and not len(set(names)) == len(names) == height:
        raise ValueError(f"each of the {height} rows needs a label of its own")
    primary = [item for column, item in enumerate(items) if column not in optional]
    return dict(zip(names, options, strict=True)) if names else options, primary, [items[at] for at in sorted(optional)]


def file_names(items: Iterable[Hashable]) -> list[str]:
    """Return a different name for each item, which the DLX format can hold."""
    names: dict[str, None] = {}
    for item in items:
        name = re.sub(r"[\s\0:|]", "_", ",".join(map(str, item)) if isinstance(item, tuple) else str(item))
        while not name or name in names:
            name += f"#{len(names)}"
        names[name] = None
    return list(names)


def warn(message: str) -> None:
    """Warn at the line that called into this package."""
    frame, level = inspect.currentframe(), 1
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)


def _value(item: Any) -> Any:
    """Return the Python value of a tensor's or an Arrow array's element. The element itself does not hash like it."""
    if type(item) in _PLAIN or isinstance(item, np.generic):
        return item
    if isinstance(item, tuple | frozenset):
        if _PLAIN.issuperset(map(type, item)):
            return item
        parts = list(map(_value, item))
        if all(map(operator.is_, parts, item)):
            return item
        return tuple(parts) if isinstance(item, tuple) else frozenset(parts)
    if hasattr(item, "as_py"):
        return item.as_py()
    return item.tolist() if hasattr(item, "__array__") and hasattr(item, "tolist") else item


def values(items: Iterable[Any]) -> list[Any]:
    """Return the Python value of each element."""
    listed = list(items)
    return listed if _PLAIN.issuperset(map(type, listed)) else list(map(_value, listed))


def _is_table(given: object) -> bool:
    """Return whether it has rows and columns. Iterating over a table may give either, or the columns' names."""
    shape = getattr(given, "shape", None)
    return isinstance(shape, tuple) and len(shape) == 2


def _check_options(options: Any) -> None:
    """Raise TypeError if iterating over `options` would not give the items of each option."""
    if isinstance(options, str | os.PathLike):
        raise TypeError(f"options must be a collection; to read a file, call Problem.read({options!r})")
    if not np.iterable(options):
        raise TypeError(f"options must be a collection, not {options!r}")
    if not _is_table(options):
        return
    if type(options) is not np.ndarray or (options.size > 0 and all(value in (0, 1) for value in options.flat)):
        raise TypeError(f"the options look like a matrix or table: {_USE_FROM_MATRIX}; for rows of items, pass lists")


def _items(items: Iterable[Hashable], name: str) -> list[Hashable]:
    # A string could mean one item, its words or its letters.
    if isinstance(items, str | bytes) or not np.iterable(items) or _is_table(items):
        raise TypeError(f"{name} must be a collection of items, not {items!r}")
    listed = values(items)
    may_be_mask = len(listed) > 1 or (listed and hasattr(items, "dtype"))
    if may_be_mask and all(map(is_boolean, listed)):
        raise TypeError(f"{name} must list items, not be a mask: {_USE_FROM_MATRIX}")
    return listed


def _declared_items(primary: Iterable[Hashable], secondary: Iterable[Hashable]) -> _Bounds:
    if isinstance(primary, Mapping) or isinstance(secondary, Mapping):  # Its values would be ignored.
        raise TypeError("primary and secondary must list items: pass a mapping's .keys(), or use multiplicities")
    bounds: _Bounds = dict.fromkeys(_items(primary, "primary"), _ONCE)
    for item in _items(secondary, "secondary"):
        if bounds.setdefault(item, None) is not None:
            raise ValueError(f"{item!r} is both primary and secondary; list it in only one of them")
    return bounds


def _multiplicity(item: Hashable, times: Any) -> tuple[int, int]:
    def bound(number: Any, name: str) -> int:
        return natural(number, name, bits=32)

    is_open = isinstance(times, tuple | list) and len(times) == 2 and times[1] in (None, math.inf)
    return number_range((times[0], _UNLIMITED) if is_open else times, f"the multiplicity of {item!r}", bound)


def _number_options(
    options: Iterable[tuple[Hashable, Option]], bounds: _Bounds, *, may_add_items: bool
) -> tuple[list[int], list[int | None], list[int]]:
    """Return the numbers of all options' items and colours, back to back, and where each option ends."""
    item_numbers = {item: number for number, item in enumerate(bounds)}
    colour_numbers: dict[Hashable, int] = {}
    uses: list[int] = []
    colours: list[int | None] = []
    option_ends: list[int] = []
    for label, given in options:
        option = given.as_py() if hasattr(given, "as_py") else given
        items = _items(option, "an option")
        if len(set(items)) < len(items):
            advice = f": {_USE_FROM_MATRIX}" if set(items) <= {0, 1} else ""
            raise ValueError(f"option {label!r} has {max(items, key=items.count)!r} more than once{advice}")
        for item in items:
            if item not in item_numbers:
                if not may_add_items:
                    raise ValueError(f"option {label!r} has {item!r}, which is neither primary nor secondary")
                item_numbers[item], bounds[item] = len(item_numbers), _ONCE
            uses.append(item_numbers[item])
        given_colours = values(option.values()) if isinstance(option, Mapping) else [None] * len(items)
        for item, colour in zip(items, given_colours, strict=True):
            if colour is not None and bounds[item] is not None:
                raise ValueError(f"option {label!r} gives a colour to {item!r}, which is not secondary")
            colours.append(None if colour is None else colour_numbers.setdefault(colour, len(colour_numbers)))
        option_ends.append(len(uses))
    return uses, colours, option_ends


def _check_colour_strings(bounds: _Bounds, declared: int, uses: list[int]) -> None:
    """Catch "x:red", which colours x in a file but is a separate item here. The first `declared` items are exempt."""
    items = list(bounds)
    suspects = [item for item in items[declared:] if isinstance(item, str) and ":" in item]
    if not suspects:
        return
    secondary = {str(item): number for number, item in enumerate(items) if bounds[item] is None}
    used = set(uses)
    first_warning = None
    for suspect in suspects:
        name, _, colour = suspect.partition(":")
        if name not in secondary:
            continue
        item = items[secondary[name]]
        message = (
            f"{suspect!r} is an item of its own, not a colour of {item!r}: for a colour, make the option a "
            f"mapping such as {{{item!r}: {colour!r}}}; for an item, list it in primary or secondary"
        )
        if secondary[name] not in used:
            raise ValueError(message)
        first_warning = first_warning or message
    if first_warning:
        warn(first_warning)


def _cost(given: Any, label: Hashable) -> int | str:
    """Return a cost that C++ can take as it is, or else its decimal digits."""
    cost: Any = _value(given)
    if is_boolean(cost) or not issubclass(type(cost), numbers.Real | Decimal):
        raise TypeError(f"costs[{label!r}] must be a number, not {cost!r}")
    if not isinstance(cost, int) and not math.isfinite(cost):
        raise ValueError(f"costs[{label!r}] must be a finite number, not {cost!r}")
    if cost == (whole := int(cost)) and 0 <= whole < 1 << 64:
        return whole
    return str(float(cost) if isinstance(cost, Fraction) else cost)


def _checked_costs(costs: Any, labels: list[Hashable] | None, option_count: int) -> list[int | str]:
    is_by_position = hasattr(costs, "iloc") and list(costs.index) == list(range(option_count))
    if labels is not None and hasattr(costs, "keys") and not (is_by_position and set(labels) != set(costs.index)):
        by_label = {_value(label): cost for label, cost in costs.items()}
        for label in by_label.keys() ^ set(labels):
            raise ValueError(
                f"{label!r} has a cost but is no option" if label in by_label else f"{label!r} has no cost"
            )
        costs = [by_label[label] for label in labels]
    if isinstance(costs, Mapping | Set | str | bytes) or not np.iterable(costs) or getattr(costs, "ndim", 1) != 1:
        raise TypeError(f"costs must be a sequence with a number for each option, not this {type(costs).__name__}")
    listed = list(costs)
    if len(listed) != option_count:
        raise ValueError(f"there are {option_count} options but {len(listed)} costs")
    return list(map(_cost, listed, labels or range(option_count)))


def _secondary_columns(secondary: Any, items: list[Any]) -> set[int]:
    width = len(items)
    if isinstance(secondary, Mapping | str | bytes) or not np.iterable(secondary):
        raise TypeError(f"secondary must be column numbers or a mask, not {secondary!r}")
    given = values(secondary)
    if given and all(map(is_boolean, given)):
        if len(given) != width:
            raise ValueError(f"there are {width} columns, but the mask of secondary ones has {len(given)} values")
        return {column for column, is_secondary in enumerate(given) if is_secondary}
    names = {name if isinstance(name, str) else natural(name, "a secondary column") for name in given}
    if len(names) < len(given):
        raise ValueError("secondary names a column more than once: if it is meant as a mask, use Booleans")
    for name in names.difference(items):
        raise ValueError(f"secondary column {name!r} is not among the {width} columns")
    return {column for column, item in enumerate(items) if item in names}


def _ones_of(matrix: Any) -> tuple[tuple[int, int], Any, Any]:
    """Return the shape, and the rows and columns of the ones in reading order."""
    is_sparse = hasattr(matrix, "tocoo")
    matrix = matrix.tocoo(copy=True) if is_sparse else np.asarray(matrix)
    if matrix.ndim != 2:
        raise ValueError(f"the matrix must have two dimensions, not shape {matrix.shape}")
    if is_sparse:
        matrix.sum_duplicates()
        matrix.eliminate_zeros()
        order = np.lexsort((matrix.col, matrix.row))
        rows, columns, entries = matrix.row[order], matrix.col[order], matrix.data[order]
    else:
        rows, columns = np.nonzero(matrix != 0)
        entries = matrix[rows, columns]
    for fault in np.flatnonzero(entries != 1):
        raise ValueError(f"matrix[{rows[fault]}, {columns[fault]}] is {entries.item(fault)!r}, not 0 or 1")
    return matrix.shape, rows, columns
