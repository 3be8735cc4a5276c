import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from leshulp.datasets import SIX
from oplossingen import bij_drempel, klasse_scores, verwarring

labels = st.sampled_from([0, 1])
unit = st.floats(0, 1)


def counts(tp, fp, fn, tn):
    return {"tp": tp, "fp": fp, "fn": fn, "tn": tn}


@pytest.mark.parametrize(
    ("t", "boxes", "scores"),
    [
        (0.30, (2, 2, 1, 1), (1 / 2, 1 / 2, 2 / 3, 4 / 7)),
        (0.50, (2, 1, 1, 2), (2 / 3, 2 / 3, 2 / 3, 2 / 3)),
        (0.60, (1, 1, 2, 2), (1 / 2, 1 / 2, 1 / 3, 2 / 5)),
        (0.80, (1, 0, 2, 3), (2 / 3, 1, 1 / 3, 1 / 2)),
    ],
)
def test_six_messages(t, boxes, scores):
    assert bij_drempel(*SIX, t) == counts(*boxes)
    assert tuple(klasse_scores(counts(*boxes)).values()) == pytest.approx(scores)


def test_figures_published_by_geron():
    scores = klasse_scores(counts(4096, 1522, 1325, 53057))
    assert [round(scores[name], 6) for name in ("precision", "recall", "f1")] == [0.729085, 0.755580, 0.742096]
    assert klasse_scores(counts(0, 0, 5421, 54579)) == {"accuracy": 0.90965, "precision": None, "recall": 0, "f1": 0}


@given(st.lists(st.tuples(labels, unit), min_size=1), unit)
def test_agrees_with_scikit_learn(messages, t):
    ys, probs = zip(*messages, strict=True)
    pred = (np.array(probs) >= t).astype(int)
    (tn, fp), (fn, tp) = metrics.confusion_matrix(ys, pred, labels=[0, 1])
    assert bij_drempel(ys, probs, t) == verwarring(ys, pred) == counts(tp, fp, fn, tn)

    theirs = metrics.precision_recall_fscore_support(ys, pred, average="binary", zero_division=np.nan)[:3]
    ours = [math.nan if score is None else score for score in klasse_scores(counts(tp, fp, fn, tn)).values()]
    assert ours == pytest.approx([metrics.accuracy_score(ys, pred), *theirs], nan_ok=True)


def test_takes_tuples_arrays_booleans_and_floats():
    assert verwarring((True, 0, 1.0), np.array([1, 1, 0])) == counts(1, 1, 1, 0)
    assert bij_drempel(np.array([True, False]), np.array([0.5, 0.2]), np.float32(0.5)) == counts(1, 0, 0, 1)


def test_no_examples():
    assert verwarring([], []) == bij_drempel([], [], 0.5) == counts(0, 0, 0, 0)
    assert set(klasse_scores(counts(0, 0, 0, 0)).values()) == {None}


@pytest.mark.parametrize("bad", [2, -1, 0.5, "1", None])
def test_refuses_bad_labels(bad):
    for arguments in ([0, bad], [0, 1]), ([0, 1], [0, bad]), ([0], [0, 1]):
        with pytest.raises(ValueError):
            verwarring(*arguments)


@pytest.mark.parametrize("bad", [-0.1, 1.1, math.nan])
def test_refuses_what_is_no_probability(bad):
    for arguments in ([], [], bad), ([1], [bad], 0.5):
        with pytest.raises(ValueError):
            bij_drempel(*arguments)
