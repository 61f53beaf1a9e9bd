"""The package and the command give the same results, and call things by the same names."""

import json
import re
import subprocess
import typing

import pytest

import dlx
from dlx import sudoku
from samples import CLASHING, EMPTY, UNSOLVABLE, lines

PUZZLES = [*lines("minimal.txt", 20), CLASHING, UNSOLVABLE, EMPTY, EMPTY[1:]]


def command(*arguments, puzzles=()):
    return subprocess.run(["dlx", *arguments], input="\n".join(puzzles), capture_output=True, text=True).stdout


def records(name, puzzles):
    return [json.loads(line) for line in command(name, "--format", "jsonl", puzzles=puzzles).splitlines()]


def choices(flag):
    """The words that the help offers for a flag of generate."""
    return re.search(rf"--{flag} (\S+\|\S+)", command("generate", "--help"))[1].split("|")


def words(statuses):
    return [str(sudoku.Status(status)) for status in statuses]


def test_version():
    assert command("--version").split()[1] == dlx.__version__


def test_statuses():
    assert words(sudoku.solve(PUZZLES).status) == [record["dlx_status"] for record in records("solve", PUZZLES)]


def test_a_9x9_puzzle_decides_the_size():
    puzzles = ["12..3..22..3..21", "." * 16, PUZZLES[0]]
    assert words(sudoku.solve(puzzles).status) == ["malformed", "malformed", "unique"]
    assert command("solve", puzzles=puzzles).split() == ["malformed", "malformed", sudoku.solve(puzzles).solutions[2]]


def test_a_right_answer_to_a_puzzle_with_several_solutions():
    answer = sudoku.solve(EMPTY).solutions
    score = sudoku.score(EMPTY, answer)
    assert [str(score.status)] == command("check", "--prediction=2", puzzles=[f"{EMPTY},{answer}"]).split()
    assert (score.status, score.right, score.ok) == (sudoku.Status.MULTIPLE, True, False)


def test_moves_are_not_sought_among_candidates():
    marks = "." + ("123456789" * 81)[1:]
    assert command("typo", "--slips=move", puzzles=[marks]) == ""
    with pytest.raises(ValueError, match="not as candidates"):
        sudoku.typo(marks, slips="move")
    assert [str(sudoku.typo(marks).status)] == command("typo", puzzles=[marks]).split() == ["multiple"]


def test_large_explanations_use_the_symbols_of_the_puzzle():
    puzzle = command("generate", "--size=16", "--clues=220", "--seed=1").strip()
    texts = [step.text for step in sudoku.explain(puzzle).steps]
    assert texts == [step["text"] for step in records("explain", [puzzle])[0]["dlx_steps"]]


def test_explanations():
    explained = sudoku.explain(PUZZLES[:20])
    for index, record in enumerate(records("explain", PUZZLES[:20])):
        assert [step.text for step in explained.steps[index]] == [step["text"] for step in record["dlx_steps"]]
    assert explained.technique.tolist() == [record["dlx_technique"] for record in records("rate", PUZZLES[:20])]


def test_canon_and_augment():
    assert sudoku.canon(PUZZLES[:20]) == command("canon", puzzles=PUZZLES[:20]).split()
    assert sudoku.augment(PUZZLES[:20], seed=3) == command("augment", "--seed=3", puzzles=PUZZLES[:20]).split()
    after_a_bad_one = [PUZZLES[0], EMPTY[1:], PUZZLES[1]]
    assert sudoku.augment(after_a_bad_one)[2] == command("augment", puzzles=after_a_bad_one).split()[2]


@pytest.mark.parametrize("flag", ["symmetry", "grade"])
def test_generating(flag):
    for choice in choices(flag):
        made = sudoku.generate(2, seed=7, **{flag: choice})
        assert sudoku.to_strings(made.puzzles) == command("generate", "-n2", "--seed=7", f"--{flag}={choice}").split()


def literals(hint):
    return {hint} if isinstance(hint, str) else {word for part in typing.get_args(hint) for word in literals(part)}


@pytest.mark.parametrize(
    ("function", "argument", "call"),
    [
        (sudoku.generate, "symmetry", lambda: sudoku.generate(1, symmetry="?")),
        (sudoku.generate, "grade", lambda: sudoku.generate(1, grade="?")),
        (sudoku.typo, "slips", lambda: sudoku.typo(EMPTY, slips="?")),
        (sudoku.Rules.__init__, "variants", lambda: sudoku.Rules(variants="?")),
        (dlx.Problem.read, "form", lambda: dlx.Problem.read(__file__, form="?")),
    ],
)
def test_the_types_name_every_choice(function, argument, call):
    with pytest.raises(ValueError, match="must be one of") as refusal:
        call()
    offered = re.search("one of (.*), not", str(refusal.value))[1].split(", ")
    assert literals(typing.get_type_hints(function)[argument]) - {"none"} == set(offered) - {"none"}
