"""A draft is written into its file, and nothing else in the file changes."""

import random
import re

import msgspec
import pytest
from msgspec.structs import replace

from quartermaster.device.errors import UserError
from quartermaster.device.files import scenarios
from quartermaster.device.i18n import language
from quartermaster.device.web.editor.drafts import Area, Depot, Draft, Event, Side, Unit, draft_of
from quartermaster.device.web.editor.saving import to_toml

FILE = """\
# Played at the club in May.
kind = "battle"
name = "Ford"
stop_cards = 2
dice = "own"
experience_test = "over"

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

# Blue holds the ford
[[units]]
id = "militia"
side = "blue"
experience = "raw"

[[supply_units]]
id = "zis"
side = "red"
supports = ["T34"]
on_table = true
experience = "elite"

[[events]]
id = "rain"
text = "No air support."
"""


def load(text):
    return scenarios.parse(text.encode(), "ford.toml")


def begin(text=FILE):
    """The draft as the phone sends it back, and its units by id."""
    reading = scenarios.read_bytes(text.encode(), "ford.toml")
    sent = msgspec.json.encode(draft_of(reading.scenario, reading.text))
    draft = msgspec.json.decode(sent, type=Draft)
    return draft, {unit.id: unit for unit in draft.units}


@pytest.mark.parametrize("name", ["", "demo", "bulge", "campaign"])
def test_a_draft_that_is_left_alone_gives_the_same_file(name):
    text = scenarios.locate(name).read_text() if name else FILE
    assert to_toml(begin(text)[0]) == text


@pytest.mark.parametrize("name", scenarios.built_in())
def test_a_copy_of_a_built_in_scenario_is_that_scenario_in_the_editors_language(name):
    language.choose("fr")
    reading = scenarios.read_file(scenarios.locate(name))
    text = to_toml(draft_of(reading.scenario, reading.text))
    assert draft_of(load(text)) == draft_of(reading.scenario)
    assert re.findall("#.*", text) == re.findall("#.*", reading.text)


def test_one_change_changes_one_line():
    draft, units = begin()
    units["T34"].morale = 5
    assert to_toml(draft) == FILE.replace("morale = 7", "morale = 5")


def test_a_renamed_unit_keeps_its_id_and_a_copy_what_is_not_shown():
    draft, units = begin()
    units["T34"].name = "Guards"
    draft.units.insert(1, replace(units["T34"], id="new 1", name="Rain"))
    units["zis"].supports.append("new 1")
    battle = load(to_toml(draft))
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
    text = to_toml(draft)
    assert "Red's tanks" not in text and "# Blue holds the ford\n[[units]]" in text
    assert load(text).trucks["zis"].supports is None


def test_a_unit_changes_kind_and_loses_only_what_no_longer_applies():
    draft, units = begin()
    units["T34"].kind, units["zis"].kind, units["T34"].carries = "supply", "foot", "fuel"
    battle = load(to_toml(draft))
    assert (battle.trucks["T34"].carries, battle.trucks["T34"].morale) == ("fuel", None)
    assert battle.fighters["zis"].experience == "regular"


def test_shortages_follow_their_ticks_and_new_sides():
    draft, _units = begin()
    draft.sides.append(Side(id="new 1", name="Partisans", fuel=False, ammo=True))
    draft.ammo_from, draft.last_turn = 4, 9
    battle = load(to_toml(draft))
    assert (battle.fuel.sides, battle.fuel.runs_out_on) == (("red", "blue"), 8)
    assert (battle.ammo.sides, battle.ammo.from_turn, battle.last_turn) == (("partisans",), 4, 9)
    for side in draft.sides:
        side.fuel = False
    assert load(to_toml(draft)).fuel is None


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
        "Our spring game\n" + FILE.replace('"Ford"', "“Ford”").replace("[[units]]", "[[ Units ]]"),
        FILE.replace("[fuel]\nfrom_turn = 2\nruns_out_on = 8\n", "").replace(
            "stop_cards", "fuel.from_turn = 2\nfuel.runs_out_on = 8\nstop_cards"
        ),
    ],
)
def test_a_file_as_people_type_it_loses_nothing_either(text):
    draft, units = begin(text)
    units["T34"].kind, draft.fuel_from = "foot", 3
    before, after = load(text), to_toml(draft)
    tank = replace(before.units[0], motorised=False)
    wanted = replace(before, units=(tank, before.units[1]), fuel=replace(before.fuel, from_turn=3))
    assert scenarios.parse(after.encode(), "x") == wanted
    assert "# Played at the club in May." in after and "# shaken" in after


def test_what_cannot_be_saved_is_said_without_a_files_lines():
    draft, units = begin()
    units["T34"].side = "blue"
    with pytest.raises(UserError, match=r"^zis has no fighting unit to support"):
        to_toml(draft)
    with pytest.raises(UserError, match=r"^Add at least one fighting unit"):
        to_toml(replace(draft, units=[]))
    draft.sides[1].name = " RED"
    with pytest.raises(UserError, match=r"^Give each side a name of its own"):
        to_toml(draft)


def test_the_whole_card_game_is_written_and_can_be_taken_out_again():
    draft, units = begin()
    tank, truck = units["T34"], units["zis"]
    tank.cards, tank.ap, tank.runs_out_on, tank.arrives_on = 2, 3, 4, 5
    tank.hidden = tank.dry = tank.empty = truck.spent = truck.fixed = True
    truck.loads, draft.deck, draft.stop_cards, draft.morale_tests = 2, "box", 1, True
    draft.events.append(Event(id="new 1", name="Ура", text="On!", recurs=True, calls=["T34"]))
    battle = load(text := to_toml(draft))
    tank, truck, bonus = battle.fighters["T34"], battle.trucks["zis"], battle.events[1]
    assert (tank.cards, tank.ap, tank.runs_out_on, tank.arrives_on) == (2, 3, 4, 5)
    assert (tank.hidden, tank.fuel, tank.ammo) == (True, False, False)
    assert (truck.loads, truck.restocks, truck.fixed) == (2, False, True)
    assert (battle.deck, battle.stops, bool(battle.morale)) == ("box", ("end-turn",), True)
    assert (bonus.calls, bonus.once) == (("T34",), False)
    assert load(to_toml(replace(begin()[0], source=text))) == load(FILE)


def test_a_unit_on_foot_does_not_start_dry_and_no_deck_has_no_stop_cards():
    draft, units = begin()
    units["militia"].dry, draft.deck = True, "none"
    battle = load(to_toml(draft))
    assert (battle.fighters["militia"].fuel, battle.stops) == (True, ())


CAMPAIGN = """\
kind = "campaign"
name = "Winter"
sides = [{ id = "north", depots = { Ford = 3 } }, { id = "south" }]

[[units]]
id = "corps"
side = "north"
motorised = true
ap = 2
fire_dice = 3
troops = [
  { id = "hussars" }, # the best
  { id = "lancers" },
]

[[units]]
id = "guard"
side = "south"
place = "the hills"
"""


def test_troops_keep_what_their_unit_gave_them_wherever_they_go():
    draft, units = begin(CAMPAIGN)
    units["lancers"].within, units["lancers"].side = "guard", "south"
    draft.units.append(Unit(id="new 1", name="Cooks", side="north", within="corps", cost=4))
    corps, guard = load(text := to_toml(draft)).units
    found = [(t.id, t.motorised, t.ap, t.fire_dice, t.cost) for t in corps.troops + guard.troops]
    assert found == [
        ("hussars", True, 2, 3, None),
        ("cooks", False, None, 2, 4),
        ("lancers", True, 2, 3, None),
    ]
    assert "# the best" in text


def test_a_campaign_gains_a_map_and_a_depot():
    draft, units = begin(CAMPAIGN)
    draft.depots.append(Depot(id="new 1", name="Le Pré", side="south", points=5))
    draft.areas = [
        Area(id="new 1", name="North", x=0, y=10, base="north", next_to=["new 2"]),
        Area(id="new 2", name="Pass", held_by="south", value=2),
    ]
    with pytest.raises(UserError, match=r"^south has no base"):
        to_toml(draft)
    draft.areas.append(Area(id="new 3", name="Port", base="south", next_to=["new 2"]))
    units["corps"].place, draft.wins_with = "new 2", 2
    campaign = load(to_toml(draft))
    assert campaign.roads == {"north": ("pass",), "pass": ("north", "port"), "port": ("pass",)}
    assert [unit.place for unit in campaign.units] == ["pass", "port"]
    assert [side.depots for side in campaign.sides] == [{"Ford": 3}, {"Le Pré": 5}]
    assert (campaign.map.wins_with, campaign.area["pass"].held_by) == (2, "south")


def test_what_only_the_rules_find_is_placed_by_a_name():
    draft, units = begin()
    units["militia"].name, units["militia"].from_turn = "Home Guard", 0
    with pytest.raises(UserError, match=r"^Home Guard: 0 is out of range"):
        to_toml(draft)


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
        text = to_toml(draft)
        assert shown(begin(text)[0]) == shown(draft)
        assert load(text).events == load(FILE).events
