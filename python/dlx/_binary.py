"""Reads puzzles from NumPy and Parquet files."""

import os
import re
import tempfile
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

# Files are known by their first bytes, because release 1.0.0 would write text under any name.
NUMPY = b"\x93NUMPY"
PARQUET = b"PAR1\x15"

# The puzzles, the solutions, their size and boxes, and warnings.
Contents: TypeAlias = tuple[Any, Any, int, tuple[int, int] | None, list[str]]


def begins_with(name: bytes, signature: bytes) -> bool:
    """Return False for a pipe, which would lose what is read from it."""
    if not os.path.isfile(name):
        return False
    with open(name, "rb") as file:
        return file.read(len(signature)) == signature


def read_numpy(name: bytes, to_array: Callable[[Any], NDArray[np.uint8]]) -> NDArray[np.uint8]:
    """Return the grids, in the shape (N, cells)."""
    try:
        return np.atleast_2d(to_array(np.load(name, allow_pickle=False)))
    except (TypeError, ValueError) as error:
        advice = ""
        if "neither 0 (blank)" in str(error) and np.load(name).min() == 1:
            advice = "; if its tokens are digits plus 1, as in HRM's files, use numpy.load(path) - 1"
        raise ValueError(f"{os.fsdecode(name)}: {error}{advice}") from None


def read_parquet(name: bytes, read_text: Callable[[bytes], Contents]) -> Contents:
    """Copy the table to a CSV file and read that, so that its columns are found and read as the command would."""
    with tempfile.NamedTemporaryFile(suffix=".csv") as copy:
        last_lines = _write_csv(os.fsdecode(name), copy.name)

        def place(found: re.Match[str]) -> str:
            row = np.searchsorted(last_lines, int(found[1] or 0)) - 1
            return os.fsdecode(name) + (f", row {row}" if row >= 0 else "")

        def renamed(message: str) -> str:
            return re.sub(re.escape(copy.name) + r"(?::(\d+))?", place, message)

        try:
            puzzles, solutions, size, box, messages = read_text(os.fsencode(copy.name))
        except ValueError as error:
            raise ValueError(renamed(str(error))) from None
    return puzzles, solutions, size, box, list(map(renamed, messages))


def _write_csv(source: str, target: str) -> NDArray[np.int64]:
    """Return the number of the last line of the header, and of each row."""
    try:
        import pyarrow as pa
        from pyarrow import compute, csv, parquet
    except ImportError as error:
        raise ImportError(f"{source} is a Parquet file, which needs pyarrow: run 'pip install pyarrow'") from error

    def as_text(array: Any) -> Any:
        if not hasattr(array.type, "value_field"):
            return array.cast(pa.string())
        lists = array.cast(pa.list_(array.type.value_field))
        items = pa.ListArray.from_arrays(lists.offsets, as_text(lists.values).fill_null("null"), mask=lists.is_null())
        return compute.binary_join_element_wise("[", compute.binary_join(items, ","), "]", "")

    def column_text(column: Any) -> Any:
        try:
            return as_text(column.combine_chunks())
        except (pa.ArrowInvalid, pa.ArrowNotImplementedError):  # Images and the like hold no puzzles.
            return pa.nulls(len(column), pa.string())

    heights = [np.ones(1, np.int64)]
    with parquet.ParquetFile(source) as file, open(target, "wb") as out:
        for batch in file.iter_batches(4096):
            table = pa.Table.from_batches([batch])
            while any(pa.types.is_struct(field.type) for field in table.schema):
                table = table.flatten()
            columns = list(map(column_text, table.columns))
            csv.write_csv(pa.table(columns, table.column_names), out, csv.WriteOptions(include_header=out.tell() == 0))
            heights.append(1 + sum(compute.count_substring(each, "\n").fill_null(0).to_numpy() for each in columns))
    return np.cumsum(np.concatenate(heights))
