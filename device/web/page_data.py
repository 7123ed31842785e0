"""All that a viewer's page is drawn from. Equal data give the same bytes (T5)."""

import hashlib
from collections.abc import Sequence

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from quartermaster.device.daemon.daemon import Daemon
from quartermaster.device.game.cards import Notices
from quartermaster.device.game.unseen import Change
from quartermaster.device.present.kinds import summary
from quartermaster.drivers.signals import Health
from quartermaster.rules.views import BattleView, View


class PageData(Struct, frozen=True):
    view: View
    notices: Notices
    unseen: Sequence[Change]
    troubles: tuple[Health, ...]
    on_box: str | None = None  # the campaign's battle that is
    in_battle: bool = False  # the page is under a campaign's link


def look(daemon: Daemon, viewer: str, in_battle: bool = False) -> PageData:
    """In the daemon's thread."""
    context = daemon.context(viewer)
    whole, troubles = daemon.box.whole, tuple(context.troubles.values())
    on_box = None if whole.on_box is whole else whole.on_box.scenario.name
    inside = in_battle and daemon.game is not whole
    notices = context.cards.notices(viewer, on_phone=True)
    return PageData(context.view, notices, context.unseen, troubles, on_box, inside)


def version(view: View) -> str:
    """A digest, because a counter would also count what others do in secret."""
    if isinstance(view, BattleView):  # JSON has no pairs for keys
        rolls = {" ".join(key): n for key, n in view.battle.rolls.items()}
        view = replace(view, battle=replace(view.battle, rolls=rolls))
    return hashlib.sha256(msgspec.json.encode(view, order="deterministic")).hexdigest()[:16]


def state(view: View) -> dict[str, object]:
    return summary(view) | {"viewer": view.viewer, "version": version(view)}
