"""The compiled part, from python/src/. It is private, and trusts the Python code to check its arguments."""

from collections.abc import Callable, Sequence
from typing import Any

version: str

class Problem:
    def option_count(self) -> int: ...
    def item_count(self) -> int: ...
    def count(self, up_to_symmetry: bool, threads: int | None, timeout: float | None, memory: int, /) -> str: ...
    def usage(self, timeout: float | None, memory: int, /) -> list[str]: ...
    def first(self, timeout: float | None, /) -> list[int] | None: ...
    def cheapest(self, n: int, threads: int | None, timeout: float | None, /) -> list[tuple[str, list[int]]]: ...
    def sample(self, n: int, seed: int, timeout: float | None, memory: int, /) -> list[list[int]]: ...
    def lines(self) -> list[str]: ...
    def warnings(self) -> list[str]: ...

class SolutionIterator:
    def __init__(self, problem: Problem, up_to_symmetry: bool, /) -> None: ...
    def take(self) -> list[list[int]]: ...

def build_problem(
    items: Sequence[tuple[int, int] | None],
    uses: Sequence[int],
    colours: Sequence[int | None],
    option_ends: Sequence[int],
    costs: Sequence[int],
    /,
) -> Problem: ...
def parse_problem(name: bytes, content: bytes, form: str | None, secondary: int, was_accepted: bool, /) -> Problem: ...
def read_problem_text(path: bytes, /) -> bytes: ...

class Rules:
    def __init__(
        self, size: int, box: tuple[int, int] | None, variants: Sequence[str], regions: str | None, /
    ) -> None: ...
    def size(self) -> int: ...
    def box(self) -> tuple[int, int] | None: ...

def is_fine(status: int, /) -> bool: ...
def is_counted(status: int, /) -> bool: ...

# Most of these return the fields of a result, in order.
def solve(
    puzzles: object, rules: Rules | None, threads: int | None, timeout: float | None, limit: int, /
) -> tuple[Any, Any]: ...
def count(
    puzzles: object, rules: Rules | None, threads: int | None, timeout: float | None, limit: int, /
) -> tuple[Any, Any]: ...
def score(
    puzzles: object,
    rules: Rules | None,
    threads: int | None,
    timeout: float | None,
    answers: object,
    solutions: object,
    extract: bool,
    /,
) -> tuple[Any, Any, Any, Any, Any]: ...
def typo(
    puzzles: object,
    rules: Rules | None,
    threads: int | None,
    timeout: float | None,
    solutions: object,
    guess: bool,
    max_typos: int | None,
    slips: Sequence[str] | None,
    make_change: Callable[..., object],
    /,
) -> tuple[Any, Any, Any, Any]: ...
def rate(puzzles: object, rules: Rules | None, threads: int | None, timeout: float | None, /) -> list[Any]: ...
def explain(
    puzzles: object,
    rules: Rules | None,
    threads: int | None,
    timeout: float | None,
    make_step: Callable[..., object],
    /,
) -> list[Any]: ...
def equivalents(puzzles: object, rules: Rules | None, threads: int | None, seed: int | None, start: int, /) -> Any: ...
def generate(
    n: int,
    rules: Rules,
    threads: int | None,
    seed: int | None,
    start: int,
    clues: tuple[int, int] | None,
    rating: tuple[float, float] | None,
    grade: str | None,
    symmetry: str,
    /,
) -> tuple[Any, Any, int]: ...
def convert(puzzles: object, rules: Rules | None, to_strings: bool, /) -> Any: ...
def read_puzzles(
    path: bytes, rules: Rules | None, regions: str, column: str, strings: bool, /
) -> tuple[Any, Any, int, tuple[int, int] | None, list[str]]: ...
