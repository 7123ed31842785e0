"""The gallery's stand-in for a box, and the pages that are the box's own rather than a game's."""

from dataclasses import replace
from datetime import date
from pathlib import Path
from types import SimpleNamespace

from quartermaster.device.errors import UserError
from quartermaster.device.game import deck, stick_jobs
from quartermaster.device.game.custody import Guarded
from quartermaster.device.game.orders import ResumeGame, StartGame
from quartermaster.device.game.saved_games import Listing
from quartermaster.device.game.stick_jobs import Times
from quartermaster.device.oled import consent, enrolment, new_game, stick, welcome
from quartermaster.device.oled.campaign import table
from quartermaster.device.store.errors import Damaged, Missing, Newer
from quartermaster.device.store.records import Settings
from tests.scenarios import battle, campaign

ACCENTED = "2ème Régiment Étranger, compañía Ñ"
ENDLESS = "Kraftfahrzeuginstandsetzungsabteilung " * 4 + "Nº 7"

GUARDED = Guarded(4, ACCENTED, {"red": "red", "gm": "gm"}, {"red": ENDLESS})
ANSWERS = [
    stick_jobs.Found([ACCENTED], ["a.csv", "b.csv", ENDLESS], [ENDLESS], ["backup.zip"]),
    stick_jobs.NeedsConsent(stick_jobs.BackUp(), [GUARDED, GUARDED]),
    stick_jobs.Told("1", [ENDLESS], scenario="battle"),
    stick_jobs.Told("2", [ACCENTED], game=4),
]


class Saved:
    games = (
        Listing(7, ACCENTED, 3, played=date(2031, 12, 28)),
        Listing(6, ENDLESS, 12, over=True, played=date(2031, 12, 21)),
        Listing(5, unreadable=Damaged(Path("5.sqlite"), "row 7")),
        Listing(4, unreadable=Newer(Path("4.sqlite"))),
        Listing(3, unreadable=Missing(Path("3.sqlite"))),
        Listing(2, ENDLESS, 1),
        Listing(1, ACCENTED, 9, over=True),
    )

    def numbers(self):
        return [7, 6, 5, 4, 3, 2]

    def archived(self):
        return [1]

    def listed(self, numbers):
        return list(map(self.listing, numbers))

    def listing(self, number):
        return self.games[-number]

    def names(self, numbers):
        return {number: self.listing(number).name for number in numbers}


class Catalogue:
    def __init__(self, web, answer=None):
        self.web = web
        self.saved = Saved()
        enrolled = {card: card for card in deck.cards({})} if web else {"card:1": "blue"}
        self.tags = SimpleNamespace(deck=enrolled, of_seats=["gm"])
        self.hotspot = None
        self.address = "http://192.168.100.200:8080" if web else None
        self.trials = SimpleNamespace(times=Times([0.1234], [0.1234], [0.1234]))
        self.settings = Settings(usual_pack="none" if web else None)
        self.stick = SimpleNamespace(pending=bool(answer), collect=lambda: answer)

    def scenarios(self):
        return {Path(name): name for name in ("battle", "campaign", "broken")}

    def scenario(self, path):
        if path.name == "broken":
            raise UserError(f"{ENDLESS}\n{ACCENTED}")
        return battle(stop_cards=2) if path.name == "battle" else campaign()

    def exported(self):
        return [Path(ACCENTED)] * self.web

    def elsewhere(self):
        return [None] if self.web else []

    def seats(self, viewer):
        return [] if viewer == "table" else [viewer]

    def dealt(self, number):
        return {"red": "red", "blue": "blue", "gm": "gm"}

    def path(self, seat):
        return "/" if seat == "table" else "/qk7pm4xw2"


def starts(context):
    """`context` is the table's, in a campaign."""
    for answer in ANSWERS:
        answered = replace(context, catalogue=Catalogue(True, answer))
        yield stick.entry(answered).open, answered
    for battles in (["Ford"], ["Ford", ENDLESS]):
        fighting = Catalogue(web=True)
        fighting.elsewhere = battles.copy
        yield table.home, replace(context, catalogue=fighting)
    for order in (StartGame(Path("campaign")), ResumeGame(2)):
        yield consent.for_order([GUARDED], order), context
    for web in (True, False):
        box = replace(context, catalogue=Catalogue(web))
        yield from ((page, box) for page in (welcome.welcome, new_game.entry().open))
    lacking = replace(context, catalogue=Catalogue(web=False))
    yield enrolment.deck_lacks(lacking).after, replace(context, catalogue=Catalogue(web=True))
