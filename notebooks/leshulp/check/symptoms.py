"""Causes that any exercise can have. A `fouten.py` may name them; `causes/` says when each is shown."""

from leshulp.check.exercise import Cause

# The call does not end well.
ENDLESS = Cause(
    "eindeloze lus",
    "Je functie was na de wachttijd nog bezig. Waarschijnlijk stopt je `while`-lus nooit.",
    "Wat verandert er in elke ronde, zodat de lus een keer ophoudt?",
)
TOO_SLOW = Cause(
    "niet op tijd klaar",
    "Je functie was na de wachttijd nog bezig.",
    "Wacht ze ergens op, of doet ze bij deze invoer heel veel werk?",
)
DIED = Cause(
    "Python stopt",
    "Tijdens deze aanroep hield Python er helemaal mee op.",
    "Gebeurt dat ook als je deze aanroep zelf uitvoert?",
)
ASKS = Cause(
    "input in de functie",
    "Je functie wacht tot iemand iets intypt, maar bij de controle typt niemand.",
    "Alles wat ze nodig heeft, krijgt ze als argument. Kan `input()` weg?",
)
SHARED = Cause(
    "gedeeld tussen aanroepen",
    "Je functie onthoudt iets van een vorige aanroep.",
    "Maak je de dictionary, lijst of teller bij elke aanroep opnieuw, binnen de functie?",
)
CHANGES = Cause(
    "argument overschreven",
    "Je functie verandert wat ze meekrijgt, en dat merkt ook wie haar aanroept.",
    "Kun je het resultaat in een nieuwe lijst of dictionary zetten?",
)

# The result has the wrong form.
PRINTS = Cause(
    "print in plaats van return",
    "Je functie drukt iets af, maar geeft niets terug.",
    "Met welk woord geef je een waarde terug aan wie de functie aanroept?",
)
NO_RETURN = Cause(
    "geen return",
    "Je functie geeft bij deze invoer geen antwoord terug.",
    "Volg je code met deze invoer: kom je langs een `return` met het resultaat?",
)
NOT_A_DICT = Cause(
    "geen dictionary",
    "Je functie geeft hier iets anders terug dan een dictionary.",
    "Wat staat er achter je `return`, en hoe ziet het antwoord in de opgave eruit?",
)
KEYS = Cause(
    "andere sleutels",
    "Je dictionary heeft niet precies de gevraagde sleutels.",
    "Vergelijk ze letter voor letter met de opgave. Staan ze er allemaal in, ook als de waarde 0 is?",
)
KEY_ABSENT = Cause(
    "sleutel ontbreekt",
    "In je dictionary ontbreekt een van de gevraagde sleutels.",
    "Staan ze er allemaal in, ook als de waarde 0 of `None` is?",
)
TEXT = Cause(
    "tekst in plaats van een waarde",
    "In je antwoord staat tekst waar een getal of `None` hoort.",
    "Kan iemand met jouw antwoord verder rekenen?",
)
NOT_A_NUMBER = Cause(
    "geen getal",
    "In je antwoord staat een lijst of iets anders waar één getal hoort.",
    "Wat zet je precies onder deze sleutel?",
)

# The result has the wrong value.
CONSTANT = Cause(
    "vast antwoord",
    "Je functie geeft bij gewone invoer steeds hetzelfde antwoord.",
    "Waar in je code hangt het antwoord van de argumenten af?",
)
FIXED_VALUE = Cause(
    "vaste waarde",
    "Bij gewone invoer staat onder deze sleutel steeds dezelfde waarde.",
    "Reken je die waarde al uit, en komt de uitkomst ook in je antwoord terecht?",
)
NUMBER_FOR_NONE = Cause(
    "getal in plaats van None",
    "Je geeft een getal waar de uitkomst niet bestaat.",
    "Wat is hier de noemer, en wat vraagt de opgave in dat geval?",
)
NAN_FOR_NONE = Cause(
    "NaN in plaats van None", "Je geeft NaN waar de opgave `None` vraagt.", "Waar in je code ontstaat die NaN?"
)
NAN_FOR_NUMBER = Cause(
    "NaN in plaats van een getal", "In je antwoord staat NaN waar een getal hoort.", "Waar in je code ontstaat die NaN?"
)
NONE_FOR_NUMBER = Cause(
    "None terwijl de uitkomst bestaat",
    "Je geeft `None` voor een uitkomst die wel bestaat.",
    "Is de eigen noemer van deze uitkomst hier echt 0?",
)
ROUNDED = Cause("afgerond", "Je rondt de uitkomst af.", "Wat zegt de opgave over afronden?")
EPSILON = Cause(
    "klein getal bij de noemer",
    "Je rekent met een heel klein getal om niet door 0 te delen. Daardoor klopt de uitkomst niet meer.",
    "Kun je vooraf kijken of de noemer 0 is, en wat vraagt de opgave dan?",
)
PERCENTAGES = Cause(
    "percentages", "Je geeft een percentage.", "Tussen welke twee getallen hoort de uitkomst te liggen?"
)
BY_POSITION = Cause(
    "volgorde van de sleutels",
    "Met `.values()` reken je op een vaste volgorde van de sleutels, en hier staan ze anders.",
    "Hoe zoek je een waarde op naam op?",
)

# Slips that the code itself shows.
RETURN_IN_LOOP = Cause(
    "return in de lus",
    "Je lus stopt al in de eerste ronde, en bij een lege lijst kom je niet langs deze regel.",
    "Hoe ver springt deze regel in: hoort die in de lus of erna?",
)
RESET_IN_LOOP = Cause(
    "opnieuw begonnen in de lus",
    "Deze regel staat in de lus, dus in elke ronde raak je kwijt wat je al had.",
    "Wat hoeft maar één keer te gebeuren, vóór de lus?",
)
AFTER_LOOP = Cause(
    "na de lus",
    "Deze regel staat na de lus, en ziet dus alleen het laatste element.",
    "Hoe ver moet de regel inspringen om in elke ronde mee te doen?",
)
NO_ZIP = Cause(
    "zip vergeten",
    "Deze lus maakt geen paren van de elementen van de twee lijsten.",
    "Met welke functie loop je langs twee lijsten tegelijk?",
)
VALUE_AS_INDEX = Cause(
    "waarde als index",
    "Je gebruikt een waarde uit de lijst om een plek in een lijst te vinden.",
    "Dezelfde waarde kan vaak voorkomen. Hoe weet je bij welk element je bent?",
)
STAYS_EMPTY = Cause(
    "lijst blijft leeg", "Deze lijst blijft leeg: je voegt er nergens iets aan toe.", "Wat hoort erin te komen?"
)
PLUS_SIGN = Cause(
    "=+ in plaats van +=",
    "Met `=+ 1` zet je de teller op 1. Er komt niets bij.",
    "Hoe schrijf je ‘tel er één bij op’?",
)
UNUSED_VALUE = Cause(
    "uitkomst niet bewaard",
    "Deze regel rekent iets uit, maar bewaart de uitkomst nergens.",
    "Met welk teken geef je een variabele een nieuwe waarde?",
)
UNUSED_ARGUMENT = Cause(
    "argument niet gebruikt",
    "Een van de argumenten doet niet mee bij het uitrekenen van je antwoord.",
    "Loop ze een voor een langs: waar gebruik je elk argument?",
)
ARGUMENT_REPLACED = Cause(
    "argument vervangen",
    "Hier vervang je het argument door een vaste waarde, zodat je invoer niet meer meedoet.",
    "Het argument heeft al een waarde als de functie begint. Kan deze regel weg?",
)
WHOLE_LIST = Cause(
    "hele lijst vergeleken",
    "Je vergelijkt of rekent met een hele lijst tegelijk. Een gewone lijst doet dat niet per element.",
    "Hoe krijg je de elementen een voor een te pakken?",
)
TEXT_LABEL = Cause(
    "getal vergeleken met tekst",
    'Je vergelijkt met tekst, en het getal `1` is niet gelijk aan de tekst `"1"`.',
    "Wat staat er in de lijsten: getallen of tekst?",
)
HALF_CONDITION = Cause(
    "halve voorwaarde",
    "Aan één kant van `and` of `or` staat alleen een waarde. Python vergelijkt die nergens mee.",
    "Kun je aan beide kanten een hele vergelijking schrijven?",
)
BITWISE = Cause(
    "& zonder haakjes",
    "Python rekent `&` en `|` uit vóór de vergelijkingen eromheen.",
    "Kun je `and` of `or` gebruiken, of haakjes om elke vergelijking zetten?",
)
ALWAYS_TRUE = Cause(
    "voorwaarde altijd waar",
    "Deze voorwaarde is altijd waar: geen enkele waarde is tegelijk 0 en 1.",
    "Vul 0 in, en daarna 1. Hoort er `or` of `and` tussen?",
)
OTHER_ORDER = Cause(
    "waarden op volgorde uitgepakt",
    "Hier verdeel je de waarden op volgorde over je variabelen, en die volgorde is anders dan jij aanneemt.",
    "Hoe zoek je een waarde in een dictionary op naam op?",
)
OTHER_KEY = Cause(
    "verkeerde sleutel opgezocht",
    "Hier krijgt een variabele de waarde van een andere sleutel dan haar naam zegt.",
    "Staat links en rechts van `=` hetzelfde vak?",
)

# Refusing input.
NO_RAISE = Cause(
    "geen validatie",
    "In je functie staat nog geen `raise ValueError`, dus ze weigert deze ongeldige invoer niet.",
    "In welke gevallen vraagt de opgave een `ValueError`?",
)
UNREFUSED = Cause(
    "ongeldige invoer niet geweigerd",
    "Deze ongeldige invoer geeft geen `ValueError`.",
    "Waar in je code hoort ze tegengehouden te worden?",
)
NEVER_TRUE = Cause(
    "voorwaarde nooit waar",
    "Deze voorwaarde is nooit waar: geen enkele waarde voldoet aan beide vergelijkingen tegelijk.",
    "Wanneer wil je weigeren: als beide gelden, of als één van de twee geldt?",
)
OTHER_ERROR = Cause(
    "ander fouttype",
    "Je merkt de ongeldige invoer op, maar geeft een andere fout dan `ValueError`.",
    "Welk type fout vraagt de opgave, en hoe geef je die met `raise`?",
)
ERROR_NOT_RAISED = Cause(
    "fout zonder raise",
    "Je merkt ongeldige invoer op, maar zonder `raise` ontstaat er geen fout.",
    "Hoe laat je een `ValueError` echt optreden?",
)
SWALLOWED = Cause(
    "fout zelf opgevangen",
    "Je `except` vangt de `ValueError` op, zodat wie je functie aanroept er niets van merkt.",
    "Heb je `try` hier nodig?",
)
CRASH_BEFORE_CHECK = Cause(
    "vastgelopen op ongeldige invoer",
    "Je gebruikt deze ongeldige invoer zonder haar eerst te weigeren, en loopt er dan op vast.",
    "Welke controle hoort vóór deze regel te staan?",
)
REFUSES_VALID = Cause(
    "geldige invoer geweigerd",
    "Deze invoer is geldig, maar je eigen controle weigert haar.",
    "Vul de invoer in je voorwaarde in. Waarom kom je bij de foutmelding uit?",
)
BASIS_REFUSES = Cause(
    "ongeldige invoer doorgegeven",
    "Je functie krijgt geldige invoer, maar wat ze in deze regel doorgeeft, is niet geldig.",
    "Druk met `print` af wat je hier meegeeft. Wat klopt daar volgens de foutmelding niet aan?",
)

# Errors of Python's own.
UNKNOWN_NAME = Cause(
    "onbekende naam",
    "Je gebruikt een naam die op dat moment geen waarde heeft.",
    "Is de naam goed gespeld? En is de regel die hem een waarde geeft of importeert, al uitgevoerd?",
)
MISSING_KEY = Cause(
    "sleutel bestaat niet",
    "Je zoekt een sleutel op die niet in de dictionary staat.",
    "Welke sleutels staan er op dat moment wel in? Let ook op hoofdletters.",
)
BAD_INDEX = Cause(
    "index buiten de lijst",
    "Je vraagt een plek op die de lijst niet heeft.",
    "Hoe lang is de lijst hier, en welke index gebruik je?",
)
NOT_AN_INDEX = Cause(
    "geen geheel getal",
    "Hier hoort een geheel getal, zoals een index of een lengte, maar je geeft iets anders.",
    "Wat staat er tussen de haken: een plek in de lijst, een element of de hele lijst?",
)
ZERO_DIVISION = Cause(
    "deling door nul",
    "Je deelt hier zonder eerst af te vangen dat deze noemer 0 kan zijn.",
    "Welke noemer is bij deze invoer 0, en wat vraagt de opgave dan?",
)
USES_NONE = Cause(
    "verder met None",
    "Je gaat hier verder met een waarde die `None` is.",
    "Waar komt die `None` vandaan, en kun je zonder die tussenuitkomst?",
)
RECURSION = Cause(
    "eindeloze recursie", "Je functie blijft zichzelf aanroepen.", "Welke functie wilde je hier aanroepen?"
)
NOT_A_LIST = Cause(
    "één waarde als lijst gebruikt",
    "Je behandelt hier één losse waarde alsof het een lijst is.",
    "Wat zit er op dat moment in elke variabele van deze regel?",
)
UNPACKS = Cause(
    "verkeerd aantal namen",
    "Je verdeelt iets over een aantal namen, maar er zijn meer of minder waarden dan namen.",
    "Hoeveel waarden komen er hier uit?",
)
NOT_A_FUNCTION = Cause(
    "geen functie",
    "Je zet ronde haakjes achter iets wat geen functie is.",
    "Horen hier rechte haken of een `*`? Of heeft een variabele de naam van een functie gekregen?",
)
NOT_CALLED = Cause(
    "functie niet aangeroepen",
    "Je gebruikt hier een functie zelf in plaats van haar uitkomst.",
    "Staan er ronde haakjes achter?",
)
ARGUMENTS = Cause(
    "verkeerde argumenten",
    "Een functie krijgt hier andere argumenten dan in haar `def` staan.",
    "Hoeveel argumenten verwacht ze, en hoeveel krijgt ze er?",
)
RAISES_TEXT = Cause(
    "raise zonder fouttype",
    "Achter `raise` hoort een fout te staan, zoals `ValueError(...)`, en geen losse tekst.",
    "Welk type fout vraagt de opgave?",
)
TEXT_AND_NUMBER = Cause(
    "tekst en getal gemengd",
    "Je combineert hier tekst met een getal.",
    "Welke waarde in deze regel is tekst, en was dat de bedoeling?",
)
WRONG_TYPES = Cause(
    "rekenen met iets wat geen getal is",
    "Je rekent of vergelijkt hier met iets wat geen getal is.",
    "De foutmelding noemt het type. Welke variabele in deze regel is dat, en hoe kwam ze aan die waarde?",
)
PLACEHOLDER = Cause(
    "nog niet ingevuld",
    "In je code staat nog `...` op de plek van een waarde.",
    "Wat hoort daar uitgerekend te worden?",
)
ONE_DIMENSION = Cause(
    "te veel indexen",
    "Je pakt een rij of kolom alsof dit een tabel is, maar het is één rij getallen.",
    "Wat staat er volgens de opgave in deze lijst?",
)
NO_LIBRARY = Cause(
    "import mislukt", "Python kan niet vinden wat je hier importeert.", "Is de naam goed gespeld, en heb je het nodig?"
)
NOT_AN_ARRAY = Cause(
    "geen NumPy-array",
    "Je behandelt een gewone waarde van Python als een array van NumPy.",
    "De argumenten zijn geen arrays. Hoe doe je dit met een lus of met `len`?",
)
NO_ATTRIBUTE = Cause(
    "bestaat niet achter de punt",
    "Wat hier achter de punt staat, bestaat niet voor deze waarde.",
    "Is het goed gespeld? In een dictionary zoek je met rechte haken, en een lijst verleng je met `append`.",
)
ARRAY_AS_CONDITION = Cause(
    "array als voorwaarde",
    "Je gebruikt een hele array als één voorwaarde, en die is niet zomaar waar of onwaar.",
    "`if`, `and` en `or` willen één waarde. Kun je de elementen een voor een bekijken?",
)
EMPTY = Cause(
    "loopt vast op lege lijsten",
    "Je handelt lege lijsten niet af voordat deze regel ermee aan de slag gaat.",
    "Lege lijsten zijn geldig. Kun je dit met een lus doen, of ze apart afhandelen?",
)
ONE_CLASS = Cause(
    "matrix met één klasse",
    "Komt er maar één klasse voor, dan geeft `confusion_matrix` een matrix met één vak in plaats van vier.",
    "Kun je de vier vakken zelf tellen, of met `labels` zeggen welke klassen er zijn?",
)

ALL = frozenset(value for value in list(globals().values()) if isinstance(value, Cause))
