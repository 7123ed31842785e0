"""Debian's Arm Python under qemu-user: the processor is slowed, and the wire is not."""

import os
import shutil
import subprocess
import sys
import tomllib

from platformdirs import user_cache_path

from tests.shared import ROOT

QEMU = "qemu-aarch64-static"
TOOLS = QEMU, "mmdebstrap"
CACHE = user_cache_path("quartermaster-bench")
SYSTEM, LIBRARY = CACHE / "system", CACHE / "library"
STOCK = "circuitpython-pn532", "circuitpython-typing", "blinka", "platformdetect"
PLATFORMS = "manylinux2014_aarch64", "manylinux_2_28_aarch64", "manylinux_2_34_aarch64"


def lacking():
    return [tool for tool in TOOLS if not shutil.which(tool)]


def interpreter():
    """Its command and its environment. It is fetched the first time."""
    if not (CACHE / "complete").exists():
        _fetch()
    # The folder that mypy reads gives the source its import names.
    path = os.pathsep.join(map(str, (ROOT / "tests/typecheck", LIBRARY)))
    env = {"QEMU_LD_PREFIX": str(SYSTEM), "PYTHONHOME": str(SYSTEM / "usr"), "PYTHONPATH": path}
    # With its translated blocks chained, QEMU would be well short of ten times slower.
    return [QEMU, "-cpu", "cortex-a53", "-d", "nochain", SYSTEM / "usr/bin/python3.11"], env


def _fetch():
    shutil.rmtree(CACHE, ignore_errors=True)
    CACHE.mkdir(parents=True)
    debian = "mmdebstrap --quiet --arch=arm64 --variant=extract --include=python3,libstdc++6"
    subprocess.run([*debian.split(), "bookworm", SYSTEM], check=True)
    ours = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-compile", "--target", LIBRARY]
    pip += ["--only-binary=:all:", "--python-version=3.11", *(f"--platform={p}" for p in PLATFORMS)]
    subprocess.run([*pip, *ours], check=True)
    # Without what else these ask for, which would have to be compiled.
    subprocess.run([*pip, "--no-deps", *(f"adafruit-{name}" for name in STOCK)], check=True)
    (CACHE / "complete").touch()
