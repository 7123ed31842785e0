"""The ways in which the same text reaches us."""

import pytest

WAYS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "windows-1252": lambda text: text.encode("cp1252"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-le": lambda text: text.encode("utf-16-le"),
    "utf-16-be": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "decomposed": lambda text: text.replace("é", "e\u0301").encode(),
    "stray spaces": lambda text: text.replace("\n", " \n\n ").encode(),
    "no-break spaces": lambda text: text.replace(" ", "\xa0").encode(),
    "code fence": lambda text: f"```\n{text}```\n".encode(),
}

every_way = pytest.mark.parametrize("save", WAYS.values(), ids=WAYS)
