"""Signals, threads, forks and exits. The searches here would never end, so a fault shows as a hang."""

import concurrent.futures
import multiprocessing
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time

import numpy as np
import pytest

import dlx
from dlx import sudoku
from samples import EMPTY, PUZZLE, SOLUTION, digits, lines, queens

OPTIONS, SECONDARY = queens(40)
HUGE = dlx.Problem(OPTIONS, secondary=SECONDARY)
TINY = dlx.Problem([["a"], ["b"], ["a", "b"]])


def thread_count():
    """Threads that have been joined may be listed for a moment longer."""
    time.sleep(0.1)
    return len(os.listdir("/proc/self/task"))


def read_a_pipe_without_a_writer():
    with tempfile.TemporaryDirectory() as folder:
        os.mkfifo(f"{folder}/pipe")
        sudoku.read(f"{folder}/pipe")


@pytest.mark.parametrize(
    "search",
    [
        HUGE.count,
        HUGE.sample,
        lambda: TINY.sample(2 * 10**7),
        lambda: HUGE.cheapest(10**12),
        lambda: all(HUGE.solutions()),
        lambda: sudoku.count(EMPTY, limit=10**18),
        lambda: sudoku.count([EMPTY] * 9, limit=10**18, threads=2),
        lambda: sudoku.rate(lines("hard.txt") * 1000),
        lambda: sudoku.generate(10**5, rules=sudoku.Rules(25)),
        read_a_pipe_without_a_writer,
    ],
)
def test_ctrl_c_stops_a_search(search):
    """The signal comes from a Python thread, which can send it only if the GIL is free."""
    before = thread_count()
    timer = threading.Timer(0.2, signal.raise_signal, [signal.SIGINT])
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            search()
    finally:
        timer.cancel()
        timer.join()
        signal.signal(signal.SIGINT, previous)
    assert thread_count() == before


def test_a_timeout_leaves_the_problem_usable():
    with pytest.raises(TimeoutError):
        HUGE.count(timeout=0.02)
    assert len(HUGE.first()) == 40


@pytest.mark.parametrize(
    ("problem", "n"),
    [(TINY, 2 * 10**7), (dlx.Problem([item] for item in range(2000)), 30_000)],
    ids=["while drawing", "while making lists"],
)
def test_a_timeout_ends_a_large_sample(problem, n):
    with pytest.raises(TimeoutError):
        problem.sample(n, timeout=0.2)


@pytest.mark.parametrize("taken", [0, 1, 50])
def test_an_abandoned_iterator_ends_its_search(taken):
    before = thread_count()
    solutions = HUGE.solutions()
    assert len({tuple(next(solutions)) for _ in range(taken)}) == taken
    del solutions
    assert thread_count() == before


def test_threads_share_the_package():
    puzzles = lines("minimal.txt", 200)
    with concurrent.futures.ThreadPoolExecutor(4) as pool:
        assert [result.solutions for result in pool.map(sudoku.solve, puzzles)] == sudoku.solve(puzzles).solutions


def load_batch(problem):
    puzzles = np.tile(digits([PUZZLE]), (3000, 1))
    return sudoku.solve(puzzles, threads=2), sudoku.score(PUZZLE, SOLUTION).right, problem.count(threads=2)


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_workers_of_a_parent_that_has_used_threads(method):
    options, secondary = queens(10)
    problem = dlx.Problem(options, secondary=secondary)
    load_batch(problem)
    with multiprocessing.get_context(method).Pool(2) as pool:
        for solved, right, count in pool.map_async(load_batch, [problem] * 2).get(timeout=300):
            assert ((solved.solutions == digits([SOLUTION])).all(), right, count) == (True, True, 724)


ENDLESS = "import dlx, os, threading, time\nproblem = dlx.Problem([item] for item in range(99) for _ in 'ab')\n"


@pytest.mark.parametrize(
    "script",
    [
        "solutions = problem.solutions(); next(solutions)",
        "threading.Thread(target=lambda: all(iter(problem.first, None)), daemon=True).start(); time.sleep(0.1)",
        """
solutions = problem.solutions(); next(solutions)
if os.fork():
    raise SystemExit(os.wait()[1] != 0)
try:
    next(solutions)
    raise SystemExit(1)
except RuntimeError:
    assert next(problem.solutions())
""",
    ],
)
def test_a_program_ends_cleanly(script):
    subprocess.run([sys.executable, "-c", ENDLESS + script], check=True, timeout=300)


FORK_WHILE_BUSY = """
import os, signal, threading
import numpy as np
from dlx import sudoku

puzzles = np.tile(sudoku.generate(1000, seed=1).puzzles, (3, 1))

def all_solved():
    return (sudoku.solve(puzzles, threads=4).status == sudoku.Status.UNIQUE).all()

all_solved()
for _ in range(2):
    threading.Thread(target=lambda: all(iter(all_solved, None)), daemon=True).start()
for _ in range(300):
    if os.fork() == 0:
        signal.alarm(60)
        os._exit(0 if all_solved() else 1)
    status = os.wait()[1]
    assert status == 0, status
"""


def test_a_child_forked_while_other_threads_are_in_a_call_works():
    subprocess.run([sys.executable, "-W", "ignore::DeprecationWarning", "-c", FORK_WHILE_BUSY], check=True, timeout=600)
