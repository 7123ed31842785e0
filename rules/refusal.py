"""Why a command was refused. The words for it are the device's business."""

from enum import Enum, auto


class Reason(Enum):
    WRONG_KIND = auto()
    GAME_OVER = auto()
    NOT_YOURS = auto()
    NOTHING_TO_UNDO = auto()
    UNDO_OVERTAKEN = auto()
    UNKNOWN_CARD = auto()
    UNKNOWN_UNIT = auto()
    UNKNOWN_SIDE = auto()
    OUT_OF_RANGE = auto()
    DESTROYED = auto()

    ALREADY_DRAWN = auto()
    NOT_DUE = auto()
    NOT_DEALT = auto()
    NOT_CALLED = auto()
    RESTOCKING = auto()
    DECK_EMPTY = auto()
    NO_ACTIVE_UNIT = auto()
    OFF_TABLE = auto()
    NO_FUEL = auto()
    HAS_FUEL = auto()
    NO_ROLL_DUE = auto()
    NO_TEST_DUE = auto()
    NO_AMMO = auto()
    UNARMED = auto()
    SUPPLY_ONLY = auto()
    FIGHTING_ONLY = auto()
    NOT_SUPPORTED = auto()
    NOT_IN_NEED = auto()
    EMPTY = auto()
    DEPLOYMENT_OVER = auto()

    NOT_PRODUCTION = auto()
    SHORT_OF_POINTS = auto()
    SHORT_IN_DEPOT = auto()
    BAD_NAME = auto()
    TOO_MANY = auto()
    TRUCE_TOO_SHORT = auto()
    IN_TRUCE = auto()
    NO_TRUCE = auto()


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
