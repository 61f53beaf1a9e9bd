"""Solve exact-cover problems, and Sudoku puzzles in bulk.

>>> import dlx
>>> dlx.Problem([["a"], ["b"], ["a", "b"]]).count()
2
>>> dlx.sudoku.solve("12..3..22..3..21").solutions
'1234341221434321'

See `help(dlx.Problem)` for exact cover, `help(dlx.Tiling)` for boards and pieces, and `help(dlx.sudoku)` to solve,
generate, rate and score puzzles. Every search releases the GIL and stops for Ctrl-C.
"""

import sys as _sys

from dlx import _core, sudoku
from dlx._problem import Estimate, PricedSolution, Problem
from dlx._tiling import Placement, Tiling

__all__ = ["Estimate", "Placement", "PricedSolution", "Problem", "Tiling", "sudoku"]
__version__: str = _core.version


def _publish(module_name: str) -> None:
    """Give each exported class its public module's name, so that pickles do not depend on the private modules."""
    module = _sys.modules[module_name]
    for name in module.__all__:
        if isinstance(exported := getattr(module, name), type):
            exported.__module__ = module_name


_publish(__name__)
_publish(sudoku.__name__)
