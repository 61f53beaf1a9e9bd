"""split and dedup choose the rows that the command does; score takes tokens that are no digits."""

import json
import subprocess

import numpy as np
import pytest

from dlx import sudoku
from samples import EMPTY, PUZZLE, SOLUTION, digits, lines, with_cell


def kept_by_command(tmp_path, puzzles, *arguments):
    (tmp_path / "t.csv").write_text("id,puzzle\n" + "".join(f"{n},{each}\n" for n, each in enumerate(puzzles)))
    done = subprocess.run(["dlx", *map(str, arguments), tmp_path / "t.csv"], capture_output=True, text=True)
    assert done.returncode < 2, done.stderr
    return [int(line.split(",")[0]) for line in done.stdout.splitlines()[1:]]


@pytest.mark.parametrize("size", [4, 6, 9])
def test_the_same_rows_as_the_command(size, tmp_path):
    made = sudoku.to_strings(sudoku.generate(1500, seed=size, rules=sudoku.Rules(size)).puzzles)
    puzzles = [*made, "junk", *sudoku.augment(made[::3], seed=1), "junk", "." * size**2]
    kept = sudoku.dedup(puzzles, threads=3)
    assert np.flatnonzero(kept).tolist() == kept_by_command(tmp_path, puzzles, "dedup")
    assert kept[1500] > kept[1501]

    (tmp_path / "other").write_text("\n".join(made[:9]))
    against = kept_by_command(tmp_path, puzzles, "dedup", "--against", tmp_path / "other")
    assert np.flatnonzero(sudoku.dedup(puzzles, against=digits(made[:9]))).tolist() == against

    for disjoint in None, "puzzle", "solution":
        flags = ["--test=0.3", "--seed=7", "--test-output=/dev/null", *[f"--disjoint={disjoint}"] * bool(disjoint)]
        is_test = sudoku.split(puzzles, 0.3, 7, disjoint=disjoint)
        assert np.flatnonzero(~is_test).tolist() == kept_by_command(tmp_path, puzzles, "split", *flags)
        assert (sudoku.split(digits(made), 0.3, 7, disjoint=disjoint) == is_test[:1500]).all()


def test_a_split_that_would_share_a_solution_is_refused():
    puzzles = [SOLUTION[:count] + PUZZLE[count:] for count in range(40)]
    with pytest.raises(ValueError, match=r"puzzles\[\d+\].*same solution.*disjoint='solution'"):
        sudoku.split(puzzles, 0.5)
    assert 0 < sudoku.split(puzzles, 0.5, disjoint="puzzle").sum() < 40
    assert len(set(sudoku.split(puzzles, 0.5, disjoint="solution"))) == 1


def test_stored_solutions_tell_puzzles_with_several_apart():
    solutions = sudoku.generate(2, seed=1).solutions[[0, 1, 0]]
    assert sudoku.dedup([EMPTY] * 3).tolist() == [True, False, False]
    assert sudoku.dedup([EMPTY] * 3, solutions=solutions).tolist() == [True, True, False]


def test_few_puzzles():
    assert (sudoku.dedup(PUZZLE), sudoku.dedup(PUZZLE, PUZZLE), sudoku.split(PUZZLE, 1)) == (True, False, True)
    assert sudoku.dedup([]).shape == sudoku.split(np.zeros((0, 81), int)).shape == (0,)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: sudoku.split([PUZZLE], 10), "fraction"),
        (lambda: sudoku.split([PUZZLE], float("nan")), "fraction"),
        (lambda: sudoku.split([PUZZLE], disjoint="grid"), "puzzle, solution"),
        (lambda: sudoku.dedup(np.zeros((2, 256), int)), "only for 4x4"),
        (lambda: sudoku.dedup(digits([PUZZLE] * 2) + 1), "is 10"),
        (lambda: sudoku.split(digits([PUZZLE] * 2) + 200, disjoint="puzzle"), "is 205"),
        (lambda: sudoku.dedup([PUZZLE], digits([PUZZLE]) + 1), r"against\[0, \d+\] is 10"),
        (lambda: sudoku.score([PUZZLE], np.array([list(SOLUTION)], object)), r"answers\[0, 0\] is '5'"),
        (lambda: sudoku.dedup([PUZZLE], [PUZZLE, "junk"]), r"against\[1\]"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize(
    ("kind", "token"),
    [("u1", 10), ("u1", 255), ("i1", -1), ("i8", -100), ("i4", 256 + 4), ("f4", np.nan), ("f8", 4.5), ("O", None)],
)
def test_a_token_that_is_no_digit_is_one_wrong_cell(kind, token):
    answers = digits([SOLUTION] * 2).astype(kind)
    answers[1, 2] = token
    before = answers.copy()
    score = sudoku.score([PUZZLE] * 2, answers)
    assert (score.right.tolist(), score.right_cells.tolist()) == ([True, False], [81, 80])
    assert sudoku.score(PUZZLE, answers[1]).right_blanks == 50
    assert answers.tobytes() == before.tobytes()


def test_so_it_is_in_text_and_in_the_command():
    cells = [int(digit) for digit in SOLUTION]
    padded = [*SOLUTION[:2], "<pad>", *SOLUTION[3:]]
    rows = [padded[start : start + 9] for start in range(0, 81, 9)]
    one_wrong = [
        with_cell(SOLUTION, 2, "#"),
        " " + with_cell(SOLUTION, 2, "\ufffd") + "\n",
        "".join(padded),
        "\n".join(map(" ".join, rows)),
        "\n".join(map("".join, rows)),
        json.dumps([*cells[:2], -100, *cells[3:]]),
        json.dumps([*cells[:2], 10, *cells[3:]]),
    ]
    no_grids = [
        "#" * 41 + SOLUTION[41:],
        SOLUTION[:40] + "#" + SOLUTION[40:],
        SOLUTION[1:] + " ",
        " ".join(SOLUTION[:41]),
        "So: " + SOLUTION[3:],
    ]
    answers = one_wrong + no_grids
    assert sudoku.score([PUZZLE] * 12, answers).right_cells.tolist() == [80] * 7 + [0] * 5
    records = "".join(json.dumps({"puzzle": PUZZLE, "guess": answer}) + "\n" for answer in answers)
    check = ["dlx", "check", "--prediction=guess", "--format=line"]
    printed = subprocess.run(check, input=records, capture_output=True, text=True).stdout
    assert printed == "wrong-prediction r1c3 .->4\n" * 7 + "wrong-prediction\n" * 5

    large = sudoku.solve(lines("16x16.txt")[0]).solutions
    for cells in large, [str(int(cell, 17)) for cell in large]:
        assert sudoku.score(large, " ".join(["<pad>", *cells[1:]])).right_cells == 255
