"""Whatever is tapped and pressed, nothing breaks and every screen can be read."""

import random

import pytest

from quartermaster.device.files import scenarios
from quartermaster.device.i18n import language
from quartermaster.device.oled.screen.model import Row, Screen
from quartermaster.drivers.signals import Button, Pressed, Tapped
from tests.bench import games
from tests.device.oled.test_screens import check_layout

PRESSES = [*map(Pressed, [*Button, Button.ROLL, Button.DOWN] * 3), Pressed(Button.BACK, held=True)]


@pytest.mark.parametrize("code", language.LANGUAGES)
@pytest.mark.parametrize("name", ["demo", "bridgehead", "campaign"])
def test_at_random(tmp_path, caplog, name, code):
    language.choose(code)
    rng, screens = random.Random(name + code), set()
    with games.unwired(games.save(tmp_path, scenarios.load(scenarios.locate(name)))) as daemon:
        for _ in range(400):
            tags = sorted(daemon.context("table").cards.owners) or ["01020304"]
            tap = rng.random() < (0.05 if daemon.dialog.private else 0.25)
            daemon.emit(Tapped(rng.choice(tags)) if tap else rng.choice(PRESSES))
            daemon.step(0)
            screens.add(daemon.screen)
    assert [record.exc_text for record in caplog.records if record.exc_info] == []
    assert len(screens) > 30
    for screen in screens:
        check_layout(screen)


@pytest.mark.parametrize("dice", [(10,), (4, 4), (10, 10), (8, 8, 5), (10,) * 9])
def test_a_footer_of_two_lines_leaves_room_for_a_result(dice):
    verdict, footer = "SIN MUNICIÓN", "5 Gurkha rifles: Disparar"
    check_layout(Screen("2 Bersaglieri", "", dice, verdict, (Row("Solo defensa"),), footer, True))
