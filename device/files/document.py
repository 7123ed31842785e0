"""Reads TOML as people type it, and remembers the line of everything in it."""

import json
import re
import tomllib
from collections import Counter
from collections.abc import Collection
from typing import Any

from quartermaster.device.errors import UserError
from quartermaster.device.files.statements import (
    MAX_DEPTH,
    PastLimit,
    Statement,
    statements,
    too_deep,
    too_many_entries,
)
from quartermaster.device.files.text import MB, decode, require_size, shown
from quartermaster.device.i18n import _
from quartermaster.rules.schema import MAX_ITEMS, KeyPath, plain_key

MAX_BYTES = 2 * MB
MAX_SETTINGS = 20_000
MAX_TITLE_LINES = 5
MAX_SHOWN = 50

_KEY = r"""(?:[\w-][\w -]*+|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_KEYS = rf" *+({_KEY}(?: *+\. *+{_KEY})*+) *+"
_HEADER = re.compile(rf"\[{_KEYS}\]|\[ *+\[{_KEYS}\] *+\]")
_SETTING = re.compile(rf"{_KEYS}= *+(.*)", re.DOTALL)
_LONG_DOTTED_KEY = re.compile(rf"(?:\. *+{_KEY} *+){{{MAX_DEPTH}}}")  # tomllib is quadratic in it
_STRINGS = re.compile(r""""(?:[^"\\]|\\.)*+"?|'[^']*+'?""", re.DOTALL)


class Document:
    """A setting that cannot be read is left out and noted, so that the rest can be checked too."""

    def __init__(self, data: bytes, name: str, top_keys: Collection[str]) -> None:
        self.name = shown(name, 300)
        self.top_keys = top_keys
        self.faults: list[tuple[int, str]] = []  # each with its line
        self.unread: set[KeyPath] = set()
        self.table: dict[str, Any] = {}
        self._lines: dict[KeyPath, int] = {}
        self._counts: Counter[KeyPath] = Counter()
        self._under: KeyPath = ()
        self._toml: list[str] = []  # the mended file, a statement a line
        self._origins: list[int] = []
        require_size(data, self.name, MAX_BYTES)
        try:
            self._read(decode(data, self.name))
        except PastLimit as error:
            raise self.refusal([*self.faults, error.args]) from None

    def line(self, place: KeyPath) -> int:
        """The line of that place or of what holds it; 0 for the file as a whole."""
        place = plain(place)
        holders = (place[:n] for n in range(len(place), 0, -1))
        return next((self._lines[at] for at in holders if at in self._lines), 0)

    def refusal(self, faults: list[tuple[int, str]], more: bool = False) -> UserError:
        lines = [
            _("{file}, line {line}: {problem}").format(file=self.name, line=line, problem=text)
            if line
            else _("{file}: {problem}").format(file=self.name, problem=text)
            for line, text in sorted(faults, key=lambda fault: fault[0])[:MAX_SHOWN]
        ]
        if more or len(faults) > MAX_SHOWN:
            lines.append(_("There are more problems. Mend these first."))
        elif len(lines) == 1:
            return UserError(lines[0])
        return UserError("\n  ".join([_("These problems need mending:"), *lines]))

    def _read(self, text: str) -> None:
        titles: list[Statement] = []
        for count, statement in enumerate(statements(text)):
            if len(self.faults) > MAX_SHOWN:
                raise self.refusal(self.faults)
            if header := _HEADER.fullmatch(statement.text):
                self._header(statement, _keys(header[1] or header[2]), listed=bool(header[2]))
            elif setting := _SETTING.fullmatch(statement.text):
                self._setting(statement, _keys(setting[1]), setting[2])
            elif count == len(titles) < MAX_TITLE_LINES and self._is_title(statement.text):
                titles.append(statement)
            elif not statement.text.startswith("```"):
                self._stray(statement)
        if not self._lines:
            for title in titles:
                self._stray(title)
            if self.faults:
                raise self.refusal(self.faults)
        self._assemble()

    def _is_title(self, text: str) -> bool:
        """A setting that lacks its = must not pass for one."""
        start = plain_key(re.sub(r"\W+", " ", text[:100])) + "_"
        return not text.startswith("[") and not any(
            start.startswith(f"{key}_") for key in self.top_keys
        )

    def _stray(self, statement: Statement) -> None:
        text = shown(statement.text)
        if text.startswith("["):
            message = _("{text} is not a heading. Write [name] or [[name]], alone on its line.")
            raise self.refusal([*self.faults, (statement.line, message.format(text=text))])
        message = _('"{text}" is not a setting. Write key = value, or put # before a remark.')
        self.faults.append((statement.line, message.format(text=text)))
        self.unread.add((*self._under, plain_key(re.split(r"[\s:]", text)[0])))

    def _header(self, statement: Statement, keys: tuple[str, ...], listed: bool) -> None:
        place = self._under = plain(keys)
        name = shown(".".join(keys))
        problem = None
        if len(keys) > MAX_DEPTH:
            problem = too_deep(MAX_DEPTH)
        elif place in self._lines and not (listed and self._counts[place]):
            problem = _(
                "[{name}] is on line {line} already. Join the two, "
                "or write [[{name}]] above each entry of a list."
            ).format(name=name, line=self._lines[place])
        elif self._counts[place] == MAX_ITEMS:
            problem = too_many_entries(name)
        if problem:  # what follows has no table to go in
            raise self.refusal([*self.faults, (statement.line, problem)])
        self._lines.setdefault(place, statement.line)
        if listed:
            self._under = (*place, self._counts[place])
            self._counts[place] += 1
            self._lines[self._under] = statement.line
        self._keep(statement, ("[[{}]]" if listed else "[{}]").format(_dotted(place)))

    def _setting(self, statement: Statement, keys: tuple[str, ...], value: str) -> None:
        place, key = (*self._under, *plain(keys)), shown(".".join(keys))
        if place in self._lines:
            message = _("{key} is set on line {line} already. Keep one, or add a missing heading.")
            self.faults.append((statement.line, message.format(key=key, line=self._lines[place])))
            return
        if len(self._toml) > MAX_SETTINGS:
            message = _("There are more than {limit} settings.")
            raise PastLimit(statement.line, message.format(limit=MAX_SETTINGS))
        self._lines[place] = statement.line
        self._lines.update(((*place, n), line) for n, line in enumerate(statement.entries))
        if problem := too_deep(MAX_DEPTH) if len(keys) > MAX_DEPTH else _bad_value(key, value):
            self.faults.append((statement.line, problem))
            self.unread.add(place)
        else:
            self._keep(statement, f"{_dotted(keys)} = {value}")

    def _keep(self, statement: Statement, toml: str) -> None:
        self._toml.append(toml)
        self._origins += [statement.line] * (1 + toml.count("\n"))

    def _assemble(self) -> None:
        try:
            self.table = tomllib.loads("\n".join(self._toml) + "\n")
        except tomllib.TOMLDecodeError as error:
            at = re.search(r"\(at line (\d+)", str(error))
            line = self._origins[int(at[1]) - 1 if at else -1]
            message = _("This clashes with an earlier setting or heading of the same name.")
            raise self.refusal([*self.faults, (line, message)]) from None


def plain(place: KeyPath) -> KeyPath:
    return tuple(plain_key(step) if isinstance(step, str) else step for step in place)


def _keys(dotted: str) -> tuple[str, ...]:
    return tuple(key.strip().strip("\"'") for key in re.findall(_KEY, dotted)[: MAX_DEPTH + 1])


def _dotted(keys: KeyPath) -> str:
    return ".".join(json.dumps(key, ensure_ascii=False) for key in keys)


def _bad_value(key: str, value: str) -> str | None:
    bare = _STRINGS.sub("s", value)
    if _LONG_DOTTED_KEY.search(bare):
        return too_deep(MAX_DEPTH)
    if re.search(r"(?<!\w)\d\w{100}", bare):
        return _("The number given for {key} is far too large.").format(key=key)
    try:
        tomllib.loads(f"key = {value}")
    except (ValueError, RecursionError):
        return _advice(value).format(key=key, value=shown(value))
    return None


def _advice(value: str) -> str:
    if not value:
        return _("{key} has no value. Give it one, or remove the line.")
    if value[0] in "[{":
        return _('{key} = {value} cannot be read. A list is written like ["one", "two"].')
    if value[0] == '"' and "\\" in value:
        return _("{key} = {value} holds a backslash. Write it twice, or use 'single quotes'.")
    if value[0] in "\"'“”„«‘’":
        return _('{key} = {value} cannot be read. Text needs one " at each end and none inside.')
    if re.match(r"[-+]?\d[^.:]*$", value):
        return _("{key} = {value} cannot be read. Write a plain number, or put text in quotes.")
    if value.casefold() in ("yes", "no", "on", "off", "oui", "non", "sí", "si"):
        return _("{key} = {value} cannot be read. Write true or false.")
    return _('{key} = {value} needs quotes. Write {key} = "{value}".')
