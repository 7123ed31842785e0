"""Finds and loads scenario files."""

import tomllib
from pathlib import Path

from quartermaster.device.errors import UserError
from quartermaster.rules.check import BadScenario, check
from quartermaster.rules.scenario import Scenario

BUILT_IN = Path(__file__).parent.parent / "scenarios"


def locate(name: str) -> Path:
    """A file, or else a built-in scenario's name."""
    built_in = BUILT_IN / f"{name}.toml"
    return built_in if not Path(name).is_file() and built_in.is_file() else Path(name).resolve()


def load(path: Path) -> Scenario:
    try:
        return check(tomllib.loads(path.read_text()), path.stem)
    except (OSError, ValueError, BadScenario) as error:
        raise UserError(f"{path}: {error}") from None
