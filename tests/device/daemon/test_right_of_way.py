from types import SimpleNamespace

from quartermaster.device.daemon import right_of_way
from quartermaster.device.web.pages import frame
from quartermaster.drivers.signals import Button, Pressed, Tapped
from tests.bench import games


def test_a_page_waits_out_a_tap_or_a_press_but_not_a_held_button(tmp_path, monkeypatch):
    now, slept = [100.0], []
    clock = SimpleNamespace(monotonic=lambda: now[0], sleep=slept.append)
    monkeypatch.setattr(right_of_way, "time", clock)
    monkeypatch.setattr(right_of_way, "_claimed_until", 0.0)
    with games.unwired(games.save(tmp_path, games.bulge())) as daemon:
        for signal in (Tapped("04"), Pressed(Button.UP, held=True), Pressed(Button.ROLL)):
            daemon.emit(signal)
            now[0] += right_of_way.SECONDS / 3
            frame.panel("deck", "Deck")
            now[0] += 1
    assert [round(3 * seconds / right_of_way.SECONDS, 6) for seconds in slept] == [2, 2]
