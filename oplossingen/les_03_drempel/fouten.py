"""A cause without `in_code` says only what the function does. One with it may say what the code looks like."""

from itertools import combinations

from leshulp.authoring import Fout, Oorzaak
from leshulp.check import symptoms
from leshulp.check.clues import Clue

T_RANGE = "not 0 <= t <= 1"
P_RANGE = "not 0 <= kans <= 1"
P_LOOP = "    for kans in probs:\n        if not"
CHOICE = "kans >= t"
START = "    pred = []\n"
OTHERWISE = "        else:\n            pred.append(0)\n"
RETURN = "return verwarring(ys, pred)"

# What any wrong result shows, for each group of cases.
ONE_MESSAGE = Oorzaak(
    "één bericht verkeerd",
    "Het gaat al mis bij één bericht: je maakt van deze kans niet de goede keuze, of je telt die keuze verkeerd.",
    "Druk je keuze af met `print`. Is die 1 als de kans minstens de drempel is, en anders 0?",
)
EQUAL = Oorzaak(
    "kans gelijk aan de drempel",
    "Een kans die precies gelijk is aan de drempel, telt hier bij jou niet als spam.",
    "Wat zegt de opgave over dat geval, en wat doet jouw vergelijking ermee?",
)
BESIDE = Oorzaak(
    "klein verschil gaat verloren",
    "Een heel klein verschil tussen de kans en de drempel gaat bij jou verloren.",
    "Kun je de twee vergelijken zoals ze zijn, zonder afronden, marge of omrekenen?",
)
BOUNDS = Oorzaak(
    "0 of 1 anders behandeld",
    "Gewone waarden gaan goed, maar een kans of drempel aan de rand van het bereik geeft de verkeerde keuze.",
    "Wat gebeurt er in je code met precies 0 of 1? Voor `if` en `or` telt 0 als onwaar.",
)
THRESHOLD = Oorzaak(
    "ongeldige drempel niet geweigerd",
    "Een drempel buiten het bereik van 0 tot en met 1 geeft niet altijd een `ValueError`.",
    "Waar in je code hoort deze `t` tegengehouden te worden, en wat gebeurt daar?",
)
PROBABILITY = Oorzaak(
    "ongeldige kans niet geweigerd",
    "Een kans buiten het bereik van 0 tot en met 1 geeft niet altijd een `ValueError`.",
    "Controleer je elke kans in de lijst, en is één foute al genoeg om te weigeren?",
)
NAN = Oorzaak(
    "NaN doorgelaten",
    "NaN komt door je controle.",
    "Voor NaN zijn `< 0` en `> 1` allebei onwaar. Kun je nagaan of de waarde binnen het bereik ligt?",
)
LENGTHS_DIFFER = Oorzaak(
    "ongelijke lengtes niet geweigerd",
    "Lijsten van ongelijke lengte geven niet altijd een `ValueError`.",
    "`verwarring` controleert dat al. Krijgt ze alle labels, en voor elke kans precies één keuze?",
)
LABELS = Oorzaak(
    "ongeldig label niet geweigerd",
    "Een label dat geen 0 of 1 is, geeft niet altijd een `ValueError`.",
    "`verwarring` controleert dat al. Geef je haar de labels zoals je ze kreeg?",
)

FOUTEN = [
    Fout(
        Oorzaak(
            "> in plaats van >=",
            "Een kans die precies gelijk is aan de drempel, telt bij jou niet als spam.",
            "Wat zegt de opgave over dat geval, en welk vergelijkingsteken hoort daarbij?",
        ),
        {CHOICE: "kans > t"},
    ),
    Fout(
        Oorzaak(
            "keuze omgekeerd",
            "Bij jou tellen juist de lage kansen als spam.",
            "Een bericht heeft spamkans 0,9. Moet dat een 1 of een 0 worden?",
        ),
        {CHOICE: "kans < t"},
        {CHOICE: "kans <= t"},
    ),
    Fout(
        Oorzaak(
            "vaste drempel",
            "Je legt de grens altijd bij 0,5, welke drempel je ook meekrijgt.",
            "Waar gebruik je `t` bij het kiezen?",
        ),
        {CHOICE: "kans >= 0.5"},
        {CHOICE: "kans > 0.5"},
    ),
    Fout(
        Oorzaak(
            "FP en FN verwisseld",
            "FP en FN komen bij jou verwisseld uit.",
            "Wat is hier het echte label en wat de keuze? `verwarring` verwacht eerst de echte labels.",
        ),
        {RETURN: "return verwarring(ys=pred, pred=ys)"},
    ),
    Fout(
        Oorzaak(
            "argumenten verwisseld",
            "Je geeft `verwarring` eerst je keuzes en dan de echte labels, zodat FP en FN van plaats wisselen.",
            "In welke volgorde verwacht `verwarring` haar argumenten?",
        ),
        {RETURN: "return verwarring(pred, ys)"},
        in_code=Clue.HANDS_ON_REVERSED,
    ),
    Fout(
        Oorzaak(
            "steeds dezelfde keuze",
            "Elk bericht krijgt bij jou dezelfde keuze, wat de kans ook is.",
            "Waar vergelijk je de kans met de drempel, en komt die uitkomst in je lijst met keuzes?",
        ),
        {CHOICE: "kans >= t - t"},
        {CHOICE: "kans < t - t"},
    ),
    Fout(
        Oorzaak(
            "vak niet geteld",
            "Dit bericht telt nergens mee: zijn vak blijft bij jou altijd op 0 staan.",
            "Kun je het tellen aan `verwarring` overlaten?",
        ),
        *(
            {RETURN: f"{RETURN} | dict.fromkeys({boxes}, 0)"}
            for size in (1, 2, 3)
            for boxes in combinations(("tp", "fp", "fn", "tn"), size)
        ),
    ),
    Fout(BESIDE, {CHOICE: "kans >= t - 1e-9"}, {CHOICE: "kans * 100 >= t * 100"}),
    Fout(
        Oorzaak(
            "kansen afgerond",
            "Je keuze hangt af van een afgeronde waarde, en niet van de precieze kans.",
            "Kun je de kans en de drempel vergelijken zoals ze zijn?",
        ),
        {CHOICE: "round(kans, 2) >= t"},
        {CHOICE: "round(kans, 1) >= t"},
        {CHOICE: "round(kans) >= t"},
        {CHOICE: "round(kans) == 1"},
        in_code=Clue.ROUNDS,
    ),
    Fout(
        Oorzaak(
            "0 of 1 geweigerd",
            "Je weigert 0 of 1, terwijl die allebei geldig zijn.",
            "Horen de grenzen zelf bij het bereik? Vul deze invoer in je voorwaarde in.",
        ),
        *(
            {check: pattern.format(name) for check, name in checks}
            for pattern in ("not 0 < {} < 1", "not 0 < {} <= 1", "not 0 <= {} < 1")
            for checks in ([(T_RANGE, "t"), (P_RANGE, "kans")], [(T_RANGE, "t")], [(P_RANGE, "kans")])
        ),
    ),
    Fout(
        Oorzaak(
            "keuzes in plaats van aantallen",
            "Je geeft de lijst met keuzes terug, en telt ze nog niet.",
            "Welke functie maakt van labels en keuzes de vier aantallen?",
        ),
        {RETURN: "return pred"},
        in_code=Clue.NO_BASIS,
    ),
    Fout(
        Oorzaak(
            "kansen in plaats van keuzes",
            "Je geeft de kansen zelf aan `verwarring`, en die accepteert alleen 0 en 1.",
            "In welke lijst staan je keuzes?",
        ),
        {RETURN: "return verwarring(ys, probs)"},
        in_code=Clue.HANDS_ON,
    ),
    Fout(symptoms.RETURN_IN_LOOP, {RETURN: "    " + RETURN}),
    Fout(symptoms.RESET_IN_LOOP, {f"        if {CHOICE}": f"    {START}        if {CHOICE}"}),
    Fout(
        Oorzaak(
            "keuze 0 ontbreekt",
            "Een kans onder de drempel krijgt bij jou geen keuze, zodat de lijst te kort wordt.",
            "Wat voeg je toe als het bericht geen spam is?",
        ),
        {OTHERWISE: ""},
        {OTHERWISE: "", CHOICE: "kans > t"},
        in_code=Clue.ONE_BRANCH,
    ),
    Fout(
        Oorzaak(
            "geen keuze bij kans gelijk aan drempel",
            "Een kans die gelijk is aan de drempel, krijgt bij jou geen keuze.",
            "Je behandelt groter en kleiner. Waar hoort gelijk bij?",
        ),
        {CHOICE: "kans > t", "else:": "elif kans < t:"},
        in_code=Clue.ONE_BRANCH,
    ),
    Fout(
        Oorzaak(
            "kansen gesorteerd",
            "Je sorteert de kansen, zodat ze niet meer bij hun label staan.",
            "Hoe weet `verwarring` welke keuze bij welk bericht hoort?",
        ),
        {START: "    probs = sorted(probs)\n" + START},
        in_code=Clue.SORTS,
    ),
    Fout(
        Oorzaak(
            "lege invoer geweigerd",
            "Je weigert twee lege lijsten, maar die zijn geldig.",
            "Wat zegt de opgave dat er dan uitkomt?",
        ),
        {START: '    if not probs:\n        raise ValueError("geen kansen")\n' + START},
    ),
    Fout(symptoms.EMPTY, {START: "    hoogste = max(probs)\n" + START}),
    Fout(symptoms.NO_RAISE, {"raise ValueError(": "("}),
    Fout(
        symptoms.NEVER_TRUE,
        {T_RANGE: "t < 0 and t > 1"},
        {P_RANGE: "kans < 0 and kans > 1"},
    ),
    Fout(
        THRESHOLD,
        {T_RANGE: "False"},
        {T_RANGE: "False", P_RANGE: "False"},
    ),
    Fout(
        PROBABILITY,
        {P_RANGE: "False"},
        *({P_LOOP: P_LOOP.replace("probs", f"probs[{part}]")} for part in (":1", "-1:")),
    ),
    Fout(
        Oorzaak(
            "één grens gecontroleerd",
            "Je controle werkt maar aan één van de twee grenzen.",
            "Wat doet je controle met -0,1, en wat met 1,5?",
        ),
        *(
            {check: pattern.format(name) for check, name in checks}
            for pattern in ("not {} <= 1", "not {} >= 0", "{} > 1", "{} < 0")
            for checks in ([(T_RANGE, "t")], [(P_RANGE, "kans")], [(T_RANGE, "t"), (P_RANGE, "kans")])
        ),
    ),
    Fout(
        NAN,
        {T_RANGE: "t < 0 or t > 1", P_RANGE: "kans < 0 or kans > 1"},
        {T_RANGE: "t < 0 or t > 1"},
        {P_RANGE: "kans < 0 or kans > 1"},
        {P_LOOP: P_LOOP.replace("probs", "[min(probs), max(probs)] if probs else []")},
    ),
    Fout(
        Oorzaak(
            "vergeleken met NaN",
            "NaN is aan niets gelijk, ook niet aan NaN. Deze vergelijking vindt hem dus niet.",
            "Kun je nagaan of de waarde binnen het bereik ligt, en haar anders weigeren?",
        ),
        {T_RANGE: 't < 0 or t > 1 or t == float("nan")', P_RANGE: 'kans < 0 or kans > 1 or kans == float("nan")'},
        {T_RANGE: 't < 0 or t > 1 or t == float("nan")'},
        {P_RANGE: 'kans < 0 or kans > 1 or kans == float("nan")'},
        in_code=Clue.NAN_COMPARED,
    ),
    Fout(
        Oorzaak(
            "drempel niet gecontroleerd bij lege lijsten",
            "Je weigert een ongeldige drempel alleen als de lijsten niet leeg zijn.",
            "Staat die controle in de lus, of na een vroege `return`?",
        ),
        {T_RANGE: f"probs and {T_RANGE}"},
    ),
    Fout(
        LENGTHS_DIFFER,
        {RETURN: "return verwarring(ys, pred[: len(ys)])"},
        {RETURN: "return verwarring(ys[: len(pred)], pred[: len(ys)])"},
    ),
    Fout(
        symptoms.CRASH_BEFORE_CHECK,
        {RETURN: "return verwarring(ys, [pred[i] for i in range(max(len(ys), len(pred)))])"},
    ),
    Fout(LABELS, {RETURN: "return verwarring([int(y == 1) for y in ys], pred)"}),
    Fout(symptoms.OTHER_ERROR, {"raise ValueError": "raise Exception"}),
    Fout(symptoms.ERROR_NOT_RAISED, {"raise ValueError": "return ValueError"}, {"raise ValueError": "print"}),
    Fout(symptoms.PRINTS, {RETURN: "print(verwarring(ys, pred))"}),
    Fout(symptoms.CHANGES, {RETURN: "probs[:] = pred\n    " + RETURN}),
]
