"""What can be seen in an answer's code. A cause that speaks of the code is shown only with its clue.

Each function finds the places that show one clue.
"""

import ast
import re
from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum, auto

from leshulp.check.source import Snippet, Syntax, called, names_read, names_set, within

Snippets = Iterator[Snippet]
SMALL = 0.02  # A constant below this is there to avoid a division by zero.


class Clue(StrEnum):
    """Built courses store these values."""

    RETURN_IN_LOOP = auto()  # a loop that always ends in its first round
    RESET_IN_LOOP = auto()  # a counter or list that starts anew in each round
    AFTER_LOOP = auto()  # the loop's variable, used below the loop
    WHILE_LOOP = auto()
    LOOP_IN_LOOP = auto()
    SKIPS = auto()  # `range(1, n)`, `range(n - 1)` or a slice
    VALUE_AS_INDEX = auto()  # `ys.index(y)`, or `ys[y]` for `y in ys`
    LOOP_WITHOUT_ZIP = auto()  # `for y, p in ys, pred`
    ELSE_AFTER_IFS = auto()  # an `else` below several separate `if`s
    ONE_BRANCH = auto()  # a list that gets an item only under a condition
    LOOP_VARIABLE_SET = auto()  # `for p in probs: p = 1`, and nothing more
    STAYS_EMPTY = auto()  # a list that starts empty and is never filled
    RETURNS_WHEN_EMPTY = auto()  # `if not ys: return`
    ARGUMENT_REPLACED = auto()  # an argument that gets a value that does not depend on it
    ZERO_IN_BRANCH = auto()  # a fixed number where a division is avoided
    DECIDES_ON_NONE = auto()  # a condition of the learner's own that chooses None
    PLUS_SIGN = auto()  # `=+ 1`
    UNUSED_VALUE = auto()  # `x + 1` or `x == 1` as a line by itself
    UNUSED_ARGUMENT = auto()  # an argument that is at most checked
    SHARED_STATE = auto()  # a list or dictionary from outside the call, changed in it
    WHOLE_LIST = auto()  # `ys == 1`
    TEXT_LABEL = auto()  # `y == "1"`
    LOOSE_OR = auto()  # `y == 0 or 1`
    LOOSE_AND = auto()  # `y and p == 0`
    BITWISE = auto()  # `y == 1 & p == 1`
    ALWAYS_TRUE = auto()  # `y != 0 or y != 1`
    NEVER_TRUE = auto()  # `t < 0 and t > 1`
    NAN_COMPARED = auto()  # `t == float("nan")`
    NO_RAISE = auto()
    UNRAISED_ERROR = auto()  # `ValueError` without `raise`
    WARNS = auto()  # a branch that only prints
    SWALLOWS = auto()  # an `except` around the function's own refusal
    PRINTS_LAST = auto()  # `print` where the `return` belongs
    HANDS_ON = auto()  # arguments passed unchanged to an earlier exercise
    HANDS_ON_REVERSED = auto()  # the first argument passed to an earlier exercise as its last
    NO_BASIS = auto()  # the earlier exercise is never called
    SORTS = auto()
    ROUNDS = auto()
    EPSILON = auto()
    FLOOR_DIVISION = auto()
    NO_BRACKETS = auto()  # `a / b + c`
    HARMONIC_MEAN = auto()  # `a * b` and `a + b` of the same two values
    BY_POSITION = auto()  # `.values()`
    OTHER_ORDER = auto()  # `tn, fp, fn, tp = c.values()`
    OTHER_KEY = auto()  # `fp = c["fn"]`
    CONFUSION_MATRIX = auto()  # scikit-learn's

    def places(self, source: Syntax) -> list[Snippet]:
        return sorted(_FINDERS[self](source), key=lambda place: place.lineno)


def _calls(*names: str) -> Callable[[Syntax], Snippets]:
    return lambda source: (call for call in source.all(ast.Call) if called(call) in names)


def _final_returns(body: Sequence[ast.stmt]) -> list[ast.stmt] | None:
    """The statements that end this block early, or None if it can also run to its end."""
    match body[-1:]:
        case [ast.Return() | ast.Break() as last]:
            return [last]
        case [ast.Raise()]:
            return []
        case [ast.If(body=yes, orelse=no)]:
            first, second = _final_returns(yes), _final_returns(no)
            return None if first is None or second is None else first + second
    return None


def _return_in_loop(source: Syntax) -> Snippets:
    for loop in source.loops:
        if not within(loop, ast.Continue):
            yield from _final_returns(loop.body) or ()


def _changed(node: ast.AST) -> Iterator[tuple[str, Snippet]]:
    """The variables that grow or change in place here, and where."""
    for inner in ast.walk(node):
        match inner:
            case (
                ast.AugAssign(target=ast.Name(id=name) | ast.Subscript(value=ast.Name(id=name)))
                | ast.Assign(targets=[ast.Subscript(value=ast.Name(id=name))])
                | ast.Call(func=ast.Attribute(value=ast.Name(id=name), attr="append"))
            ):
                yield name, inner
            case ast.Assign(targets=[ast.Name(id=name)], value=value) if name in names_read(value):
                yield name, inner


def _reset_in_loop(source: Syntax) -> Snippets:
    for loop in source.loops:
        read_later = {name.id for name in source.all(ast.Name) if name.lineno > (loop.end_lineno or 0)}
        growing = {name for name, _ in _changed(loop)} & read_later
        for line in loop.body:
            if isinstance(line, ast.Assign) and not names_read(line.value) and names_set(line) & growing:
                yield line


def _after_loop(source: Syntax) -> Snippets:
    for function in source.answer:
        stale: set[str] = set()
        for line in function.body:
            stale -= names_set(line)
            yield from (name for name in within(line, ast.Name) if name.id in stale)
            if isinstance(line, ast.For):
                stale |= names_set(line.target)


def _loop_in_loop(source: Syntax) -> Snippets:
    for loop in source.loops:
        yield from (inner for line in loop.body for inner in within(line, ast.For))
    yield from (items for items in source.all(ast.ListComp) if len(items.generators) > 1)
    yield from (items for items in source.all(ast.GeneratorExp) if len(items.generators) > 1)


def _skips(source: Syntax) -> Snippets:
    for call in source.all(ast.Call):
        match call:
            case ast.Call(func=ast.Name(id="range"), args=[ast.Constant(value=1), _] | [*_, ast.BinOp(op=ast.Sub())]):
                yield call
    yield from (part for part in source.all(ast.Subscript) if isinstance(part.slice, ast.Slice))
    yield from (loop for loop in source.all(ast.While) if within(loop.test, ast.Sub))


def _value_as_index(source: Syntax) -> Snippets:
    lists = source.parameters(list)
    yield from (call for call in source.all(ast.Call) if called(call) == "index" and names_read(call.func) & lists)
    for loop in source.all(ast.For):
        if isinstance(loop.iter, ast.Name) and loop.iter.id in lists:
            for part in within(loop, ast.Subscript):
                if names_read(part.value) & lists and names_read(part.slice) & names_set(loop.target):
                    yield part


def _loop_without_zip(source: Syntax) -> Snippets:
    for loop in source.all(ast.For):
        if isinstance(loop.target, ast.Tuple) and isinstance(loop.iter, ast.Tuple | ast.List | ast.BoolOp | ast.Name):
            parts = loop.iter.elts if isinstance(loop.iter, ast.Tuple | ast.List) else [loop.iter]
            if not within(loop.iter, ast.Call) and all(names_read(part) & source.parameters(list) for part in parts):
                yield loop


def _else_after_ifs(source: Syntax) -> Snippets:
    for loop in source.loops:
        branches = [line for line in loop.body if isinstance(line, ast.If) and line.test not in source.checks]
        yield from (branch for branch in branches[1:] if branch.orelse)


def _one_branch(source: Syntax) -> Snippets:
    yield from (items for items in source.all(ast.ListComp) if any(loop.ifs for loop in items.generators))
    for branch in source.all(ast.If):
        has_no_else = all(isinstance(line, ast.Pass | ast.Continue) for line in branch.orelse)
        if has_no_else and any(called(call) == "append" for call in within(branch, ast.Call)):
            yield branch


def _loop_variable_set(source: Syntax) -> Snippets:
    for loop in source.all(ast.For):
        if not any(_changed(loop)):
            yield from (line for line in within(loop, ast.Assign) if names_set(line) & names_set(loop.target))


def _stays_empty(source: Syntax) -> Snippets:
    for function in source.answer:
        filled = {name for name, _ in _changed(function)}
        methods = {name for call in within(function, ast.Attribute) for name in names_read(call.value)}
        assignments = within(function, ast.Assign)
        for line in assignments:
            is_only = sum(bool(names_set(other) & names_set(line)) for other in assignments) == 1
            if ast.unparse(line.value) == "[]" and is_only and not names_set(line) & (filled | methods):
                yield line


def _returns_when_empty(source: Syntax) -> Snippets:
    empty = r"\(?(not \w+|len\(\w+\) == 0|\w+ == \[\])\)?"
    for function in source.answer:
        for branch in function.body:
            match branch:
                case ast.If(test=test, body=[ast.Return()]):
                    if re.fullmatch(rf"{empty}( (or|and) {empty})*", ast.unparse(test)):
                        yield test


def _argument_replaced(source: Syntax) -> Snippets:
    for function in source.answer:
        parameters = {parameter.arg for parameter in function.args.args}
        for line in function.body:
            if isinstance(line, ast.Assign) and names_set(line) & parameters and not names_read(line.value):
                yield line


def _entries(value: ast.expr) -> list[ast.expr]:
    """The values in a dictionary, or else the value itself."""
    match value:
        case ast.Dict(values=values):
            return values
        case ast.DictComp(value=entry):
            return [entry]
    return [value]


def _branch_values(source: Syntax) -> Iterator[tuple[Snippet, ast.expr]]:
    """Each value that is chosen under a condition or in an `except`, with that condition or `try`."""
    for choice in source.all(ast.IfExp):
        yield from ((choice.test, value) for value in (choice.body, choice.orelse))
    blocks: list[tuple[Snippet, list[ast.stmt]]] = [(each.test, each.body + each.orelse) for each in source.all(ast.If)]
    blocks += [(attempt, handler.body) for attempt in source.all(ast.Try) for handler in attempt.handlers]
    for condition, body in blocks:
        for line in body:
            if isinstance(line, ast.Assign | ast.Return) and line.value:
                yield from ((condition, value) for value in _entries(line.value))


def _zero_in_branch(source: Syntax) -> Snippets:
    return (value for _, value in _branch_values(source) if ast.unparse(value) in ("0", "0.0", "1", "1.0"))


def _decides_on_none(source: Syntax) -> Snippets:
    """A helper that tests only its last parameter, the denominator, decides nothing wrong."""
    helpers = [helper for helper in list(source.functions)[1:] if helper.args.args]
    sound = {f"{helper.args.args[-1].arg} {test}" for helper in helpers for test in ("== 0", "!= 0", "> 0")}
    conditions = {condition for condition, value in _branch_values(source) if ast.unparse(value) == "None"}
    return (each for each in conditions if isinstance(each, ast.expr) and ast.unparse(each) not in sound)


def _plus_sign(source: Syntax) -> Snippets:
    for line in source.all(ast.Assign):
        if isinstance(line.value, ast.UnaryOp) and isinstance(line.value.op, ast.UAdd):
            yield line


def _unused_value(source: Syntax) -> Snippets:
    return (line for line in source.all(ast.Expr) if isinstance(line.value, ast.BinOp | ast.Compare))


def _unused_argument(source: Syntax) -> Snippets:
    refusals = [branch for branch in source.all(ast.If) if isinstance(branch.body[0], ast.Raise)]
    checked = {node for branch in refusals for node in ast.walk(branch.test)}
    for function in source.answer:
        used = {name.id for name in within(function, ast.Name) if name not in checked}
        if source.parameters(object) - used:
            yield function


def _shared_state(source: Syntax) -> Snippets:
    for function in source.answer:
        parameters = [parameter.arg for parameter in function.args.args]
        outside = {name for line in within(function, ast.Global) for name in line.names}
        fresh = (names_set(function) | set(parameters[: len(source.exercise.examples[0].arguments)])) - outside
        yield from (place for name, place in _changed(function) if name not in fresh)


def _whole_list(source: Syntax) -> Snippets:
    lists, numbers = source.parameters(list), source.parameters((int, float))

    def is_list(node: ast.expr) -> bool:
        return isinstance(node, ast.Name) and node.id in lists

    def is_number(node: ast.expr) -> bool:
        if isinstance(node, ast.Name):
            return node.id in numbers
        return isinstance(node, ast.Constant) and isinstance(node.value, int | float)

    for function in source.answer:
        looped = {node for loop in source.loops for node in ast.walk(loop)}
        for test in within(function, ast.Compare):
            left, right = test.left, test.comparators[0]
            if isinstance(test.ops[0], ast.In | ast.NotIn):
                found = is_list(left)
            else:
                both = is_list(left) and is_list(right) and test in looped
                found = both or (is_list(left) and is_number(right)) or (is_number(left) and is_list(right))
            if found:
                yield test


def _text_label(source: Syntax) -> Snippets:
    for test in source.all(ast.Compare):
        constants = within(test, ast.Constant)
        values = {constant.value for constant in constants if isinstance(constant.value, int | str)}
        converts = "str" in names_read(test)
        if values & {"0", "1"} and not values & {0, 1} and not converts:
            yield test


def _loose_or(source: Syntax) -> Snippets:
    for test in source.all(ast.BoolOp):
        bare = [value for value in test.values if isinstance(value, ast.Constant) and value.value in (0, 1)]
        compares = any(isinstance(value, ast.Compare) for value in test.values)
        if bare and (compares or len(bare) == len(test.values)):
            yield test


def _loose_and(source: Syntax) -> Snippets:
    for test in source.all(ast.BoolOp):
        match test.values:
            case [ast.Name() | ast.Subscript(), ast.Compare(ops=[ast.Eq()], comparators=[ast.Constant(value=0)])]:
                yield test
            case [ast.Name() | ast.Subscript(), ast.Compare(ops=[ast.NotIn()])] if isinstance(test.op, ast.Or):
                yield test


def _bitwise(source: Syntax) -> Snippets:
    for test in source.all(ast.Compare):
        middle = test.comparators[:-1]
        if any(isinstance(part, ast.BinOp) and isinstance(part.op, ast.BitAnd | ast.BitOr) for part in middle):
            yield test


def _comparisons(test: ast.BoolOp) -> set[tuple[str, type[ast.cmpop], object]]:
    """Each part of the form `subject < constant`."""
    found: set[tuple[str, type[ast.cmpop], object]] = set()
    for part in test.values:
        match part:
            case ast.Compare(left=subject, ops=[operator], comparators=[ast.Constant(value=constant)]):
                found.add((ast.dump(subject), type(operator), constant))
    return found


def _joins(source: Syntax, word: type[ast.boolop], zero: type[ast.cmpop], one: type[ast.cmpop]) -> Snippets:
    """Where one subject is compared with 0 and with 1 in these ways, with this word in between."""
    for test in source.all(ast.BoolOp):
        parts = _comparisons(test)
        if isinstance(test.op, word) and any({(subject, zero, 0), (subject, one, 1)} <= parts for subject, *_ in parts):
            yield test


def _always_true(source: Syntax) -> Snippets:
    return _joins(source, ast.Or, ast.NotEq, ast.NotEq)


def _never_true(source: Syntax) -> Snippets:
    yield from _joins(source, ast.And, ast.Lt, ast.Gt)
    yield from _joins(source, ast.And, ast.Eq, ast.Eq)
    for test in source.all(ast.Compare):
        match test:
            case ast.Compare(ast.Constant(value=0), [ast.Gt(), ast.Gt()], [_, ast.Constant(value=1)]):
                yield test
            case ast.Compare(ast.Constant(value=1), [ast.Lt(), ast.Lt()], [_, ast.Constant(value=0)]):
                yield test


def _nan_compared(source: Syntax) -> Snippets:
    for test in source.all(ast.Compare):
        for part in [node for side in test.comparators for node in ast.walk(side)]:
            match part:
                case ast.Constant(value="nan" | "NaN") | ast.Attribute(attr="nan" | "NaN") | ast.Name(id="nan"):
                    yield test


def _no_raise(source: Syntax) -> Snippets:
    raises = [line for line in source.all(ast.Raise) if "NotImplementedError" not in names_read(line)]
    if not raises and not source.all(ast.Assert):
        yield from source.answer


def _unraised_error(source: Syntax) -> Snippets:
    for line in [*source.all(ast.Expr), *source.all(ast.Return)]:
        if "ValueError" in names_read(line):
            yield line


def _warns(source: Syntax) -> Snippets:
    for branch in source.all(ast.If):
        for body in branch.body, branch.orelse:
            match body:
                case [ast.Expr(value=call) as line] | [ast.Expr(value=call) as line, ast.Return() | ast.Continue()]:
                    if called(call) == "print":
                        yield line


def _swallows(source: Syntax) -> Snippets:
    for attempt in source.all(ast.Try):
        refuses = any(
            within(line, ast.Raise) or names_read(line) & {*source.exercise.builds_on} for line in attempt.body
        )
        for handler in attempt.handlers:
            catches = handler.type is None or names_read(handler.type) & {"ValueError", "Exception"}
            if refuses and catches and not within(handler, ast.Raise):
                yield attempt


def _prints_last(source: Syntax) -> Snippets:
    for function in source.answer:
        match function.body[-1]:
            case ast.Expr(value=value) | ast.Return(value=ast.expr() as value) if called(value) == "print":
                yield value


def _hands_on(source: Syntax) -> Snippets:
    for call in _calls(*source.exercise.builds_on)(source):
        arguments = call.args if isinstance(call, ast.Call) else []
        changed = {name for function in source.answer for name, _ in _changed(function)}
        untouched = source.parameters(object) - changed
        for line in source.all(ast.Assign):  # Another name for an argument, or a copy of it, is the same.
            copy = re.fullmatch(r"(\w+) = (?:list\()?(\w+)(?:\)|\.copy\(\)|\[:\])?", ast.unparse(line))
            is_only = sum(bool(names_set(other) & names_set(line)) for other in source.all(ast.Assign)) == 1
            if copy and is_only and copy[2] in untouched and copy[1] not in changed:
                untouched.add(copy[1])
        if arguments and all(isinstance(argument, ast.Name) and argument.id in untouched for argument in arguments):
            yield call


def _hands_on_reversed(source: Syntax) -> Snippets:
    first = [parameter.arg for function in source.answer for parameter in function.args.args[:1]]
    for call in source.all(ast.Call):
        if called(call) in source.exercise.builds_on and list(map(ast.unparse, call.args[1:])) == first:
            yield call


def _no_basis(source: Syntax) -> Snippets:
    if not any(_calls(*source.exercise.builds_on)(source)):
        yield from source.answer


def _epsilon(source: Syntax) -> Snippets:
    for constant in source.all(ast.Constant):
        if isinstance(constant.value, float) and 0 < constant.value < SMALL:
            yield constant
    yield from (name for name in source.all(ast.Name) if name.id.lower() in ("eps", "epsilon"))


def _floor_division(source: Syntax) -> Snippets:
    return (division for division in source.all(ast.BinOp) if isinstance(division.op, ast.FloorDiv))


def _no_brackets(source: Syntax) -> Snippets:
    for total in source.all(ast.BinOp):
        if isinstance(total.op, ast.Add) and within(total, ast.Div):
            yield total


def _harmonic_mean(source: Syntax) -> Snippets:
    operations = source.all(ast.BinOp)
    products = [each for each in operations if isinstance(each.op, ast.Mult) and not within(each, ast.Add)]
    factors = [set(map(ast.dump, within(product, ast.expr))) for product in products]
    for total in operations:
        if isinstance(total.op, ast.Add) and any({ast.dump(total.left), ast.dump(total.right)} <= f for f in factors):
            yield total


def _by_position(source: Syntax) -> Snippets:
    summed = {node for call in _calls("sum")(source) for node in ast.walk(call)}
    return (call for call in _calls("values", "items")(source) if call not in summed)


def _given_keys(source: Syntax) -> list[str]:
    """The keys of the dictionaries that the function gets, in their usual order."""
    return [key for given in source.exercise.examples[0].arguments if isinstance(given, dict) for key in given]


def _other_key(source: Syntax) -> Snippets:
    keys = _given_keys(source)
    for line in source.all(ast.Assign):
        target, value = line.targets[0], line.value
        pairs = [(target, value)]
        if isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
            pairs = list(zip(target.elts, value.elts, strict=False))
        for pair in pairs:
            match pair:
                case ast.Name(id=name), ast.Subscript(slice=ast.Constant(value=str(key))):
                    if name.lower() in keys and name.lower() != key:
                        yield line


def _other_order(source: Syntax) -> Snippets:
    keys = _given_keys(source)
    for line in source.all(ast.Assign):
        names = [name.id.lower() for name in within(line.targets[0], ast.Name)]
        calls = {called(call) for call in within(line, ast.Call)}
        order = sorted(keys) if "sorted" in calls else keys
        if calls & {"values", "items", "sorted"} and sorted(names) == sorted(keys) and names != order:
            yield line


_FINDERS: dict[Clue, Callable[[Syntax], Snippets]] = {
    Clue.RETURN_IN_LOOP: _return_in_loop,
    Clue.RESET_IN_LOOP: _reset_in_loop,
    Clue.AFTER_LOOP: _after_loop,
    Clue.WHILE_LOOP: lambda source: iter(source.all(ast.While)),
    Clue.LOOP_IN_LOOP: _loop_in_loop,
    Clue.SKIPS: _skips,
    Clue.VALUE_AS_INDEX: _value_as_index,
    Clue.LOOP_WITHOUT_ZIP: _loop_without_zip,
    Clue.ELSE_AFTER_IFS: _else_after_ifs,
    Clue.ONE_BRANCH: _one_branch,
    Clue.LOOP_VARIABLE_SET: _loop_variable_set,
    Clue.STAYS_EMPTY: _stays_empty,
    Clue.RETURNS_WHEN_EMPTY: _returns_when_empty,
    Clue.ARGUMENT_REPLACED: _argument_replaced,
    Clue.ZERO_IN_BRANCH: _zero_in_branch,
    Clue.DECIDES_ON_NONE: _decides_on_none,
    Clue.PLUS_SIGN: _plus_sign,
    Clue.UNUSED_VALUE: _unused_value,
    Clue.UNUSED_ARGUMENT: _unused_argument,
    Clue.SHARED_STATE: _shared_state,
    Clue.WHOLE_LIST: _whole_list,
    Clue.TEXT_LABEL: _text_label,
    Clue.LOOSE_OR: _loose_or,
    Clue.LOOSE_AND: _loose_and,
    Clue.BITWISE: _bitwise,
    Clue.ALWAYS_TRUE: _always_true,
    Clue.NEVER_TRUE: _never_true,
    Clue.NAN_COMPARED: _nan_compared,
    Clue.NO_RAISE: _no_raise,
    Clue.UNRAISED_ERROR: _unraised_error,
    Clue.WARNS: _warns,
    Clue.SWALLOWS: _swallows,
    Clue.PRINTS_LAST: _prints_last,
    Clue.HANDS_ON: _hands_on,
    Clue.HANDS_ON_REVERSED: _hands_on_reversed,
    Clue.NO_BASIS: _no_basis,
    Clue.SORTS: _calls("sort", "sorted", "argsort"),
    Clue.ROUNDS: _calls("round", "around", "rint", "floor", "trunc"),
    Clue.EPSILON: _epsilon,
    Clue.FLOOR_DIVISION: _floor_division,
    Clue.NO_BRACKETS: _no_brackets,
    Clue.HARMONIC_MEAN: _harmonic_mean,
    Clue.BY_POSITION: _by_position,
    Clue.OTHER_ORDER: _other_order,
    Clue.OTHER_KEY: _other_key,
    Clue.CONFUSION_MATRIX: _calls("confusion_matrix"),
}
