"""Exact-cover problems."""

import functools
import math
import os
import pickle
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Literal, Self

from dlx import _core
from dlx._input import Path, choice, existing_path, natural, seconds, thread_count
from dlx._model import Multiplicities, Option, file_names, matrix_options, number_problem, values, warn


@dataclass(frozen=True, slots=True)
class PricedSolution:
    """A solution and its total cost. The cost is a float only if it has a fraction."""

    cost: int | float
    options: list[Any]


@dataclass(frozen=True, slots=True)
class Estimate:
    """The size of a search, with standard errors. `solutions` is None if no probe met one, though there may be many."""

    nodes: float
    nodes_error: float
    solutions: float | None
    solutions_error: float | None


class Labels:
    """The labels of a problem's options. They are made when they are first needed."""

    def __init__(self, make: Callable[[], list[Any]]) -> None:
        self.listed = functools.cache(make)
        self.numbers = functools.cache(lambda: {label: number for number, label in enumerate(self.listed())})


class Problem:
    """An exact-cover problem: choose options so that each item is covered exactly once.

    >>> Problem([["a", "b"], ["b", "c"], ["c"]]).first()
    [0, 2]
    >>> Problem({"X": ["a", "b"], "Y": ["b", "c"], "Z": ["c"]}).first()
    ['X', 'Z']

    An option goes by its label if it has one, and otherwise by its number from 0. A solution lists its options in
    the problem's order. A problem never changes, so threads may share it, and it can be pickled.

    In the methods, `threads` is the number of threads, by default one for each core; it never changes the result.
    A search that takes longer than `timeout` seconds raises TimeoutError. `memory` is the MiB that the tables of a
    count may take; `usage` and `sample` may take four times as much.

    Args:
        options: The items of each option, or a mapping from labels to those. Items and labels are any hashable
            values. An option may also be a mapping from its items to their colours, with None for no colour.
            Options that give a secondary item the same colour may share it. An option without a primary item is
            in no solution, and gets a warning. An element of a tensor or of an Arrow array stands for its value.
        primary: The items that must be covered. By default, every item in the options that is not secondary.
            List them if one might be in no option: the problem then has no solution, which the default would miss.
        secondary: Items that may be covered once, or not at all.
        multiplicities: Maps a primary item to how often it must be covered: a number, or (least, most). 0 is
            never, and (1, None) is at least once.
        costs: A number for each option, in order or by label. A float counts as the decimal that Python prints
            for it. Only `cheapest` uses them.
    """

    __slots__ = ("_compiled", "_labels", "_part", "_state")
    _compiled: _core.Problem
    _labels: Labels | None
    _part: tuple[list[int], list[int]]  # The numbers of the forced options, and of the excluded ones.
    _state: tuple[Any, ...]

    def __init__(
        self,
        options: Iterable[Option] | Mapping[Any, Option],
        *,
        primary: Iterable[Hashable] | None = None,
        secondary: Iterable[Hashable] = (),
        multiplicities: Multiplicities | None = None,
        costs: Iterable[float | Decimal] | Mapping[Any, float | Decimal] | None = None,
    ) -> None:
        self._start(("options", *number_problem(options, primary, secondary, multiplicities, costs)))

    @classmethod
    def from_matrix(
        cls,
        matrix: Any,
        *,
        secondary: Iterable[Any] = (),
        multiplicities: Multiplicities | None = None,
        costs: str | Iterable[float | Decimal] | Mapping[Any, float | Decimal] | None = None,
        labels: str | Iterable[Hashable] | None = None,
    ) -> Self:
        """Make a problem from a matrix of zeros and ones: an array, nested lists, a DataFrame or a SciPy sparse one.

        Each row is an option. Each column is an item, which the other arguments name by its number from 0.
        `secondary` may also be a mask, with a Boolean for each column.

        `labels` has a label for each row, or names the DataFrame's column that has them. By default that is a
        first column of text. In a DataFrame with labels, the items are the names of the columns. `costs` may name a
        column too.
        """
        if isinstance(costs, str):
            costs, matrix = list(matrix[costs]), matrix.drop(columns=costs)
        options, primary, optional = matrix_options(matrix, secondary, labels)
        return cls(options, primary=primary, secondary=optional, multiplicities=multiplicities, costs=costs)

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
        last `secondary` columns are secondary items, and a first column of names gives labels. A mistake in the
        file raises ValueError with its line number.
        """
        name = existing_path(path)
        reading = None if form is None else choice(form, "form"), natural(secondary, "secondary")
        return cls.__new__(cls)._start(("file", name, _core.read_problem_text(name), *reading))

    def write(self, path: Path) -> None:
        """Write it in the DLX format, compressed if the name asks for that. Labels are not kept, but the order is."""
        has_own_items = self._state[0] == "options"
        named = _build(*self._state[1:], named=True).given(*self._part) if has_own_items else self._compiled
        named.write(os.fsencode(path))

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

    def given(self, forced: Iterable[Any] = (), excluded: Iterable[Any] = ()) -> Self:
        """Return the problem whose solutions have every `forced` option and no `excluded` one. It shares this data."""
        part = self._numbers(forced), self._numbers(excluded)
        narrower = object.__new__(type(self))
        narrower._compiled, narrower._labels, narrower._state = self._compiled.given(*part), self._labels, self._state
        narrower._part = self._part[0] + part[0], self._part[1] + part[1]
        return narrower

    def count(
        self,
        *,
        limit: int | None = None,
        up_to_symmetry: bool = False,
        threads: int | None = None,
        timeout: float | None = None,
        memory: int = 256,
    ) -> int:
        """Return the number of solutions, usually without visiting each; or `limit`, if that is less.

        A limit of 2 is the quickest way to learn whether a solution is unique. With `up_to_symmetry`, solutions
        count as one if a renaming of items, options and each item's colours keeps the problem and turns one into
        the other.
        """
        most = None if limit is None else natural(limit, "limit", least=1)
        limits = thread_count(threads), seconds(timeout), _mebibytes(memory)
        return int(_number(self._compiled.count(most, bool(up_to_symmetry), *limits)))

    def estimate(self, probes: int = 2000, *, timeout: float | None = None) -> Estimate:
        """Estimate the size of a search that visits every solution, from `probes` random paths."""
        nodes, nodes_error, *solutions = self._compiled.estimate(natural(probes, "probes", least=2), seconds(timeout))
        is_unknown = solutions[0] == 0 and math.isinf(solutions[1])
        return Estimate(nodes, nodes_error, *([None, None] if is_unknown else solutions))

    def usage(self, *, timeout: float | None = None, memory: int = 256) -> list[int] | dict[Any, int]:
        """Return, for each option, the number of solutions that have it: a list, or a dictionary by label."""
        counts = [int(_number(count)) for count in self._compiled.usage(seconds(timeout), _mebibytes(memory))]
        return dict(zip(self._labels.listed(), counts, strict=True)) if self._labels else counts

    def first(self, *, seed: int | None = None, timeout: float | None = None) -> list[Any] | None:
        """Return one solution, or None if there is none. With a `seed` it is random, though not uniformly."""
        found = self._compiled.first(None if seed is None else natural(seed, "seed"), seconds(timeout))
        return None if found is None else self._named(found)

    def solutions(self, *, up_to_symmetry: bool = False, timeout: float | None = None) -> Iterator[list[Any]]:
        """Yield every solution, or one of each class as in `count`, lazily. Dropping the iterator ends the search.

        The timeout runs from when the first is asked for, and includes the time that the caller takes.
        """
        iterator = _core.SolutionIterator(self._compiled, bool(up_to_symmetry), seconds(timeout))
        try:
            while found := iterator.take():
                yield from map(self._named, found) if self._labels else found
        finally:
            del iterator  # Otherwise a traceback that holds this frame would keep the search running.

    def cheapest(
        self, n: int = 1, *, maximize: bool = False, threads: int | None = None, timeout: float | None = None
    ) -> list[PricedSolution]:
        """Return the `n` cheapest solutions, cheapest first, or all if there are fewer. With `maximize`, the dearest.

        Its TimeoutError has `best`, the list so far, and `bound`, a cost that no solution can beat. Raises
        ValueError if the costs cannot be scaled to whole numbers of 64 bits.
        """
        found, bound = self._compiled.cheapest(natural(n, "n"), bool(maximize), thread_count(threads), seconds(timeout))
        best = [PricedSolution(_number(cost), self._named(options)) for cost, options in found]
        if bound is not None:
            raise _timeout(f"best {found[0][0] if found else 'none'}, bound {bound}", best=best, bound=_number(bound))
        return best

    def sample(self, n: int = 1, *, seed: int = 0, timeout: float | None = None, memory: int = 256) -> list[list[Any]]:
        """Return `n` random solutions, or none if there is no solution. All are equally likely, and they may repeat.

        Raises ValueError if they would take more than 2 GiB in C++. As Python lists they take about twice that.
        """
        limits = seconds(timeout), _mebibytes(memory)
        return list(map(self._named, self._compiled.sample(natural(n, "n"), natural(seed, "seed"), *limits)))

    def conflict(self, *, timeout: float | None = None) -> list[Any] | None:
        """Return items whose rules cannot all hold, though they can if any one is dropped; or None, if it is solvable.

        If time runs out once it is known that there is no solution, the TimeoutError has `best`: a larger conflict.
        """
        found = self._compiled.conflict(seconds(timeout))
        if found is None:
            return None
        own_items = self._state[6] if self._state[0] == "options" else None
        items = [own_items[item] for item in found[0]] if own_items else found[0]
        if not found[1]:
            raise _timeout(f"these {len(items)} items conflict, but some may play no part", best=items)
        return items

    def __repr__(self) -> str:
        return f"<dlx.{type(self).__name__} option_count={self.option_count} item_count={self.item_count}>"

    def __getstate__(self) -> tuple[Any, ...]:
        state = self._state
        try:
            pickle.dumps(state[6:])
        except (pickle.PicklingError, TypeError, AttributeError):  # The items then go by their numbers.
            state = (*state[:6], None, state[7])
        return ("given", state, *self._part) if any(self._part) else state

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        # Pickles hold this tuple, so every later release must be able to read its kinds and their fields.
        whole, *part = state[1:] if state[0] == "given" else (state, [], [])
        self._start((*whole, None, None)[:8] if whole[0] == "options" else whole, is_new=False)
        self._compiled, self._part = self._compiled.given(*part), (part[0], part[1])

    def _start(self, state: tuple[Any, ...], *, is_new: bool = True) -> Self:
        self._state, self._part = state, ([], [])
        self._compiled, self._labels = self._compile(is_new=is_new)
        for warning in self._compiled.warnings() if is_new else []:
            warn(warning)
        return self

    def _compile(self, *, is_new: bool) -> tuple[_core.Problem, Labels | None]:
        kind, *fields = self._state
        if kind == "options":
            return _build(*fields), None if fields[6] is None else Labels(fields[6].copy)
        name, text, form, secondary = fields
        compiled = _core.parse_problem(name, text, form, secondary, not is_new)
        return compiled, Labels(compiled.lines) if form == "matrix" and compiled.lines_are_names() else None

    def _named(self, solution: list[int]) -> list[Any]:
        return list(map(self._labels.listed().__getitem__, solution)) if self._labels else solution

    def _numbers(self, options: Iterable[Any]) -> list[int]:
        if isinstance(options, str | bytes) or not isinstance(options, Iterable):
            raise TypeError(f"give a list of options, such as [{options!r}]")
        if not self._labels:
            return [natural(option, "an option's number", bits=32) for option in values(options)]
        try:
            return [self._labels.numbers()[label] for label in values(options)]
        except KeyError as error:
            raise ValueError(f"there is no option {error}") from None


def _build(*fields: Any, named: bool = False) -> _core.Problem:
    bounds, uses, colours, option_ends, costs, items, _ = fields
    whole, decimal = ([], list(map(str, costs))) if str in map(type, costs) else (costs, [])
    names = file_names(items) if named and items else []
    return _core.build_problem(bounds, uses, colours, option_ends, whole, decimal, names)


def _timeout(progress: str, **attributes: object) -> TimeoutError:
    error = TimeoutError(f"time ran out; {progress}")
    vars(error).update(attributes)
    return error


def _mebibytes(memory: int) -> int:
    return natural(memory, "memory, in MiB,", least=1, bits=24)


def _number(text: str) -> int | float:
    exact = Decimal(text)  # int() refuses a text of more than 4300 digits.
    return int(exact) if exact == exact.to_integral_value() else float(exact)
