"""The report as Markdown, to copy into a post."""

from quartermaster.device.html import Html, h
from quartermaster.device.i18n import _
from quartermaster.device.web.pages import frame


def page(markdown: str, file: str, back: tuple[str, str]) -> Html:
    copy = h(
        "button.primary",
        _("Copy the report"),
        data_copies="markdown",
        data_copied=_("Copied"),
        data_selected=_("It is selected: copy it from the browser's menu."),
    )
    choices = h("div.choices", copy, h("a.button", _("Download"), href=file))
    text = h("pre.markdown", markdown, id="markdown")
    return frame.subpage(_("Report for a forum"), h("section.panel", choices, text), back=back)
