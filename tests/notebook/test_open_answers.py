"""An answer to an open question is shown, wherever and however the learner wrote it."""

import copy
from dataclasses import replace

import pytest

from autograder.course.model import TEXT_STUB
from autograder.grading.evidence import Slip
from autograder.notebook import rebuild
from autograder.notebook.recognise import work_in
from examining import ANSWER, document, edited, fresh, stripped, text_cell
from support import ONE, code_cell, index_of, notebook

QUESTION = ONE.questions[0].id
PLACE = index_of(notebook(), QUESTION)
WORDS = "Recall telt hier het zwaarst."
PNG = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="


def with_points():
    release = copy.deepcopy(ONE.release)
    release["cells"][PLACE]["metadata"]["nbgrader"]["points"] = 2
    return replace(ONE, release=release)


def appended(place, text):
    return edited(lambda c: c[place].update(source="".join(c[place]["source"]) + text))


def found(nb, lesson=ONE):
    work = work_in(document(nb), lesson)
    return work.answers.get(QUESTION), {note.code for note in work.notes if note.code in list(Slip)}


def pasted(attachments, reference="![image.png](attachment:image.png)"):
    return edited(lambda c: c[PLACE].update(source=f"Zie {reference}", attachments=attachments))


IN_PLACE = {
    "in-its-cell": edited(lambda c: c[PLACE].update(source=WORDS)),
    "above-the-stub": edited(lambda c: c[PLACE].update(source=WORDS + TEXT_STUB)),
    "in-the-question": appended(PLACE - 1, f"\n\n{WORDS}"),
    "new-cell-above": edited(lambda c: c.insert(PLACE, text_cell(WORDS))),
    "new-cell-under": edited(lambda c: c.insert(PLACE + 1, text_cell(WORDS))),
    "cell-replaced": edited(lambda c: c.__setitem__(PLACE, text_cell(WORDS))),
}
ELSEWHERE = {
    "further-down": edited(lambda c: c.append(text_cell(WORDS))),
    "in-the-last-cell": appended(-1, f"\n\n{WORDS}"),
    "prose-in-code": edited(lambda c: c.insert(PLACE + 1, code_cell(WORDS))),
    "comment": edited(lambda c: c.insert(PLACE + 1, code_cell(f"# {WORDS}"))),
    "printed-further-down": edited(lambda c: c.append(code_cell(f"print('{WORDS}')"))),
    "fresh-notebook": edited(lambda c: c.append(text_cell(WORDS)), fresh(ANSWER)),
}


@pytest.mark.parametrize("name", IN_PLACE)
def test_an_answer_at_the_question_is_shown(name):
    assert found(IN_PLACE[name]) == found(stripped(IN_PLACE[name])) == (WORDS, set())


def test_also_when_it_looks_like_a_definition():
    assert found(edited(lambda c: c[PLACE].update(source="verwarring = slecht"))) == ("verwarring = slecht", set())


def test_also_when_its_cell_was_turned_into_code():
    assert found(edited(lambda c: c[PLACE].update(cell_type="code", source=WORDS))) == (WORDS, set())


@pytest.mark.parametrize("name", ELSEWHERE)
def test_what_may_be_the_answer_is_shown_and_flagged(name):
    answer, slips = found(ELSEWHERE[name])
    assert WORDS in answer
    assert len(answer) < len(WORDS) + 20
    assert slips == {Slip.OPEN_ANSWER_ELSEWHERE}


def test_the_courses_text_and_plain_code_are_no_answer():
    nb = edited(lambda c: c.append(code_cell("for y in [1]:\n    print(y is not None)")))
    for lesson in ONE, with_points():
        assert found(nb, lesson) == found(stripped(nb), lesson) == (None, set())


def test_a_note_above_the_question_is_shown_only_where_points_hang_on_it():
    nb = edited(lambda c: c.insert(2, text_cell(WORDS)))
    assert found(nb) == (None, set())
    assert found(nb, with_points()) == (WORDS, {Slip.OPEN_ANSWER_ELSEWHERE})


@pytest.mark.parametrize("name", ["image.png", "schets%20(1).png"])
def test_a_pasted_image_is_shown_also_in_the_formgrader(name):
    nb = pasted({name.replace("%20", " "): {"image/png": PNG + "\n"}}, f"![{name}](attachment:{name})")
    shown = f"Zie ![](data:image/png;base64,{PNG})"
    assert found(nb) == (shown, set())
    rebuilt = rebuild.submitted(ONE, work_in(document(nb), ONE), ())
    assert rebuilt["cells"][PLACE]["source"] == shown


@pytest.mark.parametrize(
    "versions",
    [{"image/png": "A" * 3_000_004}, {"image/png": 'A")<script>'}, {"image/svg+xml": "AAAA"}],
    ids=["large", "no-base64", "svg"],
)
def test_an_image_that_cannot_be_shown_is_flagged(versions):
    assert found(pasted({"image.png": versions})) == ("Zie ![image.png](attachment:image.png)", {Slip.IMAGE_LEFT_OUT})


def test_a_long_answer_is_cut_and_flagged():
    assert found(edited(lambda c: c[PLACE].update(source="a" * 10_001))) == ("a" * 10_000, {Slip.OPEN_ANSWER_CUT})


def test_markup_in_an_answer_stays_text_in_the_formgrader():
    nb = edited(lambda c: c[PLACE].update(source="<script>[a](javascript:b)"))
    source = rebuild.submitted(ONE, work_in(document(nb), ONE), ())["cells"][PLACE]["source"]
    assert source == "&#60;script&#62;&#91;a&#93;(javascript:b)"
