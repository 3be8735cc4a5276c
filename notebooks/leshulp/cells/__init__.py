"""What happens around each cell of a notebook. Outside IPython, nothing does."""

from leshulp.cells.hooks import after_each_cell, install, mishap
from leshulp.cells.mishaps import Mishap

__all__ = ["Mishap", "after_each_cell", "install", "mishap"]
