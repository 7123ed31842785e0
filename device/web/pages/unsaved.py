"""What the set-up pages say of the drafts that this phone has kept. Its script knows which."""

from quartermaster.device.html import Html, h, join
from quartermaster.device.i18n import _
from quartermaster.device.web.pages.frame import icon

_SCRIPT = h("script", type="module", src="/static/setup/unsaved.js")


def panel(game: int | None) -> Html:
    """`game` is the number of the one on the box."""
    discard = h("button.quiet", icon("cross"), type="button", aria_label=_("Discard"))
    back = h("button", icon("undo"), _("Undo"), type="button")
    tile = h("div.draft", h("a.button.tile"), h("s"), discard, back)
    title = h("h2", _("Not saved yet"))
    section = h(
        "section.panel",
        title,
        h("div.tiles"),
        h("template", tile),
        id="unsaved",
        hidden=True,
        data_game=game,
    )
    return join(section, _SCRIPT)


def caution(name: str) -> Html:
    """For the page of the scenario in that file."""
    words = _("You have changes that are not saved. A game starts without them.")
    changes = h(
        "p.caution",
        words,
        " ",
        h("a", _("Go back to them")),
        data_file=name,
        id="changes",
        hidden=True,
    )
    return join(changes, h("p.caution", id="saved-how", hidden=True), _SCRIPT)
