"""Items and options from other libraries, and lists that would describe a different problem than was meant."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pytest

import dlx


class Tensor:
    """Like PyTorch's: it has no rows or elements but tensors, and those are hashed by identity."""

    def __init__(self, values: Any) -> None:
        self.values = np.asarray(values)
        self.shape = self.values.shape

    def __array__(self) -> Any:
        return self.values

    def __iter__(self) -> Iterator["Tensor"]:
        return map(Tensor, self.values)

    def __index__(self) -> int:
        return int(self.values)

    def tolist(self) -> Any:
        return self.values.tolist()


class Scalar:
    """Like an element of an Arrow array, which never equals its value."""

    def __init__(self, value: Any) -> None:
        self.value = value

    def as_py(self) -> Any:
        return self.value


class Table:
    """Like a table of Arrow or Polars: it has a shape but no `ndim`, and yields its columns."""

    shape = (3, 2)

    def __iter__(self) -> Iterator[list[str]]:
        return iter([["a", "c", "b"], ["b", "d", "c"]])


@pytest.mark.parametrize("wrap", [Tensor, Scalar])
def test_an_element_stands_for_its_value(wrap: Callable[[Any], Any]) -> None:
    assert sorted(dlx.Problem(map(wrap, [[0], [1], [0, 1]])).solutions()) == [[0, 1], [2]]
    assert dlx.Problem([[0, 1], [0]], secondary=[wrap(1)]).count() == 2
    assert dlx.Problem([[0], [0], [0]], primary=[wrap(0)], multiplicities={wrap(0): 2}).count() == 3
    assert dlx.Problem([[("row", wrap(0))], [("row", wrap(0))]]).count() == 2
    assert dlx.Problem([[frozenset([wrap(0)])], [frozenset([0])]]).count() == 2
    assert dlx.Problem([{0: None, "x": wrap(7)}, {1: None, "x": wrap(7)}], secondary=["x"]).count() == 1
    with pytest.raises(ValueError, match="has 0 more than once"):
        dlx.Problem([[wrap(0), wrap(0)]])


def test_a_tensor_of_booleans_is_a_mask() -> None:
    mask: Any = Tensor([False, True])
    assert dlx.Problem.from_matrix([[1, 1], [1, 0]], secondary=mask).count() == 2
    with pytest.raises(TypeError, match="not be a mask"):
        dlx.Problem([[0], [1]], secondary=mask)


def test_a_table_is_refused() -> None:
    table: Any = Table()
    with pytest.raises(TypeError, match="matrix or table"):
        dlx.Problem(table)
    with pytest.raises(TypeError, match="secondary must be a collection of items"):
        dlx.Problem([["a"]], secondary=table)


def test_a_file_name_is_sent_to_read() -> None:
    with pytest.raises(TypeError, match=r"Problem\.read\('day\.dlx'\)"):
        dlx.Problem("day.dlx")


def test_a_colour_written_as_in_a_file_is_caught() -> None:
    options = [["a", "x:A"], ["b", "x:A"]]
    with pytest.raises(ValueError, match=r"'x:A' is an item of its own.*\{'x': 'A'\}"):
        dlx.Problem(options, secondary=["x"])
    with pytest.warns(UserWarning, match="'x:A' is an item of its own"):
        dlx.Problem([*options, ["b", "x"]], secondary=["x"])
    assert dlx.Problem(options, primary=["a", "b", "x:A"], secondary=["x"]).count() == 0
    assert dlx.Problem([["a", "12:30"]], secondary=["x"]).count() == 1


@pytest.mark.parametrize(
    "make", [lambda: dlx.Problem([["a"], ["x"]], secondary=["x"]), lambda: dlx.Problem.from_matrix([[1], [0]])]
)
def test_an_option_without_a_primary_item_gets_a_warning_at_the_call(make: Callable[[], dlx.Problem]) -> None:
    with pytest.warns(UserWarning, match="option 1 has no primary item") as warned:
        assert list(make().solutions()) == [[0]]
    assert [warning.filename for warning in warned] == [__file__]
