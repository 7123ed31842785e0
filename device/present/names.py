"""What cards, units, sides, phases and levels are called."""

from quartermaster.device.i18n import N_, _
from quartermaster.rules.scenario import GM, TABLE, BattleScenario, Scenario
from quartermaster.rules.schema import tidy
from quartermaster.rules.views import BattleView, View

FIXED = {
    "no-fuel": N_("No fuel"),
    "no-ammo": N_("No ammo"),
    GM: N_("Game master"),
    TABLE: N_("Table"),
}
PHASES = {
    "production": N_("Production"),
    "reconnaissance": N_("Reconnaissance"),
    "movement": N_("Movement"),
    "combat": N_("Combat"),
    "victory": N_("Victory check"),
}
LEVELS = {
    "green": N_("Green"),
    "regular": N_("Regular"),
    "veteran": N_("Veteran"),
    "elite": N_("Elite"),
}


def card_name(card: str, scenario: Scenario) -> str:
    """The name of a card or a side."""
    if isinstance(scenario, BattleScenario):
        if spec := scenario.all_units.get(card) or scenario.event_cards.get(card):
            return spec.name
        if card in scenario.stops:
            n = scenario.stops.index(card) + 1
            return _("End of turn") if len(scenario.stops) == 1 else _("Stop {n}").format(n=n)
    return next((side.name for side in scenario.sides if side.id == card), None) or _other(card)


def name_of(id_: str, view: View) -> str:
    """The name of anything that the view holds; of anything else, its id."""
    if isinstance(view, BattleView):
        return card_name(id_, view.battle.scenario)
    return view.units[id_].name if id_ in view.units else view.side_names.get(id_) or _other(id_)


def phase_name(phase: str) -> str:
    return _(PHASES[phase]) if phase in PHASES else phase


def level_name(level: str) -> str:
    return _(LEVELS[level]) if level in LEVELS else level


def _other(id_: str) -> str:
    return _(FIXED[id_]) if id_ in FIXED else tidy(id_[:60])
