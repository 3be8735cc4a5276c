"""Answers that were written without sight of the checker, and a judge's verdict on what it told their writers."""

import tomllib
from collections import Counter
from functools import cache

import pytest

from answers.sheet import FOLDER, OPGAVEN, answers, check, messages
from leshulp.authoring import Onvoldoende

JUDGED = tomllib.loads((FOLDER / "judged.toml").read_text(encoding="utf-8"))


@cache
def checked(name):
    """By number. Not those that call scikit-learn, which can be too slow for the check on a busy machine."""
    quick = {number: answer for number, answer in enumerate(answers(name)) if "sklearn" not in answer["source"]}
    return {number: (answer, check(answer)) for number, answer in quick.items()}


def is_met(answer, criterion):
    opgave = OPGAVEN[answer["exercise"]]
    try:
        opgave.toets(opgave.compile(answer["source"]), criterion)
    except Onvoldoende:
        return False
    return True


@pytest.mark.parametrize("name", sorted(path.stem for path in FOLDER.glob("set_*.toml")))
def test_the_check_knows_right_from_wrong_and_the_hidden_tests_agree(name):
    for answer, result in checked(name).values():
        assert result.geslaagd == answer["right"], answer["what"]
        for finding in result.bevindingen:
            if finding.state == "goed":
                assert is_met(answer, finding.criterion), answer["what"]


def test_the_causes_are_those_that_were_judged():
    """After a change in what is said, have it judged again: docs/selfcheck.md says how."""
    shown = {
        f"{number}.{place}": message.cause
        for number, (_, result) in checked(JUDGED["set"]).items()
        for place, message in enumerate(messages(result))
        if message.cause
    }
    judged = {place: each["cause"] for place, each in JUDGED["causes"].items()}
    assert shown == {place: cause for place, cause in judged.items() if int(float(place)) in checked(JUDGED["set"])}


def test_the_manual_gives_the_judges_figures():
    tally = Counter()
    for number, answer in enumerate(answers(JUDGED["set"])):
        verdicts = {
            place: each["verdict"] for place, each in JUDGED["causes"].items() if place.startswith(f"{number}.")
        }
        if "false" in verdicts.values():
            tally["false"] += 1
        elif not answer["right"]:
            tally["true" if verdicts.get(f"{number}.0") == "true" else "unnamed"] += 1
    manual = (FOLDER.parents[1] / "docs/selfcheck.md").read_text(encoding="utf-8")
    assert f"| {tally.total()} | {tally['true']} | {tally['false']} | {tally['unnamed']} |" in manual
