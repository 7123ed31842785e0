"""The form that takes army lists, on the set-up page and in the editor."""

from quartermaster.device.files.text import MB
from quartermaster.device.html import Html, h
from quartermaster.device.i18n import _

MAX_BYTES = 10 * MB  # of all the files together


def too_large() -> str:
    return _("The files are too large: the limit is {n} MB together.").format(n=MAX_BYTES // MB)


def form(hint: str) -> Html:
    files = h("input", type="file", name="files", multiple=True, required=True)
    supply = h("input", type="checkbox", name="supply", checked=True)
    column = h("span", _("Which column has the units' names?")), h("select", name="column")
    return h(
        "form.stack",
        h("p.hint", hint),
        h("label", h("span", _("Files")), files),
        h("label.tick", supply, _("Add a supply unit to each side that has none")),
        h("p.problem", role="alert"),
        h("label.picker", column, hidden=True),
        h("button", _("Upload")),
        id="upload",
        data_limit=MAX_BYTES,
        data_too_large=too_large(),
        data_unreadable=_("The phone cannot read that file. Choose it again."),
    )
