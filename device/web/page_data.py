"""All that a viewer's page is drawn from. Equal data give the same bytes (T5)."""

import hashlib
from collections.abc import Sequence

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from quartermaster.device.daemon.daemon import Daemon
from quartermaster.device.game.cards import Notices
from quartermaster.device.game.game import Game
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
    is_secret: bool = False
    enrolling: bool = False  # so a tap at the box does not play


def look(daemon: Daemon, game: Game, viewer: str, in_battle: bool = False) -> PageData:
    """In the daemon's thread."""
    context = daemon.session.context(game, viewer)
    return PageData(
        context.view,
        context.cards.notices(viewer, on_phone=True),
        context.unseen,
        tuple(context.troubles.values()),
        on_box=daemon.box.game.name_in_campaign,
        in_battle=in_battle and game is not game.whole,
        is_secret=game.is_secret(viewer),
        enrolling=bool(daemon.session.awaited()),
    )


def version(view: View) -> str:
    """A digest, because a counter would also count what others do in secret."""
    if isinstance(view, BattleView):  # JSON has no pairs for keys
        rolls = {" ".join(key): n for key, n in view.battle.rolls.items()}
        view = replace(view, battle=replace(view.battle, rolls=rolls))
    return hashlib.sha256(msgspec.json.encode(view, order="deterministic")).hexdigest()[:16]


def state(view: View) -> dict[str, object]:
    return summary(view) | {"viewer": view.viewer, "version": version(view)}
