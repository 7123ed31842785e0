"""A disk that promises no more than POSIX does.

A write is safe once its file is synced, and a name once its folder is. Until then a power cut
keeps it or not, sector by sector and name by name.
"""

from dataclasses import dataclass, field
from pathlib import Path

SECTOR = 512


@dataclass(eq=False)
class File:
    safe: bytes = b""
    pending: list = field(default_factory=list)  # (offset, a sector's bytes), or (length, None)

    def after_cut(self, keeps):
        if not self.pending:
            return self.safe
        content = bytearray(self.safe)
        for place, data in self.pending:
            if keeps():
                content += bytes(max(0, place - len(content)))
                content[place : None if data is None else place + len(data)] = data or b""
        return bytes(content)

    def write(self, offset, data):
        while data:
            room = SECTOR - offset % SECTOR
            self.pending.append((offset, data[:room]))
            offset, data = offset + room, data[room:]


@dataclass(eq=False)
class Folder:
    safe: dict = field(default_factory=dict)
    pending: list = field(default_factory=list)  # {name: node or None}, each all or nothing

    def after_cut(self, keeps):
        names = dict(self.safe)
        for change in self.pending:
            if keeps():
                names |= change
        return {name: node for name, node in names.items() if node}


def everything():
    return True


class Disk:
    def __init__(self):
        self._top = Folder()

    def apply(self, call):
        """False if the call changed nothing."""
        path = call.paths[0]
        node = self._find(path)
        match call.name:
            case "open" if node is None:
                self._name({path: File()})
            case "open" if "O_TRUNC" in call.flags:
                node.pending.append((0, None))
            case "open":
                return False
            case "mkdir":
                self._name({path: Folder()})
            case "pwrite64":
                node.write(call.number, call.data)
            case "write":  # only ever to a new file, from start to end
                node.write(len(node.after_cut(everything)), call.data)
            case "ftruncate":
                node.pending.append((call.number, None))
            case "fsync" | "fdatasync":
                node.safe, node.pending = node.after_cut(everything), []
            case "rename":
                self._name({path: None, call.paths[1]: node})
            case "link":
                self._name({call.paths[1]: node})
            case "unlink":
                self._name({path: None})
            case _:
                raise NotImplementedError(call.name)
        return True

    def image(self, keeps):
        """Each file's content, or None for a folder. `keeps` decides on all that is not safe."""

        def walk(folder, place):
            for name, node in folder.after_cut(keeps).items():
                if isinstance(node, Folder):
                    yield place / name, None
                    yield from walk(node, place / name)
                else:
                    yield place / name, node.after_cut(keeps)

        return dict(walk(self._top, Path()))

    def _find(self, path):
        node = self._top
        for name in path.parts:
            node = node.after_cut(everything).get(name)
        return node

    def _name(self, change):
        [folder] = {path.parent for path in change}
        self._find(folder).pending.append({path.name: node for path, node in change.items()})
