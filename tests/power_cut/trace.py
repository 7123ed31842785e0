"""Runs a program under strace, and gives what it did to files and what it answered."""

import os
import re
import subprocess
from pathlib import Path
from typing import NamedTuple

MODELLED = "/^(openat|write|pwrite64|ftruncate|f(data)?sync|(mkdir|rename|link|unlink)(at2?)?)$"
CALL = re.compile(r"\d+ +(\w+)\((.*)\) += (\d+)")
STRING = re.compile(r'"((?:\\x..)*)"')
OPEN_FILE = re.compile(r"(\d+)<((?:\\x..)*)>")


class Call(NamedTuple):
    name: str  # without any "at"
    paths: tuple[Path, ...] = ()
    data: bytes = b""
    number: int | None = None  # an offset or a length
    flags: str = ""


def traced(program, folder, lines=""):
    """The calls that touch the folder, in order. Each line of output is a call named "answer"."""
    log = folder.with_suffix(".strace")
    strace = ["strace", "--follow-forks", "--seccomp-bpf", "--successful-only", "-qq", "-y", "-xx"]
    strace += ["-s", "9999999", "-o", log, "-e", f"trace={MODELLED}"]
    subprocess.run(
        [*strace, *program], input=lines, text=True, stdout=subprocess.PIPE, check=True, timeout=300
    )
    calls, said = [], b""
    for match in filter(None, map(CALL.match, log.read_text().splitlines())):
        name, arguments, result = match.groups()
        if name == "write" and arguments.startswith("1<"):
            *answers, said = (said + _strings(arguments)[0][: int(result)]).split(b"\n")
            calls += [Call("answer", data=answer) for answer in answers]
        elif (call := _call(name, arguments, int(result))).paths[0].is_relative_to(folder):
            calls.append(call._replace(paths=tuple(p.relative_to(folder) for p in call.paths)))
    log.unlink()
    return calls


def _call(name, arguments, result):
    if not (file := OPEN_FILE.match(arguments)):
        paths = tuple(Path(os.fsdecode(path)) for path in _strings(arguments))
        return Call(re.sub("at2?$", "", name), paths, flags=arguments.rpartition('"')[2])
    path = Path(os.fsdecode(_bytes(file[2])))
    if name.endswith(("at", "at2")):
        return Call(re.sub("at2?$", "", name), (path / os.fsdecode(_strings(arguments)[0]),))
    data = _strings(arguments)[0][:result] if "write" in name else b""
    number = int(arguments.rpartition(" ")[2]) if name in ("pwrite64", "ftruncate") else None
    return Call(name, (path,), data, number)


def _strings(arguments):
    return [_bytes(text) for text in STRING.findall(arguments)]


def _bytes(escaped):
    return bytes.fromhex(escaped.replace("\\x", ""))
