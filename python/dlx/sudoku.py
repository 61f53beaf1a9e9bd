"""Solve, generate, rate and score Sudoku puzzles, a million at a time or one by one.

>>> solve("12..3..22..3..21").solutions
'1234341221434321'

Pass `puzzles` in one of three ways. Grids come back in the same way.

- An array of integers of shape (N, 81) or (N, 9, 9), with 0 for a blank; other grid sizes work alike. Any dtype
  and memory layout will do, and contiguous uint8 is not copied. A value that is not a digit raises ValueError.
- Strings, in a list, a pandas column or any other iterable. Each is a line, a drawn grid, a list literal, 729
  candidates, or a variant puzzle with its own rules. The grid size is detected from the first strings, trying 9x9
  first. A string that is bad, missing, or a plain grid of another size gets the status MALFORMED.
- A single puzzle: one string, or integers of shape (81,) or (9, 9). Each field of the result is then a plain
  value, not an array. A type checker cannot see an array's shape, so it takes any array for several puzzles.

These arguments mean the same everywhere:

- `rules`: a `Rules`. By default, ordinary Sudoku of the puzzles' size.
- `threads`: the number of threads, by default one for each core. It never changes a result.
- `timeout`: the seconds allowed for each puzzle, after which it gets the status TIMEOUT.
"""

# A str is also an iterable of strings, so the overloads overlap on purpose.
# mypy: disable-error-code="overload-overlap"

import math
import warnings
from collections.abc import Iterable
from typing import Any, Literal, TypeAlias, TypedDict, Unpack, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from dlx import _binary, _core, _input
from dlx._input import Path
from dlx._results import (
    Candidates,
    Change,
    Counted,
    Diagnosed,
    Explained,
    Generated,
    Loaded,
    Rated,
    RuleChange,
    Scored,
    Solved,
    Status,
    Step,
)
from dlx._rules import Rules, compiled

__all__ = [
    "Candidates",
    "Change",
    "Counted",
    "Diagnosed",
    "Explained",
    "Generated",
    "Loaded",
    "Rated",
    "RuleChange",
    "Rules",
    "Scored",
    "Solved",
    "Status",
    "Step",
    "augment",
    "canon",
    "count",
    "dedup",
    "explain",
    "generate",
    "rate",
    "read",
    "score",
    "solve",
    "split",
    "to_array",
    "to_strings",
    "typo",
]

# The ways to pass puzzles. To a type checker, a string and an array are also iterables of strings, so the overloads
# try them in this order.
_String: TypeAlias = str | bytes
_Numbers: TypeAlias = NDArray[np.number[Any]]
_Strings: TypeAlias = Iterable[str | bytes | None]
_Puzzles: TypeAlias = ArrayLike | _Strings

# The fields of a result for several puzzles.
_Bytes: TypeAlias = NDArray[np.uint8]
_Bools: TypeAlias = NDArray[np.bool_]
_Ints: TypeAlias = NDArray[np.int64]
_Floats: TypeAlias = NDArray[np.float64]
_Names: TypeAlias = NDArray[np.object_]

_Repairs: TypeAlias = list[list[Change | RuleChange]]
_Slip: TypeAlias = Literal["digit", "move", "swap"]


# The keyword arguments, so that the overloads need not repeat them.
class _CanonArgs(TypedDict, total=False):
    rules: Rules | None
    threads: int | None


class _AugmentArgs(_CanonArgs, total=False):
    seed: int
    start: int


class _Args(_CanonArgs, total=False):
    timeout: float | None


class _ScoreArgs(_Args, total=False):
    extract: bool
    solutions: _Puzzles | None


class _TypoArgs(_Args, total=False):
    max_typos: int | None
    slips: _Slip | Iterable[_Slip] | None


@overload
def solve(puzzles: _String, *, first: bool = ..., **args: Unpack[_Args]) -> Solved[Status, bool, str]: ...
@overload
def solve(puzzles: _Numbers, *, first: bool = ..., **args: Unpack[_Args]) -> Solved[_Bytes, _Bools, _Bytes]: ...
@overload
def solve(puzzles: _Strings, *, first: bool = ..., **args: Unpack[_Args]) -> Solved[_Bytes, _Bools, list[str]]: ...
@overload
def solve(puzzles: _Puzzles, *, first: bool = ..., **args: Unpack[_Args]) -> Solved[_Bytes, _Bools, _Bytes]: ...
@overload
def solve(puzzles: _Puzzles, *, candidates: Literal[True], **args: Unpack[_Args]) -> Candidates: ...
def solve(
    puzzles: _Puzzles,
    *,
    first: bool = False,
    candidates: bool = False,
    rules: Rules | None = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> Solved | Candidates:
    """Solve each puzzle, and check that it has only one solution. `first` skips that check, and gives SOLVED.

    With `candidates`, the result has the digits that each cell has in some solution, however many those are.
    """
    if candidates and first:
        raise ValueError("candidates and first cannot be used together")
    if candidates:
        return Candidates(*_core.candidates(_batch(puzzles, rules, threads, timeout)))
    return Solved(*_core.solve(_batch(puzzles, rules, threads, timeout), 1 if first else 2))


@overload
def count(puzzles: _String, *, limit: int = ..., **args: Unpack[_Args]) -> Counted[Status, bool, int]: ...
@overload
def count(puzzles: _Puzzles, *, limit: int = ..., **args: Unpack[_Args]) -> Counted[_Bytes, _Bools, _Ints]: ...
def count(
    puzzles: _Puzzles,
    *,
    limit: int = 1_000_000,
    rules: Rules | None = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> Counted:
    """Count each puzzle's solutions, up to `limit`."""
    limit = _input.natural(limit, "limit", least=1, bits=63)
    return Counted(*_core.count(_batch(puzzles, rules, threads, timeout), limit))


@overload
def score(puzzles: _String, answers: _Puzzles | None, **args: Unpack[_ScoreArgs]) -> Scored[Status, bool, int]: ...
@overload
def score(puzzles: _Puzzles, answers: _Puzzles | None, **args: Unpack[_ScoreArgs]) -> Scored[_Bytes, _Bools, _Ints]: ...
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
    """Score one answer to each puzzle. Answers are checked against the rules, so any solution is right.

    Answers may be strings even if the puzzles are an array, and the other way round. Letters may be in either case.
    A blank counts as a wrong cell, and so does any value that is no digit, such as a padding token. None, or a string
    that is not a grid, has no right cells.

    If a puzzle has several solutions, a wrong answer is compared with one that is within three cells of it, or
    else with the stored solution if that is right, or else with any solution.

    Args:
        extract: Find each answer within a model's reply, as `dlx check --extract` does.
        solutions: The solutions stored with the puzzles. They are checked too.
    """
    batch = _batch(puzzles, rules, threads, timeout)
    return Scored(*_core.score(batch, _input.extra_grids(answers, "answers"), _stored(solutions), bool(extract)))


@overload
def rate(puzzles: _String, **args: Unpack[_Args]) -> Rated[Status, bool, float, str]: ...
@overload
def rate(puzzles: _Puzzles, **args: Unpack[_Args]) -> Rated[_Bytes, _Bools, _Floats, _Names]: ...
def rate(
    puzzles: _Puzzles, *, rules: Rules | None = None, threads: int | None = None, timeout: float | None = None
) -> Rated:
    """Rate each puzzle by its hardest step, on Sudoku Explainer's scale. Sizes go up to 16x16."""
    return Rated(*_core.rate(_batch(puzzles, rules, threads, timeout)))


@overload
def explain(puzzles: _String, **args: Unpack[_Args]) -> Explained[Status, bool, float, str, list[Step]]: ...
@overload
def explain(
    puzzles: _Puzzles, **args: Unpack[_Args]
) -> Explained[_Bytes, _Bools, _Floats, _Names, list[list[Step]]]: ...
def explain(
    puzzles: _Puzzles, *, rules: Rules | None = None, threads: int | None = None, timeout: float | None = None
) -> Explained:
    """Rate each puzzle, and give the steps by which a person could solve it."""
    return Explained(*_core.explain(_batch(puzzles, rules, threads, timeout), Step))


@overload
def typo(
    puzzles: _String, solutions: _Puzzles | None = ..., guess: bool = ..., **args: Unpack[_TypoArgs]
) -> Diagnosed[Status, bool, str, _Repairs]: ...
@overload
def typo(
    puzzles: _Numbers, solutions: _Puzzles | None = ..., guess: bool = ..., **args: Unpack[_TypoArgs]
) -> Diagnosed[_Bytes, _Bools, _Bytes, list[_Repairs]]: ...
@overload
def typo(
    puzzles: _Strings, solutions: _Puzzles | None = ..., guess: bool = ..., **args: Unpack[_TypoArgs]
) -> Diagnosed[_Bytes, _Bools, list[str], list[_Repairs]]: ...
@overload
def typo(
    puzzles: _Puzzles, solutions: _Puzzles | None = ..., guess: bool = ..., **args: Unpack[_TypoArgs]
) -> Diagnosed[_Bytes, _Bools, _Bytes, list[_Repairs]]: ...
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

    The result's `fixed` has the repairs of full grids, and those that a stored solution confirms. Other repairs are
    only listed, since they could give a different puzzle than was meant.

    Args:
        solutions: Each puzzle's stored solution, or None. If it is a correct grid, a repair must lead to it.
        guess: Also make the repairs that no stored solution confirms.
        max_typos: The most typos to look for in one grid. By default, 3 in a full grid and 1 in a puzzle.
        slips: The kinds of typo: a wrong "digit", a clue's "move" to a blank beside it, a "swap" of neighbours.
            By default, all three.
    """
    fields = _core.typo(
        _batch(puzzles, rules, threads, timeout),
        _stored(solutions),
        bool(guess),
        None if max_typos is None else _input.small_natural(max_typos, "max_typos"),
        None if slips is None else _input.choices(slips, "a slip"),
        Change,
        RuleChange,
    )
    return Diagnosed(*fields)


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
    """Make `n` puzzles with one solution each. They are the same as `dlx generate` makes with the same options.

    Raises RuntimeError if it cannot reach the number of clues or the rating.

    Args:
        seed: Each seed gives its own endless sequence of puzzles. By default it is random; see the result's `seed`.
        start: The first one's number in that sequence, so that workers can each make their own part.
        clues: A number, or (fewest, most). By default, a puzzle up to 9x9, or a plain one up to 16x16, has no
            clue that it could do without.
        rating: The rating that `rate` must give: a number, or (lowest, highest).
        grade: A range of ratings, by name.
        symmetry: The symmetry of the pattern of clues.
    """
    puzzles, solutions, seed = _core.generate(
        _input.natural(n, "n"),
        compiled(rules) or _core.Rules(9, None, (), None),
        _input.thread_count(threads),
        None if seed is None else _input.natural(seed, "seed"),
        _input.natural(start, "start"),
        None if clues is None else _input.number_range(clues, "clues", _input.small_natural),
        None if rating is None else _input.number_range(rating, "rating", _input.real),
        None if grade is None else _input.choice(grade, "grade"),
        _input.choice(symmetry, "symmetry"),
    )
    return Generated(puzzles, solutions, seed)


@overload
def canon(puzzles: _String, **args: Unpack[_CanonArgs]) -> str: ...
@overload
def canon(puzzles: _Numbers, **args: Unpack[_CanonArgs]) -> _Bytes: ...
@overload
def canon(puzzles: _Strings, **args: Unpack[_CanonArgs]) -> list[str]: ...
@overload
def canon(puzzles: _Puzzles, **args: Unpack[_CanonArgs]) -> _Bytes: ...
def canon(puzzles: _Puzzles, *, rules: Rules | None = None, threads: int | None = None) -> Any:
    """Return each puzzle's canonical form. Two puzzles have the same one exactly when they are equivalent.

    Equivalent puzzles differ only by relabelling digits, transposing, and reordering rows and columns without
    breaking up the boxes. Grids may be 4x4, 6x6 or classic 9x9. Canonical forms are the same in every release.
    A malformed string gives an empty string.
    """
    return _core.equivalents(_batch(puzzles, rules, threads), None, 0)


@overload
def augment(puzzles: _String, **args: Unpack[_AugmentArgs]) -> str: ...
@overload
def augment(puzzles: _Numbers, **args: Unpack[_AugmentArgs]) -> _Bytes: ...
@overload
def augment(puzzles: _Strings, **args: Unpack[_AugmentArgs]) -> list[str]: ...
@overload
def augment(puzzles: _Puzzles, **args: Unpack[_AugmentArgs]) -> _Bytes: ...
def augment(
    puzzles: _Puzzles, *, seed: int = 0, start: int = 0, rules: Rules | None = None, threads: int | None = None
) -> Any:
    """Return a random equivalent of each puzzle, with its digits relabelled and its rows and columns reordered.

    The change depends only on `seed` and on `start` plus the puzzle's index. So the same call on the solutions gives
    the solutions of the new puzzles. It takes the same grids as `canon`.
    """
    return _core.equivalents(
        _batch(puzzles, rules, threads), _input.natural(seed, "seed"), _input.natural(start, "start")
    )


def split(
    puzzles: _Puzzles,
    test: float = 0.1,
    seed: int = 0,
    *,
    disjoint: Literal["puzzle", "solution"] | None = None,
    solutions: _Puzzles | None = None,
    rules: Rules | None = None,
    threads: int | None = None,
) -> _Bools:
    """Return True for each puzzle that `dlx split` puts in the test set, which is about the fraction `test` of them.

    The side depends only on the seed and the canonical form, so equivalent puzzles stay together, in any call and
    in every release. It takes the same grids as `canon`. A malformed string goes to the training set.

    Args:
        disjoint: With "solution", puzzles stay together if their solutions are equivalent. By default, ValueError is
            raised if two 9x9 puzzles with the same solution would be parted. "puzzle" allows that.
        solutions: The stored solutions. That test uses them for puzzles that have several.
    """
    if not 0 <= _input.real(test, "test") <= 1:
        raise ValueError(f"test must be a fraction from 0 to 1, such as 0.1, not {test}")
    kind = None if disjoint is None else _input.choice(disjoint, "disjoint")
    batch = _batch(puzzles, rules, threads)
    is_test: _Bools = _core.split(batch, _stored(solutions), float(test), _input.natural(seed, "seed"), kind)
    return is_test


def dedup(
    puzzles: _Puzzles,
    against: _Puzzles | None = None,
    *,
    solutions: _Puzzles | None = None,
    rules: Rules | None = None,
    threads: int | None = None,
) -> _Bools:
    """Return True for each puzzle that `dlx dedup` keeps: the first of each group of equivalent ones.

    It takes the same grids as `canon`. A malformed string is kept.

    Args:
        against: Other puzzles, such as a test set. Those that are equivalent to one of them are not kept. Raises
            ValueError if one of them is malformed.
        solutions: The stored solutions. Puzzles that have several solutions differ if their stored ones do.
    """
    other = None if against is None else _batch(against, rules, threads, name="against")
    is_kept: _Bools = _core.dedup(_batch(puzzles, rules, threads), _stored(solutions), other)
    return is_kept


@overload
def read(
    path: Path, *, column: str | None = ..., strings: Literal[False] = ..., rules: Rules | None = ...
) -> Loaded[_Bytes]: ...
@overload
def read(
    path: Path, *, column: str | None = ..., strings: Literal[True], rules: Rules | None = ...
) -> Loaded[list[str]]: ...
@overload
def read(
    path: Path, *, column: str | None = ..., strings: bool, rules: Rules | None = ...
) -> Loaded[_Bytes] | Loaded[list[str]]: ...
def read(path: Path, *, column: str | None = None, strings: bool = False, rules: Rules | None = None) -> Loaded:
    """Read any file that the `dlx` command does, plain or compressed, as arrays of shape (N, cells).

    It also reads a NumPy file of puzzles, and with pyarrow, a Parquet table.

    Raises ValueError with the line of a record that is malformed, or that has rules or candidates of its own.

    Args:
        column: The column of the puzzles, if it is not detected: a name, a dotted path, or a number from "1".
        strings: Return lists of strings, which can hold any record. Plain grids are written as by `to_strings`,
            whatever symbols the file uses. A malformed record gives an empty string and a warning.
    """
    if column is not None and not (isinstance(column, str) and column):
        # An integer would leave it in doubt whether to count from 0, as NumPy does, or from 1, as the command does.
        raise TypeError(f"column must be a name, or a number in a string with '1' for the first, not {column!r}")

    def read_text(name: bytes) -> _binary.Contents:
        return _core.read_puzzles(name, compiled(rules), (rules and rules.regions) or "", column or "", bool(strings))

    name = _input.existing_path(path)
    start = _binary.first_bytes(name)
    if start.startswith(_binary.NUMPY):
        if column is not None:
            raise ValueError(f"{path}: a NumPy file has no columns")
        grids = _binary.read_numpy(name, lambda array: to_array(array, rules=rules))
        rules = rules or Rules(math.isqrt(grids.shape[1]))
        return Loaded(to_strings(grids, rules=rules) if strings else grids, None, rules)
    is_parquet = start.startswith(_binary.PARQUET)
    puzzles, solutions, size, box, messages = _binary.read_parquet(name, read_text) if is_parquet else read_text(name)
    for message in messages:
        warnings.warn(message, stacklevel=2)
    return Loaded(puzzles, solutions, rules or Rules(size, box=box))


def to_array(puzzles: _Puzzles, *, rules: Rules | None = None) -> NDArray[np.uint8]:
    """Return a new array of shape (N, cells), or (cells,). Raises ValueError for a string that is not a plain grid."""
    array: NDArray[np.uint8] = _core.convert(_batch(puzzles, rules), False)
    return array


@overload
def to_strings(puzzles: _String, *, rules: Rules | None = ...) -> str: ...
@overload
def to_strings(puzzles: _Puzzles, *, rules: Rules | None = ...) -> list[str]: ...
def to_strings(puzzles: _Puzzles, *, rules: Rules | None = None) -> Any:
    """Return each grid as a line, with "." for a blank and letters after 9. It raises errors as `to_array` does."""
    return _core.convert(_batch(puzzles, rules), True)


def _stored(solutions: _Puzzles | None) -> object:
    return None if solutions is None else _input.extra_grids(solutions, "solutions")


def _batch(
    puzzles: Any, rules: Rules | None, threads: int | None = None, timeout: float | None = None, name: str = "puzzles"
) -> tuple[object, _core.Rules | None, int | None, float | None]:
    return _input.grids(puzzles, name), compiled(rules), _input.thread_count(threads), _input.seconds(timeout)
