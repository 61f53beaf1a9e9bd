"""Exact cover, checked against brute force."""

import collections
import gzip
import itertools
import pickle
import random

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import dlx
from samples import DATASETS, queens

# MATRIX has a row of zeros on purpose, and some tests make its columns secondary.
pytestmark = pytest.mark.filterwarnings("ignore:option . has no primary item")

MATRIX = np.array([[1, 0, 0], [0, 1, 1], [1, 1, 0], [0, 0, 1], [0, 1, 0], [0, 0, 0]])
COVERS = [[0, 1], [0, 3, 4], [2, 3]]


def covers_by_brute_force(options, bounds, secondary):
    def is_cover(chosen):
        colours = {item: [options[o][item] for o in chosen if item in options[o]] for item in [*bounds, *secondary]}
        return all(least <= len(colours[item]) <= most for item, (least, most) in bounds.items()) and all(
            len(colours[item]) < 2 or (len(set(colours[item])) == 1 and None not in colours[item]) for item in secondary
        )

    subsets = (itertools.combinations(range(len(options)), size) for size in range(len(options) + 1))
    return sorted(list(chosen) for chosen in itertools.chain(*subsets) if is_cover(chosen))


@pytest.mark.parametrize("seed", range(60))
def test_random_problems(seed):
    draw = random.Random(seed)
    bounds = {item: draw.choice([(1, 1), (1, 1), (0, 2), (2, 3)]) for item in ["a", 0, (1, 2), None]}
    secondary = [frozenset(), "x"]
    options = [
        dict.fromkeys(draw.sample(list(bounds), draw.randint(1, 2)))
        | {item: draw.choice([None, "red", 0]) for item in secondary if draw.random() < 0.3}
        for _ in range(9)
    ]
    costs = [draw.randrange(9) for _ in options]
    expected = covers_by_brute_force(options, bounds, secondary)
    problem = dlx.Problem(options, secondary=secondary, multiplicities=bounds, costs=costs)
    problem = pickle.loads(pickle.dumps(problem))

    assert sorted(problem.solutions()) == expected
    assert problem.count() == len(expected)
    assert problem.first() in (expected or [None])
    cheapest = problem.cheapest(3)
    assert [found.cost for found in cheapest] == sorted(sum(costs[o] for o in cover) for cover in expected)[:3]
    assert all(found.options in expected and found.cost == sum(costs[o] for o in found.options) for found in cheapest)
    assert [cover in expected for cover in problem.sample(2)] == [True] * (2 if expected else 0)


@pytest.mark.parametrize("threads", [1, 2])
def test_a_longer_search(threads):
    options, secondary = queens(10)
    problem = dlx.Problem(options, secondary=secondary)
    assert problem.count(threads=threads) == len(set(map(tuple, problem.solutions()))) == 724


def test_numbers_of_any_size():
    assert dlx.Problem([item] for item in range(4400) for _ in range(10)).count() == 10**4400
    assert dlx.Problem([["a"], ["b"]], costs=[2**64 - 1] * 2).cheapest()[0].cost == 2**65 - 2


def test_an_item_in_no_option_leaves_no_solution():
    assert dlx.Problem([["a"]], primary=["a", "b"]).count() == 0
    assert dlx.Problem.from_matrix([[1, 0]]).count() == 0


def test_samples_are_uniform_and_seeded():
    problem = dlx.Problem.from_matrix(MATRIX)
    drawn = collections.Counter(map(tuple, problem.sample(3000, seed=1)))
    assert all(900 < drawn[tuple(cover)] < 1100 for cover in COVERS)
    assert problem.sample(30, seed=1) == problem.sample(30, seed=1) != problem.sample(30, seed=2)


@pytest.mark.parametrize(
    "convert",
    [
        np.ndarray.tolist,
        np.asfortranarray,
        lambda m: m > 0,
        lambda m: m / 1,
        sparse.csc_matrix,
        sparse.csr_array,
        sparse.dok_matrix,
    ],
)
def test_matrices(convert):
    assert sorted(dlx.Problem.from_matrix(convert(MATRIX)).solutions()) == COVERS
    assert sorted(dlx.Problem.from_matrix(convert(MATRIX), secondary=[1, 2]).solutions()) == [[0], [2]]


def test_an_explicit_zero_in_a_sparse_matrix_is_ignored():
    matrix = sparse.coo_matrix(([1, 0, 1], ([0, 0, 1], [0, 1, 1])))
    assert dlx.Problem.from_matrix(matrix).first() == [0, 1]
    assert matrix.nnz == 3


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: dlx.Problem([["a", "b", "b"]]), "option 0 has 'b' more than once"),
        (lambda: dlx.Problem([["a"], ["c"]], primary=["a", "b"]), "option 1 has 'c'"),
        (lambda: dlx.Problem([{"a": "red"}]), "colour to 'a'"),
        (lambda: dlx.Problem([], primary=["a"], secondary=["a"]), "'a' is both"),
        (lambda: dlx.Problem([], secondary=["a"], multiplicities={"a": 2}), "not a primary"),
        (lambda: dlx.Problem([], multiplicities={"a": (3, 2)}), "multiplicity of 'a'"),
        (lambda: dlx.Problem([], multiplicities={"a": 2**32}), "multiplicity of 'a'"),
        (lambda: dlx.Problem([["a"]], costs=[float("nan")]), r"costs\[0\]"),
        (lambda: dlx.Problem([["a"]], costs=[]), "1 options but 0 costs"),
        (lambda: dlx.Problem.from_matrix([[1, 0], [0, 2]]), r"matrix\[1, 1\] is 2"),
        (lambda: dlx.Problem.from_matrix([[1, None]]), r"matrix\[0, 1\] is None"),
        (lambda: dlx.Problem.from_matrix(sparse.coo_matrix(([1, 1], ([0, 0], [1, 1])))), r"matrix\[0, 1\] is 2"),
        (lambda: dlx.Problem.from_matrix([1, 0]), "two dimensions"),
        (lambda: dlx.Problem.from_matrix([[1]], secondary=[1]), "secondary column 1"),
        (lambda: dlx.Problem.from_matrix(MATRIX, secondary=[True, False]), "3 columns, but the mask"),
        (lambda: dlx.Problem.from_matrix(MATRIX, secondary=[0, 1, 1]), "as a mask, use Booleans"),
        (lambda: dlx.Problem(MATRIX.tolist()), "from_matrix"),
        (lambda: dlx.Problem([["a"]]).count(threads=-1), "None for every core"),
        (lambda: dlx.Problem([["a"]]).first(timeout=0), "timeout"),
        (lambda: dlx.Problem([["a"]]).sample(10**12), "2 GiB"),
        (lambda: dlx.Problem.read(DATASETS / "domino-8x8.dlx", secondary=1), "needs form='matrix'"),
    ],
)
def test_faults_are_named(make, message):
    with pytest.raises(ValueError, match=message):
        make()


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: dlx.Problem(["a b"]), "an option must be"),
        (lambda: dlx.Problem([b"ab"]), "an option must be"),
        (lambda: dlx.Problem([1, 2]), "an option must be"),
        (lambda: dlx.Problem(None), "options must be"),
        (lambda: dlx.Problem(np.eye(2, dtype=int)), "from_matrix"),
        (lambda: dlx.Problem(np.eye(2)), "from_matrix"),
        (lambda: dlx.Problem(MATRIX > 0), "from_matrix"),
        (lambda: dlx.Problem([[True, False], [False, True]]), "from_matrix"),
        (lambda: dlx.Problem(sparse.csr_matrix(MATRIX)), "from_matrix"),
        (lambda: dlx.Problem(pd.DataFrame(MATRIX)), "from_matrix"),
        (lambda: dlx.Problem([["a", "rest"]], secondary="rest"), "secondary must be"),
        (lambda: dlx.Problem([[0], [1, 2]], secondary=np.array([False, False, True])), "not be a mask"),
        (lambda: dlx.Problem([[0]], secondary=np.array([True])), "not be a mask"),
        (lambda: dlx.Problem.read(0), "PathLike"),
        (lambda: dlx.Problem([["a"]], primary={"a": 2}), "multiplicities"),
        (lambda: dlx.Problem([["a"]], multiplicities=np.array([1, 2])), "must be a mapping"),
        (lambda: dlx.Problem([["a"], ["a"]], costs={0: 5, 1: 3}), "costs must be a sequence"),
        (lambda: dlx.Problem([["a"], ["a"]], costs={5, 3}), "costs must be a sequence"),
        (lambda: dlx.Problem([["a"]], costs=pd.DataFrame([5])), "costs must be a sequence"),
        (lambda: dlx.Problem.from_matrix(MATRIX, costs=dict.fromkeys(range(6), 1)), "costs must be a sequence"),
        (lambda: dlx.Problem.from_matrix(MATRIX, secondary=2), "column numbers or a mask"),
        (lambda: dlx.Problem.from_matrix(MATRIX, secondary=[True, 2]), "must be an integer"),
        (lambda: dlx.Problem.read(DATASETS / "domino-8x8.dlx", form=1), "form must be a string"),
        (lambda: dlx.Problem([["a"]]).cheapest(timeout="1"), "timeout must be a number"),
    ],
)
def test_what_could_be_misread_is_refused(make, message):
    with pytest.raises(TypeError, match=message):
        make()


@pytest.mark.parametrize("secondary", [[False, True, True], MATRIX[1] > 0, pd.Series(MATRIX[1] > 0), np.array([2, 1])])
def test_secondary_columns_by_mask_or_number(secondary):
    assert sorted(dlx.Problem.from_matrix(MATRIX, secondary=secondary).solutions()) == [[0], [2]]


def test_arrays_of_items_and_costs():
    options = np.array([[0, 1], [2, 3], [0, 2], [1, 3]])
    problem = dlx.Problem(options, costs=np.array([4.0, 4, 1, 2]), multiplicities=pd.Series({0: 1}))
    assert problem.cheapest(np.int8(1), threads=np.int64(1)) == [dlx.PricedSolution(3, [2, 3])]
    assert dlx.Problem(options.astype(str)).count() == 2


def test_a_problem_tells_its_size():
    problem = dlx.Problem.from_matrix(MATRIX, secondary=[2])
    assert (problem.option_count, problem.item_count) == MATRIX.shape
    assert repr(problem) == "<dlx.Problem option_count=6 item_count=3>"


def test_reading_a_matrix_with_secondary_columns(tmp_path):
    path = tmp_path / "matrix.txt"
    np.savetxt(path, MATRIX[[0, 2]], fmt="%d")
    problem = dlx.Problem.read(path, form="matrix", secondary=2)
    assert sorted(pickle.loads(pickle.dumps(problem)).solutions()) == [[0], [1]]


def test_reading_knuths_format(tmp_path):
    assert dlx.Problem.read(DATASETS / "domino-8x8.dlx").count() == 12_988_816
    path = tmp_path / "problem.dlx"
    path.write_text("a b\na\na c\n")
    with pytest.raises(ValueError, match=r"problem\.dlx:3: .*'c'"):
        dlx.Problem.read(path)
    path.write_text("a b\na\n")
    with pytest.warns(UserWarning, match="'b'"):
        assert dlx.Problem.read(path).lines() == ["a"]


def test_costs_are_in_a_files_own_terms(tmp_path):
    path = tmp_path / "model.mps.gz"
    model = "NAME m\nROWS\n N cost\n E a\nCOLUMNS\n x cost 2.5 a 1\n y cost -1.25 a 1\n"
    model += "RHS\n r a 1\nBOUNDS\n BV b x\n BV b y\nENDATA\n"
    path.write_bytes(gzip.compress(model.encode()))
    problem = dlx.Problem.read(path)
    path.unlink()
    problem = pickle.loads(pickle.dumps(problem))
    assert [(found.cost, problem.lines()[found.options[0]]) for found in problem.cheapest(2)] == [
        (-1.25, "y"),
        (2.5, "x"),
    ]


def dominoes(side):
    cells = list(itertools.product(range(side), repeat=2))
    return [[(r, c), other] for r, c in cells for other in ((r + 1, c), (r, c + 1)) if other in cells]


def test_usage_agrees_with_listing_and_with_counts_too_large_to_list():
    problem = dlx.Problem(dominoes(4))
    listed = list(problem.solutions())
    assert problem.usage() == [sum(option in found for found in listed) for option in range(problem.option_count)]
    large = dlx.Problem(dominoes(14))
    assert sum(large.usage(memory=16)) == 98 * large.count() == 98 * 112202208776036178000000


def test_classes_are_counted_and_listed():
    problem = dlx.Problem(dominoes(4))
    assert problem.count(up_to_symmetry=True) == len(list(problem.solutions(up_to_symmetry=True))) == 9
    triples = dlx.Problem(itertools.combinations(triple, 2) for triple in itertools.combinations(range(9), 3))
    assert (triples.count(), triples.count(up_to_symmetry=True)) == (840, 1)


def test_a_count_that_times_out_says_how_far_it_got():
    with pytest.raises(TimeoutError, match="it had"):
        dlx.Problem(dominoes(60)).count(timeout=0.05)
    with pytest.raises(ValueError, match="memory, in MiB"):
        dlx.Problem(dominoes(2)).count(memory=0)
