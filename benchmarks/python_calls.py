"""Compares the Python package with the command. Usage: python_calls.py RUNS MILLION_PUZZLES PROBLEM...

Prints Markdown tables. The calls take turns, their answers are checked, and the best time of each is printed.
"""

import resource
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

import dlx
from dlx import sudoku

DATASETS = Path(__file__).parents[1] / "datasets"


def best_times(runs: int, *calls: Callable[[], object]) -> list[float]:
    """Run the calls in turn, `runs` times over, and return each one's best time in seconds."""

    def seconds(call: Callable[[], object]) -> float:
        start = time.perf_counter()
        call()
        return time.perf_counter() - start

    rounds = [[seconds(call) for call in calls] for _ in range(runs)]
    return [min(times) for times in zip(*rounds, strict=True)]


def table(title: str, columns: Sequence[str], rows: Sequence[Sequence[str | float]]) -> None:
    """Print a table, with three significant digits."""
    print(f"\n{title}\n\n| {' | '.join(columns)} |\n|---{'|--:' * (len(columns) - 1)}|")
    for row in rows:
        print("|", " | ".join(cell if isinstance(cell, str) else f"{cell:#.3g}" for cell in row), "|")


def command(*arguments: str, keeps_output: bool = False) -> str:
    """Run dlx. Its output goes to /dev/null, unless `keeps_output` asks for it to be returned."""
    output = subprocess.PIPE if keeps_output else subprocess.DEVNULL
    return subprocess.run(["dlx", *arguments, "--quiet"], stdout=output, text=True, check=True).stdout


def measure_bulk(runs: int, puzzle_file: str, problem_files: list[str]) -> None:
    """Time whole batches and searches."""
    puzzles = sudoku.read(puzzle_file).puzzles
    solutions = sudoku.to_strings(sudoku.solve(puzzles).solutions)
    assert solutions == command("solve", puzzle_file, keeps_output=True).split()
    rows: list[Sequence[str | float]] = []
    for threads in (1, 2):
        ours = partial(sudoku.solve, puzzles, threads=threads)
        theirs = partial(command, "solve", f"-j{threads}", puzzle_file)
        rows.append([f"`solve`, {len(puzzles):,} easy puzzles", str(threads), *best_times(runs, ours, theirs)])
    for file in problem_files:
        problem = dlx.Problem.read(file)
        assert problem.count() == int(command("cover", "--count", file, keeps_output=True))
        times = best_times(runs, partial(problem.count, threads=1), partial(command, "cover", "--count", "-j1", file))
        rows.append([f"`count`, {Path(file).stem}", "1", *times])
    table("Seconds", ["Job", "Threads", "Python", "The command"], rows)


def measure_calls(runs: int) -> None:
    """Time calls on one puzzle. Each call gets a different puzzle, so none can reuse the last solution."""
    puzzles = sudoku.read(DATASETS / "easy.txt").puzzles
    right = sudoku.solve(puzzles).solutions
    wrong = np.where(np.arange(81) % 8 == 0, right % 9 + 1, right).astype(np.uint8)
    assert sudoku.score(puzzles, right).right.all()
    assert (sudoku.score(puzzles, wrong).right_cells == 70).all()
    calls: dict[str, Callable[[Any, Any, Any], object]] = {
        "`solve`": lambda puzzle, solution, mistaken: sudoku.solve(puzzle),
        "`score`, a right answer": lambda puzzle, solution, mistaken: sudoku.score(puzzle, solution),
        "`score`, a wrong one": lambda puzzle, solution, mistaken: sudoku.score(puzzle, mistaken),
    }
    arrays = list(zip(puzzles, right, wrong, strict=True))
    strings = list(zip(*map(sudoku.to_strings, (puzzles, right, wrong)), strict=True))

    def call_on_each(call: Callable[[Any, Any, Any], object], cases: list[Any]) -> None:
        for case in cases:
            call(*case)

    rows: list[Sequence[str | float]] = []
    for name, call in calls.items():
        times = best_times(runs, partial(call_on_each, call, strings), partial(call_on_each, call, arrays))
        rows.append([name, *(1e6 * seconds / len(puzzles) for seconds in times)])
    table("Microseconds for a call on a single easy puzzle", ["Call", "Strings", "Arrays"], rows)


def measure_memory() -> None:
    """Build and count a million small problems, and abandon an iterator on every hundredth."""
    rows = []
    for number in range(1, 1_000_001):
        problem = dlx.Problem([["a"], [number], ["a", number]])
        assert problem.count() == 2
        if number % 100 == 0:
            next(problem.solutions())
        if number in (10_000, 100_000, 1_000_000):
            pages = int(Path("/proc/self/statm").read_text().split()[1])
            rows.append([f"{number:,}", f"{pages * resource.getpagesize() / 2**20:.1f}"])
    table("Resident memory in a loop of small problems", ["Problems", "MiB"], rows)


if __name__ == "__main__":
    measure_memory()  # First, while no freed memory could hide a leak.
    measure_calls(int(sys.argv[1]))
    measure_bulk(int(sys.argv[1]), sys.argv[2], sys.argv[3:])
