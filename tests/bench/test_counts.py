"""What keeps the box quick, as far as it can be counted without a clock."""

import subprocess
import sys

from quartermaster.device.daemon.display import DIM_AFTER
from quartermaster.device.files import scenarios
from quartermaster.device.oled.screen.layout import lay_out, urgent
from tests.bench import footprint, games, traffic
from tests.device.table import Table

HEAVY = {
    *("asyncio", "babel", "defusedxml", "fpdf", "openpyxl", "rich"),
    *("segno", "starlette", "textual", "tomlkit", "uvicorn"),
    *(f"quartermaster.device.{name}" for name in ("analysis", "armies", "printing", "sim", "web")),
    "quartermaster.drivers.emulators",
}
RUN_WITHOUT_DRIVERS = """
import sys
from quartermaster.device.cli import main
from quartermaster.device.daemon.daemon import Daemon
Daemon.run = Daemon.refresh
main(["run", "bulge", "--data", sys.argv[1], "--config", sys.argv[2]], standalone_mode=False)
print(*sys.modules)
"""


def test_a_battle_sends_little_more_than_the_bytes_that_change(tmp_path):
    bytes_ = traffic.count(tmp_path)
    assert bytes_.changed < bytes_.ours < min(2 * bytes_.changed, bytes_.luma)


def test_the_dice_and_then_the_verdict_are_sent_first(tmp_path):
    def inside(box, texts):
        left, top, right, bottom = box
        return " ".join(
            text.text
            for text in texts
            if left <= text.x and top <= text.y and text.right <= right and text.bottom <= bottom
        )

    screens = {moment.screen for moment in games.script(tmp_path) if moment.screen.dice}
    assert {len(screen.dice) for screen in screens} == {1, 2, 3}
    for screen in screens:
        dice, verdict = (inside(box, lay_out(screen)) for box in urgent(screen))
        assert dice.replace("·", " ") == " ".join(map(str, screen.dice))
        assert verdict.startswith(screen.verdict)


def test_an_idle_box_writes_to_neither_display_nor_disk(tmp_path):
    with Table(tmp_path, scenarios.locate("bulge")) as table:
        assert "Pioneers" in table.tap("pioneers").text
        before = table.rig.display.transfers, footprint.files(tmp_path)
        for _ in range(DIM_AFTER - 1):
            table.wait(1)
        table.rig.settle()
        assert (table.rig.display.transfers, footprint.files(tmp_path)) == before


def test_the_daemon_imports_nothing_heavy(tmp_path):
    config = tmp_path / "config.toml"
    config.write_text('lang = "fr"\n')
    command = [sys.executable, "-c", RUN_WITHOUT_DRIVERS, tmp_path / "data", config]
    modules = set(subprocess.check_output(command, text=True).split())
    assert "PIL.Image" in modules
    assert not modules & HEAVY
