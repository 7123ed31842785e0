"""Names that fit the OLED and tell units apart, and ids made of them."""

import re
import textwrap
from collections import Counter
from collections.abc import Sequence
from itertools import count

from quartermaster.device.armies.vocabulary import FILLERS, plain
from quartermaster.rules.scenario import RESERVED_IDS
from quartermaster.rules.schema import tidy

WIDTH = 18  # characters of the OLED's large font
LEAST_LETTERS = 4

_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*m")


def clean(text: str) -> str:
    return tidy(_TERMINAL_COLOUR.sub("", text[:300]))


def shorten(name: str, width: int = WIDTH) -> str:
    """Drops small words, then cuts long ones. Numbers and marks tell units apart, so they stay."""
    words = name.split()

    def excess() -> int:
        return len(" ".join(words)) - width

    if excess() > 0:
        words = [word for word in words if word not in FILLERS] or words
    for n in sorted(range(len(words)), key=lambda n: -len(words[n])):
        keep = max(len(words[n]) - excess() - 1, LEAST_LETTERS)
        if excess() > 0 and keep + 1 < len(words[n]) and not re.search(r"\d", words[n][keep:]):
            words[n] = words[n][:keep].rstrip("-/.,") + "."
    while excess() > 0 and len(words) > 2:
        del words[-2]
    return " ".join(words)[:width].rstrip()


def beginning(title: str) -> str:
    """As many of its first words as fit."""
    return textwrap.wrap(title, WIDTH, break_long_words=False)[0]


def distinct(names: Sequence[str]) -> list[str]:
    """Short names, of which those that would be the same are numbered."""
    short = [shorten(name) for name in names]
    uses = Counter(name.casefold() for name in short)
    taken = {name for name in uses if uses[name] == 1}
    numbers = {name: count(1) for name in uses}
    for n, name in enumerate(names):
        shared = short[n].casefold()
        if uses[shared] > 1:
            numbered = (f"{shorten(name, WIDTH - len(f' {k}'))} {k}" for k in numbers[shared])
            short[n] = next(option for option in numbered if option.casefold() not in taken)
            taken.add(short[n].casefold())
    return short


class Ids:
    """Hands out ids that are easy to type, and each only once."""

    def __init__(self) -> None:
        self._taken = set(RESERVED_IDS)

    def new(self, name: str) -> str:
        stem = id_ = slug(name) or "unit"
        numbers = count(2)
        while id_ in self._taken:
            id_ = f"{stem}-{next(numbers)}"
        self._taken.add(id_)
        return id_


def slug(name: str) -> str:
    return tidy(plain(name).replace(" ", "-"))[:40]
