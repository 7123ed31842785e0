import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quartermaster.rules.check import BadScenario, check
from quartermaster.rules.scenario import Scenario
from quartermaster.rules.schema import Flaw


def battle(unit=(), **top):
    units = [{"id": "tank", "side": "red", **dict(unit)}]
    return {"kind": "battle", "sides": [{"id": "red"}, {"id": "blue"}], "units": units, **top}


def campaign(**top):
    return {"kind": "campaign", "sides": [{"id": "red"}, {"id": "blue"}], **top}


def event(unit=(), **settings):
    return battle(dict(unit), events=[{"id": "bonus", "text": "Go.", **settings}])


def truck(**settings):
    return battle(supply_units=[{"id": "truck", "side": "red", **settings}])


def problems(raw):
    with pytest.raises(BadScenario) as caught:
        check(raw)
    return caught.value.problems


def test_defaults():
    scenario = check(battle(ammo={}), "Skirmish")
    (tank,) = scenario.units
    assert (scenario.name, scenario.fuel, scenario.ammo.from_turn) == ("Skirmish", None, 1)
    assert (tank.name, tank.motorised, tank.experience) == ("tank", False, "regular")


def test_case_spaces_and_spelling_are_forgiven():
    typed = {"side": " RED ", "Motorized": True, "experience": "Veteran", "fire-dice": 3}
    clean = {"motorised": True, "experience": "veteran", "fire_dice": 3}
    assert check(battle(typed, Dice="OWN")) == check(battle(clean, dice="own"))


def test_levels_are_added_to_the_usual_ones():
    assert check(
        battle(experience_test="over", experience={"Guards": 3, "green": 8})
    ).experience == {
        "green": 8,
        "regular": 6,
        "veteran": 5,
        "elite": 4,
        "guards": 3,
    }
    under = check(battle(experience_test="under", experience={"regular": 3}))
    assert under.experience == {"green": 4, "regular": 3, "veteran": 6, "elite": 7}


@pytest.mark.parametrize(
    ("raw", "place", "flaw", "likely"),
    [
        (battle(kind="batle"), ("kind",), Flaw.NOT_A_CHOICE, "battle"),
        ({"sides": campaign()["sides"], "gm": True}, ("kind",), Flaw.MISSING, "campaign"),
        (battle(fuel={"from_trun": 2}), ("fuel", "from_trun"), Flaw.UNKNOWN_KEY, "from_turn"),
        (battle(fuel={}), ("fuel", "from_turn"), Flaw.MISSING, None),
        (battle(fuel=3), ("fuel",), Flaw.NOT_TABLE, None),
        (battle(dice="own", Dice="own"), ("dice",), Flaw.REPEATED_KEY, None),
        (battle({"name": True}), ("units", 0, "name"), Flaw.NOT_TEXT, None),
        (battle({"name": "x" * 201}), ("units", 0, "name"), Flaw.TOO_LONG, None),
        (battle({"morale": True}), ("units", 0, "morale"), Flaw.NOT_NUMBER, None),
        (battle({"morale": 11}), ("units", 0, "morale"), Flaw.OUT_OF_RANGE, None),
        (battle({"motorised": 1}), ("units", 0, "motorised"), Flaw.NOT_YES_OR_NO, None),
        (battle({"id": "Big tank"}), ("units", 0, "id"), Flaw.BAD_ID, "big-tank"),
        (battle({"id": "No-Fuel"}), ("units", 0, "id"), Flaw.RESERVED_ID, None),
        (battle({"id": "RED"}), ("units", 0, "id"), Flaw.REPEATED, None),
        (battle({"side": "redd"}), ("units", 0, "side"), Flaw.UNKNOWN_SIDE, "red"),
        (battle({"experience": "elit"}), ("units", 0, "experience"), Flaw.UNKNOWN_LEVEL, "elite"),
        (battle(ammo={"sides": "red"}), ("ammo", "sides"), Flaw.NOT_LIST, None),
        (battle(ammo={"sides": []}), ("ammo", "sides"), Flaw.TOO_FEW, None),
        (battle(sides=["red"]), ("sides",), Flaw.NOT_ENTRIES, None),
        (battle(units=[]), ("units",), Flaw.TOO_FEW, None),
        (battle(units=[{}] * 1001), ("units",), Flaw.TOO_MANY, None),
        (battle(experience={"guards": 4}), ("experience",), Flaw.WHICH_WAY, None),
        (campaign(battles={"experience": {}}), ("battles", "experience"), Flaw.WHICH_WAY, None),
        (battle({"fuel": False}), ("units", 0, "fuel"), Flaw.DRY_ON_FOOT, None),
        (battle({"cards": 4}), ("units", 0, "cards"), Flaw.OUT_OF_RANGE, None),
        (battle(morale={"steps": []}), ("morale", "steps"), Flaw.TOO_FEW, None),
        (battle(morale={"steps": [*"abcdefghij"]}), ("morale", "steps"), Flaw.TOO_MANY, None),
        (event(calls=["tnk"]), ("events", 0, "calls", 0), Flaw.UNKNOWN_FIGHTER, "tank"),
        (event({"cards": 2}, id="Tank/2"), ("events", 0, "id"), Flaw.RESERVED_ID, None),
        (event({"hidden": True}, id="hidden-red"), ("events", 0, "id"), Flaw.RESERVED_ID, None),
        (battle(deck="none", stop_cards=2), ("stop_cards",), Flaw.NEEDS_DECK, None),
        (truck(supports=["tnk"]), ("supply_units", 0, "supports", 0), Flaw.UNKNOWN_UNIT, "tank"),
        (truck(experience="elit"), ("supply_units", 0, "experience"), Flaw.UNKNOWN_LEVEL, "elite"),
        (truck(carries="amo"), ("supply_units", 0, "carries"), Flaw.NOT_A_CHOICE, "ammo"),
        (truck(side="blue"), ("supply_units", 0, "side"), Flaw.NOBODY_TO_SUPPORT, None),
        (campaign(sides=[{"id": "red"}]), ("sides",), Flaw.TOO_FEW, None),
        (campaign(phases=["combat"]), ("phases",), Flaw.NO_PRODUCTION, None),
        (campaign(phases=["production", "Production"]), ("phases", 1), Flaw.REPEATED, None),
    ],
)
def test_one_mistake_is_one_problem(raw, place, flaw, likely):
    assert [(p.place, p.flaw, p.likely) for p in problems(raw)] == [(place, flaw, likely)]


@pytest.mark.parametrize("id_", ["tank/2", "hidden-red"])
def test_the_ids_that_settings_make_are_free_where_they_are_not_used(id_):
    assert id_ in check(event(id=id_)).cards


def test_an_empty_list_says_how_many_it_needs():
    assert [p.limits for p in problems(truck(supports=[]))] == [{"low": 1}]


def test_a_thousand_units_are_allowed_and_supply_units_count():
    units = [{"id": f"u{n}", "side": "red"} for n in range(1000)]
    assert len(check(battle(units=units)).units) == 1000
    assert [p.flaw for p in problems(truck() | {"units": units})] == [Flaw.TOO_MANY]


KEYS = st.sampled_from(
    [
        *("id", "side", "sides", "units", "supply_units", "supports", "fuel", "ammo", "events"),
        *("experience", "experience_test", "phases", "from_turn", "truce", "name", "kind"),
        *("morale", "steps", "calls", "cards", "hidden"),
    ]
)
VALUES = st.recursive(
    st.sampled_from(["red", "tank", "", "under", "production", 0, 3, 1.5, True]) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=6,
)


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.sampled_from([truck(), campaign()]), st.dictionaries(KEYS, VALUES, max_size=2))
def test_anything_is_refused_or_can_be_saved(sound, changes):
    try:
        scenario = check(sound | changes)
    except BadScenario as bad:
        assert bad.problems
    else:
        assert msgspec.json.decode(msgspec.json.encode(scenario), type=Scenario) == scenario
