"""What the calls of dlx.sudoku return. Later releases may add fields, so these are not tuples."""

import enum
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from dlx import _core
from dlx._rules import Rules

# A field has a value for each puzzle, or for a lone puzzle is that value: the Any in each of these.
Statuses: TypeAlias = NDArray[np.uint8] | Any
Integers: TypeAlias = NDArray[np.int64] | Any
Booleans: TypeAlias = NDArray[np.bool_] | Any
Names: TypeAlias = NDArray[np.object_] | Any

# In the form of the puzzles: a uint8 array of their shape, a list of strings, or one string.
Grids: TypeAlias = Any


class Status(enum.IntEnum):
    """What was found for a puzzle. Arrays hold these as uint8, and compare equal to them.

    The names are the command's. Only UNIQUE and SOLVED are true. For an array, use the result's `ok`.
    """

    UNIQUE = 1
    """It has exactly one solution."""
    OK = 1
    """The same, as `dlx typo` and `dlx check` call it: there is no typo, or the answers are right too."""
    SOLVED = 2
    """It has a solution, and no other was looked for."""
    MULTIPLE = 3
    """It has several solutions."""
    UNSOLVABLE = 4
    """It has no solution, though no givens clash."""
    INVALID = 5
    """Its givens clash."""
    TIMEOUT = 6
    """It is undecided."""
    MALFORMED = 7
    """The string is no puzzle of the right size, is missing, or has rules that the call cannot follow."""
    TYPO = 8
    """From `typo`: there is one smallest repair."""
    AMBIGUOUS = 9
    """From `typo`: several repairs are equally small."""
    UNREPAIRABLE = 10
    """From `typo`: no repair is within the limit."""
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


# By a status's number, which is from 1.
_FINE = np.array([False, *map(_core.is_fine, Status)])
_COUNTED = np.array([False, *map(_core.is_counted, Status)])


@dataclass(slots=True, eq=False)
class _Result:
    """A result is true if every puzzle is `ok`."""

    _fine: ClassVar[NDArray[np.bool_]] = _FINE

    status: Statuses

    @property
    def ok(self) -> Booleans:
        """Whether each puzzle is fine: one that is not would make the command exit with 1."""
        fine = self._fine[self.status]
        return fine if isinstance(fine, np.ndarray) else bool(fine)

    def __bool__(self) -> bool:
        return bool(np.all(self.ok))


@dataclass(slots=True, eq=False)
class Solved(_Result):
    """From `solve`. Of several solutions it has the first; without any, zeros or an empty string."""

    solutions: Grids


@dataclass(slots=True, eq=False)
class Counted(_Result):
    """From `count`. A count that equals the limit is a lower bound, and so is that of a timeout.

    Any count is `ok`, 0 too.
    """

    _fine: ClassVar[NDArray[np.bool_]] = _COUNTED

    count: Integers


@dataclass(slots=True, eq=False)
class Scored(_Result):
    """From `score`. It is true if every answer is right.

    The status is that of `dlx check`: the puzzle's fault, or else WRONG_SOLUTION, WRONG_PREDICTION or OK. So a
    right answer to a puzzle with several solutions is `right`, but not `ok`. Without a solution nothing is right.

    `right_cells` includes the givens. `right_blanks` is out of `blanks`, the cells that were to be filled.
    """

    right: Booleans
    right_cells: Integers
    right_blanks: Integers
    blanks: Integers

    def __bool__(self) -> bool:
        return bool(np.all(self.right))


@dataclass(slots=True, eq=False)
class Rated(_Result):
    """From `rate`. Unless the status is UNIQUE, the rating is NaN and the names are empty.

    With the technique "nested-chains", the rating is only a lower bound.
    """

    rating: NDArray[np.float64] | Any
    technique: Names
    grade: Names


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
class Explained(Rated):
    """From `explain`. The steps fill the grid, unless the technique is "nested-chains"."""

    steps: list[list[Step]] | Any


class Change(NamedTuple):
    """One cell of a repair. Rows and columns count from 0, and the digit 0 is a blank."""

    row: int
    column: int
    old: int
    new: int


@dataclass(slots=True, eq=False)
class Diagnosed(_Result):
    """From `typo`. A puzzle that needs no repair is OK, and only such a one is `ok`.

    `fixed` is the puzzles as `dlx typo --fix` would write them, and `mended` says which of them changed.
    `repairs` has every smallest repair of each, made or not.
    """

    fixed: Grids
    repairs: list[list[list[Change]]] | Any
    mended: Booleans


@dataclass(slots=True, eq=False)
class Generated:
    """From `generate`. The grids are of shape (N, cells). `seed` makes the same ones again."""

    puzzles: NDArray[np.uint8]
    solutions: NDArray[np.uint8]
    seed: int

    @property
    def ok(self) -> NDArray[np.bool_]:
        """True for each puzzle, since `generate` raises an error where it cannot make one."""
        return np.ones(len(self.puzzles), np.bool_)


@dataclass(slots=True, eq=False)
class Loaded:
    """From `read`. `solutions` are the file's own, unchecked: None if it has none, and blank where one lacks."""

    puzzles: Grids
    solutions: Grids | None
    rules: Rules

    @property
    def ok(self) -> NDArray[np.bool_]:
        """Whether each record holds a puzzle, and is not malformed."""
        return np.array([len(puzzle) > 0 for puzzle in self.puzzles], np.bool_)
