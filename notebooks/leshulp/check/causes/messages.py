"""Read Python's own error messages."""

import ast
import builtins
import difflib
import re
from typing import NamedTuple

from leshulp.check import symptoms
from leshulp.check.calls import Outcome
from leshulp.check.causes.inquiry import Detail, Details, Inquiry
from leshulp.check.exercise import Cause
from leshulp.check.source import names_set

ALIKE = 0.85  # how much a misspelt name resembles the right one


class _Rule(NamedTuple):
    pattern: str  # for the error's type and message, and after a newline the learner's line
    cause: Cause
    sentence: str = ""  # in place of the cause's explanation, with the pattern's groups


_NUMPY = "shape|size|ndim|dtype|astype|sum|mean|min|max|any|all|ravel|flatten|reshape|tolist"
_OPERATION = "^TypeError.*(not supported between|unsupported operand type)"

# The first that fits counts.
_RULES = [
    _Rule(r"^(NameError|UnboundLocalError)", symptoms.UNKNOWN_NAME),
    _Rule(r"^(ModuleNotFoundError|ImportError)", symptoms.NO_LIBRARY),
    _Rule(r"^(TypeError|AttributeError).*'ellipsis'", symptoms.PLACEHOLDER),
    _Rule(r"^(IndexError.*too many indices|TypeError.*list indices .* not tuple)", symptoms.ONE_DIMENSION),
    _Rule(
        r"^KeyError: '(?P<key>[a-z]\w*)'\n.*\] *\+=",
        symptoms.MISSING_KEY,
        "Je telt op bij de sleutel `{key}`, maar die heeft in je dictionary nog geen beginwaarde.",
    ),
    _Rule(
        r"^KeyError: '(?P<key>[A-Z]+)'\n",
        symptoms.MISSING_KEY,
        "Je zoekt `{key}` op met hoofdletters, maar zo staat die sleutel niet in de dictionary.",
    ),
    _Rule(
        r"^KeyError: (np.int\d+\()?\d\)?\n",
        symptoms.MISSING_KEY,
        "Je zoekt met een nummer in een dictionary, alsof het een lijst of matrix is.",
    ),
    _Rule(r"^KeyError", symptoms.MISSING_KEY),
    _Rule(r"^IndexError.*(only integers|arrays used as indices)", symptoms.NOT_AN_INDEX),
    _Rule(r"^IndexError.*(out of range|out of bounds|empty list)", symptoms.BAD_INDEX),
    _Rule(r"^ZeroDivisionError", symptoms.ZERO_DIVISION),
    _Rule(r"^RecursionError", symptoms.RECURSION),
    _Rule(r"^(TypeError|AttributeError).*NoneType", symptoms.USES_NONE),
    _Rule(r"^TypeError.*exceptions must derive", symptoms.RAISES_TEXT),
    _Rule(
        r"^TypeError: 'list' object cannot be interpreted as an integer\n.*range\(",
        symptoms.NOT_AN_INDEX,
        "Je geeft `range` de lijst zelf, in plaats van haar lengte.",
    ),
    _Rule(r"^TypeError.*(indices must be integers|cannot be interpreted as an integer)", symptoms.NOT_AN_INDEX),
    _Rule(r"^(TypeError|AttributeError).*'(builtin_function_or_method|function|method)'", symptoms.NOT_CALLED),
    _Rule(
        r"^TypeError: '(?P<type>dict|list)' object is not callable",
        symptoms.NOT_A_FUNCTION,
        "Je zet ronde haakjes achter een `{type}`, alsof het een functie is. Opzoeken gaat met rechte haken.",
    ),
    _Rule(r"^TypeError.*object is not callable", symptoms.NOT_A_FUNCTION),
    _Rule(
        r"^TypeError.*(int|float|bool)\d*'? (object is not (iterable|subscriptable)|has no len)", symptoms.NOT_A_LIST
    ),
    _Rule(r"^TypeError.*(cannot unpack non-iterable|of type '(int|float|bool)' is not)", symptoms.NOT_A_LIST),
    _Rule(
        r"^(TypeError.*'y_pred'|InvalidParameterError.*'y_true').*\n.*?(?P<name>\w+_score|confusion_matrix)\(",
        symptoms.ARGUMENTS,
        "`{name}` van scikit-learn rekent met twee lijsten, de labels en de voorspellingen, en die geef je haar niet.",
    ),
    _Rule(
        r"^TypeError: (?P<name>\w+)\(\) missing 1 .*\n.*(?P=name)\([^,]*/[^,]*$",
        symptoms.ARGUMENTS,
        "Je deelt zelf al met `/`, terwijl `{name}` de teller en de noemer als twee argumenten verwacht.",
    ),
    _Rule(
        r"^TypeError: (?P<name>\w+)\(\) missing",
        symptoms.ARGUMENTS,
        "De aanroep van `{name}` past niet bij haar `def`: ze verwacht meer argumenten dan ze krijgt.",
    ),
    _Rule(
        r"^TypeError.*(positional argument|required argument|keyword argument|takes (exactly|no|at))",
        symptoms.ARGUMENTS,
    ),
    _Rule(rf"({_OPERATION}|^TypeError.*(real number|argument must be)).*\blist\b", symptoms.WHOLE_LIST),
    _Rule(r"^TypeError.*can't multiply sequence by non-int of type 'list'", symptoms.WHOLE_LIST),
    _Rule(r"^TypeError.*concatenate str \(not \"(int|float)", symptoms.TEXT_AND_NUMBER),
    _Rule(
        r"^TypeError.*'int' and 'str'\n.*\bsum\(\w+\)",
        symptoms.TEXT_AND_NUMBER,
        "`sum` krijgt hier tekst. Van een dictionary telt `sum` de sleutels op, en niet de waarden.",
    ),
    _Rule(rf"(?=.*'str')(?=.*'(int|float)'){_OPERATION}", symptoms.TEXT_AND_NUMBER),
    _Rule(
        rf"{_OPERATION}.*'dict_values'",
        symptoms.WRONG_TYPES,
        "Je rekent met wat `.values()` geeft alsof het één getal is. NumPy telt die waarden niet voor je op.",
    ),
    _Rule(_OPERATION, symptoms.WRONG_TYPES),
    _Rule(
        rf"^AttributeError: '(list|dict|int|float|bool)' object has no attribute '({_NUMPY})'", symptoms.NOT_AN_ARRAY
    ),
    _Rule(
        r"^AttributeError: 'dict' object has no attribute '(?P<key>\w{2})'",
        symptoms.NO_ATTRIBUTE,
        "Je zoekt `{key}` op met een punt, maar een dictionary vraagt rechte haken en aanhalingstekens.",
    ),
    _Rule(r"^AttributeError.*has no attribute", symptoms.NO_ATTRIBUTE),
    _Rule(
        r"^ValueError: not enough values to unpack.*\n(?!.*minlength).*bincount",
        symptoms.UNPACKS,
        "`bincount` telt alleen tot de hoogste waarde die voorkomt, en geeft dus niet altijd evenveel aantallen.",
    ),
    _Rule(
        r"^ValueError: not enough values to unpack.*got 1\)\n.*np\.(as)?array\(c\)",
        symptoms.UNPACKS,
        "NumPy maakt van een dictionary geen array met de aantallen, maar een array met één element.",
    ),
    _Rule(r"^ValueError.*values to unpack", symptoms.UNPACKS),
    _Rule(r"^ValueError.*truth value of", symptoms.ARRAY_AS_CONDITION),
    _Rule(
        r"^ValueError.*(empty sequence|argument is empty|zero-size array).*\n.*?\b(?P<name>min|max)\(",
        symptoms.EMPTY,
        "Je gebruikt `{name}` zonder eerst te kijken of de lijst leeg is. Dan is er geen uiterste waarde.",
    ),
    _Rule(
        r"^ValueError.*(empty input|with 0 (sample|feature))",
        symptoms.EMPTY,
        "Je laat dit aan scikit-learn over, dat lege invoer weigert, en je handelt dat geval niet eerst zelf af.",
    ),
]


def cause_of(outcome: Outcome) -> Cause | None:
    message = " ".join(f"{outcome.type}: {outcome.value}".split())
    for rule in _RULES:
        if found := re.search(rule.pattern, f"{message}\n{outcome.code}"):
            return rule.cause._replace(
                explanation=rule.sentence.format_map(found.groupdict()) or rule.cause.explanation
            )
    return None


def is_own_refusal(outcome: Outcome) -> bool:
    """Whether the learner's line meant to raise this error, and did not stumble on its way there."""
    meant = "assert" if outcome.type == "AssertionError" else outcome.type
    return outcome.deliberate and meant in outcome.code


def about_name(inquiry: Inquiry) -> Details:
    """Why a name has no value."""
    source, line = inquiry.source, inquiry.outcome.code
    found = re.search(r"'(\w+)'", inquiry.outcome.value)
    if not (found and source.answer):
        return
    name = found[1]
    assigned = {each for function in source.functions for each in names_set(function)}
    if inquiry.outcome.type == "UnboundLocalError":
        is_started = any(name in names_set(assignment) for assignment in source.all(ast.Assign))
        if re.search(rf"\b{name} *\+=", line) and not is_started:
            yield Detail(f"Je telt op bij `{name}`, maar binnen de functie heeft die nog geen beginwaarde.")
        yield Detail(f"`{name}` krijgt alleen een waarde op een plek die deze aanroep overslaat of pas later bereikt.")
    if name in ("np", "numpy", "pd", "math", "sklearn", "metrics", "Counter", "confusion_matrix"):
        yield Detail(f"Je gebruikt `{name}`, maar de `import` daarvoor ontbreekt of is nog niet uitgevoerd.")
    keys = [
        *inquiry.exercise.keys,
        *(key for given in inquiry.case.arguments if isinstance(given, dict) for key in given),
    ]
    if name in keys and re.search(rf"[{{,] *{name} *:|^{name} *:|\w\[{name}\]", line):
        yield Detail(f"Om de sleutel `{name}` ontbreken de aanhalingstekens, dus zoekt Python een variabele.")
    if name in assigned:
        return
    known = {each.lower(): each for each in [*dir(builtins), *assigned, *(each.arg for each in source.all(ast.arg))]}
    for alike in difflib.get_close_matches(name.lower(), known, n=1, cutoff=ALIKE):
        yield Detail(f"De naam `{name}` bestaat niet. Er bestaat wel een naam die erop lijkt: `{known[alike]}`.")
    yield Detail(f"Je gebruikt `{name}`, maar geeft die naam nergens in je functie een waarde.")


def about_none(inquiry: Inquiry) -> Details:
    """Where the None came from that the line stumbled on."""
    message = inquiry.outcome.value
    if "__round__" in message:
        yield Detail("Je rondt een uitkomst af, ook als die `None` is. Afronden hoeft helemaal niet.")
    in_place = r"^\w+ = \w+\.(?P<method>append|extend|sort|update)\("
    yield from inquiry.details({in_place: "`{method}` geeft zelf `None` terug, en dat bewaar je hier in je variabele."})
    if "operand" in message and inquiry.outcome.code and inquiry.verdict.criterion.aspect == "afwerking":
        yield Detail(
            "Je rekent verder met een uitkomst die bij een noemer van 0 `None` is, zonder dat eerst na te gaan."
        )
