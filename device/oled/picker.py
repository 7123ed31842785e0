"""Picks one of many by thirds: 27 names take three presses, and 243 take five."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise

from quartermaster.device.oled.pages import SIGNS, Choice, Context, Fork, Page

Options = Callable[[Context], Sequence[Choice]]
FITS = 40  # characters beside a button's sign


def picker(
    title: str, options: Options, context: Context, path: tuple[int, ...] = ()
) -> Page | None:
    """`path` has the thirds that were picked so far."""
    left = sorted(options(context), key=lambda choice: _in_order(choice.label))
    for n in path:
        left = _thirds(left)[n]
    keys = {}
    for n, (button, third) in enumerate(zip(SIGNS, _thirds(left), strict=True)):
        if len(third) == 1:
            keys[button] = third[0]
        elif third:
            whole = ", ".join(choice.label for choice in third)
            label = whole if len(whole) <= FITS else f"{third[0].label} …\n{third[-1].label}"
            keys[button] = Choice(label, open=partial(picker, title, options, path=(*path, n)))
    return Fork(title, keys) if keys else None


def _thirds(choices: list[Choice]) -> list[list[Choice]]:
    cuts = (round(len(choices) * n / 3) for n in range(4))
    return [choices[start:stop] for start, stop in pairwise(cuts)]


def _in_order(name: str) -> list[str]:
    """As the alphabet has it, but with 9 before 10."""
    plain = unicodedata.normalize("NFKD", name.casefold())
    return [part.zfill(9) if part.isdecimal() else part for part in re.split(r"(\d+)", plain)]
