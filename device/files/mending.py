"""Undoes what keyboards and word processors do to TOML. Every line keeps its number."""

import json
import re
from collections.abc import Callable, Collection

from quartermaster.rules.schema import plain_key

MAX_TITLE_LINES = 5

QUOTED = (
    r'"""(?:[^"\\]++|\\[\s\S]|"(?!""))*+"{0,5}|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}|'[^'\n]*+'?"
)
_CURLY = r"""[“”„«][^“”»"\n]*+[“”»"]|[‘’](?:[^‘’'\n]|[’'](?=\w))*+[’']"""
_TYPING = re.compile(
    rf"{QUOTED}|#.*|(?P<curly>{_CURLY})|(?P<unseen>```.*|[\u200b-\u200f\u2060])"
    r"|(?P<space>[^\S \n])|(?P<truth>\b(?i:true|false)\b)"
)
_WORDS = r"\w[\w .-]*+"
_NAMES = re.compile(
    rf"{QUOTED}|#.*|^ *+\[ *+(?P<listed>\[)? *+(?P<heading>{_WORDS})(?(listed)\] *+)\]"
    rf"|(?P<before>(?:^|[{{,]) *+)(?P<key>{_WORDS})(?==)",
    re.MULTILINE,
)


def mend(text: str) -> str:
    """Text in quotes and remarks stay as they are."""
    return _NAMES.sub(_mend_name, _TYPING.sub(_mend_typing, text))


def _mend_typing(found: re.Match[str]) -> str:
    match found.lastgroup:
        case "curly":
            return json.dumps(found[0][1:-1], ensure_ascii=False)
        case "unseen":
            return ""
        case "space":
            return " "
        case "truth":
            return found[0].lower()
    return found[0]


def _mend_name(found: re.Match[str]) -> str:
    if found["heading"]:
        heading = _dotted(found["heading"], plain_key)
        return f"[[{heading}]]" if found["listed"] else f"[{heading}]"
    if found["key"]:  # it may be a name of the writer's own, such as a level or a depot
        return f"{found['before']}{_dotted(found['key'], str.strip)} "
    return found[0]


def _dotted(words: str, spelt: Callable[[str], str]) -> str:
    keys = map(spelt, words.split("."))
    return ".".join(key if re.fullmatch(r"[\w-]*", key, re.ASCII) else f'"{key}"' for key in keys)


def titles(text: str, top_keys: Collection[str]) -> dict[int, str]:
    """The lines of plain words above the first setting, by their numbers."""
    found: dict[int, str] = {}
    for number, typed in enumerate(text.split("\n") if "=" in text else [], 1):
        line = " ".join(typed.split()).strip("\u200b\u200e\u200f\u2060")
        if not line or line.startswith(("#", "```")):
            continue
        if len(found) == MAX_TITLE_LINES or _looks_like_a_setting(line, top_keys):
            break
        found[number] = line
    return found


def _looks_like_a_setting(line: str, top_keys: Collection[str]) -> bool:
    """`turns: 8` and `Dice own` only lack their =, so they must not be passed over."""
    key = "|".join(top_keys).replace("_", "[ _-]")
    shapes = (
        r"""\[|[^ =]+ *=|\w[\w .-]*=|["'].*["'] *=""",
        r"""[a-z_ -]+: *+(\S*$|["[])""",
        r".*: *+(\d{1,3}|true|false)$",
        rf"({key})\b",
        rf"""(?i:{key})(\b *[:"\[]| +[^A-Z ]\S*$)""",
    )
    return any(re.match(shape, line) for shape in shapes)
