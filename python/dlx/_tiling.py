"""Tiling puzzles."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self, TypeAlias

from dlx import _core
from dlx._input import Path, choice, existing_path
from dlx._problem import Labels, Problem

_CellName: TypeAlias = str | int | tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Placement:
    """One piece in one place. A cell is (row, column), or in a solid board (layer, row, column), each from 0."""

    piece: str
    cells: frozenset[tuple[int, ...]]


class Tiling(Problem):
    """A board to fill with pieces. It is a `Problem` whose options have a `Placement` as their label.

    >>> Tiling("3x20", "pentominoes").count(up_to_symmetry=True)
    2

    Its symmetries are those of the board that keep the set of pieces. If the area is wrong or a piece fits
    nowhere, it warns and has no solution. A mistake in a drawing raises ValueError.

    Args:
        board: A size such as "6x10" or "3x4x5", or a drawing, as in a file for `dlx tile`.
        pieces: The name of a set, such as "pentominoes" or "soma", or drawings, with or without headings.
        leave: Cells to leave empty. Each is a name from the drawing, a place such as "r1c1", or a cell such as (0, 0).
        repeat: Use each piece any number of times, or not at all.
        flip: Whether pieces may be turned over on a flat board.
        gaps: Let cells stay empty. Each such cell gets a piece named ".".
    """

    __slots__ = ()

    def __init__(
        self,
        board: str,
        pieces: str,
        *,
        leave: Iterable[_CellName] = (),
        repeat: bool = False,
        flip: bool = True,
        gaps: bool = False,
    ) -> None:
        drawings = choice(board, "board"), choice(pieces, "pieces")
        self._start(("tiling", b"", b"", *drawings, _names(leave), bool(repeat), bool(flip), bool(gaps)))

    @classmethod
    def read(  # type: ignore[override]
        cls, path: Path, *, leave: Iterable[_CellName] = (), repeat: bool = False, flip: bool = True, gaps: bool = False
    ) -> Self:
        """Read a file for `dlx tile`."""
        name = existing_path(path)
        rules = _names(leave), bool(repeat), bool(flip), bool(gaps)
        return cls.__new__(cls)._start(("tiling", name, _core.read_problem_text(name), "", "", *rules))

    def letters(self, solution: Iterable[Placement]) -> str:
        """Return the solution as `dlx tile` prints it, with a letter for each cell."""
        return self._compiled.letters(self._numbers(solution)).removesuffix("\n")

    def svg(self, *solutions: Iterable[Placement]) -> str:
        """Return a picture of one or more solutions."""
        return self._compiled.svg(list(map(self._numbers, solutions)))

    def _compile(self, *, is_new: bool) -> tuple[_core.Problem, Labels]:
        compiled = _core.build_tiling(*self._state[1:])
        return compiled, Labels(lambda: [Placement(name, frozenset(cells)) for name, cells in compiled.placements()])


def _names(cells: Iterable[_CellName]) -> list[str]:
    def place(cell: tuple[int, ...]) -> str:
        return "".join(f"{axis}{index + 1}" for axis, index in zip("lrc"[-len(cell) :], cell, strict=True))

    listed = cells.split(",") if isinstance(cells, str) else cells
    return [place(cell) if isinstance(cell, tuple) else str(cell) for cell in listed]
