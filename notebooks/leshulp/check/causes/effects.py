"""The call changed an argument."""

import ast
import re

from leshulp.check import symptoms
from leshulp.check.causes.inquiry import Detail, Details, Explanation, Inquiry, told

_METHODS = "pop|popitem|append|extend|insert|remove|clear|sort|reverse|update|setdefault"


def _changes(name: str) -> str:
    """The pattern of a line that changes this list or dictionary in place."""
    return rf"\b{name}\.({_METHODS})\(|^(del )?{name}\[[^=]*\]( \S?= |$)|^{name} [+|]= "


def _details(inquiry: Inquiry) -> Details:
    source = inquiry.source
    for function in source.answer:
        pairs = zip(function.args.args, inquiry.case.arguments, strict=False)
        names = [parameter.arg for parameter, argument in pairs if isinstance(argument, list | dict)]
        for name in names:
            for line in source.all(ast.Assign):
                found = re.fullmatch(rf"(\w+) = {name}", ast.unparse(line))
                if found and any(inquiry.details({_changes(found[1]): ""})):
                    sentence = (
                        f"`{found[0]}` maakt geen kopie: wat je in `{found[1]}` verandert, verandert `{name}` ook."
                    )
                    yield Detail(sentence, source.line_of(line))
        for name in names:
            if not any(inquiry.details({f"^{name} = ": ""})):  # After that it may be a copy.
                yield from inquiry.details(
                    {_changes(name): f"Deze regel verandert `{name}` zelf, en geen kopie ervan."}
                )


def changed_argument(inquiry: Inquiry) -> Explanation:
    return told(symptoms.CHANGES, _details(inquiry))
