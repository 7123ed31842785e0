"""How one page is made from the last. It depends on those two alone, so it adds no leak (T5)."""

import re
from itertools import accumulate

# Before each row, panel, button and name in a list.
_SEAMS = re.compile(r"(?=<(?:li|section|dialog|button|main)\b|, )")


def changes(old: str, new: str) -> list[str | list[int]]:
    """`new` in parts: each is either text, or where a stretch of `old` starts and stops."""
    pieces = _SEAMS.split(old)
    starts = dict(zip(pieces, accumulate(map(len, pieces), initial=0), strict=False))
    parts: list[str | list[int]] = []
    for piece in filter(None, _SEAMS.split(new)):
        last = parts[-1] if parts else ""
        if isinstance(last, list) and old.startswith(piece, last[1]):
            last[1] += len(piece)
        elif piece in starts:
            parts.append([starts[piece], starts[piece] + len(piece)])
        else:
            parts.append(piece)
    return parts
