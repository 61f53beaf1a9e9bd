"""Exact-cover problems."""

import inspect
import operator
import os
import warnings
from collections.abc import Hashable, Iterable, Iterator, Mapping, Set
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Literal, Self, TypeAlias

import numpy as np

from dlx import _core
from dlx._input import Path, choice, existing_path, is_boolean, natural, number_range, seconds, thread_count

Option: TypeAlias = Iterable[Hashable] | Mapping[Any, Hashable | None]
Multiplicities: TypeAlias = Mapping[Any, int | tuple[int, int]]


@dataclass(frozen=True, slots=True)
class PricedSolution:
    """A solution and its total cost. The cost is a float only if it has a fraction, as costs in a file may."""

    cost: int | float
    options: list[int]


class Problem:
    """An exact-cover problem: choose options so that each item is covered exactly once.

    >>> Problem([["a", "b"], ["b", "c"], ["c"]]).first()
    [0, 2]

    Options are numbered from 0, and a solution is a sorted list of those numbers. A problem never changes, so
    threads may share it, and it can be pickled.

    In the methods, `threads` is the number of threads, by default one for each core; it never changes the result.
    A search that takes longer than `timeout` seconds raises TimeoutError. `memory` is the MiB that the tables of a
    count may take; `usage` and `sample` may take four times as much.

    Args:
        options: The items of each option, which are any hashable values. An option may also be a mapping
            from its items to their colours, with None for no colour. Options that give a secondary item the
            same colour may share it. An option without a primary item is in no solution, and gets a warning.
            An element of a tensor or of an Arrow array stands for its value.
        primary: The items that must be covered. By default, every item in the options that is not secondary.
            List them if one might be in no option: the problem then has no solution, which the default would miss.
        secondary: Items that may be covered once, or not at all.
        multiplicities: Maps a primary item to how often it must be covered: a number, or (least, most).
        costs: The cost of each option, a whole number from 0 up. Only `cheapest` uses them.
    """

    __slots__ = ("_compiled", "_state")

    def __init__(
        self,
        options: Iterable[Option],
        *,
        primary: Iterable[Hashable] | None = None,
        secondary: Iterable[Hashable] = (),
        multiplicities: Multiplicities | None = None,
        costs: Iterable[int] | None = None,
    ) -> None:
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
        uses, colours, option_ends = _number_options(options, bounds, may_add_items=primary is None)
        _check_colour_strings(bounds, declared, uses)
        option_costs = [] if costs is None else _checked_costs(costs, len(option_ends))
        self.__setstate__(("options", list(bounds.values()), uses, colours, option_ends, option_costs))
        for warning in self._compiled.warnings():
            _warn(warning)

    @classmethod
    def from_matrix(
        cls,
        matrix: Any,
        *,
        secondary: Iterable[int | np.integer[Any] | np.bool_] = (),
        multiplicities: Multiplicities | None = None,
        costs: Iterable[int] | None = None,
    ) -> Self:
        """Make a problem from a matrix of zeros and ones: an array, nested lists, or a SciPy sparse matrix or array.

        Each row is an option. Each column is an item, which the other arguments name by its number from 0.
        `secondary` may also be a mask, with a Boolean for each column.
        """
        (height, width), rows, columns = _ones_of(matrix)
        optional = _secondary_columns(secondary, width)
        options: list[list[int]] = [[] for _ in range(height)]
        for row, column in zip(rows.tolist(), columns.tolist(), strict=True):
            options[row].append(column)
        primary = [column for column in range(width) if column not in optional]
        return cls(options, primary=primary, secondary=sorted(optional), multiplicities=multiplicities, costs=costs)

    @classmethod
    def read(
        cls,
        path: Path,
        *,
        form: Literal["dlx", "matrix", "orlib", "scp", "rail", "mps"] | None = None,
        secondary: int = 0,
    ) -> Self:
        """Read a file, plain or compressed, as `dlx cover --from FORM` does. See also `lines`.

        `form` is the file's format: by default Knuth's DLX format, or MPS if the name has `.mps`. In a matrix, the
        last `secondary` columns are secondary items. A mistake in the file raises ValueError with its line number.
        """
        name = existing_path(path)
        reading = None if form is None else choice(form, "form"), natural(secondary, "secondary")
        fields = name, _core.read_problem_text(name), *reading
        problem = cls.__new__(cls)
        problem._compiled, problem._state = _core.parse_problem(*fields, False), ("file", *fields)
        for warning in problem._compiled.warnings():
            _warn(warning)
        return problem

    @property
    def option_count(self) -> int:
        """The number of options."""
        return self._compiled.option_count()

    @property
    def item_count(self) -> int:
        """The number of items, primary and secondary."""
        return self._compiled.item_count()

    def lines(self) -> list[str]:
        """Return the text of each option, or an empty list if the problem was not read from a file.

        For MPS these are the columns' names.
        """
        return self._compiled.lines()

    def count(
        self,
        *,
        up_to_symmetry: bool = False,
        threads: int | None = None,
        timeout: float | None = None,
        memory: int = 256,
    ) -> int:
        """Return the number of solutions, usually without visiting each.

        With `up_to_symmetry`, solutions count as one if a renaming of items, options and each item's colours keeps
        the problem and turns one into the other.
        """
        limits = thread_count(threads), seconds(timeout), _mebibytes(memory)
        return int(_number(self._compiled.count(bool(up_to_symmetry), *limits)))

    def usage(self, *, timeout: float | None = None, memory: int = 256) -> list[int]:
        """Return, for each option, the number of solutions that have it."""
        counts = self._compiled.usage(seconds(timeout), _mebibytes(memory))
        return [int(_number(count)) for count in counts]

    def first(self, *, timeout: float | None = None) -> list[int] | None:
        """Return one solution, or None if there is none."""
        return self._compiled.first(seconds(timeout))

    def solutions(self, *, up_to_symmetry: bool = False) -> Iterator[list[int]]:
        """Yield every solution, or one of each class as in `count`, lazily. Dropping the iterator ends the search."""
        iterator = _core.SolutionIterator(self._compiled, bool(up_to_symmetry))
        try:
            while found := iterator.take():
                yield from found
        finally:
            del iterator  # Otherwise a traceback that holds this frame would keep the search running.

    def cheapest(self, n: int = 1, *, threads: int | None = None, timeout: float | None = None) -> list[PricedSolution]:
        """Return the `n` cheapest solutions, cheapest first, or all if there are fewer.

        Raises ValueError if a file's costs cannot be scaled to whole numbers of 64 bits.
        """
        found = self._compiled.cheapest(natural(n, "n"), thread_count(threads), seconds(timeout))
        return [PricedSolution(_number(cost), options) for cost, options in found]

    def sample(self, n: int = 1, *, seed: int = 0, timeout: float | None = None, memory: int = 256) -> list[list[int]]:
        """Return `n` random solutions, or none if there is no solution. All are equally likely, and they may repeat.

        Raises ValueError if they would take more than 2 GiB in C++. As Python lists they take about twice that.
        """
        limits = seconds(timeout), _mebibytes(memory)
        return self._compiled.sample(natural(n, "n"), natural(seed, "seed"), *limits)

    def __repr__(self) -> str:
        return f"<dlx.Problem option_count={self.option_count} item_count={self.item_count}>"

    def __getstate__(self) -> tuple[Any, ...]:
        return self._state

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        # Pickles hold this tuple, so every later release must be able to read its kinds and their fields.
        self._compiled: _core.Problem
        self._state: tuple[Any, ...] = state
        if state[0] == "file":
            name, text, form, secondary = state[1:]
            self._compiled = _core.parse_problem(name, text, form, secondary, True)
        else:
            self._compiled = _core.build_problem(*state[1:])


# For each item, in the order of its number: how often it is covered, or None if it is secondary.
_Bounds: TypeAlias = dict[Hashable, tuple[int, int] | None]
_ONCE = (1, 1)
_PLAIN = frozenset({int, str, type(None)})
_USE_FROM_MATRIX = "for zeros and ones, use Problem.from_matrix"


def _mebibytes(memory: int) -> int:
    return natural(memory, "memory, in MiB,", least=1, bits=24)


def _warn(message: str) -> None:
    """Warn at the line that called into this module."""
    frame, level = inspect.currentframe(), 1
    while frame is not None and frame.f_globals is globals():
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)


def _value(item: Any) -> Any:
    """Return the Python value of a tensor's or an Arrow array's element. The element itself does not hash like it."""
    if type(item) in _PLAIN or isinstance(item, np.generic):
        return item
    if isinstance(item, tuple | frozenset):
        if _PLAIN.issuperset(map(type, item)):
            return item
        values = list(map(_value, item))
        if all(map(operator.is_, values, item)):
            return item
        return tuple(values) if isinstance(item, tuple) else frozenset(values)
    if hasattr(item, "as_py"):
        return item.as_py()
    return item.tolist() if hasattr(item, "__array__") and hasattr(item, "tolist") else item


def _values(items: Iterable[Any]) -> list[Any]:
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
    if isinstance(options, Mapping):
        raise TypeError("options are numbered, so they cannot be a mapping: pass its .values()")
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
    listed = _values(items)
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


def _multiplicity(item: Hashable, times: int | tuple[int, int]) -> tuple[int, int]:
    name = f"the multiplicity of {item!r}"
    least, most = number_range(times, name, natural)
    return natural(least, name, bits=32), natural(most, name, least=1, bits=32)


def _number_options(
    options: Iterable[Option], bounds: _Bounds, *, may_add_items: bool
) -> tuple[list[int], list[int | None], list[int]]:
    """Return the numbers of all options' items and colours, back to back, and where each option ends."""
    numbers = {item: number for number, item in enumerate(bounds)}
    colour_numbers: dict[Hashable, int] = {}
    uses: list[int] = []
    colours: list[int | None] = []
    option_ends: list[int] = []
    for given in options:
        option = given.as_py() if hasattr(given, "as_py") else given
        items = _items(option, "an option")
        if len(set(items)) < len(items):
            advice = f": {_USE_FROM_MATRIX}" if set(items) <= {0, 1} else ""
            raise ValueError(f"option {len(option_ends)} has {max(items, key=items.count)!r} more than once{advice}")
        for item in items:
            if item not in numbers:
                if not may_add_items:
                    raise ValueError(f"option {len(option_ends)} has {item!r}, which is neither primary nor secondary")
                numbers[item], bounds[item] = len(numbers), _ONCE
            uses.append(numbers[item])
        given_colours = _values(option.values()) if isinstance(option, Mapping) else [None] * len(items)
        for item, colour in zip(items, given_colours, strict=True):
            if colour is not None and bounds[item] is not None:
                raise ValueError(f"option {len(option_ends)} gives a colour to {item!r}, which is not secondary")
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
        _warn(first_warning)


def _checked_costs(costs: Any, option_count: int) -> list[int]:
    if isinstance(costs, Mapping | Set | str | bytes) or not np.iterable(costs) or getattr(costs, "ndim", 1) != 1:
        raise TypeError(f"costs must be a sequence with a number for each option, not this {type(costs).__name__}")
    option_costs = [natural(cost, f"costs[{option}]") for option, cost in enumerate(costs)]
    if len(option_costs) != option_count:
        raise ValueError(f"there are {option_count} options but {len(option_costs)} costs")
    return option_costs


def _secondary_columns(secondary: Any, width: int) -> set[int]:
    if isinstance(secondary, Mapping | str | bytes) or not np.iterable(secondary):
        raise TypeError(f"secondary must be column numbers or a mask, not {secondary!r}")
    given = _values(secondary)
    if given and all(map(is_boolean, given)):
        if len(given) != width:
            raise ValueError(f"there are {width} columns, but the mask of secondary ones has {len(given)} values")
        return {column for column, is_secondary in enumerate(given) if is_secondary}
    columns = {natural(column, "a secondary column") for column in given}
    if len(columns) < len(given):
        raise ValueError("secondary names a column more than once: if it is meant as a mask, use Booleans")
    if columns and max(columns) >= width:
        raise ValueError(f"secondary column {max(columns)} is not among the {width} columns")
    return columns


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
        rows, columns, values = matrix.row[order], matrix.col[order], matrix.data[order]
    else:
        rows, columns = np.nonzero(matrix != 0)
        values = matrix[rows, columns]
    for fault in np.flatnonzero(values != 1):
        raise ValueError(f"matrix[{rows[fault]}, {columns[fault]}] is {values.item(fault)!r}, not 0 or 1")
    return matrix.shape, rows, columns


def _number(text: str) -> int | float:
    exact = Decimal(text)  # int() refuses a text of more than 4300 digits.
    return int(exact) if exact == exact.to_integral_value() else float(exact)
