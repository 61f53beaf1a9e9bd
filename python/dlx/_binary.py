"""Reads puzzles from NumPy and Parquet files."""

import json
import os
import re
import tempfile
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

# Files are known by their first bytes, because release 1.0.0 would write text under any name.
NUMPY = b"\x93NUMPY"
PARQUET = b"PAR1\x15"

# The puzzles, the solutions, their size and boxes, and warnings.
Contents: TypeAlias = tuple[Any, Any, int, tuple[int, int] | None, list[str]]


def first_bytes(name: bytes) -> bytes:
    """Return enough for a signature, or nothing for a pipe, which would lose what is read from it."""
    if not os.path.isfile(name):
        return b""
    with open(name, "rb") as file:
        return file.read(len(NUMPY))


def read_numpy(name: bytes, to_array: Callable[[Any], NDArray[np.uint8]]) -> NDArray[np.uint8]:
    """Return the grids, in the shape (N, cells)."""
    try:
        return np.atleast_2d(to_array(np.load(name, allow_pickle=False)))
    except (TypeError, ValueError) as error:
        advice = ""
        if "neither 0 (blank)" in str(error) and np.load(name).min() >= 1:
            advice = "; if its tokens are digits plus 1, as in HRM's files, use numpy.load(path) - 1"
        raise ValueError(f"{os.fsdecode(name)}: {error}{advice}") from None


def read_parquet(name: bytes, read_text: Callable[[bytes], Contents]) -> Contents:
    """Copy the table to a JSON Lines file and read that, so that its columns are found as by the command."""
    source = os.fsdecode(name)
    with tempfile.NamedTemporaryFile("w", suffix=".jsonl") as copy:
        copy.writelines(_json_lines(source))
        copy.flush()

        def renamed(message: str) -> str:
            by_row = re.sub(re.escape(copy.name) + r":(\d+)", lambda line: f"{source}, row {int(line[1]) - 1}", message)
            return by_row.replace(copy.name, source)

        try:
            puzzles, solutions, size, box, messages = read_text(os.fsencode(copy.name))
        except ValueError as error:
            raise ValueError(renamed(str(error))) from None
    return puzzles, solutions, size, box, list(map(renamed, messages))


def _json_lines(source: str) -> Iterator[str]:
    try:
        import pyarrow as pa
        from pyarrow import compute, parquet
    except ImportError as error:
        raise ImportError(f"{source} is a Parquet file, which needs pyarrow: run 'pip install pyarrow'") from error

    def integers_as_json(array: Any) -> Any:
        """Return None unless it holds integers, or lists of them. Python would be slow to write those."""
        if pa.types.is_integer(array.type):
            return array.cast(pa.string()).fill_null("null")
        if not (pa.types.is_list(array.type) or pa.types.is_fixed_size_list(array.type)):
            return None
        lists = array.cast(pa.list_(array.type.value_field))
        if (values := integers_as_json(lists.values)) is None:
            return None
        items = compute.binary_join(pa.ListArray.from_arrays(lists.offsets, values), ",")
        return compute.if_else(lists.is_null(), "null", compute.binary_join_element_wise("[", items, "]", ""))

    def as_json(column: Any) -> Iterable[str]:
        texts = integers_as_json(column)
        return map(encode, column.to_pylist()) if texts is None else list(texts.to_pylist())

    # Bytes may be a grid, or else a large image.
    encode = json.JSONEncoder(
        default=lambda value: str(value[:4096], "latin-1") if isinstance(value, bytes) else str(value)
    ).encode
    try:
        with parquet.ParquetFile(source) as file:
            for batch in file.iter_batches(4096):
                pattern = "{" + ",".join(encode(key).replace("%", "%%") + ":%s" for key in batch.schema.names) + "}\n"
                yield from (pattern % row for row in zip(*map(as_json, batch.columns), strict=True))
    except pa.ArrowException as error:
        raise ValueError(f"{source}: {error}") from None
