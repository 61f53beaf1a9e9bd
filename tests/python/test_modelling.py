"""Labels, forced options, objectives and conflicts, in Python and in the command, against brute force."""

import itertools
import json
import pickle
import random
import subprocess
from decimal import Decimal

import pandas as pd
import pytest

import dlx
from samples import DATASETS, queens


def cover(*words, text=None):
    return subprocess.run(["dlx", "cover", *map(str, words)], input=text, capture_output=True, text=True, check=False)


def records(*words):
    return [json.loads(line) for line in cover(*words, "--format", "jsonl").stdout.splitlines()]


def by_brute_force(options, rules, forced, excluded):
    def obeys(chosen):
        times = {item: sum(item in options[label] for label in chosen) for item in rules}
        return all(
            least <= times[item] and (most is None or times[item] <= most) for item, (least, most) in rules.items()
        )

    free = [label for label in options if label not in excluded]
    subsets = itertools.chain(*(itertools.combinations(free, size) for size in range(len(free) + 1)))
    return sorted(list(chosen) for chosen in subsets if set(forced) <= set(chosen) and obeys(chosen))


@pytest.mark.filterwarnings("ignore:.* is in no option")
@pytest.mark.parametrize("seed", range(40))
def test_random_models(seed, tmp_path):
    draw = random.Random(seed)
    kinds = [(1, 1), (1, 1), (1, None), (1, None), (0, 2), (0, 1), (0, 0)]
    rules = {item: draw.choice(kinds) for item in ["a b", "a_b", 0, (1, 2), "x:y"]}
    options = {label: draw.sample(list(rules), draw.randint(1, 2)) for label in "ABCDEFGHI"}
    costs = {label: draw.randint(-30, 30) / 10 for label in options}
    forced, excluded = draw.sample("ABCD", draw.randint(0, 1)), draw.sample("DEFG", draw.randint(0, 2))
    whole = dlx.Problem(options, multiplicities=rules, costs=costs)
    problem = pickle.loads(pickle.dumps(whole.given(forced=forced).given(excluded=excluded)))
    expected = by_brute_force(options, rules, forced, excluded)
    totals = sorted(float(sum(Decimal(str(costs[label])) for label in solution)) for solution in expected)

    assert sorted(problem.solutions(timeout=60)) == expected
    assert (problem.count(), problem.count(limit=2)) == (len(expected), min(len(expected), 2))
    assert problem.estimate().solutions == len(expected)
    assert problem.first(seed=seed) in (expected or [None])
    assert problem.usage() == {label: sum(label in solution for solution in expected) for label in options}
    assert [found.cost for found in problem.cheapest(3)] == totals[:3]
    assert [found.cost for found in problem.cheapest(3, maximize=True)] == totals[::-1][:3]
    conflict = problem.conflict()
    assert (conflict is None) == bool(expected)
    if conflict is not None:
        assert not by_brute_force(options, {item: rules[item] for item in conflict}, forced, excluded)
        for dropped in conflict:
            assert by_brute_force(
                options, {item: rules[item] for item in conflict if item != dropped}, forced, excluded
            )

    numbered = sorted([list(options).index(label) for label in solution] for solution in expected)
    problem.write(tmp_path / "part.dlx.gz")
    assert sorted(dlx.Problem.read(tmp_path / "part.dlx.gz").solutions()) == numbered
    whole.write(tmp_path / "whole.dlx")
    flags = [
        (flag, list(options).index(label))
        for flag, part in [("--force", forced), ("--exclude", excluded)]
        for label in part
    ]
    words = [tmp_path / "whole.dlx", *itertools.chain(*flags)]
    assert sorted(record["options"] for record in records(*words, "--all")) == numbered
    assert [record["cost"] for record in records(*words, "--cheapest", 3, "--maximize")] == totals[::-1][:3]


def test_a_restriction_holds_in_threads_shards_checkpoints_and_classes(tmp_path):
    options, diagonals = queens(12)
    whole = dlx.Problem(options, secondary=diagonals)
    whole.write(tmp_path / "queens.dlx")
    every = list(whole.solutions())
    expected = sorted(solution for solution in every if 5 in solution and 12 not in solution)
    words = [tmp_path / "queens.dlx", "--force", 5, "--exclude", 12]
    assert sorted(record["options"] for record in records(*words, "--all", "--threads", 2)) == expected
    assert sum(records(*words, "--count", "--shard", f"{shard}/3")[0] for shard in (1, 2, 3)) == len(expected)
    assert all(record["options"] in expected for record in records(*words, "--sample", 5))
    saved = ["--count", "--checkpoint", tmp_path / "saved"]
    assert records(*words, *saved) == records(*words, *saved) == [len(expected)]
    assert "different problem" in cover(words[0], *saved).stderr
    # Only the reflection in the diagonal keeps a corner, and it fixes no solution.
    assert 2 * whole.given([0]).count(up_to_symmetry=True) == sum(0 in solution for solution in every)
    assert 2 * whole.given(excluded=[0]).count(up_to_symmetry=True) == sum(0 not in solution for solution in every)
    assert len({tuple(whole.first(seed=seed)) for seed in range(5)}) == 5


ROSTER = "1:|early 1:|late 0|night | ann bob\nearly ann\nlate ann\nlate bob night\n"


def test_why_names_the_rules_in_words():
    result = cover("--why", text=ROSTER.replace("late bob night\n", ""))
    assert (result.returncode, result.stdout.splitlines()) == (
        1,
        [
            "early must be covered at least once, and is only in:",
            "  option 0: early ann",
            "late must be covered at least once, and is only in:",
            "  option 1: late ann",
            "ann may be used at most once",
        ],
    )
    result = cover("--why", "--format", "jsonl", text=ROSTER)
    assert json.loads(result.stdout) == {"conflict": ["early", "late", "night", "ann"], "minimal": True}
    assert "or always with the same colour" in cover("--why", text="a b | x\na x:1\nb x:2\n").stdout
    assert "no option can cover it" in cover("--why", "--exclude", 0, text="a\na\n").stdout
    assert cover("--why", text="a\na\n").stdout == "a\n"


def test_a_column_of_names_gives_labels(tmp_path):
    table = pd.DataFrame({"crew": ["Lee, Ann", "Bo", "Cy"], "mon": [1, 0, 1], "tue": [0, 1, 1], "van": [1, 1, 0]})
    table.to_csv(tmp_path / "column.csv", index=False)
    table.set_index("crew").rename_axis(None).to_csv(tmp_path / "index.csv")
    table.to_csv(tmp_path / "tabs.tsv", index=False, sep="\t")
    for name in ["column.csv", "index.csv", "tabs.tsv"]:
        assert records(tmp_path / name, "--matrix", "--secondary", 1) == [{"options": [2], "names": ["Cy"]}]
        usage = dlx.Problem.read(tmp_path / name, form="matrix", secondary=1).usage()
        assert usage == {"Lee, Ann": 0, "Bo": 0, "Cy": 1}
    assert dlx.Problem.from_matrix(table, secondary=["van"]).first() == ["Cy"]
    assert dlx.Problem.from_matrix(table, multiplicities={"van": 2}, costs=[1, 2, 3]).first() == ["Lee, Ann", "Bo"]
    priced = table.assign(pay=[1, 2, 3.5])
    assert dlx.Problem.from_matrix(priced, secondary=["van"], costs="pay").cheapest()[0].cost == 3.5
    assert dlx.Problem.from_matrix(table, secondary=["van"], costs=priced.pay).cheapest()[0].cost == 3.5
    assert dlx.Problem.from_matrix(table.set_axis(["crew", 1, 2, 3], axis=1), secondary=[3]).first() == ["Cy"]
    assert cover("--matrix", text="id,a\n101,1\n102,0\n").stdout == "101\n"
    assert ":2: # starts a comment" in cover("--matrix", text="id,a\n#1,1\nAl,1\n").stderr
    assert cover("--matrix", text="a,b\nO,1\n1,0\n").returncode == 2
    assert dlx.Problem.from_matrix([[1, 0], [0, 1]], labels=["x", "y"]).first() == ["x", "y"]
    assert ":3: the first column names the options" in cover("--matrix", text="n,a\nx,1\nx,1\n").stderr


def test_timeouts_keep_what_was_found():
    draw = random.Random(1)
    options = [draw.sample(range(400), 8) for _ in range(4000)]
    costs = [draw.randint(100, 110) / 10 for _ in options]
    problem = dlx.Problem(options, multiplicities=dict.fromkeys(range(400), (1, None)), costs=costs)
    with pytest.raises(TimeoutError) as caught:
        problem.cheapest(timeout=2)
    [best] = caught.value.best
    assert best.cost == pytest.approx(sum(costs[option] for option in best.options))
    assert 0 <= caught.value.bound < best.cost
    with pytest.raises(TimeoutError):
        sum(1 for _ in dlx.Problem.read(DATASETS / "domino-8x8.dlx").solutions(timeout=0.01))


def test_mistakes_are_named(tmp_path):
    problem = dlx.Problem({"A": [1]})
    with pytest.raises(ValueError, match="no option 'B'"):
        problem.given(["B"])
    with pytest.raises(TypeError, match="list of options"):
        problem.given("A")
    with pytest.raises(ValueError, match="'B' has no cost"):
        dlx.Problem({"A": [1], "B": [1]}, costs={"A": 1})
    with pytest.raises(ValueError, match="option 1: this cost does not fit"):
        dlx.Problem([[1], [1]], costs=[0.1 + 0.2, 1e6]).cheapest()
    with pytest.raises(FileNotFoundError):
        problem.write(tmp_path / "missing" / "p.dlx")
    assert "there is no option 1" in cover("--force", 1, text="a\na |-1\n").stderr
    assert "--exclude takes the numbers" in cover("--exclude", "-1", text="a\na\n").stderr
