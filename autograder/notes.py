"""A note is a code with values. It becomes Dutch only on output, in `reports.wording`."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Note:
    code: str  # a member of one of the stages' enums; results folders store its value
    values: dict[str, str] = field(default_factory=dict)


def note(code: str, **values: object) -> Note:
    return Note(code, {name: str(value) for name, value in values.items()})
