import json
import zipfile

import pytest

from quartermaster.device import armies
from tests.device.armies.lists import facts, notes, read, refusal, workbook, zipped
from tests.device.files.saving import every_way
from tests.shared import SHARED, needs_shared

ROSTER = """\
<?xml version="1.0" encoding="UTF-8"?>
<roster name="Mine" xmlns="http://www.battlescribe.net/schema/rosterSchema"><forces>
<force catalogueName="Allies - Armée"><selections>
  <selection name="Doctrine" type="upgrade"/>
  <selection name="Rifles" customName="Chasseurs" type="unit"><selections>
    <selection name="Veteran Sergeant" type="model"/></selections></selection>
  <selection name="Limber" type="unit">
    <categories><category name="Transports and Tows"/></categories>
    <rules><rule name="Experience - Inexperienced"/></rules></selection>
</selections><forces><force><selections>
  <selection name="B1 bis" type="upgrade"><selections><selection name="Crew" type="upgrade">
    <profiles><profile typeName="Vehicle"/></profiles>
    <selections><selection name="Veteran" type="upgrade"/></selections>
  </selection></selections></selection>
</selections></force></forces></force></forces></roster>
"""
FACTS = [
    ("Chasseurs", "Armée", False, "regular"),
    ("Limber", "Armée", False, "green"),
    ("B1 bis", "Armée", True, "veteran"),
]


def test_a_zipped_roster():
    forces = read(zipped({"other name.ros": ROSTER, "__MACOSX/._other name.ros": "\0"}))
    assert facts(forces) == FACTS
    assert '"Doctrine" is left out' in notes(forces)


@every_way
def test_however_it_was_saved(save):
    text = ROSTER.replace(" ", "\t").replace("Allies\t-\t", "")
    assert facts(read(save(text))) == FACTS


def test_new_recruits_json():
    tank = {"name": "Tank", "type": "model", "number": 1, "categories": [{"name": "Armour"}]}
    roster = {"name": "Mine", "forces": [{"selections": [tank, tank], "rules": None}]}
    assert facts(read(json.dumps({"roster": roster}))) == [
        (f"Tank {n}", "Mine", True, "regular") for n in (1, 2)
    ]


def roster(*selections):
    return read(json.dumps({"roster": {"forces": [{"selections": selections}]}})).units


def entry(name, kind, *parts, **more):
    return {"name": name, "type": kind, "selections": parts, **more}


def test_a_formation_gives_its_units_and_a_squad_stays_one():
    company = entry("Company", "unit", entry("HQ", "unit"), categories=[{"name": "Formations"}])
    battery = entry("Battery", "unit", entry("Left", "unit"), entry("Right", "unit"))
    squad = entry("Squad", "unit", entry("Man", "model"), entry("Rhino", "unit"))
    assert [u.name for u in roster(company, battery, squad)] == ["HQ", "Left", "Right", "Squad"]


@pytest.mark.parametrize(
    ("leader", "men", "level"),
    [
        ("Veteran NCO", "Veteran Soldier", "veteran"),
        ("NCO (Inexperienced)", "Inexperienced Soldier", "green"),
        ("Veteran Sergeant", "Soldier", "regular"),
        ("NCO", "Veteran Soldier", "regular"),
    ],
)
def test_a_quality_that_all_the_men_are_named_with(leader, men, level):
    parts = entry(leader, "model"), entry(men, "upgrade", number=4), entry("Rifle", "upgrade")
    assert roster(entry("Squad", "unit", *parts))[0].experience == level


def test_a_gun_listed_as_an_upgrade_is_a_unit_and_a_selector_is_none():
    def option(name, kind):
        return entry(name, "upgrade", profiles=[{"typeName": kind}])

    period = entry("Period", "unit", option("Late war", "Reference Profile"))
    gun = entry("Howitzer", "upgrade", option("Veteran", "Unit Quality"))
    assert [(u.name, u.experience) for u in roster(period, gun)] == [("Howitzer", "veteran")]


def test_a_count():
    assert roster(entry("Truck", "model", number=3))[0].count == 3
    assert read(ROSTER.replace('"Limber"', '"Limber" number="2"')).units[1].count == 2


@needs_shared
@pytest.mark.parametrize(
    ("file", "units", "motorised"),
    [
        ("40k8_not_zipped.rosz", 9, 2),
        ("40k10_votann.rosz", 8, 3),
        ("hh3_small_game_newrecruit.rosz", 6, 2),
        ("40k10_knights_newrecruit.json", 4, 3),
        ("ww2_italian_vehicles_tab.csv", 12, 12),
    ],
)
def test_real_lists(file, units, motorised):
    found = armies.read([((SHARED / "rosters" / file).read_bytes(), file)]).units
    assert len({unit.name for unit in found}) == len(found) == units
    assert sum(unit.motorised for unit in found) == motorised


ENTITY = '<!DOCTYPE r [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;">]><roster name="&b;"/>'


SHEET = "xl/worksheets/sheet2.xml"
CELLS = """<worksheet><sheetData><row><c r="A1"><v>1</v></c></row>
<row><c r="{}"><v>2</v></c></row></sheetData></worksheet>"""


def with_part(name, data):
    parts = armies.containers.unzip(workbook(List=[["name"], ["Tank"]]))
    return zipped(parts | {name: data})


REFUSED = {
    "catalogue": (lambda: '<catalogue name="x"/>', "is a catalogue"),
    "game system": (lambda: zipped({"a.gst": "<gameSystem/>"}), "is a catalogue"),
    "web page": (lambda: "<!DOCTYPE html><html/>", "a web page (HTML). The box reads"),
    "other XML": (lambda: "<svg/>", "not a roster"),
    "RTF": (lambda: "{\\rtf1\\ansi Tank}", "document (RTF). The box reads"),
    "docx": (lambda: zipped({"word/document.xml": "<a/>"}), "word processor's document"),
    "PDF": (lambda: b"%PDF-1.4\n", "is a PDF, not a text file. The box reads"),
    "photograph": (lambda: b"\xff\xd8\xff\xe0\0\x10JFIF", "is a picture"),
    "other JSON": (lambda: '{"roster": {"forces": 3}}', "not a roster"),
    "short XML": (lambda: ROSTER[:200], "XML is damaged or cut short at line 4"),
    "short JSON": (lambda: '\n{"roster":', "JSON is damaged or cut short at line 2"),
    "short zip": (lambda: zipped({"a.ros": ROSTER})[:-30], "damaged or locked zip"),
    "bzip2": (lambda: zipped({"a.ros": ROSTER}, zipfile.ZIP_BZIP2), "damaged or locked zip"),
    "two rosters": (lambda: zipped({"a.ros": ROSTER, "b.ros": ROSTER}), "several rosters"),
    "other zip": (lambda: zipped({"content.xml": "<a/>"}), "no roster in it"),
    "xls": (lambda: b"\xd0\xcf\x11\xe0", "damaged or locked workbook"),
    "entities": (lambda: ENTITY, "DOCTYPE"),
    "xlsx damage": (lambda: with_part("xl/workbook.xml", "<a"), "damaged or locked workbook"),
    "far cell": (lambda: with_part(SHEET, CELLS.format("XFD1048576")), "rows or cells"),
    "vast sheet": (lambda: with_part(SHEET, CELLS.format("CA1000000")), "rows or cells"),
    "large sheet": (lambda: with_part(SHEET, CELLS.format("D900000")), "rows or cells"),
    "file size": (lambda: b"x" * (armies.MAX_BYTES + 1), "the limit is 10 MB"),
    "bomb": (lambda: zipped({"a.ros": bytes(51 * 2**20)}), "the limit is 50 MB"),
    "elements": (lambda: zipped({"a.ros": "<a/>" * 10**6}), "200000 elements"),
    "deep XML": (lambda: "<a>" * 10**5, "nested too deeply"),
    "deep JSON": (lambda: '{"a":' * 100 + "1" + "}" * 100, "nested too deeply"),
    "deeper JSON": (lambda: "[" * 10**6, "nested too deeply"),
    "units": (lambda: "name\n" + "x\n" * 1001, "the limit is 1000"),
    "rows": (lambda: "name\n" + "x\n" * 10**6, "the limit is 1000"),
    "cells": (lambda: "name" + ",x" * 4 * 10**6, "rows or cells"),
}


@pytest.mark.parametrize(("make", "message"), REFUSED.values(), ids=REFUSED)
def test_refusals(make, message):
    said = refusal(make())
    assert said.startswith("list.csv")
    assert message in said
