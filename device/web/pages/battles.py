"""The battles on a campaign's page."""

from urllib.parse import quote, urlencode

from quartermaster.device.game.orders import ShowBattle
from quartermaster.device.html import Html, h
from quartermaster.device.i18n import _
from quartermaster.device.present.campaign import battles
from quartermaster.device.web.pages.controls import lay_out
from quartermaster.device.web.pages.frame import lines, panel
from quartermaster.rules.scenario import GM
from quartermaster.rules.views import CampaignView


def section(view: CampaignView, on_box: str | None) -> Html | None:
    listed = [_battle(name, view, name == on_box) for name in view.battles]
    new = lay_out(battles.new(view), "battles")
    if not (listed or new):
        return None
    return panel("battles", _("Battles"), listed, h("div.part", new) if new else None)


def _battle(name: str, view: CampaignView, on_box: bool) -> Html:
    battle = view.battles[name]
    links: dict[str, str] = {}
    offered = battles.actions(name, view)
    if on_box:
        offered = [o for o in offered if getattr(o, "command", None) != ShowBattle(name)]
    if view.viewer in (GM, *battle.sides) and not battle.uncommitted:
        links |= {"battle/": _("Go to the battle")} if on_box else {}
        links[f"battle.toml?{urlencode({'name': name})}"] = _("Its file, for another box")
    return h(
        "div.part",
        h("h3", name),
        lines("facts", [battles.stage(name, view), *battles.facts(name, view)]),
        lay_out(offered, f"battle-{quote(name)}"),
        h("nav.choices", (h("a.button.quiet", text, href=to) for to, text in links.items())),
    )
