"""A process that is forked while other threads are in a call can make calls of its own."""

import subprocess
import sys

SCRIPT = """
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


def test_children_of_a_busy_parent_work() -> None:
    subprocess.run([sys.executable, "-W", "ignore::DeprecationWarning", "-c", SCRIPT], check=True, timeout=600)
