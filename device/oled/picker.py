"""Picks one of many by thirds: 27 names take three presses, and 243 take five."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise

from quartermaster.device.oled.pages import SIGNS, Choice, Context, Fork, Page
from quartermaster.device.oled.screen.model import shorten

Options = Callable[[Context], Sequence[Choice]]

ROW = 20  # characters beside a button's sign, on each of two rows


def picker(
    title: str,
    options: Options,
    context: Context,
    path: tuple[int, ...] = (),
    harmless: bool = False,
) -> Page | None:
    """`path` has the thirds that were picked so far."""
    left = sorted(options(context), key=lambda choice: in_order(choice.label))
    for n in path:
        left = _thirds(left)[n]
    names = [choice.label for choice in left]
    keys = {}
    for n, (button, third) in enumerate(zip(SIGNS, _thirds(left), strict=True)):
        if len(third) == 1:
            keys[button] = third[0]
        elif third:
            onward = partial(picker, title, options, path=(*path, n), harmless=harmless)
            keys[button] = Choice(_label([choice.label for choice in third], names), open=onward)
    return Fork(title, keys, harmless) if keys else None


def in_order(name: str) -> list[str]:
    """As a dictionary has it, but with 9 before 10."""
    parts = re.split(r"(\d+)", _plain(name))
    return [part.zfill(9) if part.isdecimal() else part for part in parts]


def _thirds(choices: list[Choice]) -> list[list[Choice]]:
    cuts = (round(len(choices) * n / 3) for n in range(4))
    return [choices[start:stop] for start, stop in pairwise(cuts)]


def _label(third: list[str], names: list[str]) -> str:
    """All its names if they fit. Otherwise from where to where it runs, as on a dictionary."""
    whole = ", ".join(third)
    if len(whole) <= 2 * ROW:
        return whole
    first, last = third[0], third[-1]
    others = [name for name in names if name not in third]
    start, end = _guide(first, others), _guide(last, others)
    span = f"{start} – {end}"
    if len(span) > ROW or start == end:
        return f"{shorten(first, ROW - 2)} –\n{shorten(last, ROW)}"
    return f"{span}\n{whole[: ROW - 1].rstrip()}…"


def _guide(name: str, others: list[str]) -> str:
    """As little of its beginning as no name in another third has. A number is kept whole."""
    plain = [_plain(other) for other in others]
    for step in re.finditer(r"\d+|\S", name):
        start = name[: step.end()]
        begins_so = re.compile(
            re.escape(_plain(start)) + (r"(?!\d)" if step[0].isdecimal() else "")
        )
        if not any(map(begins_so.match, plain)):
            return start
    return name


def _plain(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
