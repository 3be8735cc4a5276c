"""The notebooks run, their prose holds, and their Dutch is spelled right."""

import html
import re
import sys
import tarfile
from itertools import takewhile
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from sklearn.metrics import balanced_accuracy_score, roc_auc_score

from autograder.course import handout
from autograder.course.model import text_of
from leshulp import echte_mail
from leshulp.datasets import SIX, counts_by_threshold, digit_matrix
from leshulp.markup import number
from oplossingen import bij_drempel, klasse_scores
from support import COURSE, LESSONS, ONE, OPGAVEN, ROOT, THREE, TWO, all_three, program, run, write


def prose(lesson):
    return " ".join(" ".join(text_of(c) for c in lesson.release["cells"] if c["cell_type"] == "markdown").split())


def run_all(folder, lesson):
    """Raises at the first traceback. Returns all text that the cells showed."""
    nb = nbformat.read(folder / lesson.file, 4)
    NotebookClient(nb, resources={"metadata": {"path": folder}}).execute()
    outputs = [output for cell in nb.cells for output in cell.get("outputs", [])]
    assert [output for output in outputs if output.get("name") == "stderr"] == []
    return "\n".join(output.get("text") or output.data["text/plain"] for output in outputs)


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)
def test_an_untouched_notebook_runs_to_the_end(tmp_path, lesson):
    handout.place(COURSE, tmp_path)
    shown = run_all(tmp_path, lesson)
    assert "nog niet gemaakt" in shown
    assert "Alles klopt" not in shown


@pytest.fixture(scope="module")
def shown(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("solved"), all_three())
    handout.place(COURSE, folder)
    return {lesson: run_all(folder, lesson) for lesson in LESSONS}


def test_a_solved_notebook_runs_to_the_end(shown):
    for lesson in LESSONS:
        assert f"Alles klopt: {lesson.function} is af." in shown[lesson]


def test_the_tables_behind_the_sliders_are_the_references():
    for name, data in {"zes": SIX, "validatie": echte_mail(), "test": echte_mail("test")}.items():
        assert counts_by_threshold(name) == [bij_drempel(*data, float(f"{step / 100:.2f}")) for step in range(101)]


def holds(lesson, *claims):
    for claim in claims:
        assert claim in prose(lesson)


def test_numbers_in_lesson_1(shown):
    c = bij_drempel(*echte_mail(), 0.5)
    right = c["tp"] + c["tn"]
    holds(
        ONE,
        f"{c['fp'] + c['fn']} fouten op {sum(c.values())} mails",
        f"houdt {c['fp']} gewone mails tegen en laat {c['fn']} spamberichten door",
        f"{right} van de 1500, ongeveer {right / 1500:.0%}",
    )
    assert "TN = {tn}, FP = {fp}, FN = {fn}, TP = {tp}".format(**c) in shown[ONE]
    assert "TN = {tn}, FP = {fp}, FN = {fn}, TP = {tp}".format(**bij_drempel(*SIX, 0.3)) in shown[ONE]
    assert "{'goed': 3, 'fout': 3}" in shown[ONE]


def test_numbers_in_lesson_2(shown):
    careful = klasse_scores({"tp": 1, "fp": 0, "fn": 99, "tn": 0})
    lazy_wins = max(spam for spam in range(1, 51) if spam < 0.2 * spam + 0.1 * (100 - spam))
    tn, fp, fn, tp = map(int, re.search(r"\[\[(\d+) +(\d+)\]\n \[ *(\d+) +(\d+)\]\]", shown[TWO]).groups())
    digits = klasse_scores({"tp": tp, "fp": fp, "fn": fn, "tn": tn})
    holds(
        TWO,
        f"Precision is {number(careful['precision'])} en recall is {number(careful['recall'])}",
        f"ongeveer {number(careful['f1'], 2)}",
        f"mist {10 - 8} spamberichten en houdt {990 // 10} gewone mails tegen: {2 + 99} fouten",
        f"Bij {lazy_wins}% spam of minder",
        f"We gebruiken er {tn + fp + fn + tp}",
        f"Er zitten {tp + fn} vijven tussen",
        f"accuracy is ongeveer {digits['accuracy']:.0%}",
        f"van 0 naar ongeveer {number(digits['recall'], 1)}",
    )
    assert "array([0.9, 0.9, 0.9])" in shown[TWO]
    assert "[1. 1. 1.]\n[[5000    0]\n [   0    0]]" in shown[TWO]
    assert shown[TWO].count(f"{digits['precision']}") == 2  # scikit-learn's and the learner's


def test_numbers_in_lesson_3(shown):
    low, high = (klasse_scores(bij_drempel(*echte_mail(), t)) for t in (0.3, 0.8))
    holds(
        THREE,
        "TP = {tp}, FP = {fp}, FN = {fn} en TN = {tn}".format(**bij_drempel(*SIX, 0.5)),
        f"0,30 is de recall {number(low['recall'], 2)} en de precision {number(low['precision'], 2)}",
        f"0,80 is de precision {number(high['precision'], 2)}, maar de recall nog maar {number(high['recall'], 2)}",
    )
    claims = {
        5: "wint {0}: de kosten zijn {1}, tegen {2} bij",
        1: "verliest die drempel: de kosten zijn {1}, tegen {2} bij",
    }
    for price, claim in claims.items():
        validation, test = ([price * c["fp"] + c["fn"] for c in counts_by_threshold(p)] for p in ("validatie", "test"))
        best = validation.index(min(validation))
        threshold = number(best / 100, 2)
        holds(THREE, f"is {threshold} d", claim.format(threshold, test[best], test[50]))
        assert (test[best] < test[50]) == ("wint" in claim)
        assert (
            f"Drempel {threshold}: kosten {validation[best]} op de validatiegegevens, {test[best]} op" in shown[THREE]
        )


def test_numbers_in_the_extras_of_lesson_2():
    labels = [1] * 10 + [0] * 990
    real = balanced_accuracy_score(labels, [1] * 8 + [0] * 2 + [1] * 99 + [0] * 891)
    lazy = balanced_accuracy_score(labels, [0] * 1000)
    matrix = digit_matrix()
    assert [sum(row) for row in matrix] == [500] * 10
    missed = min(range(10), key=lambda digit: matrix[digit][digit])
    mistaken = max((digit for digit in range(10) if digit != 4), key=lambda digit: matrix[4][digit])
    holds(
        TWO,
        f"luie filter blijft op {number(lazy, 2)}",
        f"echte filter blijft op {number(real, 2)}",
        f"De {missed} wordt het vaakst gemist, en een 4 wordt het vaakst aangezien voor een {mistaken}",
    )


def test_numbers_in_the_extras_of_lesson_3(shown):
    mail, six = roc_auc_score(*echte_mail()), roc_auc_score(*SIX)
    holds(THREE, f"model haalt {number(mail, 2)}", f"in {mail:.0%} van de paren", f"6/9, ongeveer {number(six, 2)}")
    assert f"De AUC is {number(mail, 2)}." in shown[THREE]
    assert "De spam wint in 6 van de 9 paren." in shown[THREE]


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)
def test_only_the_extras_of_lesson_2_load_a_heavy_library(tmp_path, lesson):
    cells = lesson.release["cells"]
    if lesson is TWO:
        cells = takewhile(lambda cell: "## Extra" not in text_of(cell), cells)
    code = [text_of(cell) for cell in cells if cell["cell_type"] == "code"]
    script = "\n".join([*code, "import sys", "print(sorted({'numpy', 'matplotlib', 'sklearn'} & sys.modules.keys()))"])
    handout.place(COURSE, tmp_path)
    assert run(sys.executable, "-c", script, cwd=tmp_path).stdout.splitlines()[-1] == "[]"


def test_notebooks_of_the_first_release_still_run(tmp_path):
    with tarfile.open(ROOT / "tests/stored/format-1.tar.xz") as archive:
        saved = {lesson.file: archive.extractfile(f"notebooks/{lesson.file}").read() for lesson in LESSONS}
    handout.place(COURSE, write(tmp_path, saved))
    for lesson in LESSONS:
        assert "Alles klopt" in run_all(tmp_path, lesson)


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)
def test_a_lesson_has_its_questions_and_states_its_criteria(lesson):
    assert prose(lesson).count("**Voorspel.**") in (2, 3)
    assert [question.points for question in lesson.questions] == [0]
    assert lesson.maximum == 10
    holds(lesson, "Na deze les kun je", "Om te onthouden", *(f"**{part.title}**" for part in lesson.criteria))


def test_spelling():
    readme = (ROOT / "notebooks/LEESMIJ.md").read_text(encoding="utf-8")
    texts = [*map(prose, LESSONS), re.sub(r"^    .*", "", readme, flags=re.M)]
    for opgave in OPGAVEN.values():
        texts += [*opgave.hints, *(" ".join(fout.oorzaak) for fout in opgave.fouten)]
    for folder in "notebooks/leshulp/templates", "autograder/reports/templates":
        texts += [
            html.unescape(path.read_text(encoding="utf-8"))
            for path in (ROOT / folder).rglob("*")
            if path.suffix in (".html", ".svg")
        ]
    not_prose = r"```.*?```|`.*?`|\]\(.*?\)|\{% block style.*?endblock %\}|\{[{%#].*?[}%#]\}"
    text = re.sub(
        r"<(style|script|code)\b.*?</\1>|<[^<>]*>",
        " ",
        re.sub(not_prose, " ", "\n".join(texts), flags=re.S),
        flags=re.S,
    )
    words = "\n".join(set(re.findall(r"[^\W\d_]+(?:['-][^\W\d_]+)*", text)))
    unknown = run(program("hunspell"), "-d", "nl_NL", "-i", "utf-8", "-l", input=words).stdout.split()
    assert sorted(set(unknown) - set(Path(__file__).with_name("woorden.txt").read_text(encoding="utf-8").split())) == []
