"""Opens zip files, XML and JSON within limits that no real army list comes near."""

import io
import json
import zipfile
import zlib
from typing import Any

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser, ParseError

from quartermaster.device.armies.model import Unusable
from quartermaster.device.files.text import MB
from quartermaster.device.i18n import _
from quartermaster.rules.scenario import MAX_UNITS

MAX_UNPACKED = 50 * MB
MAX_MEMBERS = 1000
MAX_NESTING = 64
MAX_ELEMENTS = 200_000  # a real roster has about 150 a unit


def unzip(data: bytes) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
            if len(members) > MAX_MEMBERS or sum(m.file_size for m in members) > MAX_UNPACKED:
                message = _("It unpacks to too much: the limit is {size} MB in {count} files.")
                raise Unusable(message.format(size=MAX_UNPACKED // MB, count=MAX_MEMBERS))
            return {member.filename: _unpack(archive, member) for member in members}
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        raise Unusable(_("It is a damaged or locked zip file. Export it again.")) from None


def _unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile  # zipfile puts no bound on the other methods' output
    with archive.open(member) as file:
        return file.read(member.file_size + 1)  # no more, even if the stated size is a lie


def _require_few(elements: int) -> None:
    if elements > MAX_ELEMENTS:
        message = _("It is too large: the limits are {units} units and {limit} elements.")
        raise Unusable(message.format(units=MAX_UNITS, limit=MAX_ELEMENTS))


def from_xml(xml: str) -> dict[str, Any]:
    """The tree as New Recruit writes it in JSON, where objects and lists take turns."""
    # Counting is far quicker than parsing. Five attributes weigh as much as an element.
    _require_few(max(xml.count("<") - xml.count("</"), xml.count("=") // 5))
    tree = _Tree()
    parser = DefusedXMLParser(target=tree, forbid_dtd=True)
    try:
        parser.feed(xml)
        parser.close()
    except DefusedXmlException:
        raise Unusable(_("It declares a DOCTYPE or entities, which no army list does.")) from None
    except ParseError as error:
        raise _damaged("XML", error.position[0]) from None
    return tree.top


def from_json(text: str) -> Any:
    _require_few(text.count("}") + text.count("]"))
    try:
        tree = json.loads(text, parse_int=float, strict=False)
    except json.JSONDecodeError as error:
        raise _damaged("JSON", error.lineno) from None
    except RecursionError:
        raise _too_deep() from None
    level = [tree]
    for _depth in range(MAX_NESTING):
        held = (node.values() if isinstance(node, dict) else node for node in level)
        level = [part for parts in held for part in parts if isinstance(part, dict | list)]
    if level:
        raise _too_deep()
    return tree


def _too_deep() -> Unusable:
    message = _("It is nested too deeply: the limit is {limit} levels.")
    return Unusable(message.format(limit=MAX_NESTING))


def _damaged(language: str, line: int) -> Unusable:
    message = _("Its {language} is damaged or cut short at line {line}. Export it again.")
    return Unusable(message.format(language=language, line=line))


class _Tree:
    def __init__(self) -> None:
        self.top: dict[str, Any] = {}
        self._open: list[Any] = []

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        name = tag.rpartition("}")[2]
        node: Any = attributes
        if len(self._open) == MAX_NESTING:
            raise _too_deep()
        if not self._open:
            self.top[name] = node
        elif isinstance(self._open[-1], list):
            self._open[-1].append(node)
        else:
            node = self._open[-1][name] = []
        self._open.append(node)

    def end(self, tag: str) -> None:
        self._open.pop()

    def data(self, text: str) -> None:
        """Text is not needed, but without this the parser takes it a line at a time."""

    def close(self) -> None:
        """The parser asks for this."""
