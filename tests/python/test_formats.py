"""Every way of passing puzzles gives the same answers, or an error that says where."""

import itertools
import pickle
import re
import tracemalloc

import numpy as np
import pandas as pd
import pytest

import dlx
from dlx import sudoku
from dlx.sudoku import Rules, Status
from samples import CLASHING, DATASETS, EMPTY, PUZZLE, SOLUTION, UNSOLVABLE, digits, lines, solves, with_cell

STRINGS = lines("minimal.txt", 40)
ARRAY = digits(STRINGS)
CALLS = [
    sudoku.solve,
    sudoku.count,
    sudoku.rate,
    sudoku.explain,
    sudoku.typo,
    sudoku.canon,
    sudoku.augment,
    sudoku.to_array,
    sudoku.to_strings,
    lambda puzzles: sudoku.score(puzzles, np.zeros_like(puzzles)),
]


def test_solutions_keep_the_rules_and_the_form():
    flat = sudoku.solve(ARRAY)
    assert (flat.status == Status.UNIQUE).all()
    assert flat.solutions.dtype == np.uint8
    assert all(map(solves, ARRAY, flat.solutions))
    assert np.array_equal(sudoku.solve(ARRAY.reshape(-1, 9, 9)).solutions, flat.solutions.reshape(-1, 9, 9))
    assert np.array_equal(digits(sudoku.solve(STRINGS).solutions), flat.solutions)


def test_a_single_puzzle_gives_plain_values():
    result = sudoku.solve(PUZZLE)
    assert (result.solutions, result.status is Status.UNIQUE) == (SOLUTION, True)
    puzzle, solution = digits([PUZZLE, SOLUTION])
    for shape in [(81,), (9, 9), (1, 81), (1, 9, 9)]:
        result = sudoku.solve(puzzle.reshape(shape))
        assert np.array_equal(result.solutions, solution.reshape(shape))
        assert np.shape(result.status) == ((1,) if shape[0] == 1 else ())


def test_a_single_puzzle_gets_what_it_would_in_a_batch():
    puzzles = [*lines("easy.txt", 30), *lines("hard.txt", 10), CLASHING, UNSOLVABLE, EMPTY, SOLUTION, "junk"]
    puzzles += [puzzle.replace("1", ".") for puzzle in puzzles]
    for first in (False, True):
        batch = sudoku.solve(puzzles, first=first)
        alone = [sudoku.solve(puzzle, first=first) for puzzle in puzzles]
        assert [(r.status, r.solutions) for r in alone] == list(zip(batch.status, batch.solutions, strict=True))


@pytest.mark.parametrize(
    "convert",
    [
        *(lambda a, dtype=dtype: a.astype(dtype) for dtype in ["i1", "u2", ">i2", "i4", ">u4", "i8", "u8", "f4", "O"]),
        np.asfortranarray,
        lambda a: np.repeat(a, 2, axis=1)[:, ::2],
        lambda a: a[::-1].copy()[::-1],
        lambda a: np.frombuffer(b"\0" + a.astype("i8").tobytes(), "i8", offset=1).reshape(a.shape),
        lambda a: np.frombuffer(a.tobytes(), np.uint8).reshape(a.shape),
        lambda a: np.ma.masked_equal(np.where(a == 0, 99, a), 99),
        lambda a: a.tolist(),
        pd.DataFrame,
        lambda a: pd.Series(list(a)),
    ],
)
def test_any_array_gives_the_same_answer(convert):
    assert np.array_equal(sudoku.solve(convert(ARRAY)).solutions, sudoku.solve(ARRAY).solutions)


@pytest.mark.parametrize(
    "convert",
    [tuple, iter, np.array, pd.Series, lambda s: pd.Series(s, dtype="string"), lambda s: np.array(s, dtype="S")],
)
def test_any_strings_give_the_same_answer(convert):
    assert sudoku.solve(convert(STRINGS)).solutions == sudoku.solve(STRINGS).solutions


def test_contiguous_bytes_are_neither_copied_nor_changed():
    puzzles = np.tile(ARRAY, (100, 1))
    tracemalloc.start()
    sudoku.count(puzzles)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < puzzles.nbytes / 4
    assert np.array_equal(puzzles, np.tile(ARRAY, (100, 1)))


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.parametrize(
    ("dtype", "value"),
    [("u1", 10), ("i1", -1), ("i2", 257), ("i8", -255), ("u8", 2**32 + 1), ("f8", 1.5), ("f8", np.nan), ("O", 2**70)],
)
def test_a_value_that_is_no_digit_is_refused_with_its_index(call, dtype, value):
    puzzles = ARRAY.astype(dtype)
    puzzles[7, 11] = value
    with pytest.raises(ValueError, match=rf"puzzles\[7, 11\] is {value},"):
        call(puzzles)
    with pytest.raises(ValueError, match=r"puzzles\[1, 2\]"):
        call(np.asfortranarray(puzzles[7].reshape(9, 9)))


@pytest.mark.parametrize("shape", [(), (80,), (3, 82), (2, 9, 8), (2, 2, 9, 9), (16, 16)])
def test_other_shapes_are_refused(shape):
    with pytest.raises(ValueError, match="shape"):
        sudoku.solve(np.zeros(shape, int))


def test_rules_decide_an_ambiguous_shape():
    grids = sudoku.generate(16, seed=0, rules=Rules(4)).puzzles
    assert sudoku.solve(grids, rules=Rules(4)).status.shape == (16,)
    assert sudoku.solve(np.ones((16, 16), int), rules=Rules(16)).status is Status.INVALID
    with pytest.raises(ValueError, match="as 9x9 grids"):
        sudoku.solve(grids, rules=Rules())


def test_a_bad_string_gets_its_status():
    puzzles = ["junk", PUZZLE, PUZZLE[1:], None, np.nan, "", "\ud800", CLASHING, UNSOLVABLE, EMPTY, PUZZLE]
    expected = [Status.MALFORMED, Status.UNIQUE, *[Status.MALFORMED] * 5, Status.INVALID, Status.UNSOLVABLE]
    expected += [Status.MULTIPLE, Status.UNIQUE]
    for call in (sudoku.solve, sudoku.rate, sudoku.explain, lambda puzzles: sudoku.count(puzzles, limit=9)):
        assert call(puzzles).status.tolist() == expected
    assert sudoku.solve(puzzles).solutions[:9] == ["", SOLUTION, *[""] * 7]
    assert sudoku.typo(puzzles).fixed[:4] == puzzles[:4]
    assert sudoku.canon(puzzles)[0] == ""
    assert sudoku.solve(pd.Series([None], dtype="string")).status.tolist() == [Status.MALFORMED]
    with pytest.raises(ValueError, match=r"puzzles\[1\] is malformed"):
        sudoku.to_array([PUZZLE, "junk"])


def written(size, alphabet="123456789ABCDEFG", gap=""):
    """Three puzzles and their solutions."""
    made = sudoku.generate(3, seed=0, rules=Rules(size), clues=int(size * size * 0.7))
    symbols = [".", *alphabet]
    return [[gap.join(symbols[digit] for digit in grid) for grid in grids] for grids in (made.puzzles, made.solutions)]


@pytest.mark.parametrize("place", [0, 1, 3])
@pytest.mark.parametrize(("size", "odd_size"), [*itertools.permutations([4, 6, 16], 2), (9, 4), (9, 6), (9, 16)])
@pytest.mark.parametrize("gap", ["", " "])
def test_a_string_of_another_size_affects_no_other(size, odd_size, place, gap):
    puzzles, solutions = written(size, gap=gap)[0], written(size)[1]
    puzzles.insert(place, written(odd_size, gap=gap)[0][0])
    solutions.insert(place, "")
    result = sudoku.solve(puzzles)
    assert (result.solutions, result.status[place]) == (solutions, Status.MALFORMED)


@pytest.mark.parametrize("odd", ["Z" + "1" * 255, "G" + "1" * 255, "12 " * 256, "1" * 49, "a,b\n1,2", "\0", "{"])
@pytest.mark.parametrize("place", [0, 3])
def test_a_string_in_other_symbols_affects_no_other(odd, place):
    puzzles, solutions = written(16, "0123456789ABCDEF")
    puzzles.insert(place, odd)
    solutions.insert(place, "")
    result = sudoku.solve(puzzles)
    assert (result.solutions, result.status[place]) == (solutions, Status.MALFORMED)


def test_strings_show_their_boxes_and_numbers():
    puzzles, solutions = written(16, [str(n) for n in range(1, 17)], " ")
    assert sudoku.solve(puzzles).solutions == solutions
    made = sudoku.generate(1, seed=0, rules=Rules(box=(3, 2)))
    rows = ["{} {} | {} {} | {} {}".format(*row) for row in made.puzzles.reshape(6, 6)]
    drawn = "\n".join([*rows[:3], "----+-----+----", *rows[3:]])
    assert sudoku.solve(["junk", drawn, drawn]).solutions == ["", *sudoku.to_strings(made.solutions) * 2]


def test_strings_as_people_write_them():
    rows = [PUZZLE[start : start + 9] for start in range(0, 81, 9)]
    nested = digits([PUZZLE]).reshape(9, 9)
    marks = "".join("123456789" if cell == "." else with_cell("." * 9, int(cell) - 1, cell) for cell in PUZZLE)
    writings = [f" {PUZZLE}\r\n", PUZZLE.replace(".", "0"), " ".join(PUZZLE), "\n".join(rows), marks]
    writings += [str(nested.tolist()), str(nested), "\n".join(f"{r[:3]} | {r[3:6]} | {r[6:]}" for r in rows)]
    assert sudoku.solve(writings).solutions == [SOLUTION] * len(writings)
    assert [sudoku.solve(writing).solutions for writing in writings] == [SOLUTION] * len(writings)


@pytest.mark.parametrize("box", [(2, 2), (2, 3), (4, 4)])
def test_other_sizes(box):
    made = sudoku.generate(2, seed=0, rules=Rules(box=box), clues=int((box[0] * box[1]) ** 2 * 0.7))
    assert all(solves(puzzle, grid, box) for puzzle, grid in zip(made.puzzles, made.solutions, strict=True))
    assert np.array_equal(sudoku.solve(made.puzzles).solutions, made.solutions)
    assert np.array_equal(digits(sudoku.solve(sudoku.to_strings(made.puzzles)).solutions), made.solutions)


def test_solutions_keep_the_symbols_of_the_puzzles():
    made = sudoku.generate(2, seed=0, rules=Rules(16), clues=180)
    puzzles, solutions = (
        ["".join(".0123456789ABCDEF"[digit] for digit in grid) for grid in grids]
        for grids in (made.puzzles, made.solutions)
    )
    assert sudoku.solve(puzzles).solutions == solutions


@pytest.mark.parametrize("call", CALLS[:-1])
@pytest.mark.parametrize("nothing", [[], np.zeros((0, 81), np.uint8)])
def test_no_puzzles(call, nothing):
    result = call(nothing)
    assert len(getattr(result, "status", result)) == 0


def test_rules_and_results_can_be_pickled():
    for rules in [Rules(6, box=(3, 2)), Rules(regions="AAABCABBCCDBCDDD"), Rules(4, variants="diagonal")]:
        copy = pickle.loads(pickle.dumps(rules))
        assert copy == rules
        assert np.array_equal(sudoku.generate(3, 0, rules=copy).puzzles, sudoku.generate(3, 0, rules=rules).puzzles)
    result = sudoku.explain(PUZZLE)
    copy = pickle.loads(pickle.dumps(result))
    assert (copy.status, copy.steps) == (Status.UNIQUE, result.steps)


def test_pickles_hold_only_public_names():
    results = [call(PUZZLE) for call in CALLS[:4]] + [sudoku.typo(with_cell(SOLUTION, 0, "1")), sudoku.generate(1)]
    results += [sudoku.score(PUZZLE, SOLUTION), sudoku.read(DATASETS / "easy.txt")]
    problem = dlx.Problem([["a"]])
    stored = pickle.dumps([results, problem, problem.cheapest()], protocol=2)
    assert set(re.findall(rb"c(dlx[\w.]*)\n", stored)) == {b"dlx", b"dlx.sudoku"}


@pytest.mark.parametrize(
    "state",
    [("options", [(1, 1)], [0, 0], [None, None], [1, 2], [7, 5]), ("file", b"p", b"1 2\n7 1 1\n5 1 1\n", "orlib", 0)],
)
def test_stored_problems_stay_readable(state):
    problem = dlx.Problem.__new__(dlx.Problem)
    problem.__setstate__(state)
    assert problem.cheapest() == [dlx.PricedSolution(5, [1])]


def test_a_status_is_true_if_solved_and_prints_as_a_word():
    status = sudoku.solve(PUZZLE).status
    assert (str(status), f"{status}", f"{status:>7}") == ("unique", "unique", " unique")
    assert [each for each in Status if each] == [Status.UNIQUE, Status.SOLVED]
    assert f"{Status.WRONG_SOLUTION}" == "wrong-solution"
    assert sudoku.solve([PUZZLE, "junk"]).status.tolist() == [1, 7]


def test_numpys_own_numbers_and_strings_will_do():
    made = sudoku.generate(
        2.0, seed=np.uint8(1), clues=np.array([30.0, 32]), symmetry=np.str_("flip"), threads=np.int64(1)
    )
    assert np.array_equal(made.puzzles, sudoku.generate(2, seed=1, clues=(30, 32), symmetry="flip").puzzles)
    assert sudoku.count(EMPTY, limit=1e3, threads=2.0, timeout=np.float32(60)).count == 1000
    assert Rules(np.int64(6), box=np.array([3, 2]), variants=np.array(["diagonal"])) == Rules(
        box=(3, 2), variants="diagonal"
    )
    assert Rules(variants="none") == Rules()


@pytest.mark.parametrize(
    "convert", [np.array, np.ravel, lambda rows: np.array(rows) / 2, list, lambda _: ["aaab", "cabb", "ccdb", "cddd"]]
)
def test_regions_as_an_array(convert):
    labels = [[10, 10, 10, 0], [7, 10, 0, 0], [7, 7, 300, 0], [7, 300, 300, 300]]
    assert Rules(regions=convert(labels)) == Rules(regions="aaabcabbccdbcddd")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: sudoku.read(DATASETS / "kaggle.csv", column=0), "column must be .* '1' for the first, not 0"),
        (lambda: sudoku.read(DATASETS / "kaggle.csv", column=1), "column must be"),
        (lambda: sudoku.solve(PUZZLE, threads="2"), "threads must be an integer"),
        (lambda: sudoku.canon(PUZZLE, threads=True), "threads must be an integer"),
        (lambda: sudoku.rate(PUZZLE, timeout="1"), "timeout must be a number"),
        (lambda: sudoku.solve(5), "puzzles must be integers"),
        (lambda: sudoku.solve({"first": PUZZLE}), "not a mapping"),
        (lambda: sudoku.typo(PUZZLE, slips=1), "a slip must be a string"),
        (lambda: sudoku.generate(1, grade=1), "grade must be a string"),
        (lambda: sudoku.generate(1, symmetry=None), "symmetry must be a string"),
        (lambda: sudoku.generate(1, rating=("2", "3")), "rating must be a number"),
        (lambda: Rules("9"), "size must be an integer"),
        (lambda: Rules(box=3), "box must be a pair"),
        (lambda: Rules(box="2x3"), "box must be a pair"),
        (lambda: Rules(variants=[1]), "a variant must be a string"),
    ],
)
def test_wrong_types_are_named(call, message):
    with pytest.raises(TypeError, match=message):
        call()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: sudoku.solve(PUZZLE, threads=0), "threads"),
        (lambda: sudoku.solve(PUZZLE, timeout=-1), "timeout"),
        (lambda: sudoku.count(PUZZLE, limit=0), "limit"),
        (lambda: sudoku.generate(-1), "n must"),
        (lambda: sudoku.generate(1, clues=range(25, 27)), "clues"),
        (lambda: sudoku.generate(1, rating=(3, 2)), "rating"),
        (lambda: sudoku.generate(1, grade="tough"), "easy, medium"),
        (lambda: sudoku.generate(1, grade="easy", rating=1.2), "not both"),
        (lambda: sudoku.typo(PUZZLE, slips="slide"), "digit, move, swap"),
        (lambda: sudoku.canon(PUZZLE, rules=Rules(variants="diagonal")), "only for 4x4, 6x6 and classic"),
        (lambda: sudoku.score(STRINGS, STRINGS[1:]), "40 puzzles but 39 answers"),
        (lambda: sudoku.score(ARRAY, ARRAY, solutions=ARRAY + 1), r"solutions\[0, \d+\] is 10"),
        (lambda: sudoku.solve(PUZZLE, threads=2**40), "threads"),
        (lambda: sudoku.generate(1, clues=30.5), "clues must be a whole number"),
        (lambda: sudoku.generate(1, clues=2**40), "clues"),
        (lambda: sudoku.solve([ARRAY[0], None]), "one shape"),
        (lambda: Rules(regions=np.zeros((2, 8))), r"regions must have a shape .* not \(2, 8\)"),
        (lambda: Rules(regions=np.arange(81)), "81 labels"),
        (lambda: Rules(7), "prime"),
        (lambda: Rules(9, box=(2, 3)), "size 6"),
        (lambda: Rules(variants="x"), "diagonal"),
    ],
)
def test_bad_arguments_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
