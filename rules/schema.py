"""Fits a parsed file to a Struct, forgiving case and spaces, and notes every misfit."""

import difflib
import unicodedata
from collections.abc import Iterable
from enum import Enum, auto
from functools import cache
from typing import Any

from msgspec import Struct, field, inspect

KeyPath = tuple[str | int, ...]

MAX_ITEMS = 1000  # in any list
SPELLINGS = {"motorized": "motorised", "ammunition": "ammo"}


class Flaw(Enum):
    UNKNOWN_KEY = auto()
    REPEATED_KEY = auto()
    MISSING = auto()
    NOT_TEXT = auto()
    NOT_NUMBER = auto()
    NOT_YES_OR_NO = auto()
    NOT_LIST = auto()
    NOT_ENTRIES = auto()
    NOT_TABLE = auto()
    NOT_A_CHOICE = auto()
    NOT_AN_ADDRESS = auto()
    OUT_OF_RANGE = auto()
    TOO_LONG = auto()
    TOO_MANY = auto()
    TOO_FEW = auto()
    BAD_ID = auto()
    RESERVED_ID = auto()
    REPEATED = auto()
    UNKNOWN_SIDE = auto()
    UNKNOWN_UNIT = auto()
    UNKNOWN_LEVEL = auto()
    NOBODY_TO_SUPPORT = auto()
    NO_PRODUCTION = auto()
    WHICH_WAY = auto()
    DRY_ON_FOOT = auto()
    UNKNOWN_FIGHTER = auto()
    NEEDS_DECK = auto()
    UNKNOWN_AREA = auto()
    ROAD_TO_ITSELF = auto()
    NO_BASE = auto()
    NEEDS_MAP = auto()
    MAP_PHASES = auto()


class Problem(Struct, frozen=True):
    place: KeyPath
    flaw: Flaw
    value: object = None
    guess: str | None = None
    choices: tuple[str, ...] = ()
    limits: dict[str, int] = field(default_factory=dict)

    @property
    def likely(self) -> str | None:
        """What was probably meant. Slow among many choices, so it waits to be asked."""
        by_word = {choice.casefold(): choice for choice in self.choices}
        close = difflib.get_close_matches(str(self.value)[:100].casefold(), by_word, n=1)
        return self.guess or (by_word[close[0]] if close else None)


def tidy(text: str) -> str:
    """One line, composed accents, no control characters."""
    composed = unicodedata.normalize("NFC", text)
    if not composed.isprintable():
        seen = (c for c in composed if unicodedata.category(c) != "Cf")  # Cf has no width
        composed = "".join(c if c.isprintable() else " " for c in seen)
    return " ".join(composed.split())


def tidy_lines(text: str) -> str:
    """Its lines and its spacing stay, and whatever could command a terminal becomes a space."""
    lines = []
    for line in unicodedata.normalize("NFC", text).splitlines():
        safe = (" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in line)
        lines.append("".join(safe).rstrip())
    return "\n".join(lines).strip()


def plain_key(key: str) -> str:
    key = tidy(key).casefold().replace("-", "_").replace(" ", "_")
    return SPELLINGS.get(key, key)


def unknown(place: KeyPath, flaw: Flaw, value: object, choices: Iterable[str]) -> Problem:
    return Problem(place, flaw, value, choices=tuple(choices))


def fit(raw: object, shape: type[Struct]) -> tuple[dict[str, Any], list[Problem]]:
    """The values that fit, under their proper keys, and a problem for each one that does not."""
    fitter = _Fitter()
    return fitter.fit(raw, _describe(shape), ()) or {}, fitter.problems


@cache
def _describe(shape: type[Struct]) -> inspect.Type:
    return inspect.type_info(shape)


class _Fitter:
    def __init__(self) -> None:
        self.problems: list[Problem] = []

    def fit(self, value: object, shape: inspect.Type, place: KeyPath) -> Any:
        fitted = self._fit(value, shape, place)
        if isinstance(fitted, Problem):
            self.problems.append(fitted)
            return None
        return fitted

    def _fit(self, value: object, shape: inspect.Type, place: KeyPath) -> Any:
        match shape:
            case inspect.UnionType(types):  # an optional setting: TOML has no null
                given = next(t for t in types if not isinstance(t, inspect.NoneType))
                return self._fit(value, given, place)
            case inspect.StructType() | inspect.DictType() if not isinstance(value, dict):
                return Problem(place, Flaw.NOT_TABLE, value)
            case inspect.StructType() if isinstance(value, dict):
                return self._table(value, shape, place)
            case inspect.DictType(inspect.StrType(max_length=int())) if isinstance(value, dict):
                return self._by_name(value, shape, place)
            case inspect.DictType(value_type=of) if isinstance(value, dict):
                return {tidy(k).casefold(): self.fit(v, of, (*place, k)) for k, v in value.items()}
            case inspect.VarTupleType(item_type=of):
                return self._list(value, of, place)
            case inspect.BoolType():
                if not isinstance(value, bool):
                    return Problem(place, Flaw.NOT_YES_OR_NO, value)
                return value
            case inspect.IntType() | inspect.FloatType():
                return _number(value, shape, place)
            case inspect.StrType():
                return _text(value, shape, place)
            case inspect.LiteralType(values):
                return _choice(value, values, place)
            case inspect.EnumType(cls):
                return _choice(value, [member.value for member in cls], place)
        return value

    def _list(self, value: object, of: inspect.Type, place: KeyPath) -> list[Any] | Problem:
        entries = isinstance(of, inspect.StructType)
        if not isinstance(value, list):
            return Problem(place, Flaw.NOT_ENTRIES if entries else Flaw.NOT_LIST, value)
        if len(value) > MAX_ITEMS:
            return Problem(place, Flaw.TOO_MANY, len(value), limits={"high": MAX_ITEMS})
        if entries and not all(isinstance(item, dict) for item in value):
            return Problem(place, Flaw.NOT_ENTRIES, value)
        return [self.fit(item, of, (*place, n)) for n, item in enumerate(value)]

    def _by_name(self, raw: dict[str, Any], shape: inspect.DictType, at: KeyPath) -> dict[str, Any]:
        """A table whose keys are names that players will read, so they keep their case."""
        table, seen = {}, set()
        for written, value in raw.items():
            name = self.fit(written, shape.key_type, (*at, written))
            if name == "":
                self.problems.append(Problem((*at, written), Flaw.MISSING))
            elif name and name.casefold() in seen:
                self.problems.append(Problem((*at, written), Flaw.REPEATED, name))
            elif name:
                seen.add(name.casefold())
                table[name] = self.fit(value, shape.value_type, (*at, written))
        return table

    def _table(self, raw: dict[str, Any], shape: inspect.StructType, at: KeyPath) -> dict[str, Any]:
        fields = {f.encode_name: f for f in shape.fields if _in_files(f.type)}
        table: dict[str, Any] = {}
        strangers = []
        for written, value in raw.items():
            key = plain_key(written)
            if key in table:
                self.problems.append(Problem((*at, key), Flaw.REPEATED_KEY, written))
            elif key in fields:
                table[key] = self.fit(value, fields[key].type, (*at, key))
            elif key != shape.tag_field:
                strangers.append(unknown((*at, written), Flaw.UNKNOWN_KEY, key, fields))
        self.problems += strangers
        for key, wanted in fields.items():
            absent = wanted.required and key not in table
            if absent and not any(key == misspelt.likely for misspelt in strangers[:10]):
                self.problems.append(Problem((*at, key), Flaw.MISSING))
        return {key: value for key, value in table.items() if value is not None}


def _in_files(shape: inspect.Type) -> bool:
    return not isinstance(shape, inspect.Metadata) or shape.extra != {"in_files": False}


def _number(value: object, shape: inspect.IntType | inspect.FloatType, place: KeyPath) -> object:
    kinds = (int,) if isinstance(shape, inspect.IntType) else (int, float)
    if isinstance(value, bool) or not isinstance(value, kinds):
        return Problem(place, Flaw.NOT_NUMBER, value)
    low = -(2**31) if shape.ge is None else shape.ge
    high = 2**31 if shape.le is None else shape.le
    if not low <= value <= high:
        return Problem(place, Flaw.OUT_OF_RANGE, value, limits={"low": int(low), "high": int(high)})
    return value


def _text(value: object, shape: inspect.StrType, place: KeyPath) -> str | Problem:
    if isinstance(value, bool) or not isinstance(value, str | int):
        return Problem(place, Flaw.NOT_TEXT, value)
    text = tidy(str(value))
    if shape.max_length and len(text) > shape.max_length:
        return Problem(place, Flaw.TOO_LONG, text, limits={"high": shape.max_length})
    if shape.min_length and not text:
        return Problem(place, Flaw.MISSING)
    return text


def _choice(value: object, choices: Iterable[object], place: KeyPath) -> object:
    by_word = {str(choice).casefold(): choice for choice in choices}
    word = tidy(str(value)).casefold()
    return by_word[word] if word in by_word else unknown(place, Flaw.NOT_A_CHOICE, value, by_word)
