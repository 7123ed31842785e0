"""A draft is written into its file, and nothing else in the file changes."""

import random

import msgspec
import pytest
from msgspec.structs import replace

from quartermaster.device.errors import UserError
from quartermaster.device.files import scenarios
from quartermaster.device.web.editor.drafts import Draft, Side, Unit, draft_of
from quartermaster.device.web.editor.revising import editable, revised

FILE = """\
# Played at the club in May.
experience_test = "under"
kind = "battle"
name = "Ford"
stop_cards = 2
dice = "own"

[experience]
raw = 9 # the militia

[fuel]
from_turn = 2
runs_out_on = 8

[[sides]]
id = "red"

[[sides]]
id = "blue"

# Red's tanks
[[units]]
id = "T34"
side = "red"
motorised = true
morale = 7 # shaken
fire_dice = 4

[[supply_units]]
id = "zis"
side = "red"
supports = ["T34"]
on_table = true
experience = "elite"

# Blue holds the ford
[[units]]
id = "militia"
side = "blue"
experience = "raw"

[[events]]
id = "rain"
text = "No air support."
"""


def load(text):
    return scenarios.parse(text.encode(), "ford.toml")


def begin(text=FILE):
    """The draft as the phone sends it back, and its units by id."""
    scenario = load(text)
    sent = msgspec.json.encode(draft_of(scenario, editable(text, scenario)))
    draft = msgspec.json.decode(sent, type=Draft)
    return draft, {unit.id: unit for unit in draft.units}


@pytest.mark.parametrize("name", ["", "demo", "bulge", "bridgehead"])
def test_a_draft_that_is_left_alone_gives_the_same_file(name):
    text = scenarios.locate(name).read_text() if name else FILE
    assert revised(begin(text)[0]) == text


def test_one_change_changes_one_line():
    draft, units = begin()
    units["T34"].morale = 5
    assert revised(draft) == FILE.replace("morale = 7", "morale = 5")


def test_a_renamed_unit_keeps_its_id_and_a_copy_what_is_not_shown():
    draft, units = begin()
    units["T34"].name = "Guards"
    draft.units.insert(1, replace(units["T34"], id="new 1", name="Rain"))
    units["zis"].supports.append("new 1")
    battle = load(revised(draft))
    assert [(u.id, u.name, u.fire_dice) for u in battle.units] == [
        ("T34", "Guards", 4),
        ("rain-2", "Rain", 4),
        ("militia", "militia", 2),
    ]
    assert battle.supply_units == (replace(load(FILE).trucks["zis"], supports=("T34", "rain-2")),)
    unshown = "events", "experience", "stop_cards", "dice", "fuel"
    assert [getattr(battle, key) for key in unshown] == [getattr(load(FILE), k) for k in unshown]


def test_a_removed_unit_takes_its_own_remark_and_leaves_its_neighbours():
    draft, _units = begin()
    draft.units[0] = Unit(id="new 1", name="Rifles", side="red")
    text = revised(draft)
    assert "Red's tanks" not in text and "# Blue holds the ford\n[[units]]" in text
    assert load(text).trucks["zis"].supports is None


def test_a_unit_changes_kind_and_loses_only_what_no_longer_applies():
    draft, units = begin()
    units["T34"].kind, units["zis"].kind, units["T34"].carries = "supply", "foot", "fuel"
    battle = load(revised(draft))
    assert (battle.trucks["T34"].carries, battle.trucks["T34"].morale) == ("fuel", None)
    assert battle.fighters["zis"].experience == "regular"


def test_shortages_follow_their_ticks_and_new_sides():
    draft, _units = begin()
    draft.sides.append(Side(id="new 1", name="Partisans", fuel=False, ammo=True))
    draft.ammo_from, draft.last_turn = 4, 9
    battle = load(revised(draft))
    assert (battle.fuel.sides, battle.fuel.runs_out_on) == (("red", "blue"), 8)
    assert (battle.ammo.sides, battle.ammo.from_turn, battle.last_turn) == (("partisans",), 4, 9)
    for side in draft.sides:
        side.fuel = False
    assert load(revised(draft)).fuel is None


@pytest.mark.parametrize(
    "text",
    [
        FILE.replace("stop_cards", "Stop Cards").replace("true", "True"),
        FILE.replace("motorised", "motorized"),
        FILE.replace('"No air support."', '"""No air\\\n[support]"""'),
        FILE.replace('[[sides]]\nid = "red"\n\n[[sides]]\nid = "blue"\n', "").replace(
            'dice = "own"', 'sides = [{id = "red"}, {id = "blue"}]'
        ),
        FILE.replace('name = "Ford"\n', ""),
    ],
)
def test_a_file_as_people_type_it_loses_nothing_either(text):
    draft, units = begin(text)
    units["T34"].kind = "foot"
    before, after = load(text), revised(draft)
    tank = replace(before.units[0], motorised=False)
    assert scenarios.parse(after.encode(), "x") == replace(before, units=(tank, before.units[1]))
    assert "# Played at the club in May." in after


def test_what_cannot_be_saved_is_said_without_a_files_lines():
    draft, units = begin()
    units["T34"].side = "blue"
    with pytest.raises(UserError, match=r"^zis has no fighting unit to support"):
        revised(draft)
    with pytest.raises(UserError, match=r"^Add at least one fighting unit"):
        revised(replace(draft, units=[]))
    draft.sides[1].name = " RED"
    with pytest.raises(UserError, match=r"^Give each side a name of its own"):
        revised(draft)


def shown(draft):
    """What a person sees of a draft, without the ids."""
    names = {entry.id: entry.name for entry in (*draft.sides, *draft.units)}
    fighters = {(unit.side, unit.id) for unit in draft.units if unit.kind != "supply"}
    seen = {side.name: (side.fuel, side.ammo) for side in draft.sides}
    for u in draft.units:
        served = [names[other] for other in u.supports if (u.side, other) in fighters]
        own = (u.count, u.carries, served) if u.kind == "supply" else (u.experience, u.morale)
        seen[u.name] = names[u.side], u.kind, u.from_turn, own
    return seen


@pytest.mark.parametrize("seed", range(12))
def test_whatever_is_edited_is_what_is_read_back(seed):
    dice = random.Random(seed)
    no_trucks = scenarios.to_toml(replace(load(FILE), supply_units=()))
    text = (FILE, no_trucks)[seed % 2]
    for saving in range(3):
        draft, _units = begin(text)
        sides = [side.id for side in draft.sides]
        for n in range(4):
            twin = replace(dice.choice(draft.units), id=f"new {n}", name=f'"#{saving}" é\\{n}')
            draft.units.insert(dice.randrange(len(draft.units) + 1), twin)
            unit = dice.choice(draft.units)
            unit.kind, unit.side = dice.choice(["foot", "motorised", "supply"]), dice.choice(sides)
            unit.morale, unit.from_turn = dice.choice([None, 0, 9]), dice.choice([1, 3])
            unit.count, unit.supports = dice.choice([1, 2]), [dice.choice(draft.units).id]
        draft.units.remove(dice.choice(draft.units))
        for side in draft.sides:
            side.fuel, side.ammo = dice.random() < 0.5, dice.random() < 0.5
            draft.units.append(Unit(id=f"new {side.id}", name=f"{side.id}{saving}", side=side.id))
        text = revised(draft)
        assert shown(begin(text)[0]) == shown(draft)
        assert load(text).events == load(FILE).events
