"""Writes a draft into the file that it began as. What it did not change stays, remarks too."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

import tomlkit
from tomlkit.exceptions import TOMLKitError

from quartermaster.device.armies.names import Ids
from quartermaster.device.errors import UserError
from quartermaster.device.files import scenarios
from quartermaster.device.files.text import shown
from quartermaster.device.i18n import _
from quartermaster.device.web.editor.drafts import Draft, draft_of
from quartermaster.rules.scenario import MAX_UNITS, BattleScenario
from quartermaster.rules.schema import plain_key, tidy

SHORTAGES = ("fuel", "ammo")
LISTS = ("sides", "units", "supply_units")

Key = tuple[str, str]  # a section's heading, and its id if it is a list's entry


class _Section:
    """A heading with its settings and the remarks above it.

    Each is parsed alone, since tomlkit gives a remark to the table before it.
    """

    def __init__(self, text: str) -> None:
        self.document = tomlkit.parse(text.strip() + "\n")
        self.table: Any = self.document
        self.key: Key = "", ""

    @classmethod
    def headed(cls, text: str) -> "_Section":
        section = cls(text)
        [(heading, held)] = section.document.items()
        section.table = held[0] if isinstance(held, list) else held
        section.key = heading, tidy(str(section.table.get("id", "")))
        return section

    def change(self, before: Mapping[str, object], after: Mapping[str, object]) -> None:
        for key, value in after.items():
            if value != before.get(key):
                if value is None:
                    self.table.pop(key, None)
                else:
                    self.table[key] = value


class _Shown(NamedTuple):
    """What the editor shows of a section. None is a setting that goes without saying."""

    key: Key
    like: str
    settings: dict[str, object]


def editable(text: str, scenario: BattleScenario) -> str:
    """The file's text if it is strict TOML with a heading for each entry, else a clean one."""
    with suppress(TOMLKitError, ValueError):
        sections = _sections(text)
        ours = [section for section in sections if section.key[0] != "experience"]
        keys = [key for section in ours for key in (section.key[0], *section.table)]
        headed = sections[0].table.keys().isdisjoint((*LISTS, *SHORTAGES))
        if headed and all(key == plain_key(key) for key in keys):
            return text
    remarks = (line for line in text.split("\n") if line.startswith("#"))
    return "".join(f"{shown(line, 500)}\n" for line in remarks) + scenarios.to_toml(scenario)


def revised(draft: Draft) -> str:
    _require_sound(draft)
    sections, before, ids = _sections(draft.source or 'kind = "battle"'), {}, dict[str, str]()
    sections[0].table.pop("supply_units", None)  # an empty list, which an entry would clash with
    unused = Ids()
    if draft.source:
        began = require_battle(scenarios.parse(draft.source.encode(), ""))
        ids = {id_: id_ for id_ in (*began.side_ids, *began.all_units)}
        before = {part.key: part.settings for part in _shown(draft_of(began), ids)}
        before["", ""]["name"] = began.name
        unused = Ids(began.names)
    for id_, name in [(s.id, s.name) for s in draft.sides] + [(u.id, u.name) for u in draft.units]:
        ids[id_] = ids.get(id_) or unused.new(name)
    texts = {section.key: section.document.as_string() for section in sections}
    after = list(_shown(draft, ids))
    removed = before.keys() - {part.key for part in after}
    kept = {section.key: [section] for section in sections if section.key not in removed}
    previous: Key = "", ""
    for key, like, settings in after:
        if key in kept:
            previous = key
            kept[key][0].change(before.get(key, {}), settings)
            continue
        heading, model = key[0], (key[0], like)
        blank = f"[[{heading}]]" if heading in LISTS else f"[{heading}]"
        new = _Section.headed(texts.get(model, blank))
        new.change({**before.get(model, {}), "name": None}, settings)
        kept[previous].append(new)
    return "\n".join(s.document.as_string() for run in kept.values() for s in run)


def require_battle(scenario: object) -> BattleScenario:
    if not isinstance(scenario, BattleScenario):
        raise UserError(_("The editor is for battles. Download a campaign to change it."))
    return scenario


def _sections(text: str) -> list[_Section]:
    parts: list[list[str]] = [[]]
    for line in text.split("\n"):
        if line.lstrip().startswith("["):
            remarks: list[str] = []
            while parts[-1] and parts[-1][-1].lstrip().startswith("#"):
                remarks.insert(0, parts[-1].pop())
            parts.append(remarks)
        parts[-1].append(line)
    top, *rest = map("\n".join, parts)
    return [_Section(top), *map(_Section.headed, rest)]


def _shown(draft: Draft, ids: Mapping[str, str]) -> Iterator[_Shown]:
    name = tidy(draft.name) or shown(" / ".join(side.name for side in draft.sides), 100)
    yield _Shown(("", ""), "", {"name": name, "last_turn": draft.last_turn})
    for shortage, turn in zip(SHORTAGES, (draft.fuel_from, draft.ammo_from), strict=True):
        if hit := [ids[side.id] for side in draft.sides if getattr(side, shortage)]:
            only = hit if len(hit) < len(draft.sides) else None
            yield _Shown((shortage, ""), "", {"from_turn": turn, "sides": only})
    for side in draft.sides:
        yield _Shown(("sides", ids[side.id]), "", {"id": ids[side.id], "name": tidy(side.name)})
    fighters = {(unit.side, unit.id) for unit in draft.units if unit.kind != "supply"}
    for unit in sorted(draft.units, key=lambda unit: unit.kind == "supply"):
        id_, settings = ids[unit.id], dict[str, object]()
        settings |= {"id": id_, "name": tidy(unit.name), "side": ids.get(unit.side, unit.side)}
        if unit.kind == "supply":
            settings["vehicles"] = unit.count if unit.count != 1 else None
            settings["carries"] = unit.carries if unit.carries != "both" else None
            served = [ids[other] for other in unit.supports if (unit.side, other) in fighters]
            settings["supports"] = served or None
        else:
            settings["motorised"] = unit.kind == "motorised"
            settings |= {"experience": unit.experience, "morale": unit.morale}
        settings["from_turn"] = unit.from_turn if unit.from_turn != 1 else None
        heading = "supply_units" if unit.kind == "supply" else "units"
        yield _Shown((heading, id_), unit.like, settings)


def _require_sound(draft: Draft) -> None:
    """What the editor lets one do wrong, in its words. `check` would speak of a file's lines."""
    if len(draft.units) > MAX_UNITS:
        raise UserError(
            _("There are too many units: the limit is {limit}.").format(limit=MAX_UNITS)
        )
    if len({tidy(side.name).casefold() for side in draft.sides} - {""}) < len(draft.sides):
        raise UserError(_("Give each side a name of its own."))
    fighting = {unit.side for unit in draft.units if unit.kind != "supply"}
    if not fighting:
        raise UserError(_("Add at least one fighting unit."))
    for unit in draft.units:
        if unit.side not in fighting:
            message = _("{value} has no fighting unit to support. Add one.")
            raise UserError(message.format(value=tidy(unit.name)))
