"""A campaign's page. It is drawn from one view, so it can show nothing that is another's (C5)."""

from quartermaster.device.i18n import _
from quartermaster.device.present import bulletins, news
from quartermaster.device.present.actions import label
from quartermaster.device.present.names import phase_name
from quartermaster.device.web.html import Child, Html, h
from quartermaster.device.web.page_data import PageData
from quartermaster.device.web.pages import controls, game, headquarters
from quartermaster.device.web.pages.frame import icon, lines, panel
from quartermaster.rules import commands as cmd
from quartermaster.rules.campaign import offers
from quartermaster.rules.scenario import TABLE
from quartermaster.rules.views import CampaignView

LONGEST_TRACK = 20


def page(view: CampaignView, data: PageData) -> Html:
    seated = view.viewer != TABLE
    return game.sheet(
        "campaign",
        view.name,
        data,
        game.turn_marker(view.turn),
        h("div.column", _now(view, data), (_dock(view), _housekeeping(view)) if seated else None),
        h("div.armies", (headquarters.side(side, view) for side in view.sides)) if seated else None,
    )


def _now(view: CampaignView, data: PageData) -> Html:
    told = [*bulletins.news(view), *bulletins.truce(view)]
    told += bulletins.all_replacements(data.replaced, view)
    told += bulletins.waiting(view)
    if view.over:
        told = news.ending(view.turn, view.winner, view)[1:]
    return h(
        f"section.panel.now.{'truce' if view.truce else 'active'}",
        icon("flag") if view.truce else None,
        h("p.kicker", " · ".join(view.side_names.values())),
        h("h2", _("Game over") if view.over else bulletins.marker(view)),
        None if view.over else _track(view),
        lines("facts", dict.fromkeys(told)),
        aria_live="polite",
    )


def _track(view: CampaignView) -> Html:
    """The turn's phases, or the truce's turns."""
    stops, here = [phase_name(phase) for phase in view.phases], view.phases.index(view.phase)
    if view.truce:
        first = view.truce.first_turn
        if view.truce.turns > LONGEST_TRACK:
            return h("progress", value=view.turn - first + 1, max=view.truce.turns)
        stops, here = [str(n) for n in range(first, view.truce.last_turn + 1)], view.turn - first
    return h(
        "ol.track",
        (
            h(f"li.{'past' * (n < here)}", h("span", name), aria_current=n == here and "step")
            for n, name in enumerate(stops)
        ),
    )


def _dock(view: CampaignView) -> Html:
    choices = [_marker(command, view, n == 0) for n, command in enumerate(offers.marker(view))]
    return h("div.dock", h("div.choices", choices), controls.undo(view))


def _marker(command: cmd.Command, view: CampaignView, likeliest: bool) -> Child:
    if isinstance(command, cmd.Ready) and command.through != "not-yet":  # C7
        return controls.fold(
            f"ready-{command.through}",
            label(command, view),
            h("p", _("Final once all are ready.")),
            controls.button(command, view, "primary", _("Ready")),
        )
    return controls.button(command, view, "primary" if likeliest else "")


def _housekeeping(view: CampaignView) -> Html:
    endings = controls.buttons(offers.endings(view), view)
    victory = controls.fold("end", _("Victory…"), endings) if endings else None
    return panel("housekeeping", _("The game"), victory, game.more(view))
