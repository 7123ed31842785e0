"""No command can hold a text that would command a terminal or break a report."""

from typing import get_args

import msgspec
import pytest
from msgspec import inspect
from msgspec.structs import replace

from quartermaster.rules import commands as cmd

FOUL, TIDY, WITH_LINES = " A\x1b[2J\x00b\r\nc\t", "A [2J b c", "A [2J b\nc"


def filled(shape, text):
    """A value of that type, with the text wherever one can go."""
    match shape:
        case inspect.StrType():
            return text
        case inspect.VarTupleType(item_type=inspect.StrType()):
            return (text,)
        case inspect.UnionType(types):
            return filled(types[0], text)
        case inspect.LiteralType(values):
            return values[0]
        case inspect.IntType():
            return 1
        case inspect.BoolType():
            return True
        case inspect.StructType(cmd.Result):
            return None  # only the very result that the rules worked out is accepted
    raise AssertionError(f"a new type of field: see that its texts are tidied: {shape}")


@pytest.mark.parametrize("kind", get_args(cmd.Command), ids=lambda kind: kind.__name__)
def test_every_text_of_every_command_is_tidied(kind):
    fields = inspect.type_info(kind).fields
    foul = {field.name: filled(field.type, FOUL) for field in fields}
    tidy = {f.name: filled(f.type, WITH_LINES if f.name == "text" else TIDY) for f in fields}
    assert msgspec.structs.asdict(kind(**foul)) == tidy
    assert replace(kind(**tidy), **foul) == kind(**tidy)


def test_so_is_one_from_a_phone_or_an_old_save():
    sent = msgspec.json.encode({"do": "commit", "side": "red", "battle": FOUL, "units": []})
    assert msgspec.json.decode(sent, type=cmd.Command).battle == TIDY
