"""A notebook's cells as a program. `eigen_functie` and the grader read and run it with this same code.

text        what a cell's text shows, without parsing it
magics      from IPython's syntax to Python
names       what a syntax tree sets, changes and reads
statement   a cell's statements, each with those names
needs       which statements a function depends on
running     one statement at a time
fetch       a function out of a saved notebook

Only `magics` needs more than the standard library.
"""

from leshulp.program.names import names_in
from leshulp.program.running import show_source
from leshulp.program.text import defines

__all__ = ["defines", "names_in", "show_source"]
