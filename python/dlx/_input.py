"""Checks the callers' arguments, and converts them to the few types that the compiled part takes."""

import contextlib
import numbers
import operator
import os
from collections.abc import Callable, Iterable, Mapping, Set
from typing import Any, NoReturn, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

Path: TypeAlias = str | os.PathLike[str]
_Number = TypeVar("_Number", int, float)


def natural(value: Any, name: str, least: int = 0, bits: int = 64) -> int:
    """Return a whole number that C++ can hold without wrapping. It may be given as a float, such as 1e6."""
    number = value if type(value) is int else _integer(value, name)
    if not least <= number < 1 << bits:
        raise ValueError(f"{name} must be from {least} to 2**{bits} - 1, not {number}")
    return number


def small_natural(value: Any, name: str) -> int:
    """Return a whole number that fits a C++ int. The C++ code checks its real range."""
    return natural(value, name, bits=31)


def real(value: Any, name: str) -> float:
    """Return any kind of number as a float."""
    if not isinstance(value, numbers.Real) or is_boolean(value):
        raise TypeError(f"{name} must be a number, not {value!r}")
    return float(value)


def is_boolean(value: object) -> bool:
    """Return whether it is True or False, which Python would also take for 1 or 0."""
    return isinstance(value, bool | np.bool_)


def thread_count(threads: Any) -> int | None:
    """Check and return the argument `threads`."""
    if threads is None:
        return None
    count = _integer(threads, "threads")
    if not 1 <= count <= 1024:
        raise ValueError(f"threads must be from 1 to 1024, or None for every core, not {count}")
    return count


def seconds(timeout: Any) -> float | None:
    """Check and return the argument `timeout`."""
    if timeout is None:
        return None
    if not real(timeout, "timeout") > 0:
        raise ValueError(f"timeout must be more than 0 seconds, or None, not {timeout}")
    return float(timeout)


def number_range(value: Any, name: str, number: Callable[[Any, str], _Number]) -> tuple[_Number, _Number]:
    """Return the ends of a range that is given as a pair, or as one number."""
    given = value if np.iterable(value) else (value, value)
    pair = [] if isinstance(value, range | str | bytes | Mapping | Set) else [number(end, name) for end in given]
    if len(pair) != 2 or not pair[0] <= pair[1]:
        raise ValueError(f"{name} must be a number or a pair (lowest, highest), not {value!r}")
    return pair[0], pair[1]


def choice(value: Any, name: str) -> str:
    """Return the name of a choice. The compiled part checks that there is such a choice."""
    if not isinstance(value, str):
        raise TypeError(f"{name} must be a string, not {value!r}")
    return str(value)


def choices(value: Any, name: str) -> list[str]:
    """Return one name, or several, as a list."""
    is_one = isinstance(value, str | bytes | Mapping) or not np.iterable(value)
    return [choice(each, name) for each in ([value] if is_one else value)]


def existing_path(path: Path) -> bytes:
    """Return the path for C++, or raise the OSError that Python's own calls would."""
    os.stat(os.fspath(path))  # Without fspath, stat would take an integer for a file descriptor.
    return os.fsencode(path)


def grids(given: Any, name: str) -> object:
    """Return a string, a list of them, or a C-contiguous array of native integers. Copy only if need be."""
    if isinstance(given, (str, bytes)):
        return given
    if type(given) is np.ndarray and given.dtype.kind in "iu":
        return _contiguous(given)
    if isinstance(given, Mapping):
        raise TypeError(f"{name} must be a sequence, not a mapping: pass its .values()")
    if not isinstance(given, Iterable) and _is_missing(given):
        return ""
    if not hasattr(given, "__array__"):
        if not np.iterable(given):
            raise TypeError(f"{name} must be integers, or one string for each grid, not {given!r}")
        return _from_items(list(given), name)
    array = np.asarray(given.filled(0) if hasattr(given, "filled") else given)
    if array.dtype.kind in "OSUT" and array.ndim == 1:
        return _from_items(array.tolist(), name)
    return _digits(array, name)


def extra_grids(given: Any, name: str) -> object:
    """Return answers or solutions as `grids` does. Among rows of digits, a missing one is a blank grid."""
    if type(given) is str:
        return given
    if getattr(given, "ndim", 0) == 1 and getattr(given.dtype, "kind", "") == "f" and np.isnan(np.asarray(given)).all():
        return [None] * len(given)  # In pandas, a column with only missing values has floats.
    if isinstance(given, (list, tuple)) or (getattr(given, "ndim", 0) == 1 and given.dtype == object):
        given = [_stacked(row) for row in given]
        shape = next((np.shape(row) for row in given if not _is_missing(row)), ())
        if shape:
            given = [row if np.iterable(row) or not _is_missing(row) else np.zeros(shape, np.uint8) for row in given]
    return grids(given, name)


def raise_not_a_digit(name: str, array: NDArray[Any], position: int) -> NoReturn:
    """Raise the error for the value at this position in reading order. The compiled part calls it too."""
    index = ", ".join(str(axis) for axis in np.unravel_index(position, array.shape))
    raise ValueError(f"{name}[{index}] is {array.item(position)!r}, which is neither 0 (blank) nor a digit of the grid")


def _integer(value: Any, name: str) -> int:
    if isinstance(value, float | np.floating):
        if not float(value).is_integer():
            raise ValueError(f"{name} must be a whole number, not {value}")
        return int(value)
    if not is_boolean(value):
        with contextlib.suppress(TypeError):
            return operator.index(value)
    raise TypeError(f"{name} must be an integer, not {value!r}")


def _from_items(items: list[Any], name: str) -> object:
    if any(isinstance(item, (str, bytes)) for item in items) or all(map(_is_missing, items)):
        return items
    try:
        array = np.array([_stacked(item) for item in items])
    except ValueError:
        raise ValueError(f"{name} must all have one shape; to allow bad or missing grids, pass strings") from None
    return _digits(array, name)


def _stacked(grid: Any) -> Any:
    """Parquet and Arrow give a grid as an array of arrays, which NumPy does not take for two dimensions."""
    return grid.tolist() if type(grid) is np.ndarray and grid.dtype == object else grid


def _is_missing(item: object) -> bool:
    return item is None or str(item) in ("nan", "<NA>")


def _digits(array: NDArray[Any], name: str) -> NDArray[Any]:
    if array.dtype.kind in "iu":
        return _contiguous(array)
    if array.dtype.kind not in "fO":
        raise TypeError(f"{name} must be integers, or one string for each grid, not an array of {array.dtype}")
    if array.dtype.kind == "O":
        fits = np.array([not _is_missing(value) and value in range(256) for value in array.flat])
    else:
        fits = (array >= 0) & (array < 256) & (array == np.floor(array))
    if not fits.all():
        # In an answer, a value that is no digit is just a wrong cell. But objects may all be of the wrong type.
        if name != "answers" or (array.dtype.kind == "O" and not fits.any()):
            raise_not_a_digit(name, array, int(np.argmin(fits)))
        array = np.where(fits.reshape(array.shape), array, 0)
    return array.astype(np.uint8, order="C")


def _contiguous(array: NDArray[Any]) -> NDArray[Any]:
    flags = array.flags
    if flags.c_contiguous and flags.aligned and array.dtype.isnative:
        return array
    return array.astype(array.dtype.newbyteorder("="), order="C")
