"""The form that takes army lists, on the set-up page and in the editor."""

from quartermaster.device.files.text import MB
from quartermaster.device.html import Html, h
from quartermaster.device.i18n import _

MAX_BYTES = 10 * MB  # of all the files together


def too_large() -> str:
    return _("The files are too large: the limit is {n} MB together.").format(n=MAX_BYTES // MB)


def form(hint: str, supply: bool = True) -> Html:
    """`supply` is whether a supply unit can be asked for."""
    pasted = h(
        "textarea", name="pasted", placeholder=_("One unit on each line"), spellcheck="false"
    )
    side = h("input", name="side", maxlength=60, autocomplete="off")
    files = h("input", type="file", name="files", multiple=True)
    truck = h("input", type="checkbox", name="supply", checked=True)
    column = h("span", _("Which column has the units' names?")), h("select", name="column")
    return h(
        "form.stack",
        h("p.hint", hint),
        h("label", h("span", _("Paste a list")), pasted),
        h("label.whose", h("span", _("Whose list is it?")), side, hidden=True),
        h("label", h("span", _("Or choose files")), files),
        h(
            "label.tick",
            truck,
            _("Add a supply unit to each side that has none"),
            hidden=not supply,
        ),
        h("p.problem", role="alert"),
        h("label.picker", column, hidden=True),
        h("button", _("Read the lists"), disabled=True),  # until its script can take a tap
        data_limit=MAX_BYTES,
        data_too_large=too_large(),
        data_unreadable=_("The phone cannot read that file. Choose it again."),
        data_not_kept=_(
            "This phone cannot keep the lists. Start from nothing, and add them there."
        ),
        id="upload",
    )
