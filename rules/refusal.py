"""Why a command was refused."""

from enum import Enum, unique


@unique
class Reason(Enum):
    """Each is its English sentence, which the device translates. `{name}` is the subject's."""

    WRONG_KIND = "That does not belong to this kind of game."
    GAME_OVER = "The game is over."
    NOT_YOURS = "That is not yours to do."
    NOTHING_TO_UNDO = "There is nothing to undo."
    UNDO_OVERTAKEN = "That cannot be undone: a later action has used it or changed it."
    UNDO_PAST_TURN = "There is nothing of yours to undo in this turn, and earlier turns are closed."
    UNDO_ACTED_ON = "That cannot be undone: your word has been acted on, and is final."
    UNKNOWN_CARD = "This game has no card “{name}”."
    UNKNOWN_UNIT = "This game has no unit “{name}”."
    UNKNOWN_SIDE = "This game has no side “{name}”."
    OUT_OF_RANGE = "The number must be from {low} to {high}."
    DESTROYED = "{name} is destroyed."

    ALREADY_DRAWN = "{name}: already drawn."
    NOT_DUE = "{name}: not due until turn {turn}."
    NOT_DEALT = "{name}: joins the deck next turn."
    NOT_CALLED = "{name}: not called for this turn."
    RESTOCKING = "{name}: still restocking, ready in turn {turn}."
    DECK_EMPTY = "The deck is empty."
    NO_ACTIVE_UNIT = "No unit is active. Draw a card first."
    OFF_TABLE = "{name} is off the table."
    NO_FUEL = "{name} is out of fuel and cannot move."
    HAS_FUEL = "{name} has fuel. Only a unit without it may leave."
    NO_ROLL_DUE = "{name} owes no fuel roll."
    NO_TEST_DUE = "{name} has no test to take."
    NO_AMMO = "{name} is out of ammunition: defensive fire only."
    UNARMED = "{name} is a supply unit and cannot fire."
    SUPPLY_ONLY = "{name} is not a supply unit."
    FIGHTING_ONLY = "{name} is a supply unit: that is for fighting units."
    NOT_SUPPORTED = "This supply unit does not support {name}."
    NOT_IN_NEED = "{name} is not waiting for supplies."
    EMPTY = "{name} is empty and must restock."
    DEPLOYMENT_OVER = "Deployment ends with the first card drawn."
    NEED_TOO_NEW = "{name} ran out this turn. Supplies can reach it from the next."
    WRONG_CARGO = "This supply unit does not carry what {name} needs."
    NOBODY_TO_SUPPORT = "{name} has no unit for a supply unit to serve."
    NO_UNNAMED_DOUBLE = "No double is waiting for its unit."
    OTHER_DICE = "{name} fires with {dice} dice, so that was not its shot."
    UNKNOWN_LEVEL = "The levels of experience are: {levels}."
    NOT_CALLED_UP = "{name} is not among the units that the last card calls."
    CALLED_ALREADY = "{name} has acted on this card already."
    HIDDEN = "{name} is hidden, and acts on its side's hidden card."
    NOT_HIDDEN = "{name} is not hidden."
    ID_TAKEN = "The hidden card needs the id “{name}”, which the scenario uses."
    NO_MORALE = "{name} takes no morale tests in this battle."
    NO_SUCH_ROLL = "{name} has no such roll to make now."
    SPENT = "{name} has nothing left."
    FIXED = "{name} cannot move."
    OWN_ALREADY = "{name} is on that side already."
    ENDED_BY_PLAYERS = "The players ended the game. Undo that to play on."
    BATTLE_FULL = "A battle can have {limit} units."

    NOT_PRODUCTION = "Depots can only be changed in the production phase."
    SHORT_OF_POINTS = "Not enough points: {name} has {points}."
    SHORT_IN_DEPOT = "Not enough points: depot {depot} holds {points}."
    BAD_NAME = "A name needs 1 to {limit} printable characters."
    TOO_MANY = "The limit is {limit} for each side."
    TRUCE_TOO_SHORT = "The shortest truce is {minimum} turns."
    IN_TRUCE = "Isolation, morale, losses and victory cannot be recorded in a truce."
    NO_TRUCE = "There is no truce."
    NOT_DESTROYED = "{name} is not destroyed."
    NO_TEXT = "Write something first."
    LONG_TEXT = "That has {length} characters, and the limit is {limit}."
    MANY_LETTERS = "The limit is {limit} messages a turn."

    CONCEDED = "{name} has conceded."
    NOT_ARRIVED = "{name} does not arrive until turn {turn}."
    UNKNOWN_TROOP = "This game has no troop “{name}”."
    REBUILD_IN_PRODUCTION = "Troops can only be rebuilt in the production phase."
    NOT_LOST = "{name} is not lost."
    NO_COST = "{name} has no cost, so it cannot be rebuilt."
    ISOLATED = "{name} is isolated."

    NO_MAP = "This campaign has no map."
    UNKNOWN_AREA = "The map has no area “{area}”."
    TOO_LATE_TO_MARCH = "Routes can be given until the movement phase ends, and not in a truce."
    ROUTE_TOO_LONG = "That route is too long: the speed of {name} is {speed}."
    NO_ROAD = "No road leads from {start} to {end}."
    BOX_IS_UMPIRE = "On a map with no GM, the box is the umpire."
    NAME_OF_AN_AREA = "“{battle}” is an area's id. Give the battle another name."

    NOT_COMBAT = "A battle can only be opened in a phase for combat, and not in a truce."
    ONE_SIDED = "A battle needs units of at least two sides."
    OWN_UNITS = "Commit at least one unit, and only this side's."
    IN_BATTLE = "{name} is in the battle “{battle}”."
    NOT_IN_BATTLE = "{name} is not in the battle “{battle}”."
    BATTLE_EXISTS = "There is a battle “{battle}” already."
    UNKNOWN_BATTLE = "No battle “{battle}” is open."
    BATTLE_NOT_OVER = "“{battle}” is not over. End it, or enter its result."
    BATTLE_OPEN = "The turn cannot end until this is settled or called off: {battle}."
    BATTLE_PLAYED = "Play has begun in “{battle}”. Call it off instead."
    RESULT_CHANGED = "The result has been changed. Look at it again."


class Refusal(Exception):
    """`rule` is the id of the rule that forbids it, or None where the command makes no sense.

    `subject` is the id of the card, unit or side in question.
    """

    def __init__(self, rule: str | None, reason: Reason, subject: str = "", **facts: int | str):
        super().__init__(rule, reason, subject, facts)
        self.rule = rule
        self.reason = reason
        self.subject = subject
        self.facts = facts


def require_range(rule: str, value: int, low: int, high: int) -> None:
    if not low <= value <= high:
        raise Refusal(rule, Reason.OUT_OF_RANGE, low=low, high=high)
