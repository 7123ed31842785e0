"""Reads TOML as people type it, and remembers the line of everything in it."""

import json
import logging
import re
import tomllib
from collections import Counter
from collections.abc import Collection
from itertools import islice

from quartermaster.device.errors import UserError
from quartermaster.device.files.text import MB, decode, require_size, shown
from quartermaster.device.i18n import N_, _
from quartermaster.rules.schema import MAX_ITEMS, KeyPath, plain_key

MAX_BYTES = 2 * MB
MAX_SETTINGS = 20_000
MAX_COMMAS = 100_000
MAX_DEPTH = 16
MAX_TITLE_LINES = 5
MAX_SHOWN = 50

log = logging.getLogger(__name__)

_TEXT = r'''"""(?:[^"\\]++|\\[\s\S]|"(?!""))*+"{0,5}|"(?:[^"\\\n]++|\\.)*+"?'''
_TEXT += r"|'''(?:[^']++|'(?!''))*+'{0,5}|'[^'\n]*+'?"
_CURLY = r"""[“”„«][^“”»"\n]*+[“”»"]|[‘’](?:[^‘’'\n]|[’'](?=\w))*+[’']"""
_WORDS = rf"{_TEXT}|{_CURLY}|[#“”„«‘’].*+|[^\[\]{{}}\n]"
# A line, and the further lines that its brackets or triple quotes hold.
_STATEMENT = rf"(?:[\s\u200b-\u200f\u2060]|#.*|```.*)*+((?:{_WORDS}|%s|.+)*+)"
_SLIP = re.compile(rf"({_TEXT})|({_CURLY})|(#.*|[\u200b-\u200f\u2060])|([^\S ])|(?i:true|false)\b")
_KEY = r"""(?:[\w-][\w -]*+|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_KEYS = rf" *+({_KEY}(?: *+\. *+{_KEY}){{,{MAX_DEPTH}}}+) *+"
_HEADING = re.compile(rf"\[( *+\[)?{_KEYS}(?(1)\] *+)\]")
_SETTING = re.compile(rf"{_KEYS}= *+(.*)", re.DOTALL)
_ADVICE = {
    "$": N_("{key} has no value. Give it one, or remove the line."),
    r"\d\w{100}": N_("The number given for {key} is far too large."),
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


class Document:
    """A setting that cannot be read is left out and noted, so that the rest can be checked too."""

    def __init__(
        self, data: bytes, name: str, top_keys: Collection[str], encoding: str | None = None
    ) -> None:
        self.name, self.top_keys = shown(name, 300), top_keys
        self.faults: list[tuple[int, str]] = []  # each with its line
        self.unread: set[KeyPath] = set()
        self._lines: dict[KeyPath, int] = {}
        self._counts: Counter[KeyPath] = Counter()  # of each list's entries
        self._under: KeyPath = ()
        self._toml: list[tuple[int, str]] = []  # the mended lines, each with its origin
        require_size(data, self.name, MAX_BYTES)
        text, remark = decode(data, self.name, encoding)
        if remark and not encoding:
            log.warning(self._placed(0, remark))
        self._brackets = _brackets(text)
        statements = list(islice(re.finditer(_STATEMENT % self._brackets, text), MAX_SETTINGS + 3))
        if len(statements) > MAX_SETTINGS + 2 or text.count(",") > MAX_COMMAS:  # 2 may be empty
            message = _("It holds too much: the limits are {settings} settings and {items} commas.")
            raise self.refusal([(0, message.format(settings=MAX_SETTINGS, items=MAX_COMMAS))])
        line, self._room_for_titles = 1, MAX_TITLE_LINES if "=" in text else 0
        for statement in statements:
            self._read(statement[1], line + text.count("\n", statement.start(), statement.start(1)))
            line += statement[0].count("\n")
        if self.faults and not self._lines:
            raise self.refusal([])
        try:
            self.table = tomllib.loads("".join(f"{toml}\n" for _line, toml in self._toml))
        except tomllib.TOMLDecodeError as error:
            at = re.search(r"\(at line (\d+)", str(error))
            message = _("This clashes with an earlier setting or heading of the same name.")
            raise self.refusal([(self._toml[int(at[1]) - 1 if at else -1][0], message)]) from None

    def line(self, place: KeyPath) -> int:
        """The line of that place or of what holds it; 0 for the file as a whole."""
        holders = (plain(place[:n]) for n in range(len(place), 0, -1))
        return next((self._lines[at] for at in holders if at in self._lines), 0)

    def refusal(self, faults: list[tuple[int, str]], more: bool = False) -> UserError:
        """For these and the document's own faults."""
        faults = sorted(self.faults + faults, key=lambda fault: fault[0])
        lines = [self._placed(*fault) for fault in faults[:MAX_SHOWN]]
        if more or len(faults) > MAX_SHOWN:
            lines.append(_("There are more problems. Mend these first."))
        heading = [_("These problems need mending:")] if lines[1:] else []
        return UserError("\n  ".join(heading + lines))

    def _placed(self, line: int, text: str) -> str:
        message = _("{file}, line {line}: {problem}") if line else _("{file}: {problem}")
        return message.format(file=self.name, line=line, problem=text)

    def _read(self, typed: str, line: int) -> None:
        text = _SLIP.sub(_mend, typed).strip()
        if heading := _HEADING.fullmatch(text):
            self._heading(_keys(heading[2]), line, listed=bool(heading[1]))
        elif setting := _SETTING.fullmatch(text):
            self._setting(_keys(setting[1]), setting[2], typed, line)
        elif text.startswith("["):  # what follows has no table to go in
            message = _("{text} is not a heading. Write [name] or [[name]], alone on its line.")
            raise self.refusal([(line, message.format(text=shown(text)))])
        elif text and self._room_for_titles and not self._lines and self._is_title(text):
            self._room_for_titles -= 1
            message = _('"{text}" is taken as a title, not a setting. Put # before a remark.')
            log.warning(self._placed(line, message.format(text=shown(text))))
        elif text:
            message = _('"{text}" is not a setting. Write key = value, or put # before a remark.')
            self.faults.append((line, message.format(text=shown(text))))
            self.unread.add((*self._under, plain_key(re.split(r"[\s:]", text[:100])[0])))

    def _is_title(self, text: str) -> bool:
        """Not `turns: 8` or `Dice own`, which are settings that lack their =."""
        key = "|".join(self.top_keys).replace("_", "[ _-]")
        labelled = r"""[^ =]+ *=|[a-z_ -]+: *+(\S*$|["[])|.*: *+(\d{1,3}|true|false)$"""
        keyed = rf"""({key})\b|(?i:{key})(\b *[:"\[]| +[^A-Z ]\S*$)"""
        return not re.match(f"{labelled}|{keyed}", text)

    def _heading(self, keys: tuple[str, ...], line: int, listed: bool) -> None:
        place: KeyPath = ()
        for key in keys:  # below a list, it belongs to the last entry
            place += (self._counts[place] - 1,) * bool(self._counts[place]) + (plain_key(key),)
        if place in self._lines and not (listed and self._counts[place]):
            message = _(
                "[{name}] is on line {line} already. Join the two, "
                "or write [[{name}]] above each entry of a list."
            ).format(name=shown(".".join(keys)), line=self._lines[place])
            raise self.refusal([(line, message)])
        self._under = (*place, self._counts[place]) if listed else place
        self._counts[place] += listed
        self._lines[self._under] = line
        self._lines.setdefault(place, line)
        self._toml.append((line, ("[[{}]]" if listed else "[{}]").format(_dotted(plain(keys)))))

    def _setting(self, keys: tuple[str, ...], value: str, typed: str, line: int) -> None:
        place, key = (*self._under, *plain(keys)), shown(".".join(keys))
        if place in self._lines:
            message = _("{key} is set on line {line} already. Keep one, or add a missing heading.")
            self.faults.append((line, message.format(key=key, line=self._lines[place])))
        elif advice := _advice(value):
            self.faults.append((line, advice.format(key=key, value=shown(value), limit=MAX_DEPTH)))
            self.unread.add(place)
        else:
            self._toml += ((line, part) for part in f"{_dotted(keys)} = {value}".split("\n"))
            if "{" in typed:
                entry = re.compile(rf"(?=\{{){self._brackets}")
                entries = islice(entry.finditer(typed, typed.find("[") + 1), MAX_ITEMS)
                for n, found in enumerate(entries):
                    self._lines[*place, n] = line + typed.count("\n", 0, found.start())
        self._lines.setdefault(place, line)


def plain(place: KeyPath) -> KeyPath:
    return tuple(plain_key(step) if isinstance(step, str) else step for step in place)


def _brackets(text: str) -> str:
    """Each level is slow to compile, and the box reads its config before its first screen."""
    depth = min(MAX_DEPTH, text.count("[") + text.count("{"))
    return rf"[\[{{](?:{_WORDS}|\n|" * depth + "(?!)" + r")*+[\]}]" * depth


def _mend(slip: re.Match[str]) -> str:
    """Undoes what keyboards and word processors do, outside quotes."""
    text, curly, unseen, space = slip.groups()
    if curly:
        return json.dumps(curly[1:-1], ensure_ascii=False)
    return text or ("" if unseen else " " if space else slip[0].lower())


def _keys(dotted: str) -> tuple[str, ...]:
    return tuple(
        key.strip(" \"'") if key[0] != '"' or _advice(key) else tomllib.loads(f"k = {key}")["k"]
        for key in re.findall(_KEY, dotted)
    )


def _dotted(keys: KeyPath) -> str:
    return ".".join(json.dumps(key, ensure_ascii=False) for key in keys)


def _advice(value: str) -> str | None:
    """For a value that cannot be read."""
    try:
        if re.sub(_TEXT, "", value).count(".") > MAX_ITEMS:  # tomllib is quadratic in dotted keys
            raise RecursionError
        repr(tomllib.loads(f"key = {value}"))  # which fails for a number of thousands of digits
    except RecursionError:
        return _("It is nested too deeply: the limit is {limit} levels.")
    except ValueError:
        return _(next(advice for start, advice in _ADVICE.items() if re.match(start, value)))
    return None
