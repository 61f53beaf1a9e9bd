"""Variant puzzles, whose strings hold their own rules, among plain ones."""

import itertools
import json

import numpy as np
import pytest

from dlx import sudoku
from dlx.sudoku import Rules, Status
from samples import PUZZLE, SOLUTION, digits, solves, with_cell

THERMO = ".Shape~4x4.Thermo~R1C1~R1C2~R1C3~R1C4"
KILLER = THERMO + ".Cage~3~R2C3~R2C4.~R2C1_3.~R2C3_1.~R3C1_2.~R3C2_1"


def grids_of_four():
    rows = list(itertools.permutations(range(1, 5)))
    for lower in itertools.product(rows, repeat=3):
        grid = np.ravel([rows[0], *lower])
        if all(len(set(grid[column::4])) == 4 for column in range(4)) and solves(0, grid, (2, 2)):
            yield grid


def test_each_puzzle_follows_its_own_rules():
    puzzles = [PUZZLE, KILLER, ".Unheard~R1C1", THERMO, *[PUZZLE] * 1500, KILLER]
    result = sudoku.solve(puzzles)
    assert result.status[:5].tolist() == [
        Status.UNIQUE,
        Status.UNIQUE,
        Status.MALFORMED,
        Status.MULTIPLE,
        Status.UNIQUE,
    ]
    assert result.solutions[1] == result.solutions[-1] == sudoku.solve(KILLER).solutions == "1234341221434321"
    assert result.solutions[4:-1] == [SOLUTION] * 1500
    assert sudoku.count(THERMO).count == len(list(grids_of_four()))


def test_an_answer_must_obey_the_rules():
    answers = ["1234341221434321", "2134341212434321", SOLUTION]
    assert sudoku.score([THERMO, THERMO, PUZZLE], answers).right.tolist() == [True, False, True]
    with pytest.raises(ValueError, match="must be strings"):
        sudoku.score([PUZZLE, THERMO], digits([SOLUTION] * 2))


def test_a_repair_keeps_the_rules():
    givens = "".join(f".~R{cell // 4 + 1}C{cell % 4 + 1}_{digit}" for cell, digit in enumerate("1234341221434322"))
    found = sudoku.typo([THERMO + givens, with_cell(SOLUTION, 0, "1")])
    assert "Thermo" in found.fixed[0]
    assert sudoku.solve(found.fixed).solutions == ["1234341221434321", SOLUTION]


@pytest.mark.parametrize("call", [sudoku.to_array, sudoku.to_strings])
def test_converting_never_drops_rules(call):
    with pytest.raises(ValueError, match=r"puzzles\[1\] has rules"):
        call([PUZZLE, KILLER])


@pytest.mark.parametrize("call", [sudoku.canon, sudoku.augment])
def test_canon_and_augment_give_nothing_for_a_variant(call):
    assert call([PUZZLE, KILLER]) == [call(PUZZLE), ""]


def test_shared_variants_apply_too():
    rules = Rules(4, variants="anti-knight")
    moves = [(a, b) for a in range(16) for b in range(a) if abs((a // 4 - b // 4) * (a % 4 - b % 4)) == 2]
    expected = sum(all(grid[a] != grid[b] for a, b in moves) for grid in grids_of_four())
    assert sudoku.count([THERMO, "1234" + "." * 12], rules=rules).count.tolist() == [expected] * 2


@pytest.mark.parametrize("call", [sudoku.rate, sudoku.explain])
def test_rules_that_cannot_be_rated_affect_no_other_puzzle(call):
    rated = call([PUZZLE, KILLER, PUZZLE])
    assert rated.status.tolist() == [Status.UNIQUE, Status.MALFORMED, Status.UNIQUE]
    assert rated.grade.tolist() == ["easy", "", "easy"]
    with pytest.raises(ValueError, match="cannot rate or explain a puzzle that has the rule AntiKing"):
        call(PUZZLE, rules=Rules(variants="anti-king"))


def test_fpuzzles_json():
    grid = [[{} for _ in range(4)] for _ in range(4)]
    puzzle = {"size": 4, "grid": grid, "thermometer": [{"lines": [["R1C1", "R1C2", "R1C3", "R1C4"]]}]}
    assert sudoku.count(json.dumps(puzzle)).count == len(list(grids_of_four()))


def test_reading_variants(tmp_path):
    path = tmp_path / "mixed.txt"
    path.write_text(f"{PUZZLE}\n{KILLER}\n{PUZZLE}\n")
    assert sudoku.read(path, strings=True).puzzles == [PUZZLE, KILLER, PUZZLE]
    with pytest.raises(ValueError, match=r"mixed\.txt:2: .*strings=True"):
        sudoku.read(path)


def test_a_stored_solution_has_the_size_of_its_puzzle(tmp_path):
    path = tmp_path / "sizes.csv"
    path.write_text(f"puzzle,solution\n.Shape~4x4.Cage~3~R1C1~R1C2,1234341221434321\n{PUZZLE},{SOLUTION}\n")
    assert sudoku.read(path, strings=True).solutions == ["1234341221434321", SOLUTION]


def test_candidates_are_the_digits_of_all_solutions():
    grids = np.array(list(grids_of_four()))
    expected = (grids[:, :, None] == np.arange(1, 5)).any(axis=0)
    found = sudoku.solve([THERMO, ".Shape~4x4.AntiKing", "oops"], candidates=True)
    assert found.candidates == ["".join(np.where(expected, list("1234"), ".").ravel()), "", ""]
    assert found.ok.tolist() == [True, False, False]
    assert found.status.tolist() == [Status.MULTIPLE, Status.UNSOLVABLE, Status.MALFORMED]

    first_row = np.zeros((4, 4), int)
    first_row[0] = range(1, 5)
    assert np.array_equal(sudoku.solve(first_row, candidates=True).candidates, expected.reshape(4, 4, 4))
    assert np.array_equal(sudoku.solve(first_row.reshape(1, 16), candidates=True).candidates, [expected])
    with pytest.raises(ValueError, match="cannot be used together"):
        sudoku.solve(THERMO, candidates=True, first=True)


def test_a_wrong_number_in_a_rule_is_repaired_if_the_key_confirms_it():
    mistyped = KILLER.replace("Cage~3", "Cage~8")
    found = sudoku.typo([mistyped, mistyped], [sudoku.solve(KILLER).solutions, None])
    assert found.repairs == [[[sudoku.RuleChange(1, 2, 8, 3, "cage")]]] * 2
    assert found.fixed == [KILLER, mistyped]
    assert not found.key_typos
