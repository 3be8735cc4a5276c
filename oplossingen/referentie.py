"""The model answers. The build copies each function's body between the solution markers."""

from collections.abc import Mapping, Sequence


def verwarring(ys: Sequence[float], pred: Sequence[float]) -> dict[str, int]:
    """Tel hoe vaak TP, FP, FN en TN voorkomen."""
    if len(ys) != len(pred):
        raise ValueError("ys en pred moeten even lang zijn")
    alle_labels = list(ys) + list(pred)
    for label in alle_labels:
        if label not in (0, 1):
            raise ValueError("een label moet 0 of 1 zijn")

    c = {"tp": 0, "fp": 0, "fn": 0, "tn": 0}
    for y, p in zip(ys, pred):
        if y == 1 and p == 1:
            c["tp"] += 1
        elif y == 0 and p == 1:
            c["fp"] += 1
        elif y == 1 and p == 0:
            c["fn"] += 1
        else:
            c["tn"] += 1
    return c


def deel(teller: float, noemer: float) -> float | None:
    """Deel, of geef None als de noemer 0 is."""
    if noemer == 0:
        return None
    return teller / noemer


def klasse_scores(c: Mapping[str, int]) -> dict[str, float | None]:
    """Bereken accuracy, precision, recall en F1 uit de vier aantallen."""
    tp = c["tp"]
    fp = c["fp"]
    fn = c["fn"]
    tn = c["tn"]

    accuracy = deel(tp + tn, tp + fp + fn + tn)
    precision = deel(tp, tp + fp)
    recall = deel(tp, tp + fn)
    f1 = deel(2 * tp, 2 * tp + fp + fn)
    return {"accuracy": accuracy, "precision": precision, "recall": recall, "f1": f1}


def bij_drempel(ys: Sequence[float], probs: Sequence[float], t: float) -> dict[str, int]:
    """Tel TP, FP, FN en TN als elke kans vanaf drempel t als spam geldt."""
    if not 0 <= t <= 1:
        raise ValueError("de drempel moet tussen 0 en 1 liggen")
    for kans in probs:
        if not 0 <= kans <= 1:
            raise ValueError("een kans moet tussen 0 en 1 liggen")

    pred = []
    for kans in probs:
        if kans >= t:
            pred.append(1)
        else:
            pred.append(0)
    return verwarring(ys, pred)
