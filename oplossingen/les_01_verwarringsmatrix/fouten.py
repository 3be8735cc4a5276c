"""A cause without `in_code` says only what the function does. One with it may say what the code looks like."""

from itertools import combinations, permutations, product

from leshulp.authoring import Fout, Oorzaak, Patch
from leshulp.check import symptoms
from leshulp.check.clues import Clue

BOXES = ("tp", "fp", "fn", "tn")
START = '    c = {"tp": 0, "fp": 0, "fn": 0, "tn": 0}\n'
LOOP = "for y, p in zip(ys, pred):"
LENGTHS = "len(ys) != len(pred)"
BOTH = "list(ys) + list(pred)"
INVALID = "label not in (0, 1)"
RETURN = "    return c"

# What any wrong result shows, for each group of cases.
ONE_MESSAGE = Oorzaak(
    "combinatie verkeerd geteld",
    "Het gaat al mis bij één bericht: deze combinatie van label en voorspelling tel je niet goed.",
    "Vul de twee waarden in je code in. Welke tellers gaan omhoog, en welke ene hoort dat te zijn?",
)
MORE_MESSAGES = Oorzaak(
    "meer berichten verkeerd geteld",
    "Eén bericht tel je goed, maar bij meer berichten telt niet elk paar precies één keer mee.",
    "Druk in elke ronde het label, de voorspelling en je tellers af. Waar gaat het mis?",
)
LENGTHS_DIFFER = Oorzaak(
    "ongelijke lengtes niet geweigerd",
    "Lijsten van ongelijke lengte geven niet altijd een `ValueError`.",
    "Vergelijk je de lengtes vooraf, in beide richtingen? `zip` stopt zonder klagen bij de kortste lijst.",
)
LABELS = Oorzaak(
    "ongeldig label niet geweigerd",
    "Een label dat geen 0 of 1 is, geeft niet altijd een `ValueError`.",
    "Waar in je code hoort dit label tegengehouden te worden, en wat gebeurt daar?",
)


def moved(**targets: str) -> Patch:
    """Count a box under another key."""
    return {f'c["{box}"] +=': f"c['{target}'] +=" for box, target in targets.items()}


def swapped(first: str, second: str, question: str) -> Fout:
    boxes = f"{first.upper()} en {second.upper()}"
    cause = Oorzaak(f"{boxes} verwisseld", f"{boxes} komen bij jou verwisseld uit.", question)
    return Fout(cause, moved(**{first: second, second: first}))


def from_matrix(order: tuple[str, ...]) -> Patch:
    """Unpack scikit-learn's matrix in this order."""
    matrix = '    def confusion_matrix():\n        return c["tn"], c["fp"], c["fn"], c["tp"]\n\n'
    return {RETURN: f"{matrix}    return dict(zip({order}, confusion_matrix()))"}


FOUTEN = [
    Fout(
        Oorzaak(
            "FP en FN verwisseld",
            "Je lijkt FP en FN te verwisselen, of het echte label en de voorspelling.",
            "Het filter houdt een gewone mail tegen: wat staat er dan in `ys`, en wat in `pred`?",
        ),
        moved(fp="fn", fn="fp"),
        {LOOP: "for y, p in zip(pred, ys):"},
    ),
    Fout(
        Oorzaak(
            "elke juiste voorspelling als TP",
            "Elke juiste voorspelling telt bij jou als TP.",
            "Een gewone mail komt terecht door het filter. Is die voorspelling positief of negatief?",
        ),
        {"y == 1 and p == 1": "y == p"},
        {"y == 1 and p == 1": "y == p", "y == 0 and p == 1": "y != p"},
        {"y == 1 and p == 1": "y == p", **moved(fp="fn", fn="fp")},
    ),
    Fout(
        Oorzaak(
            "0 als positieve klasse",
            "Je aantallen kloppen alleen als 0 de positieve klasse zou zijn.",
            "Welk label heeft spam, en welke klasse noemen we positief?",
        ),
        moved(tp="tn", tn="tp", fp="fn", fn="fp"),
    ),
    swapped("tp", "tn", "Spam wordt terecht tegengehouden. Is die voorspelling positief of negatief?"),
    swapped("tp", "fp", "Het filter houdt spam tegen. Had het dan gelijk (T) of ongelijk (F)?"),
    swapped("tp", "fn", "Het filter laat spam door. Wat zei het filter, en klopte dat?"),
    swapped("fp", "tn", "Het filter laat een gewone mail door. Wat zei het filter, en klopte dat?"),
    swapped("fn", "tn", "Het filter laat een gewone mail door. Had het dan gelijk (T) of ongelijk (F)?"),
    Fout(
        Oorzaak(
            "teller blijft op 1",
            "Een teller komt bij jou nooit boven de 1.",
            "Tel je er bij elk bericht echt één bij op?",
        ),
        {"+= 1": "= 1"},
        *({f'c["{box}"] += 1': f'c["{box}"] = 1'} for box in BOXES),
    ),
    Fout(symptoms.PLUS_SIGN, {"+= 1": "=+ 1"}, *({f'c["{box}"] += 1': f'c["{box}"] =+ 1'} for box in BOXES)),
    Fout(symptoms.RETURN_IN_LOOP, {RETURN: "    " + RETURN}),
    Fout(symptoms.RESET_IN_LOOP, {LOOP: f"{LOOP}\n    {START.rstrip()}"}),
    Fout(
        Oorzaak(
            "alleen het eerste bericht",
            "Alleen het eerste bericht telt mee.",
            "Komt je code ook langs het tweede bericht, voordat de functie iets teruggeeft?",
        ),
        {LOOP: "for y, p in zip(ys[:1], pred):"},
    ),
    Fout(
        Oorzaak(
            "alleen het laatste bericht",
            "Alleen het laatste bericht telt mee.",
            "Wat gebeurt er in je code met de aantallen van de berichten ervoor?",
        ),
        {LOOP: "for y, p in zip(ys[-1:], pred[-1:]):"},
    ),
    Fout(
        Oorzaak(
            "bericht overgeslagen",
            "Je slaat het eerste of het laatste bericht over.",
            "Welke indexen heeft een lijst met drie elementen, en welke bezoek jij?",
        ),
        {LOOP: "for y, p in zip(ys[1:], pred[1:]):"},
        {LOOP: "for y, p in zip(ys[:-1], pred[:-1]):"},
        in_code=Clue.SKIPS,
    ),
    Fout(
        Oorzaak(
            "elk met elk",
            "Met een lus in een lus vergelijk je elk label met elke voorspelling.",
            "Welke voorspelling hoort bij het derde label?",
        ),
        {LOOP: "for y, p in [(y, p) for y in ys for p in pred]:"},
        {LOOP: "for y, p in [(p, y) for y in ys for p in pred]:"},
        in_code=Clue.LOOP_IN_LOOP,
    ),
    Fout(symptoms.NO_ZIP, {LOOP: "for y, p in ys, pred:"}),
    Fout(symptoms.WHOLE_LIST, {"y == 1 and p == 1": "ys == 1 and pred == 1"}, {INVALID: "ys not in (0, 1)"}),
    Fout(symptoms.TEXT_LABEL, {"== 1": '== "1"', "== 0": '== "0"'}),
    Fout(
        symptoms.VALUE_AS_INDEX,
        {LOOP: "for y in ys:\n        p = pred[ys.index(y)]"},
        {LOOP: "for i in ys:\n        y, p = ys[i], pred[i]"},
    ),
    Fout(
        Oorzaak(
            "else bij de verkeerde if",
            "Een `else` hoort alleen bij de `if` er direct boven. Daardoor telt één bericht in twee vakken mee.",
            "Wat is het verschil tussen `if` en `elif`?",
        ),
        {"elif": "if"},
        {"elif y == 0": "if y == 0"},
        {"elif y == 1": "if y == 1"},
        {"elif": "if", "y == 1 and p == 0": "y == 0 and p == 0", **moved(fn="tn", tn="fn")},
        {"elif": "if", "y == 0 and p == 1": "y == 0 and p == 0", **moved(fp="tn", tn="fp")},
        in_code=Clue.ELSE_AFTER_IFS,
    ),
    Fout(
        Oorzaak(
            "volgorde van confusion_matrix",
            "Je leest de vakken van `confusion_matrix` in de verkeerde volgorde, of verwisselt haar argumenten.",
            "Welk vak staat linksboven? En geef je eerst de echte labels mee?",
        ),
        *(from_matrix(order) for order in permutations(BOXES) if order != ("tn", "fp", "fn", "tp")),
        in_code=Clue.CONFUSION_MATRIX,
    ),
    Fout(
        Oorzaak(
            "verkeerd vak",
            "Deze combinatie van label en voorspelling komt bij jou in het verkeerde vak.",
            "De tweede letter is wat het filter zei; de eerste zegt of dat klopte. Welk vak is dit dan?",
        ),
        *(
            moved(**{box: target})
            for box, target in product(BOXES, BOXES)
            if target != box and (box, target) != ("tn", "tp")
        ),
        *(
            moved(**{first: a, second: b})
            for first, second in combinations(BOXES, 2)
            for a, b in product(BOXES, BOXES)
            if a != first and b != second
            if (a, b) != (second, first) and (first, second, a, b) != ("fn", "tn", "fp", "tp")  # These have a name.
        ),
    ),
    Fout(
        Oorzaak(
            "vak niet geteld",
            "Dit bericht telt nergens mee: zijn vak blijft bij jou altijd op 0 staan.",
            "De vier aantallen zijn samen het aantal berichten. Waar blijft dit bericht in je code?",
        ),
        *({f'c["{box}"] += 1': "pass" for box in boxes} for size in (1, 2, 3) for boxes in combinations(BOXES, size)),
    ),
    Fout(symptoms.UNUSED_VALUE, *({f'c["{box}"] += 1': f'c["{box}"] + 1'} for box in BOXES)),
    Fout(
        Oorzaak(
            "breuken in plaats van aantallen",
            "Je geeft elk aantal als deel van het totaal.",
            "Vraagt de opgave hoe vaak iets voorkomt, of welk deel dat is?",
        ),
        {"+= 1": "+= 1 / len(ys)"},
    ),
    Fout(
        Oorzaak(
            "lege invoer geweigerd",
            "Je weigert twee lege lijsten, maar die zijn geldig.",
            "Er zijn nul berichten. Hoeveel daarvan zijn dan TP?",
        ),
        {START: '    if not ys:\n        raise ValueError("geen berichten")\n' + START},
    ),
    Fout(symptoms.EMPTY, {START: "    hoogste = max(ys)\n" + START}),
    Fout(symptoms.ALWAYS_TRUE, {INVALID: "label != 0 or label != 1"}),
    Fout(symptoms.HALF_CONDITION, {INVALID: "label != (0 or 1)"}, {INVALID: "label != 0 or 1"}),
    Fout(symptoms.REFUSES_VALID, {INVALID: "not 0 < label < 1"}),
    Fout(symptoms.NO_RAISE, {"raise ValueError(": "("}),
    Fout(
        LENGTHS_DIFFER,
        {LENGTHS: "False"},
        {LENGTHS: "len(ys) > len(pred)"},
        {LENGTHS: "len(ys) < len(pred)"},
        {LENGTHS: f"ys and {LENGTHS}"},
        {LENGTHS: f"ys and pred and {LENGTHS}"},
    ),
    Fout(LABELS, {BOTH: "[]"}),
    Fout(
        Oorzaak(
            "één lijst gecontroleerd",
            "Een ongeldig label kan erdoor komen als het maar in één van de twee lijsten staat.",
            "Controleer je `ys` én `pred`, en is één ongeldig label al genoeg om te weigeren?",
        ),
        {BOTH: "ys"},
        {BOTH: "pred"},
        {BOTH: "[y for y, p in zip(ys, pred) if p not in (0, 1)]"},
        {BOTH: "[y and p for y, p in zip(ys, pred)]"},
        {BOTH: "[y or p for y, p in zip(ys, pred)]"},
    ),
    Fout(
        Oorzaak(
            "niet elk label gecontroleerd",
            "Je controle ziet niet elk label: of ze een ongeldig label vindt, hangt af van zijn plek in de lijst.",
            "Komt je controle langs alle berichten voordat de functie iets teruggeeft?",
        ),
        *({BOTH: f"ys[{part}] + pred[{part}]"} for part in (":1", "1:", ":-1", "-1:")),
    ),
    Fout(
        Oorzaak(
            "controle te ruim",
            "Je gaat niet na of een label precies 0 of 1 is: sommige ongeldige labels weiger je, andere niet.",
            'Wat doet je voorwaarde met `2`, `-1`, `0.5`, `"1"` en `None`?',
        ),
        {INVALID: "label < 0 or label > 1"},
        {INVALID: "label > 1"},
        {INVALID: "label == 2"},
        {INVALID: "not isinstance(label, int)"},
        {INVALID: "not isinstance(label, (int, float)) or not 0 <= label <= 1"},
        {INVALID: "not isinstance(label, int) or label > 1"},
        {INVALID: "int(label) not in (0, 1)"},
        {INVALID: "float(label) not in (0, 1)"},
        {INVALID: 'str(label) not in ("0", "1")'},
    ),
    Fout(symptoms.CRASH_BEFORE_CHECK, {INVALID: "label < 0 or label > 1 or label != int(label)"}),
    Fout(symptoms.OTHER_ERROR, {"raise ValueError": "raise Exception"}, {"raise ValueError": "raise TypeError"}),
    Fout(
        symptoms.ERROR_NOT_RAISED,
        {"raise ValueError": "return ValueError"},
        {"raise ValueError": "return print"},
        {"raise ValueError": "print"},
        {"raise ValueError": "ValueError"},
    ),
    Fout(symptoms.PRINTS, {RETURN: "    print(c)"}),
    Fout(symptoms.NOT_A_DICT, {RETURN: "    return tuple(c.values())"}),
    Fout(symptoms.KEYS, {f'"{box}"': f'"{box.upper()}"' for box in BOXES}),
    Fout(symptoms.KEY_ABSENT, {RETURN: "    return {box: count for box, count in c.items() if count}"}),
    Fout(symptoms.SHARED, {START: "", "def verwarring(ys, pred)": f"def verwarring(ys, pred, {START.strip()})"}),
    Fout(symptoms.CHANGES, {RETURN: "    ys.clear()\n" + RETURN}),
]
