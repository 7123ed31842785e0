"""The words that army lists use, in English, French and Spanish."""

import re
import unicodedata
from collections.abc import Iterable


def plain(text: str) -> str:
    """Lower-case words with no accents or signs: the form in which words are compared."""
    letters = unicodedata.normalize("NFKD", text[:300]).casefold()
    bare = "".join(c for c in letters if not unicodedata.combining(c))
    return " ".join(re.findall(r"[^\W_]+", bare))


def parted(text: str) -> str:
    """Likewise, with the words of "UnitType" or "SPArtillery" apart."""
    return plain(re.sub(r"(?<=[a-zé])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", text[:300]))


def heading_key(heading: str) -> str:
    """The same for "Unit type", "UnitTypes", "unit_type_2" and "Unit type (main)"."""
    bare = re.sub(r"\d+", " ", plain(re.sub(r"[(\[].*", "", heading[:100])))
    return "".join(word for word in bare.split() if word not in _FILLERS).rstrip("s")


def number(text: str) -> int | None:
    """A whole number, also as in "3.0", "3x", "Turn 3" or "3rd"."""
    found = _NUMBER.fullmatch(text.strip())
    return int(found[1]) if found else None


def mentions(text: str, names: Iterable[str]) -> tuple[list[str], str]:
    """Which of these plain names a list holds, in its order, and what else it says."""
    rest = f" {' '.join(map(plain, text.split()))} "
    found: dict[str, int] = {}
    for name in sorted((n for n in names if n and f" {n} " in rest), key=len, reverse=True):
        while (at := rest.find(f" {name} ")) >= 0:
            found.setdefault(name, at)
            rest = rest.replace(f" {name} ", " " * (len(name) + 2))
    others = " ".join(word for word in rest.split() if word not in ("and", "et", "y"))
    return sorted(found, key=found.__getitem__), others


def _words(listed: str) -> tuple[str, ...]:
    return tuple(plain(word) for word in listed.split(","))


def _any_of(listed: str) -> re.Pattern[str]:
    """Whole words, singular or plural, or followed by a mark's number. * is any ending."""
    words = "|".join(word.strip().replace("*", r"\w*") for word in listed.split(","))
    return re.compile(rf"\b(?:{words})(?:e?s|\d\w*)?\b")


_FILLERS = _words("the, of, a, de, du, d, l, la, del")
_NUMBER = re.compile(
    r"(?:[x×]|turno?|tour|t(?=\d$))? *(\d{1,9})(?:[.,]0+)? *(?:[x×º°]|st|nd|rd|th|er?)?", re.I
)

# The headings of each column, the likeliest first.
COLUMNS = {
    "name": _words(
        "unit name, name of unit, nom de l'unité, nombre de la unidad, name, nom, unit, unité,"
        "unidad, nombre, unidades, unit leader, designation, denominación, formation, vehicle,"
        "véhicule, vehículo"
    ),
    "side": _words(
        "side, camp, bando, faction, facción, army, armée, ejército, nation, nación, nationality,"
        "nationalité, nacionalidad, country, pays, país, player, joueur, jugador, side name"
    ),
    "motorised": _words(
        "motorised, motorized, motorisé, motorisée, motorisés, motorizado, motorizada, motor,"
        "is motorised, is motorized, mot, vehicle, véhicule, vehículo"
    ),
    "experience": _words(
        "experience, experiencia, experience level, niveau d'expérience, nivel de experiencia,"
        "exp, xp, quality, qualité, calidad, veteranía, training, level, niveau, nivel"
    ),
    "morale": _words("morale, moral"),
    "type": _words(
        "type, tipo, unit type, type d'unité, tipo de unidad, kind, category, catégorie,"
        "categoría, class, classe, clase, role, rol, type of unit, branch, arm, vehicle type"
    ),
    "supply": _words("supply unit, supply, ravitaillement, suministro"),
    "count": _words("count, qty, quantity, amount, number, nombre, nb, quantité, qté, cantidad"),
    "arrival": _words(
        "arrival, arrival turn, turn of arrival, arrives, arrives on turn, from turn, entry turn,"
        "reinforcement turn, turn, arrivée, tour d'arrivée, tour d'entrée, tour, llegada,"
        "turno de llegada, turno de entrada, turno"
    ),
    "supports": _words(
        "supports, supported unit, serves, supplies, soutient, ravitaille, appuie, apoya, abastece"
    ),
    "carries": _words(
        "carries, cargo, load, transporte, cargaison, chargement, carga, transporta, lleva"
    ),
}
# Failing a column of names: any other "... name", and then these.
NAME_OF = re.compile(
    r"(?!.*(?:side|army|faction|player|scenario|battle|command|file|joueur|jugador|camp|bando))"
    r"(?:\w+name|nom(?!in)\w+)"
)
NAME_STAND_INS = _words(
    "title, model, modèle, modelo, equipment, matériel, material, item, troop, troupe, tropa,"
    "squad, section, sección, platoon, peloton, company, compagnie, compañía, battalion, bataillon,"
    "batallón, regiment, regimiento, brigade, brigada, division, formación, description,"
    "descripción"
)
SCENARIO_COLUMN = _words("scenario, escenario, scenario name, battle, bataille, batalla")
TOTAL = re.compile(r"(?:grand |sub ?|sous )?(?:totals?|totaux|totales|sum|somme|suma)\b[\d ]*")

TRUTH = {
    **dict.fromkeys(_words("yes, y, true, oui, o, vrai, sí, s, verdadero, 1, 1.0, x"), True),
    **dict.fromkeys(_words("no, n, false, non, faux, falso, 0, 0.0"), False),
    **dict.fromkeys(_words("motorised, motorized, motorisé, motorizado, motorizada"), True),
}
TICKS = {"✓": True, "✔": True, "☑": True, "✅": True, "-": False, "–": False, "☐": False}

_LEVELS = {
    "green": "green, inexperienced, raw, conscript, recruit, novice, inexpérimenté, bleu, vert,"
    "conscrit, recrue, débutant, verde, novato, novata, inexperto, inexperta, bisoño, recluta",
    "regular": "regular, reg, trained, normal, average, régulier, régulière, entraîné, entrenado",
    "veteran": "veteran, vet, aguerri, veterano, veterana",
    "elite": "elite, crack, d'élite, de élite",
}
LEVELS = {
    word + ending: level
    for level, words in _LEVELS.items()
    for word in _words(words)
    for ending in ("", "e", "s", "es")
}

_ENGINE = _any_of(
    "motoris*, motoriz*, mechanis*, mechaniz*, mecanis*, mecaniz*, mecanique, mot, mtz, mech, mec,"
    "self ?propelled, sp, spg, spa, spat, spaa, automoteur, automotrice, autopropuls*"
)
VEHICLE = _any_of(
    "vehicle, vehicule, vehiculo, motor, afv, apc, ifv, mbt, armd, ^arm(?=,), ^ac(?=,), tk, td, ht,"
    "assault gun, canon d assaut, sturmgeschutz*, stuh, panzer(?:div|reg|abt|brig|spah)*,"
    "cuirassee, dlm, dcr, acorazad*, corazzat*, renault, hotchkiss, panhard,"
    "tank, tankette, armou?r, armou?red, truck, lorry, lorries, jeep, car, half ?track, carrier,"
    "transport, transporte, tractor, motorcycle, bike, biker, char, blinde,"
    "blindee, camion*, chenillette, semi chenille, automitrailleuse, moto, tanque,"
    "carro, blindado, blindada, semioruga, autoblind*, autocann*, autocarr*,"
    "autosahariana, semovente, panzer, pz, pzkpfw, jagdpan*, stug, sd ?kfz, hanomag, opel,"
    "kubelwagen, panther, tiger, tigre, konigstiger, hetzer, marder, puma, sherman, stuart,"
    "greyhound, hellcat, gmc, churchill, cromwell, crusader, matilda, valentine, somua, t ?34,"
    "kv, su ?76, su ?85"
)
LIST_OF_VEHICLES = _any_of("vehicle, vehicule, vehiculo")
NO_ENGINE = _any_of(
    "horse*, limber, mule, cart, bicycle, anti ?tank, tank hunter, tank rider, cheval, chevaux,"
    "hippomobile, anti ?char, caballo, hipomovil, anti ?tanque, contra ?carro, anti ?carro,"
    "panzer grenadier"
)
_ON_FOOT = _any_of("infantry, infanterie, infanteria, inf, foot, cavalry, cavalerie, caballeria")
# Each with whether it means an engine. The first that fits decides.
OUTRIGHT = ((_any_of("(?:no[nt]?|un) ?(?:mot|motori*|mech*)"), False), (_ENGINE, True))
HINTS = ((NO_ENGINE, False), (VEHICLE, True), (_ON_FOOT, False))
SUPPLY = _any_of("supply, supplies, ravitaillement, suministro, abastecimiento")
FUEL = _any_of("fuel, petrol, gas, gasoline, diesel, carburant, essence, combustible, gasolina")
AMMO = _any_of("ammo, ammunition, munition, municion, shell, obus")
HAULER = _any_of(
    "truck, lorry, lorries, carrier, wagon, cart, mule, bowser, tanker, trailer, column, dump,"
    "camion*, citerne, chariot, remorque, colonne, depot, cisterna, remolque, columna, deposito"
)
# Qualities that are no part of a name wherever they stand, unlike "Green" or "Crack".
QUALITY = _any_of(
    "inexperienced, regular, veteran, inexperimentee?, regulier, novat[oa], inexpert[oa],"
    "veteran[oa]"
)
# What heads a part of one army, not a side.
CATEGORY = _any_of(
    "hq, headquarter, command, officer, infantry, artillery, support, tank, armou?r, vehicle,"
    "transport, troop, elite, weapon, reserve, reinforcement, unit, platoon, company, squad, note,"
    "list, qg, commandement, infanterie, artillerie, appui, soutien, char, blinde, vehicule,"
    "troupe, renfort, unite, section, compagnie, liste, mando, infanteria, artilleria, apoyo,"
    "tanque, carro, blindado, vehiculo, tropa, reserva, refuerzo, unidad, seccion, compania, lista"
)
# Likewise, but only alone: "1st Cavalry" may well be a side.
ARM = _any_of(
    "cavalry, cavalerie, caballeria, recon, recce, reconnaissance, reconocimiento, mortar, mortier,"
    "mortero, gun, canon, engineer, genie, zapador, option, opcion"
)
NATIONS = [
    *map(
        _any_of,
        (
            "german*, allemand*, allemagne, aleman*",
            "british, britain, uk, britanni*, britanic*, anglais*, ingles*",
            "us, usa, u s, americ*, estadounidense",
            "french, france, franc[ae]*",
            "soviet*, ussr, urss, russ*, rus[oa]",
            "ital*",
            "japan*, japon*",
            "polish, poland, polon*, polac*",
            "spanish, spain, espa[gn]*",
            "republi*",
            "nationalist*, nacional*",
        ),
    )
]
CHAT = _any_of(
    "hi, hello, thanks, cheers, list, bonjour, salut, merci, liste, hola, gracias, saludos, lista"
)
POINTS = re.compile(r"(?<![\d.,])(\d{1,5}) ?(?:pts?|points?|puntos?|ptos?)\b\.?", re.I)
BOTH = _words(
    "both, all, everything, les deux, tout, tous, toutes, ambos, ambas, todo, todos, todas"
)
