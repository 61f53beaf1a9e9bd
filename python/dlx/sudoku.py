"""Solves, makes, rates and scores Sudoku puzzles, a million at a time or one by one.

`puzzles` is always one of these, and grids come back in the same form:

- Integers of shape (N, 81) or (N, 9, 9), with 0 for a blank; other sizes likewise. Any type, order or stride
  will do, and contiguous uint8 is not copied. A value that is no digit raises ValueError with its index.
- Strings, in a list, a pandas column or any other iterable. Each is a line, a drawn grid, a list literal, 729
  candidates, or a variant puzzle with its own rules. A bad or missing one gets the status MALFORMED, and so
  does a plain grid of another size than the rest. As in a file, the first strings settle the size, and 9x9 is
  tried first.
- A lone puzzle: one string, or integers of shape (81,) or (9, 9). Each field of the result is then a plain
  value in place of an array.

These arguments mean the same everywhere:

- `rules`: a `Rules`. By default, the usual boxes for the size that the puzzles show.
- `threads`: how many to use; None means every core. It never changes a result.
- `timeout`: seconds for each puzzle, after which it gets the status TIMEOUT.
"""

import warnings
from collections.abc import Iterable
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from dlx import _core
from dlx._input import Path, companions, ends, existing, grids, natural, real, seconds, small, thread_count, word, words
from dlx._results import (
    Change,
    Counted,
    Diagnosed,
    Explained,
    Generated,
    Grids,
    Loaded,
    Rated,
    Scored,
    Solved,
    Status,
    Step,
)
from dlx._rules import Rules, compiled

__all__ = [
    "Change",
    "Counted",
    "Diagnosed",
    "Explained",
    "Generated",
    "Loaded",
    "Rated",
    "Rules",
    "Scored",
    "Solved",
    "Status",
    "Step",
    "augment",
    "canon",
    "count",
    "explain",
    "generate",
    "rate",
    "read",
    "score",
    "solve",
    "to_array",
    "to_strings",
    "typo",
]

_Puzzles: TypeAlias = ArrayLike | Iterable[str | None]
_Slip: TypeAlias = Literal["digit", "move", "swap"]
_STATUSES = tuple(Status)


def solve(
    puzzles: _Puzzles,
    *,
    first: bool = False,
    rules: Rules | None = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> Solved:
    """Solve each puzzle, and prove its solution unique. `first` skips the proof, and gives the status SOLVED."""
    status, solutions = _core.solve(*_batch(puzzles, rules, threads, timeout), 1 if first else 2)
    return Solved(_status(status), solutions)


def count(
    puzzles: _Puzzles,
    *,
    limit: int = 1_000_000,
    rules: Rules | None = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> Counted:
    """Count each puzzle's solutions, up to `limit`."""
    limit = natural(limit, "limit", least=1, bits=63)
    status, counts = _core.count(*_batch(puzzles, rules, threads, timeout), limit)
    return Counted(_status(status), counts)


def score(
    puzzles: _Puzzles,
    answers: _Puzzles | None,
    *,
    extract: bool = False,
    solutions: _Puzzles | None = None,
    rules: Rules | None = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> Scored:
    """Score one answer to each puzzle by the rules, so that any solution is right.

    Answers may be in another form than the puzzles. A blank is a wrong cell, and None or a string that is no
    grid has no right cell. Letters may be in either case. A wrong answer is compared with a solution: of several,
    one within three cells if there is one.

    Args:
        extract: Find each answer within a model's reply, as `dlx check --extract` does.
        solutions: The stored ones, which are checked too. Of several solutions, a wrong answer is compared with it.
    """
    stored = None if solutions is None else companions(solutions, "solutions")
    status, right, right_cells, right_blanks, blanks = _core.score(
        *_batch(puzzles, rules, threads, timeout), companions(answers, "answers"), stored, bool(extract)
    )
    return Scored(_status(status), right, right_cells, right_blanks, blanks)


def rate(
    puzzles: _Puzzles, *, rules: Rules | None = None, threads: int | None = None, timeout: float | None = None
) -> Rated:
    """Rate each puzzle by its hardest step, on Sudoku Explainer's scale. Sizes go up to 16x16."""
    status, rating, technique, grade = _core.rate(*_batch(puzzles, rules, threads, timeout))
    return Rated(_status(status), rating, _names(technique), _names(grade))


def explain(
    puzzles: _Puzzles, *, rules: Rules | None = None, threads: int | None = None, timeout: float | None = None
) -> Explained:
    """Rate each puzzle, and give the steps by which a person could solve it."""
    status, rating, technique, grade, steps = _core.explain(*_batch(puzzles, rules, threads, timeout), Step)
    return Explained(_status(status), rating, _names(technique), _names(grade), steps)


def typo(
    puzzles: _Puzzles,
    solutions: _Puzzles | None = None,
    guess: bool = False,
    *,
    max_typos: int | None = None,
    slips: _Slip | Iterable[_Slip] | None = None,
    rules: Rules | None = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> Diagnosed:
    """Find the fewest typos whose repair leaves each puzzle, or full grid, with exactly one solution.

    It mends full grids, and puzzles whose key confirms the repair. Any other repair could make another puzzle.

    Args:
        solutions: One for each puzzle, or None for it. One that is a correct grid is the key: a repair must lead to it.
        guess: Make the repairs that nothing confirms too.
        max_typos: The most that a repair may undo. By default, 3 in a full grid and 1 in a puzzle.
        slips: The kinds of typo: a wrong "digit", a clue's "move" to a blank beside it, a "swap" of neighbours.
            By default, all three.
    """
    status, fixed, repairs, mended = _core.typo(
        *_batch(puzzles, rules, threads, timeout),
        None if solutions is None else companions(solutions, "solutions"),
        bool(guess),
        None if max_typos is None else small(max_typos, "max_typos"),
        None if slips is None else words(slips, "a slip"),
        Change,
    )
    return Diagnosed(_status(status), fixed, repairs, mended)


def generate(
    n: int,
    seed: int | None = None,
    *,
    start: int = 0,
    clues: int | tuple[int, int] | None = None,
    rating: float | tuple[float, float] | None = None,
    grade: Literal["easy", "medium", "hard", "diabolical"] | None = None,
    symmetry: Literal["none", "rotate180", "rotate90", "mirror", "flip", "diagonal", "dihedral"] = "none",
    rules: Rules | None = None,
    threads: int | None = None,
) -> Generated:
    """Make `n` puzzles with one solution each: those of `dlx generate` with the same options.

    Raises RuntimeError if the clues or the rating prove to be out of reach.

    Args:
        seed: Which endless sequence of puzzles to take them from. By default a new one, which the result names.
        start: The first one's number in that sequence, so that workers can each make their own part.
        clues: A number, or (fewest, most). By default puzzles up to 9x9 are minimal.
        rating: What `rate` must say: a number, or (lowest, highest).
        grade: The same, by name.
        symmetry: The pattern of the clues.
    """
    puzzles, solutions, seed = _core.generate(
        natural(n, "n"),
        compiled(rules) or _core.Rules(9, None, (), None),
        thread_count(threads),
        None if seed is None else natural(seed, "seed"),
        natural(start, "start"),
        None if clues is None else ends(clues, "clues", small),
        None if rating is None else ends(rating, "rating", real),
        None if grade is None else word(grade, "grade"),
        word(symmetry, "symmetry"),
    )
    return Generated(puzzles, solutions, seed)


def canon(puzzles: _Puzzles, *, rules: Rules | None = None, threads: int | None = None) -> Grids:
    """Return canonical forms, which are equal exactly when two puzzles are one in disguise.

    It takes 4x4, 6x6 and classic 9x9. Forms are the same in every release. A malformed string gives an empty one.
    """
    return _core.images(grids(puzzles, "puzzles"), compiled(rules), thread_count(threads), None, 0)


def augment(
    puzzles: _Puzzles, *, seed: int = 0, start: int = 0, rules: Rules | None = None, threads: int | None = None
) -> Grids:
    """Return a random disguise of each puzzle: its digits relabelled and its lines reordered.

    The disguise depends only on `seed` and on `start` plus the puzzle's index, so the same call on the solutions
    gives the solutions of the disguises. It takes what `canon` does.
    """
    return _core.images(
        grids(puzzles, "puzzles"),
        compiled(rules),
        thread_count(threads),
        natural(seed, "seed"),
        natural(start, "start"),
    )


def read(path: Path, *, column: str | None = None, strings: bool = False, rules: Rules | None = None) -> Loaded:
    """Read any file that the `dlx` command does, plain or compressed, as arrays of shape (N, cells).

    Raises ValueError with the line of a record that is malformed, or that has rules or candidates of its own.

    Args:
        column: The puzzles' column, where that is in doubt: a name, a dotted path, or a number from "1".
        strings: Give lists of strings, which hold any record. Plain grids are as `to_strings` writes them, in
            the usual symbols and not the file's. A malformed record is empty, and gives a warning.
    """
    if column is not None and not (isinstance(column, str) and column):
        # An integer would leave it in doubt whether to count from 0, as NumPy does, or from 1, as the command does.
        raise TypeError(f"column must be a name, or a number in a string with '1' for the first, not {column!r}")
    puzzles, solutions, size, box, doubts = _core.read_puzzles(
        existing(path), compiled(rules), (rules and rules.regions) or "", column or "", bool(strings)
    )
    for doubt in doubts:
        warnings.warn(doubt, stacklevel=2)
    return Loaded(puzzles, solutions, rules or Rules(size, box=box))


def to_array(puzzles: _Puzzles, *, rules: Rules | None = None) -> NDArray[np.uint8]:
    """Return a new array of shape (N, cells), or (cells,). Raises ValueError for a string that is no plain grid."""
    array: NDArray[np.uint8] = _core.convert(grids(puzzles, "puzzles"), compiled(rules), False)
    return array


def to_strings(puzzles: _Puzzles, *, rules: Rules | None = None) -> list[str] | Any:
    """Return each grid as a line, with "." for a blank and letters after 9. It refuses what `to_array` does."""
    return _core.convert(grids(puzzles, "puzzles"), compiled(rules), True)


def _batch(
    puzzles: Any, rules: Rules | None, threads: int | None, timeout: float | None
) -> tuple[object, _core.Rules | None, int | None, float | None]:
    return grids(puzzles, "puzzles"), compiled(rules), thread_count(threads), seconds(timeout)


def _status(codes: Any) -> Any:
    return _STATUSES[codes - 1] if type(codes) is int else codes


def _names(words: str | list[str]) -> Any:
    return words if isinstance(words, str) else np.array(words, dtype=object)
