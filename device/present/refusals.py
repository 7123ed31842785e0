"""The rules' refusals, in words."""

from quartermaster.device.i18n import N_, _
from quartermaster.device.present.names import name_of
from quartermaster.rules.refusal import Reason, Refusal
from quartermaster.rules.views import View

MESSAGES = {
    Reason.WRONG_KIND: N_("That does not belong to this kind of game."),
    Reason.GAME_OVER: N_("The game is over. Only undo is accepted."),
    Reason.NOT_YOURS: N_("That is not yours to do."),
    Reason.NOTHING_TO_UNDO: N_("There is nothing to undo."),
    Reason.UNDO_OVERTAKEN: N_("That cannot be undone: a later action depends on it."),
    Reason.UNKNOWN_CARD: N_("This game has no card “{name}”."),
    Reason.UNKNOWN_UNIT: N_("This game has no unit “{name}”."),
    Reason.UNKNOWN_SIDE: N_("This game has no side “{name}”."),
    Reason.OUT_OF_RANGE: N_("The number must be from {low} to {high}."),
    Reason.DESTROYED: N_("{name} is destroyed."),
    Reason.ALREADY_DRAWN: N_("{name}: already drawn."),
    Reason.NOT_DUE: N_("{name}: not due until turn {turn}."),
    Reason.NOT_DEALT: N_("{name}: joins the deck next turn."),
    Reason.NOT_CALLED: N_("{name}: not called for this turn."),
    Reason.RESTOCKING: N_("{name}: still restocking, ready in turn {turn}."),
    Reason.DECK_EMPTY: N_("The deck is empty."),
    Reason.NO_ACTIVE_UNIT: N_("No unit is active. Draw a card first."),
    Reason.OFF_TABLE: N_("{name} is off the table."),
    Reason.NO_FUEL: N_("{name} is out of fuel and cannot move."),
    Reason.HAS_FUEL: N_("{name} has fuel. Only a unit without it may leave."),
    Reason.NO_ROLL_DUE: N_("{name} owes no fuel roll."),
    Reason.NO_TEST_DUE: N_("{name} has no test to take."),
    Reason.NO_AMMO: N_("{name} is out of ammunition: defensive fire only."),
    Reason.UNARMED: N_("{name} is a supply unit and cannot fire."),
    Reason.SUPPLY_ONLY: N_("{name} is not a supply unit."),
    Reason.FIGHTING_ONLY: N_("{name} is a supply unit: that is for fighting units."),
    Reason.NOT_SUPPORTED: N_("This supply unit does not support {name}."),
    Reason.NOT_IN_NEED: N_("{name} is not waiting for supplies."),
    Reason.EMPTY: N_("{name} is empty and must restock."),
    Reason.DEPLOYMENT_OVER: N_("Deployment ends with the first card drawn."),
    Reason.NOT_PRODUCTION: N_("Depots can only be changed in the production phase."),
    Reason.SHORT_OF_POINTS: N_("Not enough points: {name} has {points}."),
    Reason.SHORT_IN_DEPOT: N_("Not enough points: depot {depot} holds {points}."),
    Reason.BAD_NAME: N_("A name needs 1 to {limit} printable characters."),
    Reason.TOO_MANY: N_("The limit is {limit} for each side."),
    Reason.TRUCE_TOO_SHORT: N_("The shortest truce is {minimum} turns."),
    Reason.IN_TRUCE: N_("Isolation, morale, losses and victory cannot be recorded in a truce."),
    Reason.NO_TRUCE: N_("There is no truce."),
}


def explain(refusal: Refusal, view: View) -> str:
    """The reason, and the rule's id. Names come from the view, so none is given away."""
    message = _(MESSAGES[refusal.reason])
    message = message.format(name=name_of(refusal.subject, view), **refusal.facts)
    return f"{message} ({refusal.rule})" if refusal.rule else message
