"""What each card says."""

from typing import NamedTuple

from quartermaster.device.files.review import sides_hit
from quartermaster.device.files.text import shown
from quartermaster.device.game import deck
from quartermaster.device.i18n import _, ngettext
from quartermaster.device.present.battle.status import action_points, cargo, load_count
from quartermaster.device.present.names import card_name, deck_card_name, level_name
from quartermaster.device.printing import emblems
from quartermaster.rules.battle.calls import HIDDEN_AP
from quartermaster.rules.battle.rolls import or_less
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
    if unit := scenario.card_owners.get(card):
        return _unit(scenario, scenario.all_units[unit])._replace(name=scenario.names[card])
    if side := scenario.hidden_cards.get(card):
        name, place = card_name(card, scenario), scenario.side_ids.index(side)
        return Face(scenario.names[side], name, emblems.compass, hidden_rule(), place)
    if card in scenario.event_cards:
        return _event(scenario, scenario.event_cards[card])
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
    return f"{score}+" if scenario.experience_test == "over" else at_most(score)


def at_most(score: int) -> str:
    highest = or_less(score)[-1]
    return f"1–{highest}" if highest > 1 else "1"


def features(unit: FightingUnit | SupplyUnit) -> list[str]:
    """What it is, in a word or two each."""
    if isinstance(unit, SupplyUnit):
        facts = [_("Supply dump") if unit.fixed else _("Supply unit"), *cargo(unit)]
        if unit.loads > 1:
            facts.append(load_count(unit.loads))
        if not (unit.restocks or unit.fixed):
            facts.append(_("Does not restock"))
        return facts
    named = {
        _("Motorised"): unit.motorised,
        action_points(unit.ap or 0): unit.ap,
        _("Starts hidden"): unit.hidden,
        _("Starts dry"): not unit.fuel,
        _("Starts with no ammo"): not unit.ammo,
    }
    return [words for words, so in named.items() if so]


def arrival(spec: FightingUnit | SupplyUnit | EventCard) -> list[str]:
    """V4, V6."""
    if isinstance(spec, FightingUnit) and spec.arrives_on:
        words = _("From turn {turn}, arrives on {score}.")
        return [words.format(turn=spec.from_turn, score=at_most(spec.arrives_on))]
    return [_("Arrives in turn {turn}.").format(turn=spec.from_turn)] if spec.from_turn > 1 else []


def called(scenario: BattleScenario, event: EventCard) -> list[str]:
    """G4."""
    names = shown(", ".join(card_name(unit, scenario) for unit in event.calls), 150)
    return [_("It activates: {units}.").format(units=names)] if names else []


def hidden_rule() -> str:
    return _("Each of this side's hidden units acts once, with {n} AP.").format(n=HIDDEN_AP)


def _unit(scenario: BattleScenario, unit: FightingUnit | SupplyUnit) -> Face:
    profile = scenario.profile(unit.id)
    facts = [level_name(profile.experience).capitalize(), *features(unit)]
    if isinstance(unit, SupplyUnit):
        emblem = emblems.jerrycan if unit.fixed else emblems.truck
        if not unit.fixed:
            vehicles = ngettext("{count} vehicle", "{count} vehicles", unit.vehicles)
            facts.append(vehicles.format(count=unit.vehicles))
        if unit.fixed:
            notes = [_("Name a unit in need that is at it, then test next turn to resupply it.")]
        elif unit.supports or unit.experience:
            notes = [_("Reach a unit in need, then test next turn to resupply it.")]
        else:
            notes = [_("Reach a unit in need. Next turn, test with that unit's experience.")]
    else:
        emblem = emblems.tank if unit.motorised else emblems.rifles
        notes = _risks(scenario, unit)
    figures = [(passing_score(scenario, profile.experience), _("Test"))]
    if profile.morale is not None:
        figures.append((str(profile.morale), _("Morale")))
    place, side = next((n, s) for n, s in enumerate(scenario.sides) if s.id == unit.side)
    rank = {level: n for n, level in enumerate(EXPERIENCE, 1)}.get(profile.experience, 0)
    text = "\n".join([" · ".join(facts), *arrival(unit), *notes])
    return Face(side.name, unit.name, emblem, text, place, tuple(figures), rank)


def _risks(scenario: BattleScenario, unit: FightingUnit) -> list[str]:
    fuel, ammo = scenario.fuel, scenario.ammo
    risks = []
    if fuel and unit.motorised and hits(fuel, unit.side):
        risks.append(
            _("Fuel shortage: dry on {score}+.").format(score=scenario.runs_out_on(unit.id))
        )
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


def _event(scenario: BattleScenario, event: EventCard) -> Face:
    figures = ((str(event.from_turn), _("From turn")),)
    heading = _("Event, once only") if event.once else _("Event, every turn")
    text = "\n".join([event.text, *called(scenario, event)])
    return Face(heading, event.name, emblems.lightning, text, figures=figures)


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
