"""The rules in brief, with this scenario's numbers."""

from collections.abc import Iterator

from quartermaster.device.files.review import sides_hit
from quartermaster.device.files.text import shown
from quartermaster.device.i18n import _, ngettext
from quartermaster.device.present import help
from quartermaster.device.present.battle.status import step_called
from quartermaster.device.present.names import about, level_name, phase_name
from quartermaster.device.printing import emblems
from quartermaster.device.printing.faces import hidden_rule, passing_score, stop_rule
from quartermaster.rules.refusal import Reason
from quartermaster.rules.scenario import (
    Ammo,
    BattleScenario,
    CampaignScenario,
    Fuel,
    MoraleTerms,
    Scenario,
)

LONGEST_LIST = 300  # characters: it must all go on one page

Section = tuple[emblems.Emblem, str, list[str]]
Rules = Iterator[str]


def of_campaign(scenario: CampaignScenario) -> Iterator[Section]:
    yield emblems.hourglass, _("The turn"), [*_phases(scenario), *_end(scenario)]
    yield emblems.jerrycan, _("Points and depots"), list(_points())
    if scenario.areas:
        yield emblems.truck, _("Map"), list(_map())
    yield emblems.laurels, _("Truce"), list(_truce(scenario))
    yield emblems.compass, _("Secrets"), list(_secrets(scenario))
    yield emblems.waves, _("The box"), help.campaign()


def of_numbered_deck() -> Iterator[Section]:
    steps = [
        _("Cut the cards out, and stick a tag on each."),
        _("Enrol them once, under Cards in the box's menu. They then serve for every battle."),
        _("A battle gives each unit a number. Its roster sheet has labels for the bases."),
        _("To replace a lost card, tap the new one."),
    ]
    yield emblems.waves, _("Numbered deck"), steps
    yield emblems.compass, _("The box"), help.battle()


def of_battle(scenario: BattleScenario) -> Iterator[Section]:
    yield emblems.hourglass, _("The turn"), [*_turn(scenario), *_end(scenario)]
    if scenario.fuel:
        yield emblems.jerrycan, _("Fuel"), list(_fuel(scenario, scenario.fuel))
    if scenario.ammo:
        yield emblems.shells, _("Ammunition"), list(_ammunition(scenario, scenario.ammo))
    if scenario.supply_units:
        yield emblems.truck, _("Supply units"), list(_supply(scenario))
    if scenario.morale:
        yield emblems.rifles, _("Morale"), list(_morale(scenario.morale))
    yield emblems.laurels, _("Experience test"), list(_experience(scenario))
    yield emblems.waves, _("The box"), help.battle()


def _turn(scenario: BattleScenario) -> Rules:
    if scenario.deck == "cards":
        yield _("Add and take out the cards that the box lists, then shuffle.")
        yield _("Draw a card and tap it: that unit acts, until the next card is tapped.")
    elif scenario.deck == "box":
        yield _("The box draws the cards. The unit that it names acts, until the next draw.")
    else:
        yield _("There is no deck. Tap any unit's card to activate it, once a turn.")
    if scenario.stops:
        yield stop_rule(scenario)
    else:
        yield _("The players end the turn, even if some units have not acted.")
    late = [f"{u.name} ({u.from_turn})" for u in scenario.all_units.values() if u.from_turn > 1]
    if late:
        yield _("Reinforcements, with their turns: {units}.").format(units=_listed(late))
    if any(unit.arrives_on for unit in scenario.units):
        yield _("A unit that must test to arrive does so when its card is drawn.")
    if any(unit.cards > 1 for unit in scenario.units):
        yield _("A unit with several cards acts on each. Off the table it has only its first.")
    if scenario.hidden_cards:
        yield about(_("Hidden units"), hidden_rule())
        yield _("A unit that is spotted has its own cards from the next turn.")
    if scenario.events:
        yield _("When an event card comes up, do what it says.")


def _end(scenario: Scenario) -> Rules:
    if scenario.last_turn:
        yield _("The game is over when turn {turn} ends.").format(turn=scenario.last_turn)


def _onset(scenario: BattleScenario, terms: Fuel | Ammo) -> str:
    if scenario.deck == "none":
        text = _("The shortage begins in turn {turn}, and lasts. It hits: {sides}.")
    else:
        text = _(
            "The shortage card joins the deck in turn {turn}. Once it is drawn, the shortage "
            "lasts. It hits: {sides}."
        )
    return text.format(turn=terms.from_turn, sides=_listed([sides_hit(scenario, terms)]))


def _fuel(scenario: BattleScenario, fuel: Fuel) -> Rules:
    yield _onset(scenario, fuel)
    if fuel.roll == "move":
        text = _("A motorised unit rolls 1D10 before every move. On {score}+ it is dry.")
    else:
        text = _("A motorised unit rolls 1D10 once a card, before moving. On {score}+ it is dry.")
    yield text.format(score=fuel.runs_out_on)
    yield _("A dry unit can still fire. It waits where it is, or leaves by its own table edge.")
    yield _(
        "A unit that has left takes an experience test in each later turn. When it passes, it "
        "comes back refuelled, with 1 AP."
    )


def _ammunition(scenario: BattleScenario, ammo: Ammo) -> Rules:
    yield _onset(scenario, ammo)
    yield _("A unit that rolls a double when it fires is out of ammunition. That shot counts.")
    yield _("It may then fire only to repel an assault, until a supply unit has served it.")


def _supply(scenario: BattleScenario) -> Rules:
    yield _("A supply unit is called for in the turn after a unit that it supports runs out.")
    if scenario.supply.card == "always":
        yield _(
            "On the table its card is in every deck, so that it can drive. Help comes no sooner."
        )
    yield _("It drives to that unit. In the next turn it spends all its AP on an experience test.")
    if all(truck.carries == "both" for truck in scenario.supply_units):
        yield _(
            "A pass restores the unit's fuel and ammunition. After a failure, it tries next turn."
        )
    else:
        yield _("A pass restores only what it carries. After a failure, it tries next turn.")
    if turns := scenario.supply.restock_turns:
        yield ngettext(
            "In the turn after a delivery it leaves, and restocks for {count} more turn.",
            "In the turn after a delivery it leaves, and restocks for {count} more turns.",
            turns,
        ).format(count=turns)
    else:
        yield _("In the turn after a delivery it leaves to restock, and is ready in the next.")
    if any(truck.loads > 1 or not truck.refills for truck in scenario.supply_units):
        yield _("With loads left it stays where it is. One that cannot restock is then spent.")
    yield _("It never fires, and never rolls for fuel.")


def _morale(terms: MoraleTerms) -> Rules:
    steps = _listed([step_called(step) for step in terms.steps])
    yield _("Each hit is a test on 1D10, passed on the unit's morale or less.")
    yield _("Each failure is a step down, and takes 1 from its morale: {steps}.").format(
        steps=steps
    )
    yield _("Once in an activation it may take the same test to rally. A pass is a step up.")


def _experience(scenario: BattleScenario) -> Rules:
    scores = [
        f"{level_name(k).capitalize()} {passing_score(scenario, k)}" for k in scenario.experience
    ]
    yield _("Roll 1D10, on which 0 is 10. To pass: {scores}.").format(scores=_listed(scores))


def _phases(scenario: CampaignScenario) -> Rules:
    phases = [phase_name(phase) for phase in scenario.phases]
    yield _("The phases are: {phases}.").format(phases=_listed(phases))


def _points() -> Rules:
    yield _("Each side gains its production when the production phase starts.")
    yield _("In that phase it may move points into a depot, or take them out.")
    yield _("When the turn ends it pays its units' upkeep: from points, then the oldest depot.")


def _map() -> Rules:
    yield _(
        "Routes are secret, and are followed when the movement phase ends. Enemies halt each other."
    )
    yield _("Where sides meet there is a battle, and its losers fall back.")
    yield _("A unit is isolated unless a road free of the enemy leads from it to its base.")


def _truce(scenario: CampaignScenario) -> Rules:
    terms = scenario.truce
    yield ngettext(
        "A general may ask in secret for a truce of at least {count} turn.",
        "A general may ask in secret for a truce of at least {count} turns.",
        terms.minimum_turns,
    ).format(count=terms.minimum_turns)
    yield _("The request stands until it is withdrawn or a truce begins.")
    yield _(
        "If every side has asked when a turn ends, and no unit is isolated, a truce begins. It "
        "has the shortest length that was asked for."
    )
    yield _("In a truce there is only production, and units cost no upkeep.")
    yield _("When it is over, every unit has morale {morale}.").format(morale=terms.morale)


def _secrets(scenario: CampaignScenario) -> Rules:
    yield _("A general's card shows that side's points, depots, units and request, and no other's.")
    yield _("Every general should take the box in every turn, so that taking it tells nothing.")
    if scenario.gm:
        yield _("The game master sees everything, and records what happens on the map.")
    elif scenario.areas:
        yield _(Reason.BOX_IS_UMPIRE.value)
    else:
        yield _("There is no game master: each general records what happens to their own side.")


def _listed(items: list[str]) -> str:
    return shown(", ".join(items), LONGEST_LIST)
