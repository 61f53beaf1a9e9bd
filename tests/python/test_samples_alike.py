"""Every sample file gives the same results through the command and through the package."""

import json
import re
import subprocess
import warnings

import pytest

from dlx import sudoku
from dlx.sudoku import Status
from samples import PROJECT

FOLDER = PROJECT / "tests" / "formats"
SAMPLES = sorted(
    str(path.relative_to(FOLDER)) for path in FOLDER.glob("*/*") if path.suffix != ".expected" and path.name[0] != "."
)


def run(*arguments):
    return subprocess.run(["dlx", *map(str, arguments)], capture_output=True, text=True, errors="replace")


class Command:
    """The results of one command, by field."""

    def __init__(self, *arguments):
        done = run(*arguments, "-q", "--format=jsonl")
        self.code = done.returncode
        self.cause = re.escape(done.stderr.strip().rpartition(": ")[2])
        self.records = [json.loads(line) for line in done.stdout.splitlines()]

    def __getitem__(self, field):
        return [record[f"dlx_{field}"] for record in self.records]

    def agrees_with(self, result):
        statuses = [Status[word.upper().replace("-", "_")] for word in self["status"]]
        return statuses == result.status.tolist() and (self.code == 0) == result.ok.all()


def load(path, **how):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return sudoku.read(path, strings=True, **how)


@pytest.fixture(params=SAMPLES)
def sample(request):
    """The file and what the package reads from it; or, where the command refuses it, the package must too."""
    path = FOLDER / request.param
    refusal = run("solve", "-q", "--format=line", path)
    if refusal.returncode != 2:
        return path, load(path)
    message = refusal.stderr.splitlines()[-1].removeprefix("dlx: ")
    with pytest.raises(ValueError, match=f"^{re.escape(message)}$"):
        load(path)
    return None


def pattern(grid):
    """A solution with its symbols numbered as they appear, since `read` gives the usual symbols for any file."""
    cells = grid.split() if " " in (grid or "") else list(grid or "")
    return [cells.index(cell) for cell in cells]


def repairs_in(text):
    return [re.findall(r"r(\d+)c(\d+)", repair) for repair in text.split("|")] if text else []


def test_results(sample, tmp_path):
    if sample is None:
        return
    path, loaded = sample
    puzzles, rules = loaded.puzzles, loaded.rules

    command, solved = Command("solve", path), sudoku.solve(puzzles, rules=rules)
    assert command.agrees_with(solved)
    assert list(map(pattern, command["solution"])) == list(map(pattern, solved.solutions))

    command, counted = Command("count", "--limit=20", path), sudoku.count(puzzles, limit=20, rules=rules)
    assert command["count"] == [count if ok else None for count, ok in zip(counted.count, counted.ok, strict=True)]

    command, diagnosed = Command("typo", path), sudoku.typo(puzzles, loaded.solutions, rules=rules)
    assert command.agrees_with(diagnosed)
    others = diagnosed.key_typos | diagnosed.disagreements
    listed = [[others[row]] if row in others and not each else each for row, each in enumerate(diagnosed.repairs)]
    assert list(map(repairs_in, command["repairs"])) == [
        [[(str(change.row + 1), str(change.column + 1)) for change in repair] for repair in repairs]
        for repairs in listed
    ]
    for guess in False, True:
        if run("typo", "--fix", *["--guess"] * guess, path, "-o", tmp_path / "fixed").returncode != 2:
            assert load(tmp_path / "fixed").puzzles == sudoku.typo(puzzles, loaded.solutions, guess, rules=rules).fixed

    if loaded.solutions and all(loaded.solutions):
        assert Command("check", path).agrees_with(
            sudoku.score(puzzles, loaded.solutions, solutions=loaded.solutions, rules=rules)
        )

    if not any(puzzles):
        return
    command = Command("rate", path)
    if command.code == 2:
        with pytest.raises(ValueError, match=command.cause):
            sudoku.rate(puzzles, rules=rules)
    else:
        rated = sudoku.rate(puzzles, rules=rules)
        assert command.agrees_with(rated)
        assert command["technique"] == [technique or None for technique in rated.technique]
        assert list(map(bool, command["rating_exact"])) == rated.rating_exact.tolist()

    command = Command("canon", path)
    if command.code == 2:
        with pytest.raises(ValueError, match=f"{command.cause}|has candidates"):
            sudoku.canon(puzzles, rules=rules)
        return
    assert command["canonical"] == [form or None for form in sudoku.canon(puzzles, rules=rules)]
    augmented = run("augment", "--seed=4", path, "-o", tmp_path / "images")
    if augmented.returncode != 2 and any(command["canonical"]):
        images = sudoku.augment(puzzles, seed=4, rules=rules)
        pairs = zip(load(tmp_path / "images").puzzles, images, puzzles, strict=True)
        # A record whose stored solution cannot change with it is reported, and left as it is.
        assert all(written == image or (augmented.returncode and written == puzzle) for written, image, puzzle in pairs)
