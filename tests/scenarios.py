"""Small scenarios for tests, as the tables that a file would parse to."""

from quartermaster.rules.check import check

SIDES = [{"id": "red", "name": "Red army"}, {"id": "blue", "name": "Blue army"}]

BATTLE = {
    "kind": "battle",
    "name": "Crossroads",
    "experience_test": "over",
    "fuel": {"from_turn": 2},
    "ammo": {"from_turn": 1},
    "sides": SIDES,
    "units": [
        {"id": "tank", "name": "Tank", "side": "red", "motorised": True, "experience": "veteran"},
        {"id": "foot", "name": "Foot", "side": "red", "morale": 7},
        {"id": "car", "name": "Car", "side": "blue", "motorised": True, "experience": "green"},
        {"id": "gun", "name": "Gun", "side": "blue", "fire_dice": 3},
    ],
    "supply_units": [
        {"id": "truck", "name": "Truck", "side": "red"},
        {"id": "van", "name": "Van", "side": "blue", "supports": ["gun"], "on_table": True},
    ],
}

# As settings for `battle`: all of G1 to G6, F7, S9 and V6.
CARD_GAME = {
    "experience_test": None,
    "fuel": {"from_turn": 1},
    "morale": {},
    "units": [
        {"id": "tank", "name": "Tank", "side": "red", "motorised": True, "runs_out_on": 4}
        | {"cards": 2, "morale": 8},
        {"id": "foot", "name": "Foot", "side": "red", "morale": 6, "cards": 2, "ap": 2},
        {"id": "lorry", "name": "Lorry", "side": "red", "motorised": True, "fuel": False},
        {"id": "car", "name": "Car", "side": "blue", "motorised": True, "hidden": True, "cards": 2},
        {"id": "gun", "name": "Gun", "side": "blue", "hidden": True, "ammo": False, "morale": 5},
        {"id": "paras", "name": "Paras", "side": "blue", "cards": 3, "from_turn": 2}
        | {"arrives_on": 3},
    ],
    "supply_units": [
        {"id": "truck", "name": "Truck", "side": "red", "loads": 2},
        {"id": "dump", "name": "Dump", "side": "blue", "fixed": True, "loads": 2},
    ],
    "events": [
        {"id": "bonus", "name": "Bonus", "text": "Press on.", "calls": ["tank", "lorry"]}
        | {"once": False}
    ],
}

CAMPAIGN = {
    "kind": "campaign",
    "name": "Long winter",
    "sides": [
        {**SIDES[0], "points": 10, "production": 6},
        {**SIDES[1], "points": 20, "production": 9},
    ],
    "units": [
        {"id": "guards", "name": "Guards", "side": "red", "upkeep": 4, "morale": 6},
        {"id": "militia", "name": "Militia", "side": "red", "upkeep": 2, "morale": 4},
        {"id": "lancers", "name": "Lancers", "side": "blue", "upkeep": 5, "morale": 10},
    ],
}

# Red cannot pay for its units, so from turn 2 on it fights short.
WAR = CAMPAIGN | {
    "phases": ["production", "combat", "victory"],
    "battles": {"last_turn": 6, "delivery_points": 3, "experience_test": "over"},
    "sides": [{**SIDES[0], "production": 4}, CAMPAIGN["sides"][1]],
    "units": [
        CAMPAIGN["units"][0]
        | {"troops": [{"id": "tank", "motorised": True, "experience": "elite"}, {"id": "foot"}]},
        CAMPAIGN["units"][1] | {"motorised": True, "experience": "green"},
        CAMPAIGN["units"][2] | {"troops": [{"id": "car", "name": "Car"}, {"id": "gun"}]},
        {"id": "hussars", "name": "Hussars", "side": "blue"},
    ],
}

#   west - mill - ford - town - east
#      \          /  \         /
#       wood - hill    farm - marsh
FRONT = {
    "kind": "campaign",
    "name": "River line",
    "sides": [
        {**SIDES[0], "points": 20, "production": 3, "depots": {"Barn": 6}},
        {**SIDES[1], "points": 20, "production": 3},
    ],
    "areas": [
        {"id": "west", "name": "West", "base": "red", "next_to": ["mill", "wood"]},
        {"id": "mill", "name": "Mill", "next_to": ["ford"], "production": 2, "value": 1},
        {"id": "wood", "name": "Wood", "next_to": ["hill"]},
        {"id": "hill", "name": "Hill", "next_to": ["ford"]},
        {"id": "ford", "name": "Ford", "next_to": ["town", "farm"], "value": 2},
        {"id": "farm", "name": "Farm", "next_to": ["marsh"]},
        {"id": "marsh", "name": "Marsh", "next_to": ["east"]},
        {"id": "town", "name": "Town", "held_by": "blue", "production": 4, "value": 1},
        {"id": "east", "name": "East", "base": "blue", "next_to": ["town"]},
    ],
    "units": [
        {"id": "guards", "name": "Guards", "side": "red", "upkeep": 2, "motorised": True}
        | {"troops": [{"id": "tank", "name": "Tank", "cost": 5}, {"id": "foot", "name": "Foot"}]},
        {"id": "militia", "name": "Militia", "side": "red", "upkeep": 1},
        {"id": "lancers", "name": "Lancers", "side": "blue", "upkeep": 2, "motorised": True}
        | {"troops": [{"id": "car", "name": "Car", "cost": 4}, {"id": "gun", "name": "Gun"}]},
        {"id": "hussars", "name": "Hussars", "side": "blue", "upkeep": 1, "place": "town"},
    ],
}


def front(**settings):
    return check(FRONT | settings)


def battle(**settings):
    return check({key: value for key, value in (BATTLE | settings).items() if value is not None})


def campaign(**settings):
    return check(CAMPAIGN | settings)


def war(**settings):
    return check(WAR | settings)
