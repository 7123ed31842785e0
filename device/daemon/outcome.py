"""What came of an order."""

from msgspec import Struct

from quartermaster.device.game.custody import Guarded
from quartermaster.device.game.dice import faces_of
from quartermaster.drivers.signals import Sound
from quartermaster.rules.events import Rolled
from quartermaster.rules.undo import Action


class Outcome(Struct, frozen=True):
    action: Action | None = None
    undone: bool = False
    message: str = ""  # why it was refused
    rule: str | None = None
    kind: str = ""  # of the game that took the action, which may no longer be on the box
    needs: list[Guarded] | None = None  # the campaigns whose consent it was refused for

    @property
    def ok(self) -> bool:
        return not self.message

    @property
    def rolled(self) -> list[int]:
        return faces_of(self.action.events) if self.action and not self.undone else []

    @property
    def sound(self) -> Sound:
        if not self.ok:
            return Sound.ERROR
        events = self.action.events if self.action and not self.undone else ()
        if events and isinstance(events[0], Rolled):
            return Sound.GOOD if events[0].good else Sound.BAD
        return Sound.CLICK
