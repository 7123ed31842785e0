"""Every screen, in every language, with ordinary, accented and endless names."""

import itertools
from functools import cache
from pathlib import Path

import msgspec
import pytest
from babel.messages.extract import extract_from_file

from quartermaster.device.i18n import language
from quartermaster.device.oled.pages import Menu, Prompt
from quartermaster.device.oled.screen.layout import BODY, HEIGHT, QR_LEFT, WIDTH, lay_out
from quartermaster.device.oled.screen.model import Screen
from quartermaster.device.oled.screen.paint import glyph, paint
from tests.device.oled import box_gallery, gallery
from tests.shared import ROOT

CASES = [*((code, "") for code in language.LANGUAGES), ("fr", "accented"), ("es", "endless")]
FOR_PAGES = ("bulletin.py", "picture.py", "rows.py", "sheet.py", "steps.py")  # in whole or in part
NAMES = {"": "", "accented": box_gallery.ACCENTED, "endless": box_gallery.ENDLESS}


def squeezed(*texts):
    return "".join("".join(texts).split())


@cache
def has_glyph(character, font):
    return glyph(character, font).tobytes() != glyph("\u4e00", font).tobytes()


def check_layout(screen):
    texts = [text for text in lay_out(screen) if text.text]
    for text in texts:
        assert text.x >= 0 and text.right <= (QR_LEFT if screen.qr else WIDTH), screen
        assert text.y >= 0 and text.bottom <= HEIGHT, screen
        assert text.bottom <= BODY or text.y >= BODY, screen
        assert all(has_glyph(character, text.font) for character in text.text), screen
    for a, b in itertools.combinations(texts, 2):
        assert a.right <= b.x or b.right <= a.x or a.bottom <= b.y or b.bottom <= a.y, screen
    drawn = squeezed(*(text.text for text in texts))
    # A picker and the board shorten names, and beside the dice the last row counts most.
    named = screen.legend or any(row.key for row in screen.rows)
    rows = [] if named else screen.rows[-1:] if screen.dice else screen.rows
    for words in (screen.verdict, *screen.legend, *(r.text for r in rows if len(r.text) <= 40)):
        assert squeezed(words) in drawn, screen
    assert squeezed(*map(str, screen.dice)) in drawn.replace("·", "")
    # Only a very long name is shortened, in a title or a footer. The list of units has all of it.
    if len(screen.footer) <= 38:
        assert squeezed(screen.footer) in drawn, screen
    if len(screen.title) <= (24 if screen.qr else 42):
        assert squeezed(screen.title) in drawn, screen


def said(screen, keys):
    """The labels of those keys that the screen names."""
    return [key.label for key in keys.values() if key.label in " ".join(screen.text())]


def check_nothing_lost(page, screens):
    if isinstance(page, Menu):
        seen = squeezed(*(row.text for screen in screens for row in screen.rows if row.selected))
        assert seen == squeezed(*(t for c in page.choices for t in (c.label, *c.detail)))
    elif isinstance(page, Prompt):
        rows = (s.rows[: len(s.rows) - len(page.legend)] for s in screens)
        seen = squeezed(screens[0].verdict, *(row.text for some in rows for row in some))
        assert {key.label for key in page.keys.values()} <= {"", *said(screens[0], page.keys)}
        assert squeezed(page.verdict, *page.text) in seen
        assert not page.roll or page.roll.label == screens[-1].footer


@pytest.mark.parametrize(("code", "names"), CASES)
def test_every_screen_fits_and_loses_nothing(code, names):
    language.choose(code)
    pages = gallery.pages(NAMES[names])
    for page, screens in pages:
        check_nothing_lost(page, screens)
    for screen in {screen for _page, screens in pages for screen in screens}:
        check_layout(screen)
        assert paint(screen).getbbox()
        assert msgspec.json.decode(msgspec.json.encode(screen), type=Screen) == screen


def test_the_gallery_holds_every_word_that_the_oled_can_show(monkeypatch):
    looked_up = set()

    class Spy:
        def gettext(self, message):
            looked_up.add(message)
            return message

        def pgettext(self, context, message):
            return self.gettext(message)

        def ngettext(self, one, many, n):
            return self.gettext(one)

    monkeypatch.setattr(language, "_catalogue", lambda code: Spy())
    gallery.pages()
    looked_up.add("Resupplying")  # the OLED always adds whom; the page and the report do not
    files = [f for layer in ("oled", "present") for f in Path(ROOT, "device", layer).rglob("*.py")]
    files = [file for file in files if file.name not in FOR_PAGES]
    messages = (found[1] for file in files for found in extract_from_file("python", file))
    assert sorted({m if isinstance(m, str) else m[0] for m in messages} - looked_up) == []


@pytest.mark.parametrize("face", range(1, 11))
def test_a_d10_is_over_half_the_screen_high_and_like_no_other(face):
    def die(face):
        return paint(Screen("", dice=(face,)))

    _left, top, _right, bottom = die(face).getbbox()
    assert bottom - top > HEIGHT / 2
    assert all(die(face) != die(other) for other in range(1, face))


def test_a_1_and_a_10_do_not_read_as_110():
    one, ten = lay_out(Screen("", dice=(1, 10)))[1:3]
    between = paint(Screen("", dice=(1, 10))).crop((one.right - 2, one.y, ten.x, one.bottom))
    columns = [
        between.crop((x, 0, x + 1, between.height)).getextrema() for x in range(between.width)
    ]
    assert columns.count((255, 255)) == 2  # the sides of two frames
