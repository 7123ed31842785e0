"""Each refusal of a battle as a player reads it: about whom, with which figures, by which rule."""

import pytest

from quartermaster.device.present.kinds import explain
from quartermaster.rules.refusal import Refusal
from tests.rules.test_battle import DRY, SHORT, play, truck
from tests.scenarios import BATTLE

CALLED = DRY + "end-turn; draw truck;"
MORE = [truck("mule", name="Mule", from_turn=3), truck("shells", carries="ammo", on_table=True)]

# The last line of each script is refused.
REFUSALS = {
    "draw fog": "This game has no card “fog”. (D3)",
    "destroy tank; draw tank": "Tank is destroyed. (D3)",
    "draw tank; draw tank": "Tank: already drawn. (D3)",
    "draw no-fuel": "No fuel: not due until turn 2. (D3)",
    "draw truck": "Truck: not called for this turn. (D3)",
    "correct van supply restocking; draw van": "Van: still restocking, ready in turn 3. (D3)",
    "destroy tank; fire tank": "Tank is destroyed. (D6)",
    "destroy ghost": "This game has no unit “ghost”.",
    "victory green": "This game has no side “green”.",
    "correct van ammo no": "Van is a supply unit: that is for fighting units. (D8)",
    "correct van motorised no": "Van is a supply unit: that is for fighting units. (D8)",
    "correct tank supply ready": "Tank is not a supply unit. (D8)",
    "correct tank morale 11": "The number must be from 0 to 10. (D8)",
    "correct tank experience heroic": (
        "The levels of experience are: green, regular, veteran, elite. (X2)"
    ),
    "join red \x1b": "A name needs 1 to 200 printable characters. (D9)",
    "draw tank; own dry": "Tank owes no fuel roll. (F3)",
    DRY + "move": "Tank is out of fuel and cannot move. (F4)",
    "draw tank; leave": "Tank has fuel. Only a unit without it may leave. (F4)",
    CALLED + "leave": "Truck is a supply unit: that is for fighting units. (F4)",
    "draw tank; test": "Tank has no test to take. (F6)",
    DRY + "leave; fire tank": "Tank is off the table. (F6)",
    DRY + "leave; end-turn; draw tank; move": "Tank is off the table. (F6)",
    SHORT
    + "dice 1 1; react; name-shot gun": "Gun fires with 3 dice, so that was not its shot. (A2)",
    "correct gun ammo no; fire gun": "Gun is out of ammunition: defensive fire only. (A3)",
    "deploy tank off": "Tank is not a supply unit. (S1)",
    "end-turn; deploy van off": "Deployment ends with the first card drawn. (S1)",
    "fire van": "Van is a supply unit and cannot fire. (S3)",
    DRY + "draw shells; reach foot": "Foot is not waiting for supplies. (S5)",
    SHORT + "dice 1 1; fire foot; draw shells; reach foot": (
        "Foot ran out this turn. Supplies can reach it from the next. (S4)"
    ),
    "draw tank; drive": "Tank is not a supply unit. (S5)",
    CALLED + "move": "Truck is a supply unit: that is for fighting units. (S5)",
    CALLED + "reach car": "This supply unit does not support Car. (S5)",
    CALLED + "test": "Truck has no test to take. (S6)",
    DRY + "draw shells; reach tank": "This supply unit does not carry what Tank needs. (S6)",
    CALLED + "correct truck supply empty; drive": "Truck is empty and must restock. (S8)",
    CALLED + "correct truck supply restocking; drive": "Truck is empty and must restock. (S8)",
    "deploy mule on": "Mule: not due until turn 3. (V4)",
}


@pytest.mark.parametrize("script", REFUSALS)
def test_it_is_explained(script):
    before, _, last = script.rpartition(";")
    game = play(before, supply_units=[*BATTLE["supply_units"], *MORE], supply={"card": "always"})
    with pytest.raises(Refusal) as refused:
        game(last)
    assert explain(refused.value, game.view("gm")) == REFUSALS[script]
