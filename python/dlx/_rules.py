"""The rules that all puzzles of a call share."""

import math
import string
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from dlx import _core
from dlx._input import choices, small_natural

Variant: TypeAlias = Literal["diagonal", "windoku", "anti-knight", "anti-king", "disjoint", "latin"]


@dataclass(frozen=True, init=False)
class Rules:
    """The size, boxes and extra rules of all the puzzles in a call. `Rules()` is classic Sudoku.

    Killers, thermometers and the like differ from puzzle to puzzle, so they go in each puzzle's string.

    Args:
        size: The number of rows, from 4 to 25. By default, that of `box` or `regions`, or else 9.
        box: The rows and columns of a box. By default, as near to square as possible, and wider than tall.
        regions: Jigsaw regions, in place of boxes. Give a label for each cell, the same within a region, as one
            string, a string for each row, or an array.
        variants: The name of an extra rule, or several names.
    """

    size: int
    box: tuple[int, int] | None
    regions: str | None
    variants: tuple[str, ...]

    def __init__(
        self,
        size: int | None = None,
        *,
        box: tuple[int, int] | None = None,
        regions: ArrayLike | None = None,
        variants: Variant | Iterable[Variant] = (),
    ) -> None:
        if box is not None and regions is not None:
            raise ValueError("regions take the place of boxes, so give either box or regions")
        size = None if size is None else small_natural(size, "size")
        labels = None if regions is None else _region_labels(regions)
        wanted = tuple(sorted(set(choices(variants, "a variant")) - {"none"}))
        compiled = _core.Rules(9 if size is None else size, None if box is None else _box_shape(box), wanted, labels)
        if size not in (None, compiled.size()):
            raise ValueError(f"size is {size}, but box or regions make a grid of size {compiled.size()}")
        vars(self).update(size=compiled.size(), box=compiled.box(), regions=labels, variants=wanted)
        vars(self)["_compiled"] = compiled

    def __getstate__(self) -> dict[str, Any]:
        return {"size": self.size, "box": self.box, "regions": self.regions, "variants": self.variants}

    def __setstate__(self, state: dict[str, Any]) -> None:
        Rules.__init__(self, **state)


def compiled(rules: Rules | None) -> _core.Rules | None:
    """Return the rules for C++."""
    if rules is None:
        return None
    if not isinstance(rules, Rules):
        raise TypeError(f"rules must be a dlx.sudoku.Rules, not {rules!r}")
    core: _core.Rules = vars(rules)["_compiled"]
    return core


def _box_shape(box: Any) -> tuple[int, int]:
    if np.shape(box) != (2,):
        raise TypeError(f"box must be a pair (rows, columns), not {box!r}")
    rows, columns = box
    return small_natural(rows, "a box's rows"), small_natural(columns, "a box's columns")


def _region_labels(regions: Any) -> str:
    """Return a character for each cell."""
    if isinstance(regions, str):
        return str(regions)
    array = np.asarray(regions)
    cells = array.ravel().tolist()
    if array.ndim == 1 and all(isinstance(row, str) and len(row) == len(cells) for row in cells):
        return "".join(cells)
    if array.shape not in [(len(cells),), (math.isqrt(len(cells)),) * 2]:
        raise ValueError(f"regions must have a shape such as (9, 9) or (81,), not {array.shape}")
    labels = dict(zip(dict.fromkeys(cells), string.ascii_letters, strict=False))
    if not all(cell in labels for cell in cells):
        raise ValueError(f"regions has {len(set(cells))} labels, which is more than any grid has rows")
    return "".join(labels[cell] for cell in cells)
