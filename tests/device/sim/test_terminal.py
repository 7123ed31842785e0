import asyncio

from PIL import Image

from quartermaster.device.sim import pixels
from quartermaster.device.sim.terminal import Terminal
from tests.device.table import Table
from tests.rules.play import command
from tests.scenarios import BATTLE, CAMPAIGN, WAR


def in_terminal(table, play):
    async def session():
        app = Terminal(table.sim, [])
        async with app.run_test(size=(80, 24)) as pilot:

            async def settled():
                table.screen  # noqa: B018 (waits for the panel)
                await pilot.pause()
                await pilot.pause()
                return "\n".join(strip.text for strip in app.screen._compositor.render_strips())

            await settled()
            await play(pilot, settled)

    asyncio.run(session())


def test_a_newcomer_plays_by_keys_and_mouse_in_80_by_24(sit_down):
    units = [BATTLE["units"][0] | {"name": "[bold]Tank[/]"}, *BATTLE["units"][1:]]
    table = sit_down(BATTLE | {"units": units}).tap("no-ammo")

    async def play(pilot, settled):
        await pilot.press("1", "enter")
        shown = await settled()
        assert all(row in shown for row in pixels.braille(table.rig.pixels()).splitlines())
        assert all(word in shown for word in ("ROLL", "BACK", "Undo", "Quit", "Drew [bold]Tank[/]"))
        assert len(table.screen.dice) == 2
        await pilot.click(offset=(70, 2))
        assert table.state["active"] == "foot"
        await pilot.press("u", *"dddd")
        assert table.state["deck"] == []

    in_terminal(table, play)


def test_a_new_box_is_given_a_numbered_deck_whose_keys_are_its_numbers(tmp_path):
    async def play(pilot, settled):
        await pilot.press("enter", "down", "enter", *"d" * 44, "enter")
        await settled()
        table.choose("New game", "The Bulge", "Numbered deck")
        assert "C 12 Fuel" in await settled()
        await pilot.press("2")
        assert table.screen.title == "2 King Tiger"

    with Table(tmp_path, enrolled=False) as table:
        in_terminal(table, play)


def test_the_seats_cards_stay_at_hand_during_a_campaigns_battle(sit_down):
    table = sit_down(WAR)
    for line in ("next-phase", "battle Ford guards hussars"):
        assert table.sim.call(lambda line=line: table.sim.daemon.act(command(line))).ok

    async def play(pilot, settled):
        for card in ("tank", "red"):
            table.tap(card)
            shown = await settled()
            assert all(name in shown for name in ("1 1 ", "Red army", "Blue army"))

    in_terminal(table, play)


def test_the_log_keeps_a_campaigns_secrets(sit_down):
    table = sit_down(CAMPAIGN)

    async def play(pilot, settled):
        before = await settled()
        await pilot.press("1", "up", "up", "up", "up", "1")
        assert table.state["sides"]["red"]["request"] == 5
        assert await settled() == before

    in_terminal(table, play)


def test_each_pixel_has_its_own_dot():
    image = Image.new("1", (4, 4))
    image.putpixel((0, 0), 255)
    image.putpixel((3, 3), 255)
    assert (pixels.braille(image), pixels.half_blocks(image)) == ("⠁⢀", "▀   \n   ▄")
