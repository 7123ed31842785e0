"""Makes a TOML file say what is wanted. What it says already stays as written, remarks too."""

import re
from collections.abc import Mapping, MutableMapping
from typing import Any, NamedTuple

import tomlkit

from quartermaster.rules.schema import plain_key, tidy

# tomlkit gives the remarks above a heading to the table before it. So that they stay with their
# own, they wait below the heading, marked, while the file is being changed.
_MARK = "#^"
_HEADING = r"^ *\[.*\] *(?:#.*)?\n"
_ABOVE = re.compile(rf"((?:^ *(?:#.*)?\n)*+)({_HEADING})?", re.MULTILINE)
_BELOW = re.compile(rf"(?:^\n)*+(?:({_HEADING})((?:{re.escape(_MARK)}.*\n)*))?", re.MULTILINE)


class Table(NamedTuple):
    """A setting may be a Table or Entries, or None to be removed. Those not named stay."""

    settings: Mapping[str, object]
    usual: Mapping[str, object]  # the values that go without saying
    needed: bool = False  # its heading means something even with nothing below it


class Entries(list[Table]):
    """A list of tables, which are told apart by their ids."""


def revise(text: str, wanted: Table) -> str:
    document = tomlkit.parse(_ABOVE.sub(_remarks_below, text.rstrip() + "\n"))
    _revise(document, wanted)
    return _BELOW.sub(_remarks_above, document.as_string())


def _revise(table: MutableMapping[str, Any], wanted: Table) -> None:
    spelt = {plain_key(key): key for key in table}
    for name, value in wanted.settings.items():
        key, usual = spelt.get(name, name), wanted.usual.get(name)
        if isinstance(value, Table):
            inner = table.get(key, {})
            _revise(inner, value)
            if key not in table and (inner or value.needed):
                table[key] = inner
        elif isinstance(value, Entries) and value:
            entries = table.get(key, [])
            _revise_entries(entries, value)
            if key not in table:
                table[key] = entries
        elif _reads_as(table.get(key, usual), value):
            continue
        elif value is None or value == usual:
            table.pop(key, None)
        else:
            table[key] = value


def _revise_entries(entries: list[Any], wanted: Entries) -> None:
    ids = {entry.settings["id"] for entry in wanted}
    for n in reversed(range(len(entries))):
        if _id(entries[n]) not in ids:
            del entries[n]
    kept = {_id(entry): entry for entry in entries}
    for n, entry in enumerate(wanted):
        written = kept.get(str(entry.settings["id"]), {})
        is_new = not written
        _revise(written, entry)
        if is_new:
            entries.insert(n, written)


def _id(entry: Mapping[str, object]) -> str:
    return next(tidy(str(value)) for key, value in entry.items() if plain_key(key) == "id")


def _reads_as(written: object, value: object) -> bool:
    if isinstance(value, str) and written is not None:
        return tidy(str(written)) == value
    return written == value


def _remarks_below(found: re.Match[str]) -> str:
    above, heading = found.groups()
    if heading is None:
        return found[0]
    return heading + "".join(f"{_MARK}{line}\n" for line in above.split("\n")[:-1])


def _remarks_above(found: re.Match[str]) -> str:
    heading, below = found.groups()
    if heading is None:
        return found[0]
    above = "".join(f"{line.removeprefix(_MARK)}\n" for line in below.split("\n")[:-1])
    return (above or "\n") + heading
