"""What each card says."""

from typing import NamedTuple

from quartermaster.device.files.review import sides_hit
from quartermaster.device.files.text import shown
from quartermaster.device.game import deck
from quartermaster.device.i18n import _, ngettext
from quartermaster.device.present.battle.status import cargo
from quartermaster.device.present.names import card_name, deck_card_name, level_name
from quartermaster.device.printing import emblems
from quartermaster.rules.scenario import (
    EXPERIENCE,
    GM,
    SHORTAGE_CARDS,
    BattleScenario,
    CampaignScenario,
    EventCard,
    FightingUnit,
    Fuel,
    Shortage,
    SupplyUnit,
    hits,
)


class Face(NamedTuple):
    heading: str
    name: str
    emblem: emblems.Emblem | None  # without one, the name fills the card
    text: str
    side: int | None = None  # its place among the sides
    figures: tuple[tuple[str, str], ...] = ()  # at most two, each with its caption
    chevrons: int = 0


def of_battle(scenario: BattleScenario, card: str) -> Face:
    if card in scenario.all_units:
        return _unit(scenario, scenario.all_units[card])
    if card in scenario.event_cards:
        return _event(scenario.event_cards[card])
    if card in SHORTAGE_CARDS:
        return _shortage(scenario, card)
    return Face(_("Stop card"), card_name(card, scenario), emblems.hourglass, stop_rule(scenario))


def of_numbered_deck(card: str) -> Face:
    name = deck_card_name(card)
    if number := deck.number_of(card):
        return Face(name, str(number), None, "")
    if card in SHORTAGE_CARDS:
        emblem, text = _shortage_rule(SHORTAGE_CARDS[card])
        return Face(_("Shortage"), name, emblem, text)
    text = _("The turn ends when the last stop card in the deck is drawn.")
    return Face(name, _("End of turn"), emblems.hourglass, text)


def passing_score(scenario: BattleScenario, level: str) -> str:
    score = scenario.experience[level]
    return f"{score}+" if scenario.experience_test == "over" else f"1–{score}"


def _unit(scenario: BattleScenario, unit: FightingUnit | SupplyUnit) -> Face:
    profile = scenario.profile(unit.id)
    facts = [level_name(profile.experience).capitalize()]
    if isinstance(unit, SupplyUnit):
        emblem = emblems.truck
        vehicles = ngettext("{count} vehicle", "{count} vehicles", unit.vehicles)
        facts += [_("Supply unit"), vehicles.format(count=unit.vehicles), *cargo(unit)]
        if unit.supports or unit.experience:
            notes = [_("Reach a unit in need, then test next turn to resupply it.")]
        else:
            notes = [_("Reach a unit in need. Next turn, test with that unit's experience.")]
    else:
        emblem = emblems.tank if unit.motorised else emblems.rifles
        facts += [_("Motorised")] if unit.motorised else []
        notes = _risks(scenario, unit)
    if unit.from_turn > 1:
        notes.insert(0, _("Arrives in turn {turn}.").format(turn=unit.from_turn))
    figures = [(passing_score(scenario, profile.experience), _("Test"))]
    if profile.morale is not None:
        figures.append((str(profile.morale), _("Morale")))
    place, side = next((n, s) for n, s in enumerate(scenario.sides) if s.id == unit.side)
    rank = {level: n for n, level in enumerate(EXPERIENCE, 1)}.get(profile.experience, 0)
    text = "\n".join([" · ".join(facts), *notes])
    return Face(side.name, unit.name, emblem, text, place, tuple(figures), rank)


def _risks(scenario: BattleScenario, unit: FightingUnit) -> list[str]:
    fuel, ammo = scenario.fuel, scenario.ammo
    risks = []
    if fuel and unit.motorised and hits(fuel, unit.side):
        risks.append(_("Fuel shortage: dry on {score}+.").format(score=fuel.runs_out_on))
    if ammo and hits(ammo, unit.side):
        risks.append(_("Ammo shortage: a double on {dice}D10.").format(dice=unit.fire_dice))
    return risks


def _shortage(scenario: BattleScenario, card: str) -> Face:
    terms = scenario.shortage(SHORTAGE_CARDS[card])
    assert terms  # else there would be no such card
    figures = [(str(terms.from_turn), _("From turn"))]
    emblem, text = _shortage_rule(SHORTAGE_CARDS[card])
    if isinstance(terms, Fuel):
        figures.append((f"{terms.runs_out_on}+", _("Runs dry")))
    if terms.sides:
        text += "\n" + _("It hits: {sides}.").format(sides=shown(sides_hit(scenario, terms)))
    return Face(_("Shortage"), card_name(card, scenario), emblem, text, figures=tuple(figures))


def _shortage_rule(kind: Shortage) -> tuple[emblems.Emblem, str]:
    if kind == "fuel":
        return emblems.jerrycan, _("From now on, motorised units roll 1D10 before they move.")
    text = _("From now on, a unit that fires and rolls a double is out of ammunition.")
    return emblems.shells, text


def _event(event: EventCard) -> Face:
    figures = ((str(event.from_turn), _("From turn")),)
    heading = _("Event, once only") if event.once else _("Event, every turn")
    return Face(heading, event.name, emblems.lightning, event.text, figures=figures)


def stop_rule(scenario: BattleScenario) -> str:
    count = len(scenario.stops)
    return ngettext(
        "The turn ends when the stop card is drawn.",
        "The turn ends when the last of the {count} stop cards is drawn.",
        count,
    ).format(count=count)


def of_campaign(scenario: CampaignScenario, card: str) -> Face:
    """The card lies on the table, so it shows none of a side's figures (C5)."""
    if card == GM:
        text = _("Tap to see every side, and to record what happens on the map.")
        return Face(_("Campaign"), card_name(card, scenario), emblems.compass, text)
    place, side = next((n, side) for n, side in enumerate(scenario.sides) if side.id == card)
    text = _("Tap to see your points, depots and truce request. Keep this card on you.")
    return Face(_("General"), side.name, emblems.laurels, text, place)
