"""From the army lists that players already have to a battle scenario, in two steps.

    forces = read([(data, "army.rosz"), ...])   # sides, units and guesses, to be reviewed
    toml = to_toml(forces, Terms(supply=True))  # a scenario that `check` accepts

`notices(forces)` is what the player must be shown of it.

Both steps raise UserError. All of it is msgspec Structs, so the forces can travel as JSON.
"""

from quartermaster.device.armies.model import (
    MAX_BYTES,
    SUFFIXES,
    Forces,
    Guess,
    NoNames,
    Terms,
    Unit,
)
from quartermaster.device.armies.notices import notices
from quartermaster.device.armies.reading import read
from quartermaster.device.armies.vocabulary import COLUMNS
from quartermaster.device.armies.writing import to_toml

__all__ = [
    "COLUMNS",
    "MAX_BYTES",
    "SUFFIXES",
    "Forces",
    "Guess",
    "NoNames",
    "Terms",
    "Unit",
    "notices",
    "read",
    "to_toml",
]
