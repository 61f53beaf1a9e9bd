"""Follows docs/data-sets.md in one folder, and checks what it leaves there without the package."""

import csv
import doctest
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from samples import DATASETS, PROJECT, digits, solves

BLOCKS = re.findall(r"^```(\w+)\n(.*?)^```$", (PROJECT / "docs/data-sets.md").read_text(), re.MULTILINE | re.DOTALL)

# By the recipe in datasets/README.md.
SPOILED = {10, 30, 50, 70, 110, 130, 150, 170}
REPEATED = set(range(191, 201))


def follow_the_page(start):
    session = {}
    for language, block in [start, *BLOCKS[2:]]:
        if language == "pycon":
            examples = doctest.DocTestParser().get_doctest(block, session, "data-sets.md", None, None)
            assert doctest.DocTestRunner().run(examples, clear_globs=False).failed == 0
            session = examples.globs
        elif language == "sh":
            subprocess.run(["bash", "-e", "-c", block], check=True)
        else:
            script = "\n".join(line[2:] for line in block.splitlines() if line.startswith("$ "))
            printed = subprocess.run(["bash", "-c", script], capture_output=True, text=True).stdout
            assert printed.splitlines() == [line for line in block.splitlines() if not line.startswith("$ ")]


def ids(name):
    with open(name) as file:
        return [int(row["id"]) for row in csv.DictReader(file)]


def check_arrays(folder, table, versions):
    about = json.loads((folder / "dataset.json").read_text())
    names = ["inputs", "labels", "puzzle_identifiers", "puzzle_indices", "group_indices"]
    inputs, labels, identifiers, puzzle_starts, group_starts = (np.load(folder / f"all__{name}.npy") for name in names)
    rows = pd.read_csv(table, dtype=str)
    assert (inputs - 1 == digits(rows.question)).all()
    assert all(map(solves, inputs - 1, labels - 1))
    assert about["pad_id"] < inputs.min() < labels.max() < about["vocab_size"]
    assert (identifiers.tolist(), puzzle_starts.tolist()) == ([0] * len(rows), list(range(len(rows) + 1)))
    groups = np.split(rows.id.to_numpy(), group_starts[1:-1])
    assert len(groups) == about["total_groups"] == rows.id.nunique()
    assert all(len(group) == versions and len(set(group)) == 1 for group in groups)


@pytest.mark.parametrize("form", ["csv", "parquet"])
def test_the_path_from_a_table_to_scores(form, tmp_path, monkeypatch):
    (tmp_path / "datasets").symlink_to(DATASETS)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    if form == "parquet":
        pytest.importorskip("pyarrow")
        pd.read_csv(DATASETS / "collected.csv", dtype={"question": str, "answer": str}).to_parquet("table.parquet")
    follow_the_page(BLOCKS[1] if form == "parquet" else BLOCKS[0])

    assert set(ids("bad.csv")) == SPOILED
    assert sorted(ids("train.csv") + ids("test.csv")) == sorted(set(range(1, 201)) - SPOILED - REPEATED)
    check_arrays(Path("hrm/train"), "larger.csv", 4)
    check_arrays(Path("hrm/test"), "test.csv", 1)
