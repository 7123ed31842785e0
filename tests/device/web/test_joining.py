"""How a phone comes to its seat: the hotspot, the QR code, and the address that is typed."""

import random
from contextlib import contextmanager
from itertools import product

import pytest
import zxingcpp
from PIL import Image, ImageFilter, ImageOps

from quartermaster.device.daemon.short_links import LENGTH, LETTERS, MINUTES, PREFIX
from quartermaster.device.files import scenarios
from quartermaster.device.oled.screen.model import Row, Screen
from quartermaster.device.oled.screen.paint import paint
from quartermaster.device.web import address, hotspot, server
from quartermaster.device.web.address import Address
from quartermaster.device.web.server import Server
from tests.device.table import Table
from tests.device.web.site import fetch, state
from tests.device.web.test_setup import until


@contextmanager
def serving(data, scenario, host="127.0.0.1"):
    with (
        Table(data, scenarios.locate(scenario)) as table,
        Server(table.sim.daemon, Address(host, 0)) as served,
    ):
        yield table, served


def own_code(table):
    return table.tap("axis").press("back").choose("Phones", "Panzerarmee")


def photographed(panel, tilt, blur):
    """Five camera pixels to one of the panel's, from aside and askew, in a dark bezel."""
    large = panel.convert("L").resize((640, 320), Image.Resampling.NEAREST)
    framed = ImageOps.expand(large.point(lambda level: 220 if level else 25), 280, fill=25)
    keystone = 1, 0.08, -20, 0, 1.08, -10, 0.00008, 0.0001
    aside = framed.transform(framed.size, Image.Transform.PERSPECTIVE, keystone, fillcolor=25)
    askew = aside.rotate(tilt, Image.Resampling.BILINEAR, fillcolor=25)
    return askew.filter(ImageFilter.GaussianBlur(blur))


def scanned(picture):
    return [code.text for code in zxingcpp.read_barcodes(picture, zxingcpp.BarcodeFormat.QRCode)]


def test_an_outside_decoder_reads_every_code_from_a_blurred_and_tilted_picture():
    chance = random.Random(1)
    codes = ["WIFI:T:WPA;S:Wargame-7K2F;P:abcde23456;;"]
    for host in (hotspot.ADDRESS, "192.168.100.200", "192.168.100.200:8080") * 2:
        codes.append(f"http://{host}{PREFIX}{''.join(chance.choices(LETTERS, k=LENGTH))}")
    for code, tilt in product(codes, (-20, 8, 33)):
        panel = paint(Screen("Eighth Army", rows=(Row("Scan, or type:"), Row(code[-10:])), qr=code))
        assert scanned(photographed(panel, tilt, blur=3)) == [code], tilt


def test_a_general_takes_the_seat_by_camera_or_by_typing(tmp_path):
    with serving(tmp_path, "campaign") as (table, served):
        typed = "".join(row.text for row in own_code(table).screen.rows[1:])
        [seen] = scanned(photographed(table.rig.pixels(), 10, blur=3))
        assert seen == f"http://{typed}"
        for short in (seen, f"http://{typed.upper()}/".replace("/Q", "/q")):
            reply = fetch(short)
            assert reply.status == 303
            assert state(served.url + reply.headers["location"].rstrip("/"))["viewer"] == "axis"


def test_a_short_link_opens_nothing_if_mistyped_late_or_revoked(tmp_path):
    with serving(tmp_path, "campaign") as (table, served):
        first = own_code(table).screen.qr
        wrong = fetch(first[:-1] + ("a" if first[-1] != "a" else "b"))
        assert (wrong.status, fetch(served.url + PREFIX).status) == (403, 403)
        table.wait(60 * MINUTES - 1)
        assert not table.screen.qr and fetch(first).status == 303
        table.wait(1)
        assert (fetch(first).status, fetch(first).text) == (403, wrong.text)

        second = own_code(table).screen.qr
        assert second != first
        table.press("back").choose("Revoke", "Revoke")
        assert fetch(served.url + fetch(second).headers["location"]).status == 403


def test_there_is_no_code_until_the_box_has_an_address(tmp_path, monkeypatch):
    monkeypatch.setattr(server, "LOOK_AGAIN", 0.01)
    monkeypatch.setattr(address, "_own_host", lambda: "")
    with serving(tmp_path, "demo", "0.0.0.0") as (table, served):
        table.press("back").choose("The box", "Phones", "Afrika Korps")
        assert "on no network" in table.text and not table.screen.qr
        links = fetch(table.box.game.link(served.url, "gm") + "/links")
        assert links.status == 200 and 'class="qr"' not in links.text
        monkeypatch.setattr(address, "_own_host", lambda: "192.0.2.1")
        until(lambda: table.sim.call(lambda: table.sim.daemon.screen.qr))
        assert table.screen.qr.startswith("http://192.0.2.1:")


@pytest.mark.parametrize(
    ("host", "path", "headers", "status", "words"),
    [
        ("captive.apple.com", "/hotspot-detect.html", {}, 200, "<BODY>Success</BODY>"),
        ("www.apple.com", "/library/test/success.html", {}, 200, "<BODY>Success</BODY>"),
        ("a.example", "/x", {"User-Agent": "CaptiveNetworkSupport-407 wispr"}, 200, "Success"),
        ("connectivitycheck.gstatic.com", "/generate_204", {}, 200, "Use this network as is"),
        ("www.google.com", "/gen_204", {"Accept-Language": "fr"}, 200, "Utiliser ce réseau"),
        ("anything.example", "/", {}, 302, ""),
        ("localhost", "/", {}, 200, "The Last Jerrycan"),
    ],
)
def test_on_the_hotspot_each_check_for_the_internet_gets_its_answer(
    tmp_path, monkeypatch, host, path, headers, status, words
):
    monkeypatch.setattr(hotspot, "ADDRESS", "127.0.0.1")
    with serving(tmp_path, "demo") as (_table, served):
        reply = fetch(served.url + path, Host=host, **headers)
    assert reply.status == status and words in reply.text
    assert ("Jerrycan" in reply.text) == (host == "localhost")
