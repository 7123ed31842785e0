"""The built-in scenarios are written in English, and the catalogues translate them."""

from collections.abc import Callable
from functools import partial
from typing import Any

from quartermaster.device.i18n import pgettext

CONTEXT = "scenario"


def reword(table: dict[str, Any], say: Callable[[str], str]) -> None:
    """Passes all that a player reads through `say`. Ids are the same in any language."""
    for key, value in table.items():
        if key in ("name", "text"):
            table[key] = say(value)
        elif key == "depots":
            table[key] = {say(name): points for name, points in value.items()}
        elif isinstance(value, list):
            for entry in value:
                if isinstance(entry, dict):
                    reword(entry, say)


def translate(table: dict[str, Any]) -> None:
    reword(table, partial(pgettext, CONTEXT))
