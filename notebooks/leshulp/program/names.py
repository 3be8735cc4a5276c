"""Which names the nodes of a syntax tree set, change, import and read."""

import __future__

import ast
from collections.abc import Iterable, Iterator, Sequence
from types import CodeType

ANY_NAME = "*"  # what `from module import *` and `%run` set

AS_IN_A_KERNEL = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
ANNOTATIONS_AS_TEXT = __future__.annotations.compiler_flag

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_CHANGING_METHODS = {"add", "append", "clear", "discard", "extend", "insert", "pop", "remove", "setdefault", "update"}
WRITING_MAGICS = {"writefile", "file"}
_MAGICS_THAT_BRING_CODE = {"run", *WRITING_MAGICS}

Names = frozenset[str]


def names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from names_in(constant)


def _children(node: ast.AST) -> Iterable[ast.AST]:
    """Half of all nodes are names and constants, and what is in those says nothing more."""
    return () if isinstance(node, (ast.Name, ast.Constant)) else ast.iter_child_nodes(node)


def now_and_later(statement: ast.stmt) -> tuple[list[ast.AST], list[ast.AST]]:
    """The nodes that run with the statement, and those inside the functions that it defines."""
    now: list[ast.AST] = [statement]
    later: list[ast.AST] = []
    for node in now:  # Both lists grow while they are read.
        if isinstance(node, _FUNCTIONS):
            later.append(node)
        else:
            now += _children(node)
    for node in later:
        later += _children(node)
    return now, later


def roots(nodes: Iterable[ast.AST]) -> Names:
    """The `name` in each `name`, `name.part` or `name[key]`."""
    found = set()
    for node in nodes:
        while isinstance(node, ast.Attribute | ast.Subscript):
            node = node.value
        if isinstance(node, ast.Name):
            found.add(node.id)
    return frozenset(found)


def _brings_code(node: ast.AST) -> bool:
    match node:
        case ast.Call(ast.Attribute(attr="run_line_magic" | "run_cell_magic"), [ast.Constant(magic), *_]):
            return magic in _MAGICS_THAT_BRING_CODE
    return False


def set_by(nodes: Sequence[ast.AST]) -> Names:
    private = {id(part) for node in nodes if isinstance(node, ast.comprehension) for part in ast.walk(node.target)}
    found = set()
    for node in nodes:
        if isinstance(node, ast.Name):
            if not isinstance(node.ctx, ast.Load) and id(node) not in private:
                found.add(node.id)
        elif isinstance(node, DEFINITIONS):
            found.add(node.name)
        elif isinstance(node, ast.alias):
            found.add((node.asname or node.name).partition(".")[0])
        elif _brings_code(node):
            found.add(ANY_NAME)
    return frozenset(found)


def changed_by(nodes: list[ast.AST]) -> Names:
    targets: list[ast.AST] = []
    for node in nodes:
        match node:
            case ast.Attribute(ctx=ast.Store() | ast.Del()) | ast.Subscript(ctx=ast.Store() | ast.Del()):
                targets.append(node)
            case ast.Attribute(attr=method) if method in _CHANGING_METHODS:
                targets.append(node)
            case ast.AugAssign(target):
                targets.append(target)
            case ast.Expr(ast.Call(ast.Attribute(receiver))):  # Its result is unused, so it was called for its effect.
                targets.append(receiver)
    return roots(targets)


def imported_by(nodes: list[ast.AST]) -> Names:
    modules = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    modules += [node.module for node in nodes if isinstance(node, ast.ImportFrom) and node.module]
    return frozenset(module.partition(".")[0] for module in modules)


def loaded_by(nodes: list[ast.AST]) -> Names:
    names = [node for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)]
    updated = [node.target for node in nodes if isinstance(node, ast.AugAssign)]
    return roots([*names, *updated])


def in_annotations(nodes: list[ast.AST]) -> Names:
    annotations = [node.annotation for node in nodes if isinstance(node, (ast.arg, ast.AnnAssign))]
    annotations += [node.returns for node in nodes if isinstance(node, ast.FunctionDef)]
    return loaded_by([part for annotation in annotations if annotation for part in ast.walk(annotation)])


def read_by(statement: ast.stmt, nodes: list[ast.AST]) -> Names:
    loaded = loaded_by(nodes)
    try:
        flags = AS_IN_A_KERNEL | ANNOTATIONS_AS_TEXT
        code = compile(ast.Module([statement], []), "<cel>", "exec", flags, dont_inherit=True)
    except SyntaxError:  # Such as `return` outside a function. A kernel too finds that out only when it gets there.
        return loaded
    return loaded.intersection(names_in(code))  # The compiler knows which names are local.
