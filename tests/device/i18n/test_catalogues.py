"""French and Spanish are complete and compiled. `make messages` says what is missing."""

import ast
import re
from string import Formatter

import pytest

from quartermaster.device.files import scenarios
from quartermaster.device.i18n import _, language, ngettext, pgettext
from tests import catalogue
from tests.catalogue import forms
from tests.shared import ROOT

# Typed or printed on the box, and so the same in every language.
LITERAL = re.compile(
    r"\b(?:ROLL|BACK(?! ON)|UP|DOWN)\b|--[a-z]+|\([A-Z]\d\)|\w+\.(?:txt|md|sh)\b"
    r"|quartermaster [a-z]+|\[(?:fuel|ammo|experience|buttons|display|buzzer)\]"
)


@pytest.fixture(scope="module", params=catalogue.TRANSLATED)
def code(request):
    return request.param


@pytest.fixture(scope="module")
def messages(code):
    return catalogue.read(code)


def pairs(messages):
    """Each English form with its translation."""
    for message in messages:
        if message.id:
            yield from zip(forms(message.id), forms(message.string), strict=True)


def placeholders(text):
    return {field[1:] for field in Formatter().parse(text) if field[1] is not None}


def test_every_message_of_the_source_is_translated(messages):
    assert [m.id for m in catalogue.untranslated(catalogue.updated(messages))] == []


def test_no_message_is_in_an_f_string_where_python_3_11_would_not_find_it():
    hidden = [
        f"{file.name}:{call.lineno}"
        for file in (ROOT / "device").rglob("*.py")
        for text in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(text, ast.JoinedStr)
        for call in ast.walk(text)
        if isinstance(call, ast.Call) and ast.unparse(call.func) in catalogue.KEYWORDS
    ]
    assert hidden == []


def test_the_compiled_catalogue_is_not_stale(code, messages):
    assert catalogue.mo_path(code).read_bytes() == catalogue.compiled(messages)


@pytest.mark.parametrize("kept", [placeholders, lambda text: set(LITERAL.findall(text))])
def test_placeholders_buttons_and_flags_are_kept(messages, kept):
    assert [(en, text) for en, text in pairs(messages) if text and kept(en) != kept(text)] == []


def test_a_plural_that_differs_in_english_differs_in_translation(messages):
    plurals = [m for m in messages if m.pluralizable]
    assert plurals
    assert [m.id for m in plurals if len(set(m.string)) < len(set(m.id))] == []


@pytest.mark.parametrize(
    ("code", "counts"),
    [
        ("en", ["0 vehicles", "1 vehicle", "2 vehicles"]),
        ("fr", ["0 véhicule", "1 véhicule", "2 véhicules"]),
        ("es", ["0 vehículos", "1 vehículo", "2 vehículos"]),
    ],
)
def test_each_language_counts_in_its_own_way(code, counts):
    language.choose(code)
    assert [ngettext("{n} vehicle", "{n} vehicles", n).format(n=n) for n in range(3)] == counts


def test_a_built_in_scenario_is_translated_and_a_clubs_own_is_not():
    english = scenarios.load(file := scenarios.locate("bridgehead"))
    language.choose("es")
    spanish = scenarios.load(file)
    assert (spanish.name, spanish.events[0].name) == ("La cabeza de puente", "Francotirador")
    assert list(spanish.cards) == list(english.cards)
    assert scenarios.parse(file.read_bytes(), "ours.toml") == english


def test_french_punctuation_never_starts_a_row():
    breakable = re.compile(r" [:;?!»]|« |\w[;?!»]|[\w}]:(?: |$)")
    assert [text for _en, text in pairs(catalogue.read("fr")) if breakable.search(text)] == []


def test_spanish_questions_are_opened():
    texts = [text for _en, text in pairs(catalogue.read("es"))]
    assert [text for text in texts if text.count("¿") != text.count("?")] == []


def test_a_phone_speaks_its_own_language_only_for_the_moment():
    language.choose("fr")
    with language.speaking("es"):
        assert (_("No fuel"), pgettext("self-test", "FAILED")) == ("Sin combustible", "FALLO")
    assert _("No fuel") == "Plus de carburant"


@pytest.mark.parametrize(
    ("environment", "spoken"),
    [
        ({}, "en"),
        ({"LANG": "fr_CA.UTF-8"}, "fr"),
        ({"LANG": "fr_FR.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "fr_FR.UTF-8", "LANGUAGE": "ca:es"}, "es"),
        ({"LANG": "de_DE.UTF-8"}, "en"),
    ],
)
def test_the_locale_names_the_language(monkeypatch, environment, spoken):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, environment.get(name, ""))
    assert language.from_locale() == spoken


def test_an_update_keeps_what_is_sure_and_guesses_nothing():
    old = catalogue.read("fr")
    old.add("A message that the source has lost", "Perdu")
    old["No ammo"].flags.add("fuzzy")
    del old["Out of fuel"]
    new = catalogue.updated(old)
    assert "A message that the source has lost" not in new
    assert new["No fuel"].string == "Plus de carburant"
    assert new["No ammo"].string == new["Out of fuel"].string == ""
    assert new.mime_headers == old.mime_headers
