import glob
import os
import signal
import sys
import tempfile
import threading
import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import click

from quartermaster.device.cli import options
from quartermaster.device.daemon import launch
from quartermaster.device.daemon.box import Box
from quartermaster.device.daemon.equipment import Equipment
from quartermaster.device.errors import UserError
from quartermaster.device.files.config import Config, site
from quartermaster.device.i18n import _
from quartermaster.device.sim import headless
from quartermaster.device.sim.script import Script, ScriptClock
from quartermaster.device.sim.simulator import Simulator, paper_deck
from quartermaster.device.store.records import Pack
from quartermaster.drivers.emulators.rig import Rig
from quartermaster.drivers.settings import ReaderSettings


@click.command()
@click.argument("scenario", required=False)
@click.option("--json", "as_json", is_flag=True, help="Answer each line of input in JSON.")
@click.option("--blank-cards", is_flag=True, help="Start with cards that need enrolling.")
@click.option("--new-box", is_flag=True, help="Start as a box that has never been used.")
@click.option("--stick", metavar="DIR", help="A folder that stands for a USB stick.")
@click.option("--public-url", metavar="URL", help="Where a proxy serves the page of --web.")
@click.option("--stay", is_flag=True, help="With --web, keep serving when the input has ended.")
@options.for_play
def command(
    scenario: str | None,
    as_json: bool,
    blank_cards: bool,
    new_box: bool,
    stick: str | None,
    public_url: str | None,
    stay: bool,
    new: bool,
    gm: bool | None,
    cards: Pack | None,
    encoding: str | None,
    data: Path | None,
    lang: str | None,
    reader: ReaderSettings | None,
    web: str | None,
) -> None:
    """Play on emulated hardware: in the terminal, or from piped input.

    SCENARIO is a file or a built-in scenario's name. Without one it is the demo, or the game
    last played in --data. Without --data nothing is kept.
    """
    if stay and web is None:
        raise UserError(_("--stay needs --web."))
    launch.start_log()
    signal.signal(signal.SIGTERM, lambda *_details: sys.exit(0))
    config = Config(public_url=public_url and site(public_url))
    interactive = not as_json and os.isatty(0) and os.isatty(1)
    with ExitStack() as stack:
        data = data or Path(stack.enter_context(tempfile.TemporaryDirectory()))
        equipment = Equipment(sticks=glob.escape(stick)) if stick else Equipment()
        box = stack.enter_context(closing(Box(data, equipment)))
        launch.choose_language(box, lang)
        enrolled = not (reader or blank_cards or new_box)
        if cards == "numbered":
            box.tags.lend(paper_deck())
        if new_box and not (scenario or new):
            box.open_last()
        else:
            launch.open_game(box, scenario, new, gm, encoding, cards)
        if not enrolled:
            box.tags.lend({})  # the game asks for what it lacks
        rig, clock = Rig(real_reader=reader), ScriptClock()
        now = (lambda: clock() + time.monotonic()) if interactive or stay else clock
        simulator = stack.enter_context(Simulator(box, rig, enrolled, now))
        links = [] if web is None else _serve(simulator, web, config, stack)
        if interactive:
            from quartermaster.device.sim.terminal import Terminal

            Terminal(simulator, links).run()
            return
        answered = headless.play(Script(simulator, clock), as_json)
        if stay:
            with suppress(KeyboardInterrupt):
                threading.Event().wait()
        elif web and not answered:
            click.echo(
                _("No terminal and no input, so it stops. --stay keeps it serving."), err=True
            )


def _serve(simulator: Simulator, web: str, config: Config, stack: ExitStack) -> list[str]:
    """Gives the links. They go to standard error, since standard output is the script's."""
    from quartermaster.device.web.address import Address
    from quartermaster.device.web.listing import listing
    from quartermaster.device.web.server import Server

    daemon = simulator.daemon
    server = stack.enter_context(Server(daemon, Address.parse(web), simulator, config=config))
    links = simulator.call(lambda: listing(server.url, daemon.box.whole, server.sim_token))
    click.echo("\n".join(links), err=True)
    return links
