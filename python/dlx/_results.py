"""What the calls of dlx.sudoku return. Later releases may add fields, so these are not tuples."""

import enum
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from dlx._rules import Rules

# A field has a value for each puzzle, or for a lone puzzle is that value: the Any in each of these.
Statuses: TypeAlias = NDArray[np.uint8] | Any
Integers: TypeAlias = NDArray[np.int64] | Any
Names: TypeAlias = NDArray[np.object_] | Any

# In the form of the puzzles: a uint8 array of their shape, a list of strings, or one string.
Grids: TypeAlias = Any


class Status(enum.IntEnum):
    """What was found for a puzzle. Arrays hold these as uint8, and compare equal to them.

    Every status is true, so compare it with the one that you mean. It prints as its name in lower case.
    """

    UNIQUE = 1
    """It has exactly one solution."""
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
    """The string is no puzzle of the right size, or is missing. From `rate`: its own rules cannot be rated."""
    TYPO = 8
    """From `typo`: there is one smallest repair."""
    AMBIGUOUS = 9
    """From `typo`: several repairs are equally small."""
    UNREPAIRABLE = 10
    """From `typo`: no repair is within the limit."""

    def __str__(self) -> str:
        return self.name.lower()

    def __format__(self, specification: str) -> str:
        return format(str(self), specification)


@dataclass(slots=True, eq=False)
class Solved:
    """From `solve`. Of several solutions it has the first; without any, zeros or an empty string."""

    status: Statuses
    solutions: Grids


@dataclass(slots=True, eq=False)
class Counted:
    """From `count`. A count that equals the limit is a lower bound, and so is that of a timeout."""

    status: Statuses
    count: Integers


@dataclass(slots=True, eq=False)
class Scored:
    """From `score`. The status is the puzzle's: SOLVED if it has a solution, and otherwise nothing is right.

    `right_cells` includes the givens. `right_blanks` is out of `blanks`, the cells that were to be filled.
    """

    status: Statuses
    right: NDArray[np.bool_] | Any
    right_cells: Integers
    right_blanks: Integers
    blanks: Integers


@dataclass(slots=True, eq=False)
class Rated:
    """From `rate`. Unless the status is UNIQUE, the rating is NaN and the names are empty.

    With the technique "nested-chains", the rating is only a lower bound.
    """

    status: Statuses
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
class Diagnosed:
    """From `typo`. A puzzle that needs no repair is UNIQUE.

    `fixed` is the puzzles, changed only where the status is TYPO. `repairs` has every smallest one of each.
    """

    status: Statuses
    fixed: Grids
    repairs: list[list[list[Change]]] | Any


@dataclass(slots=True, eq=False)
class Generated:
    """From `generate`. Both are of shape (N, cells)."""

    puzzles: NDArray[np.uint8]
    solutions: NDArray[np.uint8]


@dataclass(slots=True, eq=False)
class Loaded:
    """From `read`. `solutions` are the file's own, unchecked: None if it has none, and blank where one lacks."""

    puzzles: Grids
    solutions: Grids | None
    rules: Rules
