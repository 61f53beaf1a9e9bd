"""Exact cover, and Sudoku in bulk.

`dlx.Problem` is an exact-cover problem. `dlx.sudoku` solves, makes, rates and scores puzzles.
Every search releases the GIL and stops for Ctrl-C.
"""

import sys as _sys

from dlx import _core, sudoku
from dlx._problem import PricedSolution, Problem

__all__ = ["PricedSolution", "Problem", "sudoku"]
__version__: str = _core.version


def _publish(module_name: str) -> None:
    """Make a module the home of the classes that it exports. Pickles store that name, and outlive private modules."""
    module = _sys.modules[module_name]
    for name in module.__all__:
        if isinstance(exported := getattr(module, name), type):
            exported.__module__ = module_name


_publish(__name__)
_publish(sudoku.__name__)
