"""What `run` and `sim` both do before the main loop."""

import logging
import shlex

from quartermaster.device.daemon.box import Box
from quartermaster.device.errors import UserError
from quartermaster.device.files import scenarios
from quartermaster.device.i18n import _, language
from quartermaster.device.store.errors import Damaged
from quartermaster.device.store.records import Pack


def start_log() -> None:
    """No move is ever logged: the log is open to whoever runs the Pi (T5)."""
    logging.basicConfig(level=logging.WARNING, format="quartermaster: %(message)s")


def choose_language(box: Box, option: str | None, configured: str | None = None) -> None:
    chosen = option or box.settings.now.language or configured
    if chosen and chosen in language.LANGUAGES:
        language.choose(chosen)


def open_game(
    box: Box,
    scenario: str | None,
    new: bool,
    gm: bool | None,
    encoding: str | None,
    cards: Pack | None,
) -> None:
    try:
        if scenario or new or not box.saved.numbers():
            box.open_scenario(scenarios.locate(scenario or "demo"), new, gm, encoding, cards)
        else:
            box.open_last(or_another=False)
    except Damaged as error:
        advice = _("To go on from what can be read: {command}. To start afresh: --new.")
        words = [
            "quartermaster",
            "games",
            "recover",
            error.path.stem,
            "--data",
            str(box.saved.data),
        ]
        command = shlex.join(words)
        raise UserError(f"{error}\n{advice.format(command=command)}") from None
