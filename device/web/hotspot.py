"""On the hotspot every name leads to the box, so a phone's check for the internet does too."""

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from quartermaster.device.html import Html, h, join
from quartermaster.device.i18n import _, language
from quartermaster.device.present.hardware import staying_on_wifi
from quartermaster.device.web import replies
from quartermaster.device.web.pages.frame import PRODUCT

ADDRESS = "192.0.2.1"  # the image's, on its own Wi-Fi
# With anything else an iPhone opens its sign-in sheet, and leaves the network when that is closed.
APPLE_SUCCESS = "<HTML><HEAD><TITLE>Success</TITLE></HEAD><BODY>Success</BODY></HTML>"
APPLE_PATHS = ("/hotspot-detect.html", "/library/test/success.html")
ANDROID_ENDINGS = ("/generate_204", "/gen_204", "/generate204")


def answer(request: Request) -> Response:
    """To a request that was meant for some other host."""
    path, agent = request.scope["path"], request.headers.get("user-agent", "")
    if path in APPLE_PATHS or agent.startswith("CaptiveNetworkSupport"):
        return replies.one_file(APPLE_SUCCESS, "text/html")
    if path.endswith(ANDROID_ENDINGS):
        return replies.one_file(_sign_in_sheet(), "text/html")
    return RedirectResponse(f"http://{ADDRESS}/", 302)


def _sign_in_sheet() -> Html:
    """It leads nowhere, since the sheet forgets any link that is opened in it."""
    viewport = h("meta", name="viewport", content="width=device-width, initial-scale=1")
    body = h(
        "body",
        h("h1", PRODUCT),
        h("p", _("This Wi-Fi leads to the box, and not to the internet.")),
        h("p", h("b", staying_on_wifi())),
        style="font: 1.2rem/1.5 system-ui, sans-serif; margin: 1.5rem",
    )
    head = h("head", viewport, h("title", PRODUCT))
    return join(Html("<!doctype html>"), h("html", head, body, lang=language.current()))
