"""The battles on a campaign's page."""

from urllib.parse import quote, urlencode

from quartermaster.device.html import Html, h
from quartermaster.device.i18n import _
from quartermaster.device.present.campaign.sheet import OpenBattle, Sheet
from quartermaster.device.present.model import find
from quartermaster.device.web.pages.controls import lay_out
from quartermaster.device.web.pages.frame import lines, panel


def section(sheet: Sheet, on_box: str | None) -> Html | None:
    listed = [_battle(battle, battle.id == on_box) for battle in sheet.battles]
    new = lay_out(sheet.new_battles, "battles")
    if not (listed or new or sheet.score):
        return None
    score = h("div", lines("facts", sheet.score), id="battles")
    return panel("battles", _("Battles"), score, listed, h("div.part", new) if new else None)


def _battle(battle: OpenBattle, on_box: bool) -> Html:
    items, links = list(battle.items), {}
    if on_box and (show := find(items, "show-battle")):
        items.remove(show)
    if battle.theirs and on_box:
        links["battle/"] = _("Go to the battle")
    if battle.theirs:
        links[f"battle.toml?{urlencode({'name': battle.id})}"] = _("Its file, for another box")
    return h(
        "div.part",
        h("h3", battle.name),
        lines("facts", battle.facts),
        lay_out(items, f"battle-{quote(battle.id)}"),
        h("nav.choices", (h("a.button.quiet", text, href=to) for to, text in links.items())),
    )
