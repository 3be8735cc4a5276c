"""Wrong answers lose points, only where they are wrong, and the self-check says the same."""

import ast
import copy
import math
import tomllib
from itertools import product
from random import Random

import pytest

from leshulp import controleer
from leshulp.authoring import Onvoldoende, patched
from leshulp.catalogue import exercises
from leshulp.check import calls
from support import OPGAVEN, RIGHT, ROOT, changed


def lost(name, source):
    opgave, failed = OPGAVEN[name], []
    function = opgave.compile(source)
    for criterion in opgave.criteria:
        try:
            opgave.toets(function, criterion.naam)
        except Onvoldoende:
            failed.append(criterion.naam)
    return " ".join(failed)


def labels(result):
    return {cause.label for finding in result.bevindingen for cause in finding.causes}


SCORES = "accuracy precision recall f1"
COSTS = {
    "verwarring": {
        "FP en FN verwisseld": "tellen",
        "elke juiste voorspelling als TP": "tellen",
        "teller blijft op 1": "tellen",
        "return in de lus": "tellen leeg",
        "print in plaats van return": "tellen leeg bijwerkingen",
        "geen dictionary": "tellen leeg",
        "andere sleutels": "tellen leeg",
        "gedeeld tussen aanroepen": "tellen leeg bijwerkingen",
        "beide klassen verwacht": "tellen leeg",
        "lege invoer geweigerd": "leeg",
        "geen validatie": "validatie",
        "één lijst gecontroleerd": "validatie",
        "lengtes niet vergeleken": "validatie",
        "controle weigert geldige labels": "tellen validatie bijwerkingen",
        "controle te ruim": "validatie",
        "fout zonder raise": "validatie",
        "ander fouttype": "validatie",
        "argument overschreven": "bijwerkingen",
    },
    "klasse_scores": {
        "precision en recall verwisseld": "precision recall none",
        "haakjes vergeten": "precision none",
        "verkeerde teller bij accuracy": "accuracy",
        "verkeerde noemer bij recall": "recall none",
        "gehele deling": SCORES,
        "afgerond": SCORES,
        "percentages": SCORES,
        "F1 als gewoon gemiddelde": "f1",
        "factor 2 bij F1": "f1",
        "0 in plaats van None": "none",
        "NaN in plaats van None": "none",
        "deling door nul": "none",
        "None in plaats van 0": "none",
        "F1 via precision en recall": "none",
        "klein getal bij de noemer": f"{SCORES} none",
    },
    "bij_drempel": {
        "> in plaats van >=": "randen",
        "keuze omgekeerd": "keuze randen",
        "vaste drempel": "keuze randen",
        "0 of 1 geweigerd": "randen",
        "één grens gecontroleerd": "validatie",
        "drempel niet gecontroleerd": "validatie",
        "kansen niet gecontroleerd": "validatie",
        "NaN doorgelaten": "validatie",
        "keuzes in plaats van aantallen": "keuze randen validatie",
        "argument overschreven": "bijwerkingen",
    },
}
MISTAKES = {(name, fout.oorzaak.label): fout for name, opgave in OPGAVEN.items() for fout in opgave.fouten}


@pytest.mark.parametrize(("name", "label"), [(name, label) for name in COSTS for label in COSTS[name]])
def test_a_mistake_costs_only_its_own_criteria(name, label):
    assert lost(name, changed(name, MISTAKES[name, label].varianten[0])) == COSTS[name][label]


@pytest.mark.parametrize(("name", "label"), MISTAKES)
def test_every_variant_is_named_and_costs_what_the_check_says(name, label):
    for patch in MISTAKES[name, label].varianten:
        source = changed(name, patch)
        result = controleer(OPGAVEN[name].compile(source))
        assert result.misvatting == label, patch
        assert " ".join(f.criterion for f in result.bevindingen if f.state != "goed") == lost(name, source)


@pytest.mark.parametrize(
    ("name", "pair"),
    [
        ("verwarring", ("FP en FN verwisseld", "controle te ruim")),
        ("verwarring", ("FP en FN verwisseld", "teller blijft op 1")),
        ("verwarring", ("lengtes niet vergeleken", "één lijst gecontroleerd")),
        ("klasse_scores", ("precision en recall verwisseld", "afgerond")),
        ("klasse_scores", ("factor 2 bij F1", "0 in plaats van None")),
        ("bij_drempel", ("> in plaats van >=", "0 of 1 geweigerd")),
        ("bij_drempel", ("vaste drempel", "NaN doorgelaten")),
    ],
)
def test_two_mistakes_in_one_function_are_both_named(name, pair):
    first, second = (MISTAKES[name, label].varianten[0] for label in pair)
    assert labels(controleer(OPGAVEN[name].compile(patched(changed(name, first), second)))) == set(pair)


@pytest.mark.parametrize(
    ("name", "patch", "expected"),
    [
        ("verwarring", {"    return c": "    return c if ys else None"}, {"geen return"}),
        (
            "verwarring",
            {'c = {"tp": 0, "fp": 0, "fn": 0, "tn": 0}': "c = {}"},
            {"sleutel bestaat niet", "andere sleutels"},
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


@pytest.mark.parametrize("sample", ["set_a", "set_b", "set_c"])
def test_answers_written_without_sight_of_the_checker(sample):
    answers = tomllib.loads((ROOT / "tests/answers" / f"{sample}.toml").read_text(encoding="utf-8"))["answer"]
    results = [controleer(OPGAVEN[answer["exercise"]].compile(answer["source"])) for answer in answers]
    for answer, result in zip(answers, results, strict=True):
        assert result.geslaagd == (not lost(answer["exercise"], answer["source"])), answer["what"]
        assert result.geslaagd or not answer["right"], answer["what"]
    wrong = [result for answer, result in zip(answers, results, strict=True) if not answer["right"]]
    caught, named = sum(not r.geslaagd for r in wrong), sum(bool(r.misvatting) for r in wrong)
    print(f"{sample}: {len(wrong)} wrong, {caught} caught, {named} named")
    assert caught >= 0.95 * len(wrong)
    assert named >= 0.80 * len(wrong)
