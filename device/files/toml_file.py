"""A TOML file as people type it: mended, parsed, and able to say on which line a fault is."""

import re
import tomllib
from collections import Counter
from collections.abc import Collection, Iterator
from functools import cached_property
from typing import Any

from quartermaster.device.errors import UserError
from quartermaster.device.files import mending
from quartermaster.device.files.text import MB, decode, require_size, shown
from quartermaster.device.i18n import N_, _
from quartermaster.rules.schema import KeyPath, plain_key

MAX_BYTES = 2 * MB
MAX_SETTINGS = 20_000
MAX_COMMAS = 100_000
MAX_DEPTH = 16
MAX_SHOWN = 50

Fault = tuple[int, str]  # its line, or 0 for the whole file, and its words

_SETTING = re.compile(r"""([\w ."'\\-]+)= *(.*)""")
_HEADING = re.compile(r"(\[\[?)([^\[\]]+)\]")
# By how a value that cannot be read begins. The first that fits is given.
_ADVICE = {
    "$": N_("{key} has no value. Give it one, or remove the line."),
    r"[\[{]": N_('{key} = {value} cannot be read. A list is written like ["one", "two"].'),
    r'".*\\': N_("{key} = {value} holds a backslash. Write it twice, or use 'single quotes'."),
    "[\"'“”„«‘’]": N_(
        '{key} = {value} cannot be read. Text needs one " at each end and none inside.'
    ),
    r"[-+]?\d[^.:]*$": N_(
        "{key} = {value} cannot be read. Write a plain number, or put text in quotes."
    ),
    "(?i)(yes|no|on|off|oui|non|s[ií])$": N_(
        "{key} = {value} cannot be read. Write true or false."
    ),
    "": N_('{key} = {value} needs quotes. Write {key} = "{value}".'),
}


class TomlFile:
    """`top_keys` are the settings that may come first, and so are no title."""

    def __init__(
        self, data: bytes, name: str, top_keys: Collection[str], encoding: str | None = None
    ) -> None:
        self.name, self.top_keys = shown(name, 300), top_keys
        self.table: dict[str, Any] = {}
        self.faults: list[Fault] = []
        require_size(data, self.name, MAX_BYTES)
        text, about_encoding = decode(data, self.name, encoding)
        self.notices = [] if encoding else [self._placed(0, said) for said in about_encoding]
        self._typed = text.split("\n")
        self._lines = mending.mend(self._without_titles(text)).split("\n")
        self._require_small()

    @property
    def text(self) -> str:
        """Strict TOML, if it parses at all, with the writer's remarks."""
        return "\n".join(self._lines)

    def parse(self) -> None:
        """Fills `table`, or refuses the first line that cannot be read."""
        if fault := self._parse():
            raise self.refusal([fault])

    def salvage(self) -> None:
        """Likewise, but such a line is noted among the `faults` and the rest is used."""
        while fault := self._parse():
            self.faults.append(fault)
            at = fault[0] - 1
            if self._lines[at].startswith("[") or len(self.faults) >= MAX_SHOWN:
                del self._lines[at:]  # what follows a bad heading has no table to go in
            else:
                self._lines[at] = ""

    def line(self, place: KeyPath) -> int:
        """The line of that place or of what holds it; 0 for the file as a whole."""
        holders = (plain(place[:n]) for n in range(len(place), 0, -1))
        return next((self._places[at] for at in holders if at in self._places), 0)

    def refusal(self, faults: list[Fault], more: bool = False) -> UserError:
        """For these and the file's own faults."""
        faults = sorted(self.faults + faults, key=lambda fault: fault[0])
        lines = [self._placed(*fault) for fault in faults[:MAX_SHOWN]]
        if more or len(faults) > MAX_SHOWN:
            lines.append(_("There are more problems. Mend these first."))
        if len(lines) > 1:
            lines.insert(0, _("These problems need mending:"))
        return UserError("\n  ".join(lines))

    def _placed(self, line: int, text: str) -> str:
        message = _("{file}, line {line}: {problem}") if line else _("{file}: {problem}")
        return message.format(file=self.name, line=line, problem=text)

    def _without_titles(self, text: str) -> str:
        lines = text.split("\n")
        message = _('"{text}" is taken as a title, not a setting. Put # before a remark.')
        for number, title in mending.titles(text, self.top_keys).items():
            lines[number - 1] = f"# {shown(title, 500)}"
            self.notices.append(self._placed(number, message.format(text=shown(title))))
        return "\n".join(lines)

    def _require_small(self) -> None:
        """The parser has no limits of its own, and is quadratic in a dotted key."""
        bare = re.sub(f"{mending.QUOTED}|#.*", "_", self.text)
        if bare.count("=") + bare.count("\n[") > MAX_SETTINGS or bare.count(",") > MAX_COMMAS:
            message = _("It holds too much: the limits are {settings} settings and {items} commas.")
            raise self.refusal([(0, message.format(settings=MAX_SETTINGS, items=MAX_COMMAS))])
        if re.search(rf"(?:\.[\w -]++){{{MAX_DEPTH}}}", bare):
            raise self._too_deep()
        if re.search(r"\b\d\w{100}", bare):
            raise self.refusal([(0, _("A number in it is far too large."))])

    def _too_deep(self) -> UserError:
        message = _("It is nested too deeply: the limit is {limit} levels.")
        return self.refusal([(0, message.format(limit=MAX_DEPTH))])

    def _parse(self) -> Fault | None:
        try:
            self.table = tomllib.loads(self.text)
        except RecursionError:
            raise self._too_deep() from None
        except ValueError as error:
            at = re.search(r"\(at line (\d+)", str(error))
            line = self._begun_at(int(at[1]) if at else len(self._lines))
            return line, self._explain(line)
        return None

    def _begun_at(self, line: int) -> int:
        """An unclosed list or text is noticed only further down."""
        if self._lines[line - 1].strip() and _parses("\n".join(self._lines[: line - 1])):
            return line
        opened = (n for n in range(line - 1, 0, -1) if _opens(self._lines[n - 1]))
        return next(opened, line)

    def _explain(self, line: int) -> str:
        mended, typed = self._lines[line - 1].strip(), shown(self._typed[line - 1].strip())
        if _parses(mended):
            return _("This clashes with an earlier setting or heading of the same name.")
        if setting := _SETTING.match(mended):
            key, value = setting[1].strip('" '), setting[2]
            advice = next(words for start, words in _ADVICE.items() if re.match(start, value))
            return _(advice).format(key=shown(key), value=shown(value))
        if mended.startswith("["):
            message = _("{text} is not a heading. Write [name] or [[name]], alone on its line.")
        else:
            message = _('"{text}" is not a setting. Write key = value, or put # before a remark.')
        return message.format(text=typed)

    @cached_property
    def _places(self) -> dict[KeyPath, int]:
        """The parser keeps no lines, so they go by what each line begins with."""
        first: dict[KeyPath, int] = {}
        for place, number in _places(self._lines):
            first.setdefault(place, number)
        return first


def plain(place: KeyPath) -> KeyPath:
    return tuple(plain_key(step) if isinstance(step, str) else step for step in place)


def _places(lines: list[str]) -> Iterator[tuple[KeyPath, int]]:
    entries: Counter[KeyPath] = Counter()  # of each list, so far
    table: KeyPath = ()
    place: KeyPath = ()
    for number, line in enumerate(map(str.strip, lines), 1):
        heading, setting = _HEADING.match(line), _SETTING.match(line)
        if heading:
            place = ()
            for key in _keys(heading[2]):  # below a list, it belongs to the last entry
                place = (*place, entries[place] - 1, key) if entries[place] else (*place, key)
            table = place
            if heading[1] == "[[":
                table = (*place, entries[place])
                entries[place] += 1
            yield from ((place, number), (table, number))
        elif setting:
            place = (*table, *_keys(setting[1]))
            yield place, number
        elif line.startswith("{"):
            yield (*place, entries[place]), number
            entries[place] += 1


def _keys(dotted: str) -> KeyPath:
    return plain(tuple(key.strip("\"' ") for key in dotted.split(".")))


def _opens(line: str) -> bool:
    return bool(_SETTING.match(line.strip())) and not _parses(line)


def _parses(text: str) -> bool:
    try:
        tomllib.loads(text)
    except (ValueError, RecursionError):
        return False
    return True
