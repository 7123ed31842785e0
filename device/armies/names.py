"""Names that tell units apart, and ids made of them."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import count

from quartermaster.device.armies.vocabulary import plain
from quartermaster.rules.scenario import MAX_NAME, RESERVED_IDS
from quartermaster.rules.schema import tidy

_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*m")


def clean(text: str) -> str:
    return tidy(_TERMINAL_COLOUR.sub("", text[:300]))


def distinct(names: Sequence[str]) -> list[str]:
    """Those that are the same are numbered."""
    told = [name[:MAX_NAME].rstrip() for name in names]
    uses = Counter(name.casefold() for name in told)
    taken = {name for name in uses if uses[name] == 1}
    numbers = {name: count(1) for name in uses}
    for n, name in enumerate(told):
        if uses[name.casefold()] > 1:
            numbered = (f"{name[: MAX_NAME - 5].rstrip()} {k}" for k in numbers[name.casefold()])
            told[n] = next(option for option in numbered if option.casefold() not in taken)
            taken.add(told[n].casefold())
    return told


class Ids:
    """Hands out ids that are easy to type, and each only once."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = {*RESERVED_IDS, *map(str.casefold, taken)}

    def new(self, name: str) -> str:
        stem = id_ = slug(name) or "unit"
        numbers = count(2)
        while id_ in self._taken:
            id_ = f"{stem}-{next(numbers)}"
        self._taken.add(id_)
        return id_


def slug(name: str) -> str:
    return tidy(plain(name).replace(" ", "-"))[:40]
