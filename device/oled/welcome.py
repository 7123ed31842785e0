"""A new box's first screens. The demo lies under them, set for the box to draw."""

from functools import partial

from quartermaster.device.game import orders
from quartermaster.device.i18n import _, language
from quartermaster.device.oled import enrolment, new_game
from quartermaster.device.oled.pages import Choice, Context, Go, Menu, Page, PageMaker
from quartermaster.device.store.records import Settings


def pages(settings: Settings) -> list[PageMaker]:
    """The last one is seen first."""
    return [welcome] if settings.language else [welcome, languages]


def welcome(context: Context) -> Page:
    choices = [
        Choice(_("Try the demo now"), orders.TryDemo(), Go.HOME, detail=[_("No cards needed")])
    ]
    if lacking := enrolment.deck_lacks(context):
        choices.append(Choice(_("Enrol a numbered deck"), open=partial(enrolment.asking, lacking)))
    return Menu("Quartermaster", [*choices, new_game.entry(), language_entry()])


def language_entry() -> Choice:
    return Choice(_("Language…"), open=languages)


def languages(context: Context) -> Page:
    """It opens at the present one, so that ROLL twice changes nothing."""
    codes = language.LANGUAGES
    choices = [Choice(name, orders.Speak(code), Go.BACK) for code, name in codes.items()]
    return Menu(_("Language"), choices, list(codes).index(language.current()))
