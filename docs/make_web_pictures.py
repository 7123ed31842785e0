"""Makes the pictures of the web page, from real games in Chromium.

Run it from the checkout's top: python -m docs.make_web_pictures
"""

from base64 import b64encode
from io import BytesIO
from pathlib import Path

from PIL import Image

from tests.device.web.site import Site, chromium

PICTURES = Path(__file__).parent / "pictures"
TELEVISION, LAPTOP, PHONE = (1920, 1080), (1280, 760), (360, 760)

BATTLE = """
    end-turn; draw no-ammo; destroy greyhounds; end-turn
    draw no-fuel; draw king-tiger; dice 8; move; draw pumas; dice 6; move; leave
    draw shermans-1; dice 4 4; fire; draw half-tracks; dice 9; move; end-turn
    draw gmc; reach shermans-1; draw bowsers; reach king-tiger; dice 2 2; fire anti-tank; end-turn
    draw gmc; dice 9; test; draw able; draw paratroops; draw hellcats; draw german-hq; draw airborne
    draw volksgrenadiers; destroy pioneers; draw panthers-1; draw panthers-2; dice 7; move
"""
CAMPAIGN = """
    end-turn; depot axis Tobruk 6; morale ariete 5; morale pavia 3; end-turn; depot allies Alamein 4
    request axis 8
"""
MARCHES = """
    march canadian-1 syracuse; march panzer caltagirone ragusa; end-turn
    march armored-2 caltagirone; end-turn; march infantry-1 ragusa; march livorno caltagirone
"""
SCENE = """
<body style="margin: 0; height: 100vh; background: radial-gradient(at 35% 20%, #566142, #232919)">
<img src="{television}" style="position: absolute; left: 44px; top: 48px; width: 1280px;
  border: 12px solid #060705; border-radius: 18px; box-shadow: 0 24px 60px #000a">
<img src="{phone}" style="position: absolute; right: 44px; top: 60px; width: 330px;
  border: 12px solid #060705; border-radius: 36px; box-shadow: 0 24px 60px #000a">
"""


def lines(script):
    return [line.strip() for line in script.strip().replace("\n", ";").split(";")]


def tab(browser, size, scale=1):
    viewport = dict(zip(("width", "height"), size, strict=True))
    return browser.new_page(viewport=viewport, device_scale_factor=scale, locale="en-GB")


def shoot(browser, link, size, scale=1):
    page = tab(browser, size, scale)
    page.goto(link)
    return page.screenshot(animations="disabled")


def inline(picture):
    return f"data:image/png;base64,{b64encode(picture).decode()}"


def save(name, *pictures):
    """Side by side."""
    images = [Image.open(BytesIO(picture)) for picture in pictures]
    sheet = Image.new("RGBA", (sum(i.width + 40 for i in images) - 40, images[0].height))
    for n, image in enumerate(images):
        sheet.paste(image, (n * (image.width + 40), 0))
    sheet.save(PICTURES / f"{name}.png", optimize=True)


def main():
    PICTURES.mkdir(exist_ok=True)
    with chromium() as browser, Site("bulge") as battle, Site("campaign") as campaign:
        battle.play(*lines(BATTLE))
        campaign.play(*lines(CAMPAIGN))
        television = shoot(browser, battle["table"], TELEVISION)
        phone = shoot(browser, battle["german"], PHONE, scale=2)
        scene = tab(browser, (1780, 840))
        scene.set_content(SCENE.format(television=inline(television), phone=inline(phone)))
        save("web", scene.screenshot())
        save("web-simulator", shoot(browser, battle["simulator"], LAPTOP))
        seats = [shoot(browser, campaign[seat], PHONE) for seat in ("axis", "allies", "gm")]
        save("web-campaign", *seats)
        battle.play("end-turn")
        save("web-new-turn", shoot(browser, battle["table"], (1280, 720)))
        save("web-map", *maps(browser))


def maps(browser):
    """The same moment for each general, and for the GM."""
    with Site("sicily") as site:
        site.play(*lines(MARCHES))
        for seat in ("axis", "allies", "gm"):
            page = tab(browser, PHONE)
            page.goto(site[seat])
            yield page.locator("#chart").screenshot()


if __name__ == "__main__":
    main()
