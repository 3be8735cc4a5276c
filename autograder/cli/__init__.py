"""The `cursus` command line. It imports the rest only once the arguments are known to be right."""

import io
import sys
from argparse import Namespace
from collections.abc import Callable
from importlib import import_module

from autograder import garbage
from autograder.cli.parser import parser
from autograder.errors import UserError, cause_of, printable


def _explain(error: OSError) -> str:
    where = f" bij {error.filename2 or error.filename}" if error.filename else ""
    return f"Gestopt{where}: {cause_of(error)}. Los dat op en voer de opdracht opnieuw uit."


def _command(name: str) -> Callable[[Namespace], int | None]:
    if name == "nakijken":
        from autograder import processes

        processes.context()  # The workers' imports then take no time of their own.
    module = "course_commands" if name in ("start", "bundel", "kopieer", "bouw") else "grading_commands"
    command: Callable[[Namespace], int | None] = getattr(import_module(f"{__name__}.{module}"), name)
    return command


def main() -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Not every terminal can show every name.
    command_line = parser()
    arguments = command_line.parse_args()
    if not arguments.command:
        command_line.print_help()
        return 0
    garbage.collect_seldom()
    try:
        return _command(arguments.command)(arguments) or 0
    except (UserError, OSError) as error:
        message = _explain(error) if isinstance(error, OSError) else str(error)
        print(printable(message), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("\nOnderbroken. Met dezelfde opdracht ga je verder.", file=sys.stderr)
        return 130
