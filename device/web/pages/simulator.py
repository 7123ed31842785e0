"""The box on a screen: the OLED's own pixels, its four buttons, and cards to tap."""

from base64 import b64encode
from io import BytesIO

from msgspec import Struct
from PIL import Image

from quartermaster.device.html import Html, h
from quartermaster.device.i18n import _
from quartermaster.device.oled.screen.layout import HEIGHT, WIDTH
from quartermaster.device.present.names import card_name
from quartermaster.device.web.pages import controls, frame
from quartermaster.device.web.pages.frame import panel
from quartermaster.drivers.signals import Button
from quartermaster.rules.scenario import Scenario

BLANK_CARD = "a blank card"  # no id has a space in it
KEYS = {
    Button.BACK: ("BACK", "Escape"),
    Button.UP: ("▲", "ArrowUp"),
    Button.DOWN: ("▼", "ArrowDown"),
    Button.ROLL: ("ROLL", "r"),
}


class Scene(Struct, frozen=True):
    scenario: Scenario
    seats: Scenario  # the campaign's, during one of its battles
    hand: dict[str, str]
    out: set[str]
    pixels: bytes
    text: list[str]
    links: dict[str, str]


def page(scene: Scene) -> Html:
    scenario = scene.scenario
    keys = (
        controls.post("gesture", text, {"press": button}, f"key.{button}", aria_keyshortcuts=key)
        for button, (text, key) in KEYS.items()
    )
    undo = {"hold": Button.BACK}
    box = h(
        "section.box",
        h("img.oled", src=_picture(scene.pixels), alt=" / ".join(scene.text)),
        h("div.keys", keys),
        controls.post("gesture", _("Hold BACK to undo"), undo, "quiet", aria_keyshortcuts="u"),
        h("p.hint", _("Keys: R, ↑, ↓, Esc, and U to undo.")),
    )
    cards = [_card(card, name, card in scene.out) for card, name in scene.hand.items()]
    links = (
        h("a.button.quiet", card_name(seat, scene.seats), href=link, target="_blank")
        for seat, link in scene.links.items()
    )
    return frame.sheet(
        "simulator",
        scenario.name,
        _("Simulator"),
        h("div.stack", box, panel("links", _("Pages"), h("nav.choices", links))),
        panel("hand", _("Cards to tap"), h("div", cards, _card(BLANK_CARD, _("Blank card"), True))),
    )


def _card(card: str, name: str, out: bool) -> Html:
    return controls.post(
        "gesture", name, {"tap": card}, "playing-card.out" if out else "playing-card"
    )


def _picture(pixels: bytes) -> str:
    file = BytesIO()
    Image.frombytes("1", (WIDTH, HEIGHT), pixels).save(file, "png")
    return f"data:image/png;base64,{b64encode(file.getvalue()).decode()}"
