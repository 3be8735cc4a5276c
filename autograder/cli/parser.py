"""The commands and their options."""

import argparse
import re
from pathlib import Path
from typing import NoReturn

# argparse looks its own words up through gettext, and Python ships no Dutch catalogue.
DUTCH = {
    "usage: ": "gebruik: ",
    "positional arguments": "argumenten",
    "options": "opties",
    "show this help message and exit": "toon deze uitleg",
    "the following arguments are required: %s": "dit ontbreekt: %s",
    "unrecognized arguments: %s": "onbekend argument: %s",
    "expected one argument": "er hoort een waarde achter",
    "invalid choice: %(value)r (choose from %(choices)s)": "%(value)r bestaat niet; kies uit %(choices)s",
    "invalid %(type)s value: %(value)r": "%(value)r is geen geldige waarde",
    "argument %(argument_name)s: %(message)s": "%(argument_name)s: %(message)s",
}


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. Zie ‘{self.prog} --help’.\n")


def _percentage(text: str) -> str:
    found = re.fullmatch(r"(\d{1,2}(?:[.,]\d{1,4})?) *(%?)", text.strip())
    value = found[1].replace(",", ".") if found else "0"
    # A bare 18 or 0,6 is more likely meant as points or as a fraction.
    if not found or float(value) == 0 or (float(value) < 35 and not found[2]):
        raise argparse.ArgumentTypeError("geef een percentage van de punten, tussen 0 en 100, zoals 60%")
    return value


def parser() -> Parser:
    vars(argparse)["_"] = lambda text: DUTCH.get(text, text)
    main = Parser(prog="cursus", description="Drie lessen over de verwarringsmatrix, en het nakijken ervan.")
    commands = main.add_subparsers(title="opdrachten", dest="command", metavar="OPDRACHT")

    def command(name: str, purpose: str) -> Parser:
        return commands.add_parser(
            name, help=purpose, description=purpose[0].upper() + purpose[1:] + ".", allow_abbrev=False
        )

    start = command("start", "zet de lessen klaar en open JupyterLab")
    start.add_argument("map", nargs="?", default="mijn-werk", type=Path, metavar="MAP", help="je werkmap (mijn-werk)")

    bundle = command("bundel", "maak de zip om uit te delen")
    bundle.add_argument(
        "zip",
        nargs="?",
        default="verwarringsmatrix.zip",
        type=Path,
        metavar="ZIP",
        help="de naam (verwarringsmatrix.zip)",
    )
    bundle.add_argument(
        "--nbgrader",
        type=Path,
        metavar="MAP",
        help="maak in plaats daarvan een cursusmap voor de exchange van nbgrader",
    )

    grade = command("nakijken", "kijk ingeleverd werk na")
    grade.add_argument(
        "bronnen",
        nargs="*",
        type=Path,
        metavar="BRON",
        help="een download uit de leeromgeving, een map of zip met een map per student, of een notebook",
    )
    grade.add_argument("--map", default="resultaten", type=Path, help="waar de resultaten komen (resultaten)")
    grade.add_argument(
        "--les",
        action="append",
        default=[],
        type=int,
        metavar="N",
        help="kijk alleen deze les na; je mag deze optie herhalen",
    )
    grade.add_argument(
        "--volledig", action="store_true", help="vergeet eerdere bestanden en studenten die niet in deze bronnen staan"
    )
    grade.add_argument("--voorbeeld", action="store_true", help="maak een verzonnen klas en kijk die na")
    grade.add_argument(
        "--zonder-afscherming", action="store_true", help="voer de code van studenten zonder afscherming uit"
    )

    review = command("beoordeel", "geef zelf punten en opmerkingen, in de formgrader van nbgrader")
    export = command("export", "schrijf de cijferlijst en de feedback opnieuw, of vul de lijst van de leeromgeving in")
    export.add_argument(
        "--lijst", type=Path, metavar="BESTAND", help="de cijferlijst uit Canvas, Moodle, Brightspace of Blackboard"
    )
    export.add_argument("--kolom", metavar="NAAM", help="de kolom van die lijst waarin het cijfer komt")

    copy = command("kopieer", "kopieer de cursus, om haar aan te passen")
    copy.add_argument("pad", type=Path, metavar="PAD", help="een nieuwe map")

    build = command("bouw", "maak de notebooks uit hun bronnen")
    build.add_argument(
        "--controleer", action="store_true", help="schrijf niets, en geef een foutcode als de notebooks verouderd zijn"
    )

    for each in review, export:
        each.add_argument(
            "map", nargs="?", default="resultaten", type=Path, metavar="MAP", help="de resultatenmap (resultaten)"
        )
    for each in grade, export:
        each.add_argument(
            "--cesuur", type=_percentage, metavar="PROCENT", help="het deel van de punten voor een voldoende (55%%)"
        )
        each.add_argument("--schaal", type=int, choices=(10, 20), help="cijfers van 1 tot 10, of op 20")
    for each in start, review:
        each.add_argument("--poort", type=int, help="de poort van de server")
        each.add_argument("--geen-browser", action="store_true", help="toon alleen het adres")
    for each in start, bundle, grade, copy, build:
        each.add_argument("--cursus", type=Path, metavar="PAD", help="gebruik een eigen cursus")
    return main
