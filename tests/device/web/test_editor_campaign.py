"""The editor with a campaign, in a browser as small as a phone's."""

import re
from itertools import product

import pytest
from playwright.sync_api import expect

from quartermaster.device.files import scenarios
from tests.device.web.phones import aim, broken_words, calm, fits
from tests.device.web.site import Site, in_both_browsers
from tests.device.web.test_editor import follow, opened, paste, row, save, tap
from tests.device.web.test_map_pages import do


@pytest.fixture
def gm(tmp_path, phone):
    with Site("demo", "--data", tmp_path) as site:
        gm = phone(f"{site['gm']}/setup", 320, 640)
        follow(gm, "A new campaign")
        yield gm


def saved(data):
    [file] = scenarios.dropped(data)
    return scenarios.load(file)


def spot(page, x, y):
    page.locator("#sketch").evaluate("chart => chart.scrollIntoView()")
    box = page.locator("#sketch svg").bounding_box()
    return box["x"] + box["width"] * x / 100, box["y"] + box["height"] * y / 100


def area(page, name):
    return page.locator("#sketch").get_by_role("button", name=name)


def test_lists_become_units_and_troops(gm, tmp_path):
    for side, text in {"North": "Tanks\nRifles\nScouts\nFuel truck", "South": "Guards"}.items():
        gm.get_by_text("Add from army lists").click()
        paste(gm, side, text)
        expect(gm.get_by_label("Paste a list")).to_be_hidden()
    expect(gm.locator(".left-out")).to_contain_text("the box gives each side its supply unit")
    for name in ("Tanks", "Rifles"):
        row(gm, name).get_by_role("checkbox").check()
    gm.locator("#ticked").get_by_label("Upkeep").select_option("2")
    assert fits(gm)
    tap(gm, "Make them one unit's troops")
    gm.keyboard.type("Corps")
    opened(gm, "Tanks").get_by_label("Cost to rebuild").fill("8")
    opened(gm, "Scouts").get_by_label("Arrives in turn").fill("3")
    south = gm.locator(".force").last
    south.get_by_label("Production").fill("6")
    tap(south, "Add a depot")
    gm.locator(".fields").get_by_label("Points").fill("5")
    save(gm)
    campaign = saved(tmp_path)
    assert [(u.id, u.upkeep, u.from_turn) for u in campaign.units] == [
        ("scouts", 0, 3),
        ("guards", 0, 1),
        ("corps", 4, 1),
    ]
    troops = campaign.units[2].troops
    assert [(t.id, t.motorised, t.cost) for t in troops] == [
        ("tanks", True, 8),
        ("rifles", False, None),
    ]
    assert (campaign.sides[1].production, campaign.sides[1].depots) == (6, {"Depot": 5})


def test_a_map_is_tapped_dragged_and_joined(gm, tmp_path):
    for n, x in enumerate((10, 50, 90), 1):
        gm.touchscreen.tap(*spot(gm, x, 20))
        expect(gm.locator("#area").get_by_label("Name")).to_have_value(f"Area {n}")
    gm.mouse.move(*aim(area(gm, "Area 2")))
    gm.mouse.down()
    gm.mouse.move(*spot(gm, 50, 70), steps=3)
    gm.mouse.up()
    area(gm, "Area 3").press("ArrowDown")
    tap(gm, "Roads")
    for n in (1, 2, 2, 3, 1, 3, 3, 1):  # the last two remove the road that the two before made
        area(gm, f"Area {n}").tap()
    tap(gm, "Areas")
    area(gm, "Area 1").tap()
    gm.locator("#area").get_by_label("Base of").select_option(label="Side 1")
    tap(gm, "Save")
    expect(gm.locator(".bar .problem")).to_contain_text("Side 2 has no base")
    area(gm, "Area 3").tap()
    gm.locator("#area").get_by_label("Base of").select_option(label="Side 2")
    gm.locator("#area").get_by_label("Name").fill("Port")
    assert fits(gm)
    save(gm)
    campaign = saved(tmp_path)
    assert [(a.id, a.x, a.y, a.base) for a in campaign.areas] == [
        ("area-1", 10, 20, "side-1"),
        ("area-2", 50, 70, None),
        ("port", 90, 24, "side-2"),
    ]
    assert (campaign.roads["area-2"], campaign.roads["port"]) == (("area-1", "port"), ("area-2",))


@in_both_browsers
def test_in_spanish_from_two_pasted_lists_to_the_first_battle(tmp_path, phone):
    lists = {
        "Azules": "2x Carro T-26 (Veterano)\nMilicianos",
        "Rojos": "Legionarios\nCaballería mora",
    }
    with Site("demo", "--data", tmp_path) as site:
        gm = phone(f"{site['gm']}/", 360, 740, locale="es-ES")
        follow(gm, "Preparar una partida")
        follow(gm, "Una campaña nueva")
        for side, text in lists.items():
            gm.get_by_text("Añadir listas de ejército").click()
            gm.get_by_label("Pega una lista").fill(text)
            gm.get_by_label("¿De qué bando es la lista?").fill(side)
            tap(gm, "Leer las listas")
            expect(gm.get_by_label("Pega una lista")).to_be_hidden()
        for n, place in enumerate(product((20, 70), (15, 50, 85)), 1):
            gm.mouse.click(*spot(gm, *reversed(place)))
            expect(gm.locator("#area").get_by_label("Nombre")).to_have_value(f"Zona {n}")
        tap(gm, "Caminos")
        for n in (1, 2, 2, 3, 1, 4, 4, 5, 5, 6, 6, 3):
            area(gm, f"Zona {n}").click()
        tap(gm, "Zonas")
        for n, side in zip((1, 3), lists, strict=True):
            area(gm, f"Zona {n}").click()
            gm.locator("#area").get_by_label("Base de").select_option(label=side)
        assert fits(gm)
        tap(gm, "Guardar")
        gm.wait_for_url(re.compile(r"/setup\?scenario="))
        gm.locator("button.primary[data-post='setup/start']").click()
        follow(gm, "Jugar")
        expect(gm.locator("#chart [data-area]")).to_have_count(6)
        for unit in ("Milicianos", "Legionarios"):
            marcher = gm.locator(".marcher").filter(has_text=unit)
            calm(gm)
            marcher.click()
            gm.locator('#chart [data-area="zona-2"]').click()
            expect(marcher).to_contain_text("Zona 2")
        do(gm, *["Siguiente fase"] * 3, "Marcha")
        expect(gm.locator(".battles h3")).to_have_text(["Zona 2"])
        do(gm, "Jugar en la caja", "Ir a la batalla")
        expect(gm.locator(".armies")).to_contain_text(re.compile("Milicianos.*Legionarios"))
        assert fits(gm) and broken_words(gm) == []
