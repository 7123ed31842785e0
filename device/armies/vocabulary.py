"""The words that army lists use, in English, French and Spanish."""

import re
import unicodedata


def plain(text: str) -> str:
    """Lower-case words with no accents or signs: the form in which words are compared."""
    letters = unicodedata.normalize("NFKD", text[:300]).casefold()
    bare = "".join(c for c in letters if not unicodedata.combining(c))
    return " ".join(re.findall(r"[^\W_]+", bare))


def _words(listed: str) -> tuple[str, ...]:
    return tuple(plain(word) for word in listed.split(","))


def _any_of(listed: str) -> re.Pattern[str]:
    """Whole words, singular or plural, or followed by a mark's number. * is any ending."""
    words = "|".join(word.strip().replace("*", r"\w*") for word in listed.split(","))
    return re.compile(rf"\b(?:{words})(?:e?s|\d\w*)?\b")


# The headings of each column, the likeliest first.
COLUMNS = {
    "name": _words(
        "unit name, unitname, nom de l'unité, nom d'unité, nom unité, nombre de la unidad,"
        "nombre de unidad, nombre unidad, name, nom, unit, unité, unidad, nombre, names, noms,"
        "units, unités, unidades, unit leader, designation, denominación, formation, vehicle,"
        "véhicule, vehículo"
    ),
    "side": _words(
        "side, camp, bando, sides, faction, facción, army, armée, ejército, nation, nación,"
        "nationality, nationalité, nacionalidad, country, pays, país, player, joueur, jugador"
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
        "categoría, class, classe, clase, role, rol"
    ),
    "supply": _words("supply unit, supply, ravitaillement, suministro, suministros"),
}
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

VEHICLE = _any_of(
    "vehicle, vehicule, vehiculo, motoris*, motoriz*, mechanis*, mechaniz*, mecanis*, mecaniz*,"
    "tank, tankette, armou?r, armou?red, truck, lorry, lorries, jeep, car, half ?track, carrier,"
    "transport, transporte, tractor, self propelled, motorcycle, bike, biker, char, blinde,"
    "blindee, camion*, chenillette, semi chenille, automitrailleuse, automoteur, moto, tanque,"
    "carro, blindado, blindada, semioruga, autopropulsado, autoblind*, autocann*, autocarr*,"
    "autosahariana, semovente, panzer, pz, pzkpfw, jagdpan*, stug, sd ?kfz, hanomag, opel,"
    "kubelwagen, panther, tiger, tigre, konigstiger, hetzer, marder, puma, sherman, stuart,"
    "greyhound, hellcat, gmc, churchill, cromwell, crusader, matilda, valentine, somua, t ?34,"
    "kv, su ?76, su ?85"
)
LIST_OF_VEHICLES = _any_of("vehicle, vehicule, vehiculo")
NO_ENGINE = _any_of(
    "horse*, limber, mule, cart, bicycle, anti ?tank, tank hunter, tank rider, cheval, chevaux,"
    "hippomobile, anti ?char, caballo, hipomovil, anti ?tanque, contra ?carro, anti ?carro,"
    "panzer grenadier, non motoris*, non motoriz*, no motoriz*"
)
ON_FOOT = _any_of("infantry, infanterie, infanteria, foot, cavalry, cavalerie, caballeria")
SUPPLY = _any_of("supply, supplies, ravitaillement, suministro, abastecimiento")
FILLERS = _words("the, of, with, de, du, des, la, le, les, del, el, los, da, di")
