"""Today's date, where the box can know it."""

from datetime import date
from functools import cache
from pathlib import Path

MODEL = Path("/sys/firmware/devicetree/base/model")
SYNCHRONISED = Path("/run/systemd/timesync/synchronized")


def today() -> date | None:
    """A Pi has no clock: until a network has told it the time, it counts on from its last run."""
    return date.today() if not _is_pi(MODEL) or SYNCHRONISED.exists() else None


@cache
def _is_pi(model: Path) -> bool:
    return model.exists() and model.read_bytes().startswith(b"Raspberry Pi")
