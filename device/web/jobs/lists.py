"""From uploaded army lists, by way of the GM's review, to a scenario in the data folder."""

from pathlib import Path
from typing import Literal, TypeVar

import msgspec
from msgspec import Struct

from quartermaster.device import armies
from quartermaster.device.armies.names import slug
from quartermaster.device.errors import UserError
from quartermaster.device.files import scenarios
from quartermaster.device.i18n import _
from quartermaster.device.web.pages import review, setup

T = TypeVar("T")


class File(Struct):
    name: str
    content: bytes


class Files(Struct):
    files: list[File]


class Row(Struct):
    name: str
    side: int
    kind: Literal["foot", "motorised", "supply", "left-out"]
    experience: str
    morale: int | None = None


class Shortage(Struct):
    hits: int | Literal["all", "none"]
    turn: int = 1


class Review(Struct):
    """The review's form. Sides and units come by their numbers."""

    sides: dict[int, str]
    units: dict[int, Row]
    fuel: Shortage
    ammo: Shortage
    name: str = ""
    supply: bool = False


def upload(body: bytes, data: Path) -> dict[str, str]:
    files = _decode(body, Files).files
    if not files:
        raise UserError(_("Choose at least one file."))
    if len(files) == 1 and files[0].name.lower().endswith(".toml"):
        return _keep(files[0].content, files[0].name, data)
    forces = armies.read((file.content, file.name) for file in files)
    return {"html": str(review.page(forces))}


def save(body: bytes, data: Path) -> dict[str, str]:
    form = _decode(body, Review)
    if len(set(form.sides.values())) < len(form.sides):
        raise UserError(_("Give each side a name of its own."))
    units = [
        armies.Unit(
            name=row.name,
            side=form.sides.get(row.side, ""),
            motorised=row.kind == "motorised",
            supply=row.kind == "supply",
            experience=row.experience,
            morale=row.morale,
        )
        for row in form.units.values()
        if row.kind != "left-out"
    ]

    def hit(shortage: Shortage) -> tuple[str, ...]:
        return (form.sides.get(shortage.hits, ""),) if isinstance(shortage.hits, int) else ()

    terms = armies.Terms(
        name=form.name,
        fuel_from=None if form.fuel.hits == "none" else form.fuel.turn,
        ammo_from=None if form.ammo.hits == "none" else form.ammo.turn,
        fuel_sides=hit(form.fuel),
        ammo_sides=hit(form.ammo),
        supply=form.supply,
    )
    forces = armies.Forces(sides=list(form.sides.values()), units=units)
    return _keep(armies.to_toml(forces, terms).encode(), "battle.toml", data)


def _keep(toml: bytes, file: str, data: Path) -> dict[str, str]:
    stem = slug(scenarios.parse(toml, file).name)[:40] or "scenario"
    return {"go": setup.address_of(scenarios.keep(toml, stem, data).stem)}


def _decode(body: bytes, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(body, type=kind, strict=False)
    except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
        raise UserError(_("That cannot be read: {cause}.").format(cause=error)) from None
