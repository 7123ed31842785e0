"""The ways to move a campaign on, and to end it."""

from dataclasses import replace

from quartermaster.device.game.orders import Undo
from quartermaster.device.i18n import _
from quartermaster.device.present.campaign import areas, news
from quartermaster.device.present.campaign.labels import describe, plain
from quartermaster.device.present.model import Offer
from quartermaster.device.present.names import about, area_name
from quartermaster.rules import commands as cmd
from quartermaster.rules.scenario import GM, MOVEMENT
from quartermaster.rules.views import CampaignView


def moves(view: CampaignView) -> list[Offer]:
    """The GM moves the marker. A general can take back the word that they have given."""
    if "end-turn" in view.may:
        step, leap = (cmd.EndTurn, cmd.RunTruce) if view.truce else (cmd.NextPhase, cmd.EndTurn)
        return [replace(_move(step(), view), role="main"), _move(leap(), view)]
    given, back = cmd.Ready(view.viewer, view.word), cmd.Ready(view.viewer, "not-yet")
    return [plain(back, view) if offer.command == given else offer for offer in readiness(view)]


def readiness(view: CampaignView) -> list[Offer]:
    """Without a GM: that the general is ready to end the turn, and the one other thing to say."""
    if "ready" not in view.may:
        return []
    horizons: list[cmd.Horizon] = ["turn", "truce" if view.truce else "phase"]
    offers = []
    for horizon in horizons:
        word = cmd.Ready(view.viewer, horizon)
        told = [_("Final once all are ready."), *_ends_the_game(_last_turn_ended(word, view), view)]
        offers.append(
            replace(plain(word, view), confirm=told, verb=_("Ready"), id=f"ready-{horizon}")
        )
    return offers


def _move(command: cmd.CampaignCommand, view: CampaignView) -> Offer:
    """What ends a turn or a movement asks first, since it can tell a secret for good."""
    offer, ended = plain(command, view), _last_turn_ended(command, view)
    if ended is None and not (view.map and view.phase == MOVEMENT):
        return replace(offer, repeats=True)
    if ended is None:
        return replace(offer, confirm=areas.routes(view), verb=_("March"))
    routes = areas.routes(view) if view.map and "march" in view.may else []
    if last := _ends_the_game(ended, view):
        return replace(offer, confirm=[*last, *routes], verb=_("End the game"))
    verb = _("Run the truce") if isinstance(command, cmd.RunTruce) else _("End the turn")
    begins = _("Turn {turn} begins.").format(turn=ended + 1)
    if routes:
        begins = _("It stops at combat if enemies meet.")
    return replace(offer, confirm=[begins, *routes], verb=verb)


def _last_turn_ended(command: cmd.CampaignCommand, view: CampaignView) -> int | None:
    match command:
        case cmd.RunTruce() | cmd.Ready(through="truce") if view.truce:
            return view.truce.last_turn
        case cmd.NextPhase() | cmd.Ready(through="phase") if view.phase != view.phases[-1]:
            return None
    return view.turn


def _ends_the_game(ended: int | None, view: CampaignView) -> list[str]:
    if ended and view.last_turn and ended >= view.last_turn:
        return [_("The game ends with turn {turn}.").format(turn=view.last_turn)]
    return []


def endings(view: CampaignView) -> list[Offer]:
    """C6: the GM ends the game. Without one, a general can only give their word for an end."""
    if "end-game" not in view.may:
        return []
    winners = [*view.playing, None]
    if view.viewer != GM:
        return [_word(news.end(winner, view), winner, view) for winner in winners]
    told = _unsettled(view) or [_("The game ends.")]
    return [
        replace(
            plain(cmd.EndGame(winner), view),
            confirm=told,
            verb=_("End the game"),
            id=f"end-{winner or ''}",
        )
        for winner in winners
    ]


def verdicts(view: CampaignView) -> list[Offer]:
    """C6: the answers to an end that has been proposed."""
    if not view.verdicts or "agree-end" not in view.may:
        return []
    proposed = dict.fromkeys(view.verdicts.values())
    if view.viewer in view.verdicts:
        del proposed[view.verdicts[view.viewer]]
    agree = (
        replace(
            _word(about(_("I agree"), news.end(winner, view)), winner, view),
            id=f"agree-{winner or ''}",
        )
        for winner in proposed
    )
    return [*agree, plain(cmd.PlayOn(view.viewer), view)]


def _word(words: str, winner: str | None, view: CampaignView) -> Offer:
    told = [*_unsettled(view), _("The game ends if every general says so in this turn.")]
    word = cmd.AgreeEnd(view.viewer, winner)
    return Offer(words, word, confirm=told, verb=_("I agree"), id=f"end-{winner or ''}")


def _unsettled(view: CampaignView) -> list[str]:
    names = [
        area_name(name, view) for name, battle in view.battles.items() if not battle.uncommitted
    ]
    return (
        [_("Not settled, so it will not count: {battles}").format(battles=", ".join(names))]
        if names
        else []
    )


def concessions(view: CampaignView) -> list[Offer]:
    """C6."""
    if "concede" not in view.may:
        return []
    return [
        Offer(
            _("{side} concedes").format(side=view.side_names[side]),
            cmd.Concede(side),
            confirm=[_("It loses all its units, for good.")],
            verb=_("Concede"),
            id=f"concede-{side}",
        )
        for side in view.playing
        if side in view.sides
    ]


def take_back(view: CampaignView) -> list[Offer]:
    """The GM's own last entry, when plain undo would take back a general's later one."""
    if view.own_undo is None:
        return []
    detail = [describe(view.own_undo, view)]
    return [Offer(_("Undo my entry"), Undo(own=True), detail=detail, id="take-back")]
