from itertools import combinations, product

from leshulp.authoring import Fout, Oorzaak, Patch
from leshulp.check import symptoms

BOXES = ("tp", "fp", "fn", "tn")
START = '    c = {"tp": 0, "fp": 0, "fn": 0, "tn": 0}\n'
LOOP = "for y, p in zip(ys, pred):"
LENGTHS = "len(ys) != len(pred)"
BOTH = "[*ys, *pred]"
INVALID = "label not in (0, 1)"
RETURN = "    return c"
NAMED = [("fp", "fn", "fn", "fp"), ("fn", "tn", "fp", "tp")]  # double moves that have a name of their own


def moved(**targets: str) -> Patch:
    """Count a box under another key."""
    return {f'c["{box}"] +=': f"c['{target}'] +=" for box, target in targets.items()}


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
            "Je telt elke juiste voorspelling als TP.",
            "Een gewone mail komt terecht door het filter. Is die voorspelling positief of negatief?",
        ),
        {"y == 1 and p == 1": "y == p"},
        {"y == 1 and p == 1": "y == p", "y == 0 and p == 1": "y != p"},
    ),
    Fout(
        Oorzaak(
            "0 als positieve klasse",
            "Je behandelt 0 als de positieve klasse.",
            "Welk label heeft spam, en welke klasse noemen we positief?",
        ),
        moved(tp="tn", tn="tp", fp="fn", fn="fp"),
    ),
    Fout(
        Oorzaak(
            "teller blijft op 1",
            "Je tellers komen nooit boven de 1.",
            "Tel je er echt één bij op? Kijk goed naar het verschil tussen `+= 1` en `=+ 1`.",
        ),
        {"+= 1": "=+ 1"},
        *({f'c["{box}"] += 1': f'c["{box}"] =+ 1'} for box in BOXES),
    ),
    Fout(
        Oorzaak(
            "return in de lus",
            "Alleen het eerste bericht telt mee.",
            "Hoe ver springt je `return` in: staat die in de lus of erna?",
        ),
        {RETURN: "    " + RETURN},
    ),
    Fout(
        Oorzaak(
            "alleen het laatste bericht",
            "Alleen het laatste bericht telt mee.",
            "Zet je de tellers vóór de lus op 0, en staat het tellen zelf in de lus?",
        ),
        {LOOP: f"{LOOP}\n    {START.rstrip()}"},
    ),
    Fout(
        Oorzaak(
            "bericht overgeslagen",
            "Je lus slaat het eerste of het laatste bericht over.",
            "Welke indexen heeft een lijst met drie elementen, en welke bezoekt jouw lus?",
        ),
        {LOOP: "for y, p in zip(ys[1:], pred[1:]):"},
        {LOOP: "for y, p in zip(ys[:-1], pred[:-1]):"},
    ),
    Fout(
        Oorzaak(
            "elk met elk",
            "Je vergelijkt elk label met elke voorspelling.",
            "Welke voorspelling hoort bij het derde label?",
        ),
        {LOOP: "for y, p in [(y, p) for y in ys for p in pred]:"},
    ),
    Fout(
        Oorzaak(
            "zip vergeten",
            "Je lus maakt geen paren van een label en een voorspelling.",
            "Met welke functie loop je langs twee lijsten tegelijk?",
        ),
        {LOOP: "for y, p in ys, pred:"},
    ),
    Fout(
        Oorzaak(
            "alles in één vak",
            "Elk bericht komt bij jou in hetzelfde vak.",
            "Vergelijk je één label met het getal 1? Of is het de hele lijst, of tekst?",
        ),
        {LOOP: "for y, p in [(ys, pred)] * len(ys):"},
        {LOOP: "for y, p in [(1, 0)] * len(ys):"},
    ),
    Fout(
        Oorzaak(
            "waarde als index",
            "Je gebruikt de labels zelf om een plek in de lijst te vinden.",
            "Het label 1 kan vaak voorkomen. Hoe weet je bij welk bericht je bent?",
        ),
        {LOOP: "for y, p in [(y, pred[ys.index(y)]) for y in ys]:"},
        {LOOP: "for y, p in [(ys[i], pred[i]) for i in ys]:"},
    ),
    Fout(
        Oorzaak(
            "else bij de verkeerde if",
            "Eén bericht telt in twee vakken mee.",
            "Bij welke `if` hoort je `else`? Wat is het verschil tussen `if` en `elif`?",
        ),
        {"elif": "if"},
        {"elif y == 0": "if y == 0"},
        {"elif": "if", "y == 1 and p == 0": "y == 0 and p == 0", **moved(fn="tn", tn="fn")},
    ),
    Fout(
        Oorzaak(
            "verkeerd vak",
            "Een van de vier combinaties van label en voorspelling komt in het verkeerde vak.",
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
            if a != first and b != second and (first, second, a, b) not in NAMED
        ),
    ),
    Fout(
        Oorzaak(
            "vak niet geteld",
            "Een van de vier vakken blijft altijd op 0 staan.",
            "De vier aantallen zijn samen het aantal berichten. Waar blijft dit bericht in je code?",
        ),
        *({f'c["{box}"] += 1': f'c["{box}"] + 1'} for box in BOXES),
    ),
    Fout(
        Oorzaak(
            "breuken in plaats van aantallen",
            "Je deelt de aantallen door het totaal.",
            "Vraagt de opgave hoe vaak iets voorkomt, of welk deel dat is?",
        ),
        {"+= 1": "+= 1 / len(ys)"},
    ),
    Fout(
        Oorzaak(
            "lege invoer geweigerd",
            "Je functie loopt vast op twee lege lijsten, of weigert ze.",
            "Er zijn nul berichten. Hoeveel daarvan zijn dan TP?",
        ),
        {START: '    if not ys:\n        raise ValueError("geen berichten")\n' + START},
        {START: "    eerste = ys[0]\n" + START},
        {START: "    hoogste = max(ys)\n" + START},
    ),
    Fout(
        Oorzaak(
            "beide klassen verwacht",
            "Je functie gaat ervan uit dat 0 en 1 allebei voorkomen.",
            "Wat gebeurt er in je code als alle berichten spam zijn?",
        ),
        {START: "    negatief, positief = sorted({*ys, *pred})\n" + START},
        {START: "    negatief, positief = sorted(set(ys))\n" + START},
        {START: "    positief = sorted(set(ys))[1]\n" + START},
    ),
    Fout(
        Oorzaak(
            "controle weigert geldige labels",
            "Je controle weigert ook geldige labels.",
            "Kijk je naar één label of naar de hele lijst? En wat geeft je voorwaarde voor 0, en voor 1? Let op: "
            "`x != 0 or x != 1` is altijd waar.",
        ),
        {INVALID: "label != 0 or label != 1"},
        {INVALID: "not 0 < label < 1"},
        {INVALID: "label != (0 or 1)"},
        {INVALID: "label != (0 and 1)"},
    ),
    Fout(
        Oorzaak(
            "geen validatie",
            "Je functie weigert ongeldige invoer nog niet.",
            "In welke twee gevallen vraagt de opgave een `ValueError`?",
        ),
        {f'    if {LENGTHS}:\n        raise ValueError("ys en pred moeten even lang zijn")\n': "", BOTH: "[]"},
    ),
    Fout(
        Oorzaak(
            "lengtes niet vergeleken",
            "Lijsten van ongelijke lengte geven niet altijd een `ValueError`.",
            "Vergelijk je de lengtes vooraf, in beide richtingen? `zip` stopt zonder klagen bij de kortste lijst.",
        ),
        {LENGTHS: "False"},
        {LENGTHS: "len(ys) > len(pred)"},
        {LENGTHS: "len(ys) < len(pred)"},
        {LENGTHS: f"ys and {LENGTHS}"},
        {LENGTHS: f"ys and pred and {LENGTHS}"},
    ),
    Fout(
        Oorzaak(
            "labels niet gecontroleerd",
            "Een label dat geen 0 of 1 is, komt ongemerkt door.",
            "Waar in je code wordt een 2 tegengehouden?",
        ),
        {BOTH: "[]"},
    ),
    Fout(
        Oorzaak(
            "één lijst gecontroleerd",
            "Een ongeldig label komt door als het maar in één van de lijsten staat.",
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
            "controle stopt te vroeg",
            "Je controleert niet elk label in de lijst.",
            "Komt je controle langs alle berichten voordat de functie iets teruggeeft?",
        ),
        {BOTH: "[*ys[:1], *pred[:1]]"},
        {BOTH: "[*ys[1:], *pred[1:]]"},
        {BOTH: "[*ys[:-1], *pred[:-1]]"},
        {BOTH: "[*ys[-1:], *pred[-1:]]"},
    ),
    Fout(
        Oorzaak(
            "controle te ruim",
            "Je controleert niet of een label precies 0 of 1 is. Een bereik of een omzetting laat te veel door.",
            'Wat doet je voorwaarde met `-1`, `0.5`, `"1"` en `None`?',
        ),
        {INVALID: "label < 0 or label > 1"},
        {INVALID: "label > 1"},
        {INVALID: "not isinstance(label, (int, float)) or not 0 <= label <= 1"},
        {INVALID: "not isinstance(label, int) or label > 1"},
        {INVALID: "label < 0 or label > 1 or label != int(label)"},
        {INVALID: "int(label) not in (0, 1)"},
        {INVALID: "float(label) not in (0, 1)"},
        {INVALID: 'str(label) not in ("0", "1")'},
    ),
    Fout(
        Oorzaak(
            "alleen het type gecontroleerd",
            "Een geheel getal dat geen 0 of 1 is, komt door je controle.",
            "Wat doet je voorwaarde met een 2?",
        ),
        {INVALID: "not isinstance(label, int)"},
    ),
    Fout(symptoms.OTHER_ERROR, {"raise ValueError": "raise Exception"}, {"raise ValueError": "raise TypeError"}),
    Fout(
        symptoms.ERROR_NOT_RAISED,
        {"raise ValueError": "return ValueError"},
        {"raise ValueError": "return print"},
        {"raise ValueError": "print"},
    ),
    Fout(symptoms.PRINTS, {RETURN: "    print(c)"}),
    Fout(symptoms.NOT_A_DICT, {RETURN: "    return tuple(c.values())"}),
    Fout(symptoms.KEYS, {f'"{box}"': f'"{box.upper()}"' for box in BOXES}),
    Fout(symptoms.SHARED, {START: "", "def verwarring(ys, pred)": f"def verwarring(ys, pred, {START.strip()})"}),
    Fout(symptoms.CHANGES, {RETURN: "    ys.clear()\n" + RETURN}),
]
