"""The package and the command make the same of an exact-cover file."""

import json
import pickle
import subprocess
import warnings
from pathlib import Path
from typing import Any

import pytest

import dlx
from samples import PROJECT

SAMPLES = PROJECT / "tests" / "dlx" / "samples"
FORMS = {".dlx": "dlx", ".csv": "matrix", ".mps": "mps", ".orlib": "orlib", ".txt": "orlib"}
TEXTS = {
    "plain.dlx": "a 1:2|b | x\na x:1 |3\nb x:1 |1\nb x:2\na b |9\n",
    "comment.dlx": "# a b\na b\n",
    "unknown-item.dlx": "a b\na c\n",
    "unused-item.dlx": "a b\na\n",
    "no-primary.dlx": "a | x\na\n" + "x\n" * 25,
    "empty.dlx": "",
    "zero-row.csv": "1,0\n0,0\n0,1\n",
    "sizes.csv": "2,2\n1,0\n0,1\n",
    "long-costs.orlib": "1 2\n1e-15 1 1\n1e5 1 1\n",
}


def cover(path: Path, *flags: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(["dlx", "cover", path, "--format=jsonl", *flags], capture_output=True, text=True)


def records(path: Path, *flags: str) -> list[dict[str, Any]]:
    return [json.loads(line) for line in cover(path, *flags).stdout.splitlines()]


@pytest.mark.parametrize("name", [*TEXTS, *sorted(path.name for path in SAMPLES.iterdir())])
@pytest.mark.parametrize("form_is_given", [False, True])
def test_results_warnings_and_errors_agree(name: str, form_is_given: bool, tmp_path: Path) -> None:
    path = tmp_path / name
    path.write_text(TEXTS[name] if name in TEXTS else (SAMPLES / name).read_text())
    form: Any = FORMS[path.suffix] if form_is_given else None
    flags = ["--from", form] if form else []
    counted = cover(path, *flags, "--count")
    if counted.returncode == 2:
        with pytest.raises(ValueError, match=name) as refusal:
            dlx.Problem.read(path, form=form)
        # Advice on choosing a form ends the message, and each gives it in its own terms.
        assert counted.stderr.startswith(f"dlx: {refusal.value}".partition("form=")[0])
        return
    with warnings.catch_warnings(record=True) as warned:
        warnings.simplefilter("always")
        problem = dlx.Problem.read(path, form=form)
    expected = [line for line in counted.stderr.splitlines() if line.startswith((str(path), "... and"))]
    assert [str(warning.message) for warning in warned] == expected

    listed = sorted(record["options"] for record in records(path, *flags, "--all"))
    assert problem.count() == int(counted.stdout) == len(listed)
    assert sorted(problem.solutions()) == listed
    assert problem.first() == next((record["options"] for record in records(path, *flags)), None)
    assert problem.sample(5, seed=3) == [
        record["options"] for record in records(path, *flags, "--sample=5", "--seed=3")
    ]
    if name == "long-costs.orlib" and form:
        with pytest.raises(ValueError, match="does not fit") as refusal:
            problem.cheapest()
        assert cover(path, *flags, "--cheapest=1").stderr == f"dlx: {refusal.value}\n"
        return
    cheapest = [dlx.PricedSolution(found["cost"], found["options"]) for found in records(path, *flags, "--cheapest=9")]
    assert problem.cheapest(9) == cheapest


def test_what_a_reader_added_is_not_shown() -> None:
    problem = dlx.Problem.read(SAMPLES / "negative-costs.mps")
    assert (problem.option_count, problem.item_count, problem.lines()) == (2, 1, ["x", "y"])
    assert problem.cheapest() == [dlx.PricedSolution(-2, [1])]


def test_advice_names_pythons_arguments(tmp_path: Path) -> None:
    path = tmp_path / "problem"
    path.write_text("[[1,1,0],[0,0,1]]\n")
    with pytest.raises(ValueError, match=r"add form='matrix'$"):
        dlx.Problem.read(path)


def test_an_endless_line_is_refused() -> None:
    with pytest.raises(ValueError, match="/dev/zero:1: this line is longer than the limit"):
        dlx.Problem.read("/dev/zero")


@pytest.mark.parametrize(
    ("stored", "count"),
    [
        (
            b"\x80\x04\x959\x00\x00\x00\x00\x00\x00\x00\x8c\x03dlx\x94\x8c\x07Problem\x94\x93\x94)\x81\x94"
            b"(\x8c\x04file\x94C\x05a.dlx\x94C\n# a b\na b\n\x94NK\x00t\x94b.",
            0,
        ),
        (
            b"\x80\x04\x95z\x00\x00\x00\x00\x00\x00\x00\x8c\x03dlx\x94\x8c\x07Problem\x94\x93\x94)\x81\x94"
            b"(\x8c\x04file\x94C\x05b.mps\x94CKROWS\n N c\n L r\nCOLUMNS\n  * a note\n x c -1 r 1\nRHS\n r 1\n"
            b"BOUNDS\n BV x\nENDATA\n\x94NK\x00t\x94b.",
            2,
        ),
        (
            b"\x80\x04\x95O\x00\x00\x00\x00\x00\x00\x00\x8c\x03dlx\x94\x8c\x07Problem\x94\x93\x94)\x81\x94"
            b"(\x8c\x07options\x94]\x94(NK\x01K\x01\x86\x94e]\x94(K\x01K\x00K\x01K\x00e]\x94(NNNNe]\x94"
            b"(K\x01K\x02K\x04e]\x94t\x94b.",
            2,
        ),
    ],
    ids=["dlx", "mps", "lists"],
)
def test_pickles_of_the_first_release_load(stored: bytes, count: int) -> None:
    assert pickle.loads(stored).count() == count
