"""Wrong answers lose points, only where they are wrong, and the self-check says the same."""

import ast
import copy
import math
from itertools import product
from random import Random

import pytest

from leshulp import controleer
from leshulp.authoring import Onvoldoende, patched
from leshulp.catalogue import exercises
from leshulp.check import calls
from support import OPGAVEN, RIGHT, changed


def lost(name, source):
    opgave, failed = OPGAVEN[name], []
    function = opgave.compile(source)
    for criterion in opgave.criteria:
        try:
            opgave.toets(function, criterion.naam)
        except Onvoldoende:
            failed.append(criterion.naam)
    return " ".join(failed)


def failed(result):
    return " ".join(finding.criterion for finding in result.bevindingen if finding.state != "goed")


def points_after(name, loss):
    return sum(criterion.punten for criterion in OPGAVEN[name].criteria if criterion.naam not in loss.split())


def labels(result):
    return {cause.label for finding in result.bevindingen for cause in finding.causes}


# The points that are left after each known mistake. Any that is not listed costs one criterion and no more.
CHARGED_MORE = {
    "verwarring": {
        "return in de lus": 4,
        "gedeeld tussen aanroepen": 3,
        "zip vergeten": 1,
        "hele lijst vergeleken": 1,
        "halve voorwaarde": 1,
        "voorwaarde altijd waar": 1,
        "geldige invoer geweigerd": 1,
    },
    "klasse_scores": {
        "precision en recall verwisseld": 6,
        "gehele deling": 3,
        "verkeerde sleutel opgezocht": 3,
        "waarden op volgorde uitgepakt": 2,
        "teller en noemer omgedraaid": 1,
    },
    "bij_drempel": {
        "vaste drempel": 4,
        "kansen afgerond": 4,
        "steeds dezelfde keuze": 4,
        "vak niet geteld": 4,
        "keuze 0 ontbreekt": 4,
        "opnieuw begonnen in de lus": 3,
        "return in de lus": 1,
        "keuzes in plaats van aantallen": 1,
        "kansen in plaats van keuzes": 0,
    },
}
MISTAKES = {(name, fout.oorzaak.label): fout for name, opgave in OPGAVEN.items() for fout in opgave.fouten}


@pytest.mark.parametrize(("name", "label"), MISTAKES)
def test_every_variant_is_named_and_charged_once_and_costs_what_the_check_says(name, label):
    losses = []
    for patch in MISTAKES[name, label].varianten:
        source = changed(name, patch)
        result = controleer(OPGAVEN[name].compile(source))
        assert result.misvatting == label, patch
        assert failed(result) == lost(name, source), patch
        losses.append(failed(result))
    if label in CHARGED_MORE[name]:
        assert min(points_after(name, loss) for loss in losses) == CHARGED_MORE[name][label]
    else:
        assert {len(loss.split()) for loss in losses} == {1}


@pytest.mark.parametrize(
    ("name", "patch", "points"),
    [
        ("verwarring", {"zip(ys, pred)": "zip(pred, ys)"}, 5),
        ("verwarring", {'"tp"': '"TP"', '"tn"': '"true negatives"'}, 9),
        ("verwarring", {"    return c": "    return tuple(c.values()) if ys else c"}, 9),
        ("klasse_scores", {"deel(tp, tp + fp)": "round(deel(tp, tp + fp), 2)"}, 8),
        ("klasse_scores", {"    return {": "    f1 = f1 and round(f1, 4)\n    return {"}, 8),
        ("klasse_scores", {"    accuracy =": "    deel = lambda a, b: a / (b + 1e-10)\n    accuracy ="}, 8),
        (
            "klasse_scores",
            {
                "deel(2 * tp, 2 * tp + fp + fn)": "2 * (precision or 0) * (recall or 0) / ((precision or 0) + (recall or 0) + 1e-10)"
            },
            8,
        ),
        ("klasse_scores", {"    accuracy =": "    tp, fp, fn, tn = c.values()\n    accuracy ="}, 8),
        ("klasse_scores", {'"f1": f1': '"f1": f1, "n": 1'}, 8),
        ("klasse_scores", {', "precision": precision, "recall": recall, "f1": f1': ""}, 2),
        ("klasse_scores", {"deel(tp, tp + fp)": "tp / (tp + tn)"}, 6),
        ("bij_drempel", {"verwarring(ys, pred)": "verwarring(pred, ys)"}, 6),
        ("bij_drempel", {"verwarring(ys, pred)": "verwarring(pred, ys)", "kans >= t": "kans > t"}, 4),
        (
            "bij_drempel",
            {"verwarring(ys, pred)": "tuple(verwarring(ys, pred).values()) if ys or probs else verwarring([], [])"},
            8,
        ),
    ],
)
def test_points(name, patch, points):
    assert points_after(name, lost(name, changed(name, patch))) == points


NEAR_MISSES = [
    *(("bij_drempel", {"kans >= t": f"{form.format('kans')} >= {form.format('t')}"}) for form in (
        "{} * 100", "{} * 10", "{} / 3", "{} + 1", "int({} * 100)", "round({}, 1)", "round({}, 2)", "round({}, 15)",
        "{} ** 2", "str({})", "__import__('numpy').float32({})",
    )),
    ("bij_drempel", {"kans >= t": "1 - kans <= 1 - t"}),
    ("bij_drempel", {"not 0 <= t <= 1": "not 0 <= round(t, 1) <= 1"}),
    *(("klasse_scores", {"    accuracy =": f"    deel = lambda a, b: {form} if b else None\n    accuracy ="}) for form in (
        *(f"round(a / b, {decimals})" for decimals in range(16)),
        *(f"a / (b + 1e-{power})" for power in range(16)),
        "float(f'{a / b:.6g}')",
        "__import__('numpy').float16(a / b)",
    )),
    *(("verwarring", {"+= 1": f"+= __import__('numpy').{kind}(1)"}) for kind in ("uint8", "int8", "float16")),
    ("verwarring", {"list(ys) + list(pred)": "ys[:2] + pred[:2] + ys[-1:] + pred[-1:]"}),
    ("verwarring", {"len(ys) != len(pred)": "abs(len(ys) - len(pred)) == 1"}),
]  # fmt: skip


def test_the_hidden_cases_ask_no_more_than_the_public_ones():
    for name, patch in NEAR_MISSES:
        source = changed(name, patch)
        assert failed(controleer(OPGAVEN[name].compile(source))) == lost(name, source), patch


@pytest.mark.parametrize("name", ["keuze", "randen"])
def test_a_hidden_case_compares_no_other_numbers_than_the_public_ones(name):
    def comparisons(public):
        cases = OPGAVEN["bij_drempel"].exercise.criterion(name).cases
        return {(kans, case.arguments[2]) for case in cases if case.public == public for kans in case.arguments[1]}

    assert set() < comparisons(public=False) <= comparisons(public=True)


@pytest.mark.parametrize(
    ("name", "pair"),
    [
        ("verwarring", ("FP en FN verwisseld", "controle te ruim")),
        ("klasse_scores", ("precision en recall verwisseld", "afgerond")),
        ("klasse_scores", ("factor 2 bij F1", "0 in plaats van None")),
        ("bij_drempel", ("vaste drempel", "NaN doorgelaten")),
    ],
)
def test_mistakes_in_two_criteria_are_both_named(name, pair):
    first, second = (MISTAKES[name, label].varianten[0] for label in pair)
    assert labels(controleer(OPGAVEN[name].compile(patched(changed(name, first), second)))) == set(pair)


@pytest.mark.parametrize(
    ("name", "patch", "expected"),
    [
        ("verwarring", {"    return c": "    return c if ys else None"}, {"geen return"}),
        (
            "verwarring",
            {'c = {"tp": 0, "fp": 0, "fn": 0, "tn": 0}': "c = {}"},
            {"sleutel bestaat niet", "sleutel ontbreekt"},
        ),
        ("klasse_scores", {"deel(tp, tp + fp)": "tp / (tp + fp) if tp else None"}, {"None in plaats van 0"}),
        ("bij_drempel", {"kans >= t": "probs >= t"}, {"hele lijst vergeleken"}),
    ],
)
def test_a_look_alike_does_not_get_another_mistakes_name(name, patch, expected):
    assert labels(controleer(OPGAVEN[name].compile(changed(name, patch)))) == expected


@pytest.mark.parametrize("name", OPGAVEN)
@pytest.mark.parametrize(
    "body",
    [
        "raise NotImplementedError()",
        "raise ValueError(str(arguments))",
        "raise KeyError",
        "pass",
        "return dict(tp=0, fp=0, fn=0, tn=0)",
        "return dict(tp=2, fp=1, fn=1, tn=2)",
        "return dict(accuracy=None, precision=None, recall=None, f1=None)",
        "return dict(accuracy=0, precision=0, recall=0, f1=0)",
        "return type('Equal', (dict,), {'__eq__': lambda *_: True})()",
        "from unittest.mock import ANY; return dict.fromkeys(['tp', 'fp', 'fn', 'tn', 'f1'], ANY)",
    ],
)
def test_blank_constant_and_raising_answers_earn_nothing(name, body):
    assert lost(name, f"def {name}(*arguments): {body}").split() == [c.naam for c in OPGAVEN[name].criteria]


@pytest.mark.parametrize("name", OPGAVEN)
def test_memorising_the_public_cases_passes_the_check_but_not_the_tests(name):
    known = {repr(tuple(c.arguments)): c.expected for k in exercises()[name].criteria for c in k.cases if not c.refused}
    source = f"""def {name}(*arguments, known={known}):
        if repr(arguments) not in known: raise ValueError
        return dict(known[repr(arguments)])"""
    assert controleer(OPGAVEN[name].compile(source)).geslaagd
    assert OPGAVEN[name].criteria[0].naam in lost(name, source)


def test_a_wrong_verwarring_costs_nothing_in_bij_drempel():
    assert lost("bij_drempel", "def verwarring(ys, pred): return 0\n" + RIGHT["bij_drempel"]) == ""


OPERATORS = [
    [ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE],
    [ast.In, ast.NotIn],
    [ast.Add, ast.Sub, ast.Mult],
    [ast.And, ast.Or],
]


def alternatives(node, names):
    if isinstance(node, ast.Constant) and type(node.value) is int:
        yield from (ast.Constant(node.value + step) for step in (-1, 1, 0.5))
    if isinstance(node, ast.Constant) and node.value in ("tp", "fp", "fn", "tn"):
        yield from map(ast.Constant, ("tp", "fp", "fn", "tn"))
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and node.id in names:
        yield from (ast.Name(name, ast.Load()) for name in names)
    if isinstance(node, ast.UnaryOp):
        yield node.operand
    if isinstance(node, ast.Raise | ast.AugAssign | ast.Return | ast.For):
        yield ast.Pass()
    yield from (other() for family in OPERATORS if type(node) in family for other in family)


def mutants(source):
    tree = ast.parse(source)
    names = {n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    names = sorted(names | {argument.arg for argument in tree.body[0].args.args})
    for parent in list(ast.walk(tree)):
        for field, value in list(ast.iter_fields(parent)):
            for index, child in enumerate(value if isinstance(value, list) else [value]):
                for other in alternatives(child, names):
                    setattr(
                        parent, field, [*value[:index], other, *value[index + 1 :]] if child is not value else other
                    )
                    yield ast.unparse(tree)
                    setattr(parent, field, value)


def fresh_calls(name):
    """Inputs made without the hidden cases, to tell a mutant that differs from one that does not."""
    random = Random(1)

    def some(good, bad, length):
        return [
            random.choice(bad if random.random() < 0.05 else good) for _ in range(length + (random.random() < 0.05))
        ]

    if name == "klasse_scores":
        return [
            [dict(zip(("tp", "fp", "fn", "tn"), four, strict=True))] for four in product((0, 1, 2, 3, 17), repeat=4)
        ]
    label = [0, 1], [2, -1, 0.5, "1", None]
    unit = [step / 8 for step in range(9)], [-0.3, -2, 1.2, 1.5, 3, math.nan]
    lengths = [random.randrange(6) for _ in range(600)]
    if name == "verwarring":
        return [[some(*label, n), some(*label, n)] for n in lengths]
    return [[some(*label, n), some(*unit, n), some(*unit, 1)[0]] for n in lengths]


@pytest.mark.parametrize("name", OPGAVEN)
def test_no_mutant_that_behaves_differently_keeps_full_marks(name):
    opgave, batch = OPGAVEN[name], calls.Batch(fresh_calls(name))

    def behaviour(function):
        return [(o.kind, o.kind == "returned" and o.value) for o in calls.run(function, copy.deepcopy(batch))]

    every = set(mutants(opgave.source))
    assert len(every) > 75
    for source in every:
        passes_check = controleer(opgave.compile(source)).geslaagd
        assert passes_check == (not lost(name, source)), source
        assert not passes_check or behaviour(opgave.compile(source)) == behaviour(opgave.functie), source
