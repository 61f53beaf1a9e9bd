"""Puzzles and checks that do not use the package."""

from pathlib import Path

import numpy as np

PROJECT = Path(__file__).parents[2]
DATASETS = PROJECT / "datasets"


def lines(name, count=None):
    return (DATASETS / name).read_text().split()[:count]


def digits(strings):
    return np.array([[0 if cell == "." else int(cell, 36) for cell in string] for string in strings], np.uint8)


def solves(puzzle, grid, box=(3, 3)):
    """Whether a flat grid keeps the givens and has each digit once in each row, column and box."""
    height, width = box
    size = height * width
    square = np.reshape(grid, (size, size))
    boxes = square.reshape(width, height, height, width).swapaxes(1, 2).reshape(size, size)
    houses = np.sort(np.concatenate([square, square.T, boxes]))
    return (houses == np.arange(1, size + 1)).all() and ((puzzle == 0) | (puzzle == grid)).all()


def with_cell(string, cell, symbol):
    return string[:cell] + symbol + string[cell + 1 :]


def queens(size):
    """The options and secondary items of the n-queens problem."""
    options = [[("row", r), ("column", c), ("up", r + c), ("down", r - c)] for r in range(size) for c in range(size)]
    return options, [item for option in options for item in option[2:]]


PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
SOLUTION = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
CLASHING = with_cell(PUZZLE, 2, "5")
UNSOLVABLE = with_cell(PUZZLE, 2, "1")
EMPTY = "." * 81
