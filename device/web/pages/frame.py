"""What all pages share: the document, its masthead and its foot."""

from collections.abc import Iterable

from quartermaster.device.daemon.right_of_way import give_way
from quartermaster.device.html import Child, Html, Value, h, join
from quartermaster.device.i18n import _, language

PRODUCT = "Quartermaster"


def document(content: Html, feed: str = "", offline: str = "") -> Html:
    """`feed` is where the script hears of new content, and `offline` what it says if it cannot."""
    head = h(
        "head",
        h("meta", charset="utf-8"),
        h("meta", name="viewport", content="width=device-width, initial-scale=1"),
        h("meta", name="theme-color", content="#161a15"),
        h("title", PRODUCT),
        h("link", rel="icon", href="/static/emblem.svg"),
        h("link", rel="stylesheet", href="/static/page.css"),
        h("link", rel="stylesheet", href="/static/game.css"),
        h("script", type="module", src="/static/page.js"),
    )
    toast = h(
        "p",
        id="toast",
        role="alert",
        popover="manual",
        data_unanswered=_("No answer yet. Still asking the box…"),
        data_moved_on=_("The game has moved on. Look again, then choose."),
        data_form_gone=_("The game has moved on, so that form has closed. Nothing was sent."),
    )
    body = h(
        "body",
        h("p", offline or _("No contact with the box. Trying again…"), id="offline", role="status"),
        h("noscript", _("This page needs JavaScript to follow the game.")),
        content,
        dialog("again", _("You have just done that. Once more?"), h("button.primary")),
        toast,
        data_feed=feed or None,
        aria_busy="true",  # until the script has loaded, a tap would be lost
    )
    return join(Html("<!doctype html>"), h("html", head, body, lang=language.current()))


def sheet(
    kind: str, title: str, kicker: str, *content: Child, aside: Child = None, **more: Value
) -> Html:
    """The part of the document that a push replaces."""
    languages = (
        h(
            "a",
            name,
            href=f"?lang={code}",
            lang=code,
            aria_current=_flag(code == language.current()),
        )
        for code, name in language.LANGUAGES.items()
    )
    return h(
        f"div.{kind}",
        h(
            "header.masthead",
            h("img.emblem", src="/static/emblem.svg", alt=""),
            h("div.titles", h("p.kicker", kicker), h("h1", title)),
            aside,
        ),
        h("main", content),
        h("footer", h("span", PRODUCT), h("nav", languages, aria_label=_("Language"))),
        id="sheet",
        lang=language.current(),
        **more,
    )


def subpage(title: str, *content: Child, back: tuple[str, str] | None = None) -> Html:
    href, label = back or ("./", _("Back to the game"))
    return sheet("subpage", title, PRODUCT, content, aside=h("a.button", label, href=href))


def panel(kind: str, title: str, *content: Child, note: Child = None) -> Html:
    """Its key keeps a push from turning it into another, which would drag the scrolling along."""
    give_way()
    return h(f"section.panel.{kind}", h("header", h("h2", title), note), content, data_key=kind)


def dialog(id_: str, title: Child, *content: Child) -> Html:
    """The focus starts on the way out, so that Enter pressed twice does nothing either."""
    close = h("button.quiet", _("Close"), type="button", data_closes=True, autofocus=True)
    return h("dialog", h("h2", title), h("div.choices", content, close), id=id_)


def lines(kind: str, texts: Iterable[Child]) -> Html | None:
    items = [h("li", text) for text in texts if text]
    return h(f"ul.{kind}", items) if items else None


def icon(name: str) -> Html:
    return h("svg.icon", h("use", href=f"/static/icons.svg#{name}"), aria_hidden="true")


def _flag(value: bool) -> str | None:
    return "true" if value else None
