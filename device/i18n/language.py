"""Which language is spoken: the box's own, or for a moment a phone's."""

import gettext
import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

LANGUAGES = {"en": "English", "fr": "Français", "es": "Español"}
LOCALE_DIR = Path(__file__).parent / "locale"

_guest: ContextVar[str | None] = ContextVar("language", default=None)
_own = "en"


def current() -> str:
    return _guest.get() or _own


def choose(language: str) -> None:
    global _own
    _own = language


@contextmanager
def speaking(language: str | None) -> Iterator[None]:
    """None is the box's own."""
    token = _guest.set(language)
    try:
        yield
    finally:
        _guest.reset(token)


def from_locale() -> str:
    """The first of our languages that the environment names, in gettext's order."""
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(name):
            codes = (locale[:2].lower() for locale in value.split(":"))
            return next((code for code in codes if code in LANGUAGES), "en")
    return "en"


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    return gettext.translation("quartermaster", LOCALE_DIR, [language], fallback=True)


def _(message: str) -> str:
    return _catalogue(current()).gettext(message)


def ngettext(one: str, many: str, n: int) -> str:
    return _catalogue(current()).ngettext(one, many, n)


def pgettext(context: str, message: str) -> str:
    return _catalogue(current()).pgettext(context, message)


def N_(message: str) -> str:
    """Marks a message for the catalogue; `_` translates it when it is used."""
    return message
