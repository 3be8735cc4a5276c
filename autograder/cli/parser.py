"""The commands and their options."""

import argparse
from pathlib import Path
from typing import NoReturn

from autograder.cli import values

# argparse looks its own words up through gettext, and Python ships no Dutch catalogue.
DUTCH = {
    "usage: ": "gebruik: ",
    "positional arguments": "argumenten",
    "options": "opties",
    "show this help message and exit": "toon deze uitleg",
    "the following arguments are required: %s": "dit ontbreekt: %s",
    "unrecognized arguments: %s": "onbekend argument: %s",
    "not allowed with argument %s": "gaat niet samen met %s",
    "expected one argument": "er hoort een waarde achter",
    "invalid choice: %(value)r (choose from %(choices)s)": "%(value)r bestaat niet; kies uit %(choices)s",
    "invalid %(type)s value: %(value)r": "%(value)r is geen geldige waarde",
    "argument %(argument_name)s: %(message)s": "%(argument_name)s: %(message)s",
}


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. Zie ‘{self.prog} --help’.\n")


def _lessons(command: Parser, purpose: str) -> None:
    command.add_argument(
        "--les", action="append", default=[], type=int, metavar="N", help=f"{purpose}; je mag dit herhalen"
    )


def _course(command: Parser) -> None:
    command.add_argument("--cursus", type=Path, metavar="PAD", help="gebruik een eigen cursus")


def _results(command: Parser) -> None:
    command.add_argument(
        "map", nargs="?", default="resultaten", type=Path, metavar="MAP", help="de resultatenmap (resultaten)"
    )


def _server(command: Parser) -> None:
    command.add_argument("--poort", type=values.port, help="de poort van de server")
    command.add_argument("--geen-browser", action="store_true", help="toon alleen het adres")


def _scale(command: Parser) -> None:
    group = command.add_argument_group("cijfers (de map onthoudt dit)")
    group.add_argument(
        "--cesuur", type=values.percentage, metavar="PROCENT", help="het deel van de punten voor een voldoende (55%%)"
    )
    group.add_argument("--schaal", type=int, choices=(10, 20), help="cijfers van 1 tot 10, of op 20")


def _term(command: Parser) -> None:
    group = command.add_argument_group("deadlines, herkansingen en groepen (de map onthoudt dit)")
    group.add_argument(
        "--deadline",
        type=values.deadline,
        metavar="TIJDSTIP",
        help='zoals "2027-02-01 23:59", in Nederlandse en Belgische tijd; ‘geen’ haalt haar weg',
    )
    group.add_argument(
        "--te-laat",
        type=values.penalty,
        metavar="N",
        help="N cijferpunten aftrek per begonnen dag; 0 accepteert te laat werk, ‘geen’ houdt het weer vast",
    )
    group.add_argument(
        "--uitstel",
        action="append",
        default=[],
        type=values.extension,
        metavar="ID=TIJDSTIP",
        help="een latere deadline voor één student; je mag dit herhalen",
    )
    group.add_argument("--telt", choices=("laatste", "beste"), help="welke poging telt (laatste)")
    group.add_argument(
        "--groepen",
        type=Path,
        metavar="BESTAND",
        help="een CSV met twee kolommen: de student die inleverde, en een groepslid",
    )


def _start(command: Parser) -> None:
    command.add_argument("map", nargs="?", default="mijn-werk", type=Path, metavar="MAP", help="je werkmap (mijn-werk)")
    _server(command)
    _course(command)


def _bundle(command: Parser) -> None:
    form = command.add_mutually_exclusive_group()
    form.add_argument(
        "zip",
        nargs="?",
        default=Path("verwarringsmatrix.zip"),
        type=Path,
        metavar="ZIP",
        help="de naam (verwarringsmatrix.zip)",
    )
    form.add_argument("--web", type=Path, metavar="MAP", help="maak in plaats daarvan een site, voor in de browser")
    form.add_argument(
        "--nbgrader",
        type=Path,
        metavar="MAP",
        help="maak in plaats daarvan een cursusmap voor de exchange van nbgrader",
    )
    _lessons(command, "neem alleen deze les op")
    command.add_argument(
        "--pyodide",
        metavar="ADRES",
        help="bij --web: het adres of de map van je eigen kopie van Pyodide, de Python voor in de browser",
    )
    _course(command)


def _grade(command: Parser) -> None:
    command.add_argument(
        "bronnen",
        nargs="*",
        type=Path,
        metavar="BRON",
        help="een download uit de leeromgeving, een map of zip met een map per student, een notebook, "
        "of het werkblad van Moodle; zonder bron wordt alles in de resultatenmap opnieuw nagekeken",
    )
    command.add_argument("--map", default="resultaten", type=Path, help="waar de resultaten komen (resultaten)")
    _lessons(command, "kijk alleen deze les na")
    command.add_argument("--student", type=values.student, metavar="ID", help="alles in de bron is van deze student")
    command.add_argument(
        "--volledig", action="store_true", help="vergeet eerdere bestanden en studenten die niet in deze bronnen staan"
    )
    command.add_argument("--voorbeeld", action="store_true", help="maak een verzonnen klas en kijk die na")
    command.add_argument(
        "--zonder-afscherming",
        action="store_true",
        help="voer antwoorden die NumPy of een andere bibliotheek nodig hebben ook uit waar dat niet afgeschermd kan",
    )
    _course(command)
    _scale(command)
    _term(command)


def _mark(command: Parser) -> None:
    _results(command)
    _server(command)


def _export(command: Parser) -> None:
    _results(command)
    _lessons(command, "geef het cijfer en de feedback van alleen deze les")
    command.add_argument(
        "--lijst", type=Path, metavar="BESTAND", help="de cijferlijst uit Canvas, Moodle, Brightspace of Blackboard"
    )
    command.add_argument("--kolom", metavar="NAAM", help="de kolom van die lijst waarin het cijfer komt")
    _scale(command)


def _forget(command: Parser) -> None:
    command.add_argument("map", type=Path, metavar="MAP", help="de resultatenmap")
    command.add_argument("student", type=values.student, metavar="ID", help="de waarde uit de kolom student")


def _copy(command: Parser) -> None:
    command.add_argument("pad", type=Path, metavar="PAD", help="een nieuwe map")
    _course(command)


def _build(command: Parser) -> None:
    command.add_argument(
        "--controleer", action="store_true", help="schrijf niets, en geef een foutcode als de notebooks verouderd zijn"
    )
    _course(command)


COMMANDS = {
    "start": (_start, "zet de lessen klaar en open JupyterLab"),
    "bundel": (_bundle, "maak de zip om uit te delen"),
    "nakijken": (_grade, "kijk ingeleverd werk na"),
    "beoordeel": (_mark, "handel twijfelgevallen af, en geef zelf punten en opmerkingen"),
    "export": (_export, "schrijf de cijferlijst en de feedback opnieuw, of vul de lijst van de leeromgeving in"),
    "vergeet": (_forget, "wis alles van één student uit een resultatenmap"),
    "kopieer": (_copy, "kopieer de cursus, om haar aan te passen"),
    "bouw": (_build, "maak de notebooks uit hun bronnen"),
}


def parser() -> Parser:
    vars(argparse)["_"] = lambda text: DUTCH.get(text, text)
    main = Parser(prog="cursus", description="Drie lessen over de verwarringsmatrix, en het nakijken ervan.")
    commands = main.add_subparsers(title="opdrachten", dest="command", metavar="OPDRACHT")
    for name, (add_options, purpose) in COMMANDS.items():
        description = f"{purpose[0].upper()}{purpose[1:]}."
        add_options(commands.add_parser(name, help=purpose, description=description, allow_abbrev=False))
    return main
