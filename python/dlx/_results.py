"""What the calls of dlx.sudoku return. Later releases may add fields, so these are not tuples."""

import enum
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dlx import _core
from dlx._rules import Rules

# A field is a plain value for a single puzzle, and an array or list for several. So results are generic in the types
# of their fields, and the overloads in sudoku.py say which types each kind of input gives.
if TYPE_CHECKING:
    from typing_extensions import TypeVar
else:
    import typing

    def TypeVar(name, default):
        """Drop the default, which only type checkers need, and which Python accepts only from 3.13 on."""
        return typing.TypeVar(name)


_Status = TypeVar("_Status", default=Any)
_Bool = TypeVar("_Bool", default=Any)
_Int = TypeVar("_Int", default=Any)
_Float = TypeVar("_Float", default=Any)
_Name = TypeVar("_Name", default=Any)
_Grid = TypeVar("_Grid", default=Any)
_List = TypeVar("_List", default=Any)


class Status(enum.IntEnum):
    """What was found for a puzzle. Arrays hold these as uint8, and compare equal to them.

    The `dlx` command uses the same names. Only UNIQUE and SOLVED are true in an `if`. To test a whole array of
    statuses, use the result's `ok`.
    """

    UNIQUE = 1
    """It has exactly one solution."""
    OK = 1
    """Another name for UNIQUE. From `typo` it means no typo, and from `score` that the answer is right too."""
    SOLVED = 2
    """It has a solution, and no other was looked for."""
    MULTIPLE = 3
    """It has several solutions."""
    UNSOLVABLE = 4
    """It has no solution, though no clues clash."""
    INVALID = 5
    """Its clues clash."""
    TIMEOUT = 6
    """The search ran out of time."""
    MALFORMED = 7
    """The string is missing, is not a puzzle of the right size, or has rules that the call does not support."""
    TYPO = 8
    """From `typo`: there is one smallest repair."""
    AMBIGUOUS = 9
    """From `typo`: several repairs are equally small."""
    UNREPAIRABLE = 10
    """From `typo`: no repair is within `max_typos`."""
    WRONG_SOLUTION = 11
    """From `score`: the stored solution is wrong or missing."""
    WRONG_PREDICTION = 12
    """From `score`: the answer is wrong or missing."""

    def __bool__(self) -> bool:
        return _core.is_fine(self)

    def __str__(self) -> str:
        return self.name.lower().replace("_", "-")

    def __format__(self, specification: str) -> str:
        return format(str(self), specification)


_STATUSES = tuple(Status)
# Indexed by a status's number, which starts at 1.
_FINE = np.array([False, *map(_core.is_fine, Status)])
_COUNTED = np.array([False, *map(_core.is_counted, Status)])


@dataclass(slots=True, eq=False)
class _Result(Generic[_Status, _Bool]):
    """A result is true if every puzzle is `ok`."""

    _is_ok: ClassVar[NDArray[np.bool_]] = _FINE

    status: _Status

    def __post_init__(self: "_Result") -> None:
        if type(self.status) is int:
            self.status = _STATUSES[self.status - 1]

    @property
    def ok(self) -> _Bool:
        """For each puzzle, False if it would make the `dlx` command exit with 1, and otherwise True."""
        ok = self._is_ok[self.status]  # type: ignore[call-overload]
        return ok if isinstance(ok, np.ndarray) else bool(ok)  # type: ignore[return-value]

    def __bool__(self) -> bool:
        return bool(np.asarray(self.ok).all())


@dataclass(slots=True, eq=False)
class Solved(_Result[_Status, _Bool], Generic[_Status, _Bool, _Grid]):
    """From `solve`. `solutions` has the first solution of each puzzle, or zeros or "" if there is none."""

    solutions: _Grid


@dataclass(slots=True, eq=False)
class Candidates(_Result[_Status, _Bool], Generic[_Status, _Bool, _Grid]):
    """From `solve` with `candidates`: the digits that each cell has in some solution.

    For a string, `candidates` has a character for each digit of each cell, which is a dot if the cell never has it.
    It is "" without a solution. For an array, it has one more axis, with a bool for each digit.
    A puzzle is `ok` if it has any solution.
    """

    _is_ok: ClassVar[NDArray[np.bool_]] = _FINE | (np.arange(len(_FINE)) == Status.MULTIPLE)

    candidates: _Grid


@dataclass(slots=True, eq=False)
class Counted(_Result[_Status, _Bool], Generic[_Status, _Bool, _Int]):
    """From `count`. A count that reached the limit, or that timed out, is only a lower bound.

    A puzzle is `ok` unless it is malformed or timed out, so a count of 0 is `ok`.
    """

    _is_ok: ClassVar[NDArray[np.bool_]] = _COUNTED

    count: _Int


@dataclass(slots=True, eq=False)
class Scored(_Result[_Status, _Bool], Generic[_Status, _Bool, _Int]):
    """From `score`. It is true if every answer is right.

    As in `dlx check`, the status first says what is wrong with the puzzle. If nothing is, it is WRONG_SOLUTION,
    WRONG_PREDICTION or OK. So a right answer to a puzzle with several solutions is `right`, but not `ok`. If the
    puzzle has no solution, no answer is right.

    `right_cells` includes the givens. `right_blanks` is out of `blanks`, the cells that were to be filled.
    """

    right: _Bool
    right_cells: _Int
    right_blanks: _Int
    blanks: _Int

    def __bool__(self) -> bool:
        return bool(np.asarray(self.right).all())


@dataclass(slots=True, eq=False)
class Rated(_Result[_Status, _Bool], Generic[_Status, _Bool, _Float, _Name]):
    """From `rate`. Unless the status is UNIQUE, the rating is NaN and the names are empty.

    `rating_exact` is False if there is no rating, or only a lower bound, as with the technique "nested-chains".
    """

    rating: _Float
    technique: _Name
    grade: _Name
    rating_exact: _Bool


@dataclass(slots=True)
class Step:
    """One deduction. Cells are (row, column) from 0 and candidates (row, column, digit); `text` counts from 1."""

    technique: str
    rating: float
    place: list[tuple[int, int, int]]
    eliminate: list[tuple[int, int, int]]
    because: list[tuple[int, int]]
    text: str


@dataclass(slots=True, eq=False)
class Explained(Rated[_Status, _Bool, _Float, _Name], Generic[_Status, _Bool, _Float, _Name, _List]):
    """From `explain`. `steps` has a list of Step for each puzzle.

    They fill the grid, unless the technique is "nested-chains".
    """

    steps: _List


class Change(NamedTuple):
    """One cell of a repair. Rows and columns count from 0, and the digit 0 is a blank."""

    row: int
    column: int
    old: int
    new: int


class RuleChange(NamedTuple):
    """A repair of one number in a rule, such as the sum of a "cage". The row and column are its first cell's."""

    row: int
    column: int
    old: int
    new: int
    rule: str


@dataclass(slots=True, eq=False)
class Diagnosed(_Result[_Status, _Bool], Generic[_Status, _Bool, _Grid, _List]):
    """From `typo`. A puzzle is `ok` only if it needs no repair.

    `fixed` is the puzzles as `dlx typo --fix` would write them, and `mended` says which of them changed.
    `repairs` lists each puzzle's smallest repairs, whether or not one was made. A repair is a list of Change, or
    of one RuleChange.

    Two dictionaries, by the index of the puzzle, compare it with its stored solution. `disagreements` has the clues
    that differ from a correct one, for the puzzles that are UNREPAIRABLE. `key_typos` has the wrong cells of the
    stored solutions that are mistyped.
    """

    fixed: _Grid
    repairs: _List
    mended: _Bool
    disagreements: dict[int, list[Change]]
    key_typos: dict[int, list[Change]]


@dataclass(slots=True, eq=False)
class Generated:
    """From `generate`. The grids are of shape (N, cells). Pass `seed` to make the same ones again."""

    puzzles: NDArray[np.uint8]
    solutions: NDArray[np.uint8]
    seed: int

    @property
    def ok(self) -> NDArray[np.bool_]:
        """True for each puzzle, since `generate` raises an error where it cannot make one."""
        return np.ones(len(self.puzzles), np.bool_)


@dataclass(slots=True, eq=False)
class Loaded(Generic[_Grid]):
    """From `read`. `solutions` are those that the file stores, and are not checked.

    They are None if the file has none. A record that lacks one gets a blank grid or an empty string.
    """

    puzzles: _Grid
    solutions: _Grid | None
    rules: Rules

    @property
    def ok(self) -> NDArray[np.bool_]:
        """Whether each record holds a puzzle, and is not malformed."""
        return np.array([len(puzzle) > 0 for puzzle in self.puzzles], np.bool_)  # type: ignore[attr-defined]
