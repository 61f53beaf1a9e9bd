"""Parquet and NumPy files: `read` takes them, and the command's messages convert them."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from dlx import sudoku
from samples import DATASETS, digits

KAGGLE = pd.read_csv(DATASETS / "kaggle.csv", dtype=str)
PUZZLES, SOLUTIONS = digits(KAGGLE.quizzes), digits(KAGGLE.solutions)


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)


@pytest.fixture
def pa():
    pytest.importorskip("pyarrow.parquet")
    return pytest.importorskip("pyarrow")


def follow_advice(*arguments, before=()):
    """Runs a command that must be refused, then `before`, and then the line in its message."""
    refused = subprocess.run(["dlx", *arguments], capture_output=True, text=True)
    assert (refused.returncode, refused.stdout) == (2, "")
    if before:
        subprocess.run(["dlx", *before], check=True)
    subprocess.run(refused.stderr.splitlines()[1], shell=True, check=True)


def assert_holds_the_grids(name, solutions=SOLUTIONS):
    loaded = sudoku.read(name)
    assert np.array_equal(loaded.puzzles, PUZZLES)
    assert loaded.solutions is None if solutions is None else np.array_equal(loaded.solutions, solutions)


TABLES = {
    "strings": lambda pa: {"id": range(200), "answer": KAGGLE.solutions, "question": KAGGLE.quizzes},
    "lists": lambda pa: {"puzzle": PUZZLES.tolist(), "solution": SOLUTIONS.tolist()},
    "rows": lambda pa: {"puzzle": PUZZLES.reshape(-1, 9, 9).tolist(), "solution": SOLUTIONS.reshape(-1, 9, 9).tolist()},
    "fixed": lambda pa: {"x": pa.FixedSizeListArray.from_arrays(PUZZLES.ravel(), 81), "y": KAGGLE.solutions},
    "other types": lambda pa: {
        "image": [b"\xff\xfe"] * 200,
        "chat": [[{"role": "user", "content": "Hello"}]] * 200,
        "puzzle": pa.array(KAGGLE.quizzes).dictionary_encode(),
        "solution": KAGGLE.solutions,
    },
}


@pytest.mark.parametrize("kind", TABLES)
def test_a_parquet_table_is_read_and_converted(pa, kind):
    pa.parquet.write_table(pa.table(TABLES[kind](pa)), "it's a.parquet", row_group_size=70)
    assert_holds_the_grids("it's a.parquet")
    follow_advice("solve", "it's a.parquet")
    assert_holds_the_grids("it's a.parquet.csv")


def test_inner_fields_and_named_columns(pa):
    rows = [{"puzzle": puzzle, "solution": solution} for puzzle, solution in KAGGLE.to_numpy()]
    pa.parquet.write_table(pa.table({"data": rows * 30}), "t.parquet")
    assert np.array_equal(sudoku.read("t.parquet").solutions, np.tile(SOLUTIONS, (30, 1)))
    assert sudoku.read("t.parquet", column="data.solution", strings=True).puzzles == KAGGLE.solutions.tolist() * 30


def test_a_bad_row_is_named_by_its_number(pa):
    puzzles = KAGGLE.quizzes.tolist() * 30
    puzzles[5000] = None
    pa.parquet.write_table(pa.table({"note": [None, "two\nlines"] * 3000, "puzzle": puzzles}), "t.parquet")
    with pytest.raises(ValueError, match=r"^t\.parquet, row 5000: "):
        sudoku.read("t.parquet")
    with pytest.warns(UserWarning, match=r"^t\.parquet, row 5000"):
        assert np.flatnonzero(~sudoku.read("t.parquet", strings=True).ok).tolist() == [5000]


def test_columns_that_are_no_text_are_not_lost(pa):
    solutions = [b"\xff", *KAGGLE.solutions[1:].str.encode("ascii")]
    table = {"puzzle": KAGGLE.quizzes, "solution": solutions, "cages": [[{"sum": 3, "cells": [0, 1]}]] * 200}
    pa.parquet.write_table(pa.table(table), "t.parquet")
    with pytest.warns(UserWarning, match="cages|row 0") as caught:
        assert np.array_equal(sudoku.read("t.parquet").solutions[1:], SOLUTIONS[1:])
    assert len(caught) == 2


def test_tensors_prompts_and_long_text(pa):
    tensors = [pa.FixedShapeTensorArray.from_numpy_ndarray(grids.reshape(-1, 9, 9)) for grids in (PUZZLES, SOLUTIONS)]
    others = {"100%": [float("nan")] * 200, "thoughts": ["think\n" * 1500] * 200}
    pa.parquet.write_table(pa.table({"puzzle": tensors[0], "solution": tensors[1], **others}), "t.parquet")
    assert_holds_the_grids("t.parquet")
    prompts = [[{"role": "user", "content": f"Solve: {puzzle}"}] for puzzle in KAGGLE.quizzes]
    rewards = [{"style": "rule", "ground_truth": solution} for solution in KAGGLE.solutions]
    pa.parquet.write_table(pa.table({"prompt": prompts, "reward_model": rewards}), "t.parquet")
    assert_holds_the_grids("t.parquet")


@pytest.mark.parametrize("row", [0, 7, 199])
@pytest.mark.parametrize("grids", [KAGGLE.quizzes.tolist(), PUZZLES.tolist()], ids=["strings", "lists"])
def test_a_row_of_nulls_keeps_its_place(pa, grids, row):
    pa.parquet.write_table(pa.table({"puzzle": [*grids[:row], None, *grids[row + 1 :]]}), "t.parquet")
    with pytest.warns(UserWarning, match=f"row {row}:"):
        assert sudoku.read("t.parquet", strings=True).ok.tolist() == [each != row for each in range(200)]


def test_a_damaged_parquet_file_is_named(pa):
    Path("t.parquet").write_bytes(b"PAR1\x15 and no more")
    with pytest.raises(ValueError, match=r"^t\.parquet: "):
        sudoku.read("t.parquet")


def test_parquet_needs_pyarrow(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    Path("t.parquet").write_bytes(b"PAR1\x15")
    with pytest.raises(ImportError, match="pip install pyarrow"):
        sudoku.read("t.parquet")


@pytest.mark.parametrize("array", [PUZZLES, PUZZLES.reshape(-1, 9, 9).astype(">i8"), KAGGLE.quizzes.to_numpy("U81")])
def test_an_array_is_read_and_converted(array):
    np.save("a.npy", array)
    assert_holds_the_grids("a.npy", None)
    assert sudoku.read("a.npy", strings=True).puzzles == KAGGLE.quizzes.str.replace("0", ".").tolist()
    follow_advice("solve", "a.npy")
    assert_holds_the_grids("a.npy.csv", None)


@pytest.mark.parametrize(
    ("array", "message"),
    [
        (PUZZLES + 1, "digits plus 1"),
        (SOLUTIONS + 1, "digits plus 1"),
        (PUZZLES[:, :80], "must have a shape"),
        (np.array([{}]), "allow_pickle"),
    ],
)
def test_an_array_that_is_not_of_puzzles_is_refused(array, message):
    np.save("a.npy", array)
    with pytest.raises(ValueError, match=f"^a.npy: .*{message}"):
        sudoku.read("a.npy")


@pytest.mark.parametrize("name", ["t.npy", "t.parquet"])
def test_text_under_such_a_name_still_opens(name):
    KAGGLE.to_csv(name, index=False)
    assert_holds_the_grids(name)


def test_the_advice_for_an_npy_output_makes_it():
    solve = ["solve", DATASETS / "kaggle.csv"]
    follow_advice(*solve, "-o", "s.npy", before=[*solve, "--format", "csv", "-o", "s.npy.csv"])
    assert np.array_equal(np.load("s.npy"), SOLUTIONS)
    keep = ["filter", DATASETS / "kaggle.csv"]
    follow_advice(*keep, "-o", "p.npy", before=[*keep, "--format", "csv", "-o", "p.npy.csv"])
    assert np.array_equal(np.load("p.npy"), PUZZLES)


@pytest.mark.parametrize("name", ["a.npz", "a.dat"])
def test_no_line_is_offered_for_an_array_within_an_archive(name):
    with open(name, "wb") as file:
        np.savez(file, PUZZLES)
    refused = subprocess.run(["dlx", "solve", name], capture_output=True, text=True)
    assert refused.stderr == f"dlx: {name}: this is a NumPy file: export it as CSV\n"


def test_the_advice_for_an_input_replaces_no_file():
    np.save("a.npy", PUZZLES)
    Path("a.npy.csv").write_text("mine")
    with pytest.raises(subprocess.CalledProcessError):
        follow_advice("solve", "a.npy")
    assert Path("a.npy.csv").read_text() == "mine"


def test_the_advice_for_a_parquet_output_makes_it(pa):
    keep = ["filter", DATASETS / "kaggle.csv"]
    follow_advice(*keep, "-o", "s.parquet", before=[*keep, "--format", "csv", "-o", "s.parquet.csv"])
    assert pa.parquet.read_table("s.parquet").to_pydict() == KAGGLE.to_dict("list")
