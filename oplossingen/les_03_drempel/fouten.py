from leshulp.authoring import Fout, Oorzaak
from leshulp.check import symptoms

T_RANGE = "not 0 <= t <= 1"
P_RANGE = "not 0 <= kans <= 1"
P_LOOP = "    for kans in probs:\n        if"
CHOICE = "kans >= t"
RETURN = "return verwarring(ys, pred)"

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
            "Je noemt juist de lage kansen spam.",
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
            "argumenten verwisseld",
            "FP en FN komen bij jou verwisseld uit.",
            "Wat verwacht `verwarring` eerst: de echte labels of de keuzes?",
        ),
        {RETURN: "return verwarring(pred, ys)"},
    ),
    Fout(
        Oorzaak(
            "kansen afgerond",
            "Je rondt af of neemt een marge, zodat een kans net onder de drempel toch spam wordt.",
            "Kun je de kans en de drempel vergelijken zoals ze zijn?",
        ),
        {CHOICE: "kans >= t - 1e-9"},
        {CHOICE: "round(kans, 2) >= t"},
        {CHOICE: "round(kans, 1) >= t"},
    ),
    Fout(
        Oorzaak(
            "0 of 1 geweigerd",
            "Je weigert 0 of 1, terwijl die allebei geldig zijn.",
            "Horen de grenzen zelf bij het bereik? Kijk naar `<` en `<=` in je controle.",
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
            "Je geeft de lijst met keuzes terug.",
            "Welke functie maakt van labels en keuzes de vier aantallen?",
        ),
        {RETURN: "return pred"},
    ),
    Fout(
        Oorzaak(
            "kansen in plaats van keuzes",
            "Je geeft de kansen zelf aan `verwarring`, en die accepteert alleen 0 en 1.",
            "In welke lijst staan je keuzes?",
        ),
        {RETURN: "return verwarring(ys, probs)"},
    ),
    Fout(
        Oorzaak(
            "return in de lus",
            "Je telt al na de eerste kans, terwijl de lijst met keuzes nog niet af is.",
            "Hoe ver springt je `return` in: staat die in de lus of erna?",
        ),
        {RETURN: "    " + RETURN},
    ),
    Fout(
        Oorzaak(
            "keuze 0 ontbreekt",
            "Een kans onder de drempel krijgt bij jou geen keuze, zodat de lijst te kort wordt.",
            "Wat voeg je toe als het bericht geen spam is?",
        ),
        {"pred.append(1 if kans >= t else 0)": "if kans >= t:\n            pred.append(1)"},
    ),
    Fout(
        Oorzaak(
            "geen keuze bij kans gelijk aan drempel",
            "Een kans die gelijk is aan de drempel, krijgt bij jou geen keuze.",
            "Je behandelt groter en kleiner. Waar hoort gelijk bij?",
        ),
        {"pred.append(1 if kans >= t else 0)": "if kans != t:\n            pred.append(int(kans > t))"},
    ),
    Fout(
        Oorzaak(
            "kansen gesorteerd",
            "Je sorteert de kansen, zodat ze niet meer bij hun label staan.",
            "Hoe weet `verwarring` welke keuze bij welk bericht hoort?",
        ),
        {"    pred = []\n": "    probs = sorted(probs)\n    pred = []\n"},
    ),
    Fout(
        Oorzaak(
            "lege invoer geweigerd",
            "Je functie geeft een `ValueError` bij twee lege lijsten.",
            "Lege lijsten zijn geldig. Weiger je ze zelf, of vraag je er de `min` of `max` van?",
        ),
        {"    pred = []\n": '    if not probs:\n        raise ValueError("geen kansen")\n    pred = []\n'},
        {"    pred = []\n": "    hoogste = max(probs)\n    pred = []\n"},
    ),
    Fout(
        Oorzaak(
            "bereik niet gecontroleerd",
            "Een drempel of kans buiten het bereik van 0 tot en met 1 komt ongemerkt door.",
            "Heb je een controle, en kan de voorwaarde daarvan ooit waar zijn?",
        ),
        {T_RANGE: "False", P_RANGE: "False"},
    ),
    Fout(
        Oorzaak(
            "drempel niet gecontroleerd",
            "Een drempel buiten het bereik van 0 tot en met 1 komt ongemerkt door.",
            "Waar in je code wordt `t = 1.5` tegengehouden?",
        ),
        {T_RANGE: "False"},
    ),
    Fout(
        Oorzaak(
            "kansen niet gecontroleerd",
            "Een kans buiten het bereik van 0 tot en met 1 komt ongemerkt door.",
            "Controleer je elke kans in de lijst, en is één foute al genoeg om te weigeren?",
        ),
        {P_RANGE: "False"},
        {P_LOOP: P_LOOP.replace("probs", "probs[:1]")},
        {P_LOOP: P_LOOP.replace("probs", "probs[-1:]")},
    ),
    Fout(
        Oorzaak(
            "één grens gecontroleerd",
            "Je controleert maar één van de twee grenzen.",
            "Wat doet je controle met -0,1, en wat met 1,5?",
        ),
        *(
            {check: pattern.format(name) for check, name in checks}
            for pattern in ("not {} <= 1", "not {} >= 0", "{} > 1", "{} < 0")
            for checks in ([(T_RANGE, "t")], [(P_RANGE, "kans")], [(T_RANGE, "t"), (P_RANGE, "kans")])
        ),
    ),
    Fout(
        Oorzaak(
            "NaN doorgelaten",
            "NaN komt door je controle.",
            "Voor NaN zijn `< 0` en `> 1` allebei onwaar. Kun je nagaan of de waarde binnen het bereik ligt?",
        ),
        {T_RANGE: "t < 0 or t > 1", P_RANGE: "kans < 0 or kans > 1"},
        {T_RANGE: "t < 0 or t > 1"},
        {P_RANGE: "kans < 0 or kans > 1"},
        {P_LOOP: P_LOOP.replace("probs", "[min(probs), max(probs)] if probs else []")},
    ),
    Fout(
        Oorzaak(
            "drempel niet gecontroleerd bij lege lijsten",
            "Bij lege lijsten komt je code niet langs de controle van de drempel.",
            "Staat die controle in de lus, of na een vroege `return`?",
        ),
        {T_RANGE: f"probs and {T_RANGE}"},
    ),
    Fout(
        Oorzaak(
            "lengtes niet vergeleken",
            "Lijsten van ongelijke lengte geven niet altijd een `ValueError`.",
            "Krijgt `verwarring` alle labels, en voor elke kans precies één keuze?",
        ),
        {RETURN: "return verwarring(ys, pred[: len(ys)])"},
        {RETURN: "return verwarring(ys[: len(pred)], pred[: len(ys)])"},
        {RETURN: "return verwarring(ys, [pred[i] for i in range(len(ys))])"},
    ),
    Fout(
        Oorzaak(
            "labels niet gecontroleerd",
            "Een label dat geen 0 of 1 is, komt ongemerkt door.",
            "`verwarring` controleert dat al. Geef je haar de labels zoals je ze kreeg?",
        ),
        {RETURN: "return verwarring([int(y == 1) for y in ys], pred)"},
    ),
    Fout(symptoms.OTHER_ERROR, {"raise ValueError": "raise Exception"}),
    Fout(symptoms.ERROR_NOT_RAISED, {"raise ValueError": "return ValueError"}, {"raise ValueError": "print"}),
    Fout(symptoms.PRINTS, {RETURN: "print(verwarring(ys, pred))"}),
    Fout(symptoms.CHANGES, {RETURN: "probs[:] = pred\n    " + RETURN}),
]
