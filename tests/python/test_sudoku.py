"""What each call finds."""

import gzip
import json
import math

import numpy as np
import pandas as pd
import pytest

from dlx import sudoku
from dlx.sudoku import Change, Rules, Status
from samples import CLASHING, DATASETS, EMPTY, PROJECT, PUZZLE, SOLUTION, UNSOLVABLE, digits, lines, solves, with_cell

# In the fourth and fifth rows, the 1s and 3s of these cells can change places.
RECTANGLE = (32, 35, 41, 44)
TWO_WAYS = "".join("." if cell in RECTANGLE else digit for cell, digit in enumerate(SOLUTION))
OTHER_WAY = "".join("31"[digit == "3"] if cell in RECTANGLE else digit for cell, digit in enumerate(SOLUTION))


def test_threads_change_nothing():
    puzzles = np.tile(digits(lines("minimal.txt")), (3, 1))
    puzzles[::7, :20] = 0
    one, many = (sudoku.solve(puzzles, threads=threads) for threads in (1, 3))
    assert np.array_equal(one.solutions, many.solutions)
    assert np.array_equal(one.status, many.status)


@pytest.mark.parametrize("as_strings", [False, True])
def test_more_puzzles_than_one_part_holds(as_strings):
    puzzles, copies = lines("easy.txt"), 1049
    expected = sudoku.solve(puzzles).solutions
    if as_strings:
        assert sudoku.solve(puzzles * copies).solutions[-2000:] == expected * 2
    else:
        solutions = sudoku.solve(np.tile(digits(puzzles), (copies, 1))).solutions
        assert (solutions.reshape(copies, -1, 81) == digits(expected)).all()


def test_counts():
    result = sudoku.count([PUZZLE, TWO_WAYS, EMPTY, UNSOLVABLE], limit=50)
    assert result.count.tolist() == [1, 2, 50, 0]
    assert sudoku.count("." * 16).count == 288
    assert sudoku.count(EMPTY, limit=10**15, timeout=0.01).status is Status.TIMEOUT


def test_scores_are_those_of_a_plain_comparison():
    puzzles = digits(lines("minimal.txt", 600))
    solutions = sudoku.solve(puzzles).solutions
    random = np.random.default_rng(1)
    answers = np.where(random.random(puzzles.shape) < 0.02, random.integers(0, 10, puzzles.shape), solutions)
    same = answers == solutions
    expected = [same.all(1), same.sum(1), (same & (puzzles == 0)).sum(1), (puzzles == 0).sum(1)]
    assert 0 < expected[0].sum() < len(puzzles)

    def fields(score):
        return [score.right, score.right_cells, score.right_blanks, score.blanks]

    for stored in (None, solutions, solutions[::-1]):
        assert np.array_equal(fields(sudoku.score(puzzles, answers, solutions=stored)), expected)
    assert np.array_equal(fields(sudoku.score(puzzles, sudoku.to_strings(answers))), expected)
    alone = [fields(sudoku.score(puzzles[row], answers[row])) for row in range(60) for _ in range(2)]
    assert np.array_equal(alone, np.repeat(np.transpose(expected)[:60], 2, axis=0))


def test_any_solution_is_right():
    assert sudoku.score([TWO_WAYS] * 2, [SOLUTION, OTHER_WAY], solutions=[SOLUTION] * 2).right.all()
    near = [with_cell(grid, 0, "1") for grid in (SOLUTION, OTHER_WAY)]
    assert sudoku.score([TWO_WAYS] * 2, near).right_cells.tolist() == [80, 80]


def test_a_correct_grid_must_keep_the_givens():
    relabelled = SOLUTION.translate(str.maketrans("12", "21"))
    score = sudoku.score(PUZZLE, relabelled)
    assert (score.right, score.right_cells) == (False, 63)


def test_nothing_is_right_without_an_answer_or_a_solution():
    score = sudoku.score([PUZZLE, PUZZLE, UNSOLVABLE, CLASHING, "junk"], ["no", None, SOLUTION, SOLUTION, SOLUTION])
    assert score.status.tolist() == [Status.WRONG_PREDICTION] * 2 + [
        Status.UNSOLVABLE,
        Status.INVALID,
        Status.MALFORMED,
    ]
    assert not score.right.any()
    assert not score.right_cells.any()


@pytest.mark.parametrize("missing", [None, np.nan, np.float64("nan"), pd.NA])
def test_a_missing_answer_is_no_answer(missing):
    puzzle, solution = digits([PUZZLE, SOLUTION])
    for given in (PUZZLE, puzzle):
        score = sudoku.score(given, missing, extract=True)
        assert (score.status, score.right, score.right_cells, score.blanks) == (Status.WRONG_PREDICTION, False, 0, 51)
    for answers in ([missing, solution], [missing, solution.tolist()], pd.Series([missing, solution])):
        assert sudoku.score([PUZZLE] * 2, answers).right_cells.tolist() == [0, 81]
    assert sudoku.solve(missing).status is Status.MALFORMED


@pytest.mark.parametrize("alphabet", ["123456789ABCDEFG", "0123456789abcdef", "ABCDEFGHIJKLMNOPQRSTUVWXY"])
def test_answers_in_the_other_letter_case(alphabet):
    size, side = len(alphabet), math.isqrt(len(alphabet))
    rows = ["".join(alphabet[(r * side + r // side + c) % size] for c in range(size)) for r in range(size)]
    solution = "".join(rows)
    puzzle, wrong = "." * size + solution[size:], with_cell(solution, 0, alphabet[1])
    drawn = "\n".join(map(" ".join, rows))
    answers = [solution.swapcase(), drawn.swapcase(), solution[:99] + solution[99:].swapcase(), wrong.swapcase()]
    assert sudoku.score([puzzle] * 4, answers).right_cells.tolist() == [size**2] * 3 + [size**2 - 1]

    table = "\\begin{array}{" + "c" * size + "}\n" + "".join(" & ".join(row) + " \\\\\n" for row in rows)
    replies = [f"1st: {wrong}\n2nd:\n{drawn.swapcase()}\n", f"1st: {wrong.swapcase()}\n2nd: {solution}"]
    replies += [table] if alphabet == "123456789ABCDEFG" else []
    assert sudoku.score([puzzle] * len(replies), replies, extract=True).right.tolist() == [True] * len(replies)


def test_an_answer_within_free_text():
    reply = f"Given {PUZZLE}, I tried {OTHER_WAY}. No: <answer>{SOLUTION}</answer>"
    assert sudoku.score(PUZZLE, reply, extract=True).right is True
    assert sudoku.score(PUZZLE, reply).right_cells == 0


def test_ratings_are_sudoku_explainers():
    rows = [line.split() for line in (PROJECT / "tests/sudoku/rate/rated.txt").read_text().splitlines()]
    rated = [row for row in rows if row and len(row[0]) == 81 and float(row[1]) < 4][::10]
    assert len(rated) > 10
    assert sudoku.rate([row[0] for row in rated]).rating.tolist() == [float(row[1]) for row in rated]
    unrated = sudoku.rate(EMPTY)
    assert (np.isnan(unrated.rating), unrated.technique, unrated.grade) == (True, "", "")


def test_steps_lead_to_the_solution():
    made = sudoku.generate(5, seed=0, rating=(2.6, 4.4))
    explained = sudoku.explain(made.puzzles)
    assert (explained.grade == "hard").all()
    for index, steps in enumerate(explained.steps):
        grid, solution = made.puzzles[index].reshape(9, 9), made.solutions[index].reshape(9, 9)
        for step in steps:
            assert all(solution[row, column] != digit for row, column, digit in step.eliminate)
            for row, column, digit in step.place:
                grid[row, column] = digit
        assert np.array_equal(grid, solution)
        assert max(step.rating for step in steps) == explained.rating[index]


def test_typos_are_corrected():
    swapped = SOLUTION[1] + SOLUTION[0] + SOLUTION[2:]
    grids = [SOLUTION, with_cell(SOLUTION, 11, "9"), "1" * 81, TWO_WAYS, swapped]
    found = sudoku.typo(grids, max_typos=1, slips="digit")
    assert found.status.tolist() == [
        Status.UNIQUE,
        Status.TYPO,
        Status.UNREPAIRABLE,
        Status.MULTIPLE,
        Status.UNREPAIRABLE,
    ]
    assert found.repairs[:2] == [[], [[Change(row=1, column=2, old=9, new=2)]]]
    assert found.fixed == [SOLUTION, SOLUTION, *grids[2:]]
    assert np.array_equal(sudoku.typo(digits(grids), max_typos=1, slips="digit").fixed, digits(found.fixed))
    assert sudoku.typo(swapped, max_typos=1).fixed == SOLUTION


def test_a_puzzle_is_corrected_only_by_its_key_or_on_request():
    right = with_cell(SOLUTION, 80, ".")
    wrong = with_cell(right, 0, "9")
    found = sudoku.typo([wrong, wrong, wrong, right], [SOLUTION, None, with_cell(SOLUTION, 5, "1"), SOLUTION])
    assert found.fixed == [right, wrong, wrong, right]
    assert (found.mended.tolist(), found.ok.tolist()) == ([True, False, False, False], [False, False, False, True])
    assert (sudoku.typo(wrong).fixed, sudoku.typo(wrong, guess=True).fixed) == (wrong, right)


def test_an_answer_within_prose_counts_only_with_extract():
    rows = "\n".join(" ".join(SOLUTION[start : start + 9]) for start in range(0, 81, 9))
    assert sudoku.score(PUZZLE, rows).right
    assert not sudoku.score(PUZZLE, f"<think>\n{rows}\n</think>\nI give up").right


def test_with_rules_in_prose_only_the_embedded_solution_is_right():
    puzzle = json.dumps({"size": 4, "grid": [[{}] * 4] * 4, "ruleset": "r3c2 is 1.", "solution": "1234341221434321"})
    assert sudoku.score([puzzle] * 2, ["1234341221434321", "1234341223414123"]).right.tolist() == [True, False]


def test_a_single_failure_is_false():
    assert sudoku.solve(PUZZLE).ok is True
    assert all([sudoku.solve(PUZZLE), sudoku.score(PUZZLE, SOLUTION)])
    wrong = with_cell(SOLUTION, 2, "1")
    assert not any([sudoku.solve("junk").status, sudoku.solve("junk"), sudoku.score(PUZZLE, wrong)])
    puzzles = [PUZZLE, TWO_WAYS, UNSOLVABLE, "junk"]
    assert sudoku.solve(puzzles).ok.tolist() == sudoku.rate(puzzles).ok.tolist() == [True, False, False, False]
    assert sudoku.count(puzzles).ok.tolist() == [True, True, True, False]


def test_answers_that_are_all_missing_and_grids_from_parquet():
    assert sudoku.score([PUZZLE] * 3, pd.Series([np.nan] * 3)).right.tolist() == [False] * 3
    as_parquet_has_them = [pd.Series(list(grid.reshape(9, 9))).to_numpy() for grid in digits([PUZZLE, SOLUTION])]
    assert sudoku.solve(pd.Series(as_parquet_has_them)).solutions.shape == (2, 9, 9)
    assert sudoku.score([PUZZLE] * 2, pd.Series(as_parquet_has_them)).right.tolist() == [False, True]


def test_each_call_of_generate_has_its_own_seed():
    made = sudoku.generate(3)
    assert not np.array_equal(made.puzzles[0], sudoku.generate(1).puzzles[0])
    assert np.array_equal(made.puzzles, sudoku.generate(3, made.seed).puzzles)


def test_generating_in_parts():
    whole = sudoku.generate(30, seed=1, clues=(28, 32), symmetry="rotate180")
    part = sudoku.generate(10, seed=1, start=20, clues=(28, 32), symmetry="rotate180", threads=1)
    assert np.array_equal(part.puzzles, whole.puzzles[20:])
    assert all(map(solves, whole.puzzles, whole.solutions))
    clues = whole.puzzles > 0
    assert np.array_equal(clues, clues[:, ::-1])
    assert set(clues.sum(1)) <= set(range(28, 33))


def test_equivalent_puzzles_have_the_same_canonical_form():
    made = sudoku.generate(20, seed=0)
    puzzles, solutions = (sudoku.augment(grids, seed=5) for grids in (made.puzzles, made.solutions))
    assert all(map(solves, puzzles, solutions))
    assert (puzzles != made.puzzles).any(1).all()
    assert np.array_equal(sudoku.augment(made.puzzles[8:], seed=5, start=8), puzzles[8:])
    assert np.array_equal(sudoku.canon(puzzles), sudoku.canon(made.puzzles))
    assert len(set(sudoku.canon(sudoku.to_strings(puzzles)))) == 20


def test_rules_apply():
    made = sudoku.generate(3, seed=0, rules=Rules(variants="diagonal"))
    assert all(len(set(grid[::10])) == 9 for grid in made.solutions)
    for variants, right in [("diagonal", False), ((), True), ("diagonal", False)]:
        assert sudoku.score(EMPTY, SOLUTION, rules=Rules(variants=variants)).right is right


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    "name", ["euler96.txt", "excel-bom-crlf-quoted.csv", "leetcode.json", "sukaku-729.txt", "size6-line.txt"]
)
def test_reading_files(name):
    path = PROJECT / "tests/formats/read" / name
    loaded = sudoku.read(path, strings=True)
    assert (
        sudoku.solve(loaded.puzzles, rules=loaded.rules).solutions == path.with_suffix(".expected").read_text().split()
    )


def test_reading_a_long_compressed_table(tmp_path):
    header, *rows = lines("kaggle.csv")
    path = tmp_path / "table.csv.gz"
    path.write_bytes(gzip.compress("\n".join([header, *rows * 20]).encode()))
    loaded = sudoku.read(path)
    assert np.array_equal(loaded.puzzles, digits([row[:81] for row in rows] * 20))
    assert np.array_equal(loaded.solutions, digits([row[82:] for row in rows] * 20))
    assert sudoku.read(DATASETS / "easy.txt").solutions is None


def test_reading_loses_no_record(tmp_path):
    path = tmp_path / "puzzles.txt"
    path.write_text("\n".join([PUZZLE] * 5000 + [PUZZLE[1:], CLASHING]))
    with pytest.raises(ValueError, match=r"puzzles\.txt:5001: .*80"):
        sudoku.read(path)
    with pytest.warns(UserWarning, match=r"puzzles\.txt:5001: "):
        assert sudoku.read(path, strings=True).puzzles == [PUZZLE] * 5000 + ["", CLASHING]
    with pytest.raises(FileNotFoundError):
        sudoku.read(tmp_path / "absent")
    path.write_bytes(b"\xff no puzzle\n")
    with pytest.raises(ValueError, match=r"puzzles\.txt"):
        sudoku.read(path)


def test_a_rating_says_whether_it_is_exact():
    hardest = "....9..42.....83...3......91.....8...7...3.....4.5..6...542.........1.....963...4"
    assert sudoku.rate([PUZZLE, hardest, "junk"]).rating_exact.tolist() == [True, False, False]
    assert (sudoku.explain(PUZZLE).rating_exact, sudoku.explain(hardest).rating_exact) == (True, False)


def test_typo_compares_puzzles_with_their_stored_solutions():
    twice_wrong = with_cell(with_cell(PUZZLE, 0, "1"), 80, "2")
    found = sudoku.typo([PUZZLE, twice_wrong, PUZZLE], [SOLUTION, SOLUTION, with_cell(SOLUTION, 2, "9")])
    assert found.status.tolist() == [Status.OK, Status.UNREPAIRABLE, Status.OK]
    assert found.disagreements == {1: [(0, 0, 1, 5), (8, 8, 2, 9)]}
    assert found.key_typos == {2: [(0, 2, 9, 4)]}
