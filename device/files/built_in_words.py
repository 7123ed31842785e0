"""The built-in scenarios are written in English, and the catalogues translate them."""

from collections.abc import Iterator
from typing import Any

from quartermaster.device.i18n import pgettext

CONTEXT = "scenario"


def worded(table: dict[str, Any]) -> Iterator[tuple[dict[str, Any], str]]:
    """Each setting that a player reads, as its table and key. Ids are the same in any language."""
    for key, value in table.items():
        if key in ("name", "text"):
            yield table, key
        elif isinstance(value, list):
            for entry in value:
                yield from worded(entry) if isinstance(entry, dict) else ()


def translate(table: dict[str, Any]) -> None:
    for holder, key in worded(table):
        holder[key] = pgettext(CONTEXT, holder[key])
