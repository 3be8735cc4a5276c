"""Find the cause of one failing call. A cause is named only when behaviour or code confirms all that it says."""

from leshulp.check import symptoms
from leshulp.check.calls import Effect, Kind
from leshulp.check.causes import effects, errors, form, invalid, results
from leshulp.check.causes.inquiry import Explanation, Explanations, Inquiry
from leshulp.check.clues import Clue
from leshulp.check.exercise import Cause

__all__ = ["Inquiry", "explanations"]

_BY_KIND: dict[str, Cause] = {Kind.STUCK: symptoms.TOO_SLOW, Kind.DIED: symptoms.DIED, Kind.ASKED: symptoms.ASKS}


def explanations(inquiry: Inquiry) -> Explanations:
    """The confirmed causes of the call, the most telling first."""
    outcome = inquiry.outcome
    if outcome.kind == Kind.STUCK:
        yield from inquiry.shown(Clue.WHILE_LOOP, symptoms.ENDLESS)
    if outcome.kind in _BY_KIND:
        yield Explanation(_BY_KIND[outcome.kind])
    elif outcome.effect == Effect.CHANGED_ARGUMENTS:
        yield effects.changed_argument(inquiry)
    elif outcome.effect:
        yield Explanation(symptoms.SHARED)
    elif inquiry.case.refused and outcome.kind == Kind.RETURNED:
        yield from invalid.of_answer(inquiry)
    elif inquiry.case.refused:
        yield from invalid.of_other_error(inquiry)
    elif outcome.kind != Kind.RETURNED:
        yield from errors.of_error(inquiry)
    else:
        yield from form.of_form(inquiry)
        if inquiry.has_effect(Effect.DIFFERS_ON_REPEAT):
            yield Explanation(symptoms.SHARED)
        yield from results.of_value(inquiry)
