"""A tap, and memory, with the page served to a crowd."""

import json
from contextlib import contextmanager
from itertools import cycle, islice, product

from quartermaster.device.game.saved_games import SavedGames
from quartermaster.device.i18n.language import LANGUAGES
from quartermaster.device.web.address import noted
from tests.bench import games, stopwatch
from tests.bench.boxes import Box, python
from tests.bench.table import Row, within

PHONES = 20


def measure(run):
    def serving():
        return Box(run.scratch, games.save(run.folder(), games.bulge()), "--web", "127.0.0.1:0")

    moments = games.script(run.folder())
    with serving():
        pass  # compiling takes memory that an installed box never needs
    with serving() as alone, serving() as crowded:
        with crowd(run, crowded.data) as pages:
            times = stopwatch.play([alone, crowded], moments, run.samples, poll=0)
            peak, without = crowded.mebibytes("VmHWM"), alone.mebibytes("VmHWM")
        assert min(pages) >= run.samples, f"the phones did not follow the game: {pages}"
    figure = f"card to last pixel, {PHONES} phones against none"
    yield within(figure, times[crowded]["pixel"], times[alone]["pixel"], 1.2)
    figure = f"peak memory with the page, {PHONES} phones against none"
    ratio = f"{peak / without:.2f}x"
    yield Row(figure, f"{peak:.1f} MiB", f"{without:.1f} MiB", ratio, "70 MiB", peak <= 70)


@contextmanager
def crowd(run, data, phones=PHONES):
    """Gives a list, which at the end holds how many pushes each phone had."""
    port, pushes = noted(data).rpartition(":")[2], []
    with python(run.scratch, "-m", "tests.bench.crowd", port, *_paths(data, phones)) as process:
        assert process.stdout.readline()
        yield pushes
        pushes += json.loads(process.communicate()[0])


def gm_link(data):
    return f"{noted(data)}/s/{SavedGames(data).open().token('gm')}"


def _paths(data, phones):
    """Every seat in every language, so that as many different pages as possible are drawn."""
    game = SavedGames(data).open()
    seats = [*(f"/s/{game.token(seat)}" for seat in game.seats), ""]
    paths = [f"{seat}/api/events?lang={code}" for seat, code in product(seats, LANGUAGES)]
    return islice(cycle(paths), phones)
