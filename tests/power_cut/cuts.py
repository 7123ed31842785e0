"""Cuts the power after every call of a trace, and opens what is left."""

import random
import shutil
from typing import NamedTuple

from tests.power_cut.disk import Disk, everything

SHARES_KEPT = (0, 0.1, 0.3, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 1)


class Cut(NamedTuple):
    answered: int  # how many answers had been given
    after: str
    image: dict


def cuts(calls):
    """Different images only: with none, some or all of the unsynced changes."""
    disk, dice, answered, seen = Disk(), random.Random(1), 0, set()
    fates = [lambda share=share: dice.random() < share for share in SHARES_KEPT]
    for call in calls:
        if call.name == "answer":
            answered, seen = answered + 1, set()
        elif not disk.apply(call) or is_index(call.paths[0]):
            continue
        for image in map(disk.image, fates):
            key = hash(frozenset(item for item in image.items() if not is_index(item[0])))
            if key not in seen:
                seen.add(key)
                yield Cut(answered, " ".join(map(str, (call.name, *call.paths))), image)


def is_index(path):
    """SQLite fills it through mmap, unseen, and builds it afresh after a crash."""
    return path.name.endswith("-shm")


def put(image, folder):
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for path, content in image.items():
        if content is None:
            (folder / path).mkdir()
        else:
            (folder / path).write_bytes(content)


def check_model(calls, folder):
    """A call that the trace missed would make the whole test say nothing."""
    disk = Disk()
    for call in calls:
        if call.name != "answer":
            disk.apply(call)
    modelled = {path: data for path, data in disk.image(everything).items() if not is_index(path)}
    assert modelled == {
        path.relative_to(folder): None if path.is_dir() else path.read_bytes()
        for path in folder.rglob("*")
        if not is_index(path)
    }
