"""`make image-test`: the image in dist/, under QEMU. Its name keeps it out of the quick suite."""

import json
import random
import re
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from quartermaster.device.files import scenarios
from tests.image.guest import CARD_BYTES, PATIENCE, SSH, Card, Guest, run, until
from tests.shared import ROOT

DEMO = scenarios.load(scenarios.locate("demo"))
TAGS = {card: f"04A1B2C3D4E5{n:02X}" for n, card in enumerate(DEMO.cards)}
KILLS = 20
SERVICE = "systemctl show quartermaster --value --property"


@pytest.fixture(scope="session")
def image(tmp_path_factory):
    built = sorted(ROOT.glob("dist/*.img.xz"), key=lambda path: path.stat().st_mtime)
    assert built, "run `make image` first"
    run("sha256sum", "--check", f"{built[-1]}.sha256", cwd=ROOT / "dist")
    folder = tmp_path_factory.mktemp("image")
    run("sh", "-c", 'xz --decompress --stdout "$0" > card.img', built[-1], cwd=folder)
    yield folder / "card.img"
    (folder / "card.img").unlink()


@pytest.fixture(scope="class")
def card(image, tmp_path_factory):
    card = Card(image, tmp_path_factory.mktemp("card"))
    yield card
    card.path.unlink()


@contextmanager
def started_pi(card, board):
    card.add_key()
    lost = "usb: Not connected"  # now and then, QEMU's Pi starts without the USB of its network
    for _start in range(3):
        with Guest(card, "raspi3b", board=board) as pi:
            until(lambda: lost in pi.console or pi.greets(SSH))
            if lost not in pi.console:
                pi.state()
                yield pi
                return
    pytest.fail(pi.console)


@pytest.fixture(scope="class")
def pi(card):
    with started_pi(card, "3-a-plus") as pi:
        yield pi


@pytest.fixture(scope="class")
def box(card):
    card.add_key()
    card.add_stand_ins()
    card.put("quartermaster.toml", 'country = "fr"\r\n[buttons]\r\nroll = 99\r\n')
    for helper in ("phone.py", "time_server.py"):
        card.put(helper, Path(__file__).with_name(helper).read_text())
    with Guest(card) as box:
        box.look()
        yield box


class TestOnAPi3APlus:
    """Nothing is added to the card but a key. QEMU's Pi has no I2C, SPI, radio or GPIO edges."""

    def test_every_unit_starts(self, pi):
        assert pi.sh("systemctl is-system-running --wait || systemctl --failed") == "running"
        assert pi.sh(f"{SERVICE} NRestarts") == "0"

    def test_the_service_is_in_its_sandbox(self, pi):
        process = f"/proc/{pi.sh(f'{SERVICE} MainPID')}"
        status = dict(re.findall(r"(\w+):\s+(\S+)", pi.sh(f"cat {process}/status")))
        assert status["Uid"] == pi.sh("id -u quartermaster")
        assert (status["NoNewPrivs"], status["Seccomp"]) == ("1", "2")
        assert int(status["CapEff"], 16) == 1 << 10  # CAP_NET_BIND_SERVICE
        mounts = dict(re.findall(r"(?m)^\S+ (\S+) \S+ (r[ow])", pi.sh(f"cat {process}/mounts")))
        assert (mounts["/var"], mounts["/var/lib/quartermaster"]) == ("ro", "rw")

    def test_the_header_is_set_up_and_open_to_the_service(self, pi):
        check_header(pi)

    def test_the_radio_has_its_firmware_and_the_kernel_its_watchdog(self, pi):
        pi.sh("""test -c /dev/watchdog0; cd /lib/firmware/brcm
            test -s brcmfmac43455-sdio.bin
            test -s brcmfmac43455-sdio.raspberrypi,3-model-a-plus.txt
            test -s brcmfmac43430-sdio.raspberrypi,model-zero-2-w.txt""")

    def test_only_the_data_partition_is_written_and_it_fills_the_card(self, pi, card):
        mounts = re.findall(r"(?m)^/dev/\S+ (\S+) \S+ (r[ow])", pi.sh("cat /proc/mounts"))
        assert dict(mounts) == {"/": "ro", "/boot/firmware": "ro", "/var": "rw"}
        assert sum(card.partition(3)) == CARD_BYTES
        assert int(pi.sh("findmnt -bno SIZE /var")) > 0.95 * card.partition(3)[1]

    def test_no_account_has_a_password(self, pi):
        assert set(pi.sh("cut -d: -f2 /etc/shadow")) <= set("!*\n")

    def test_a_tap_reaches_the_game_and_the_page(self, pi):
        def saved():
            return pi.sh("cat /var/lib/quartermaster/*/*.sqlite* | cksum")

        pi.sh("""systemctl stop quartermaster  # with no buttons, this starts a game of cards
            runuser -u quartermaster -- quartermaster games start demo
            systemctl start quartermaster""")
        for tag in TAGS.values():
            before = saved()
            pi.tap(tag, noticed=lambda before=before: until(lambda: saved() != before))
        pi.tap(TAGS["panzers"], noticed=lambda: until(lambda: pi.state()["active"] == "panzers"))
        assert "Panzer III" in pi.get("/")


@pytest.mark.parametrize("board", ["zero-2-w", "3-b"])
def test_the_header_is_set_up_on_the_other_boards(image, tmp_path, board):
    card = Card(image, tmp_path)
    with started_pi(card, board) as pi:
        check_header(pi)
    card.path.unlink()


class TestAnEvening:
    """One box with buttons and a panel, from its first start to its shutdown."""

    def test_a_bad_config_is_named_and_the_box_plays(self, box):
        assert "Bad config quartermaster.toml, line 3" in " ".join(box.text)
        while box.text[0] == "Bad config":
            box.press("roll")
        begin(box)
        box.tap(TAGS["panzers"])
        assert box.state()["active"] == "panzers"

    def test_a_phone_joins_the_hotspot_and_is_led_to_the_page(self, box):
        """The kernel simulates the two radios."""
        box.sh("""modprobe mac80211_hwsim radios=2; udevadm settle
            ip netns add phone
            iw phy "$(cat /sys/class/net/wlan1/phy80211/name)" set netns name phone
            systemctl start polkit""")
        box_menu(box).choose("Phones", "Switch Wi-Fi on")
        name, passphrase = re.fullmatch("WIFI:T:WPA;S:(.*);P:(.*);;", box.screen["qr"]).groups()
        until(lambda: name in box.sh("iw dev wlan0 info"))
        box.sh(f"""wpa_passphrase {name} {passphrase} > /tmp/phone.conf
            ip netns exec phone wpa_supplicant -B -i wlan1 -c /tmp/phone.conf > /dev/null""")
        until(lambda: re.search(r"authorized:\s+yes", box.sh("iw dev wlan0 station dump")))
        seen = until(lambda: box.sh("ip netns exec phone python3 /boot/firmware/phone.py"))
        apple, android, astray, page = seen.split("\n", 3)
        assert "<BODY>Success" in apple and "Use this network as is" in android
        assert astray == "302 http://192.0.2.1/" and "Panzer III" in page
        assert "country FR" in box.sh("iw reg get")
        box.press("back")
        box.choose("Afrika Korps")
        assert re.fullmatch(r"http://192\.0\.2\.1/q\w{8}", box.screen["qr"])
        box.press("back")
        box.choose("Switch Wi-Fi off")
        units = "systemctl is-active quartermaster-hotspot quartermaster-names || true"
        until(lambda: box.sh(units).split() == ["inactive"] * 2)

    @pytest.mark.parametrize("system", ["vfat", "exfat"])
    def test_a_stick_is_written_from_the_menu_and_may_be_pulled(self, box, system):
        stick = box.card.folder / f"{system}.img"
        run("truncate", "--size", "64M", stick)
        run(f"mkfs.{system}", stick)
        with box.stick(stick):
            stick_menu(box).choose("Back up everything")
            assert stick_answer(box).text[0] == "Written"
            mounted = box.sh("""cd /media/quartermaster/sda
                runuser -u quartermaster -- touch 'Régiment Ñ.txt'
                ls; grep /dev/sda /proc/mounts""")
            assert "Régiment Ñ.txt" in mounted and ",sync" not in mounted
            assert (",flush" in mounted) == (system == "vfat")
            until(lambda: "/dev/sda" not in box.sh("cat /proc/mounts"))
        until(lambda: "/media/quartermaster/" not in box.sh("cat /proc/mounts"))
        run(f"fsck.{system}", "-n", stick)
        assert b"games/2.qmgame" in stick.read_bytes()
        assert "Régiment Ñ".encode("utf-16-le")[:10] in stick.read_bytes()

    @pytest.mark.parametrize("system", ["vfat", "exfat"])
    def test_a_stick_that_is_pulled_as_soon_as_it_says_written_has_the_file(self, box, system):
        stick = box.card.folder / f"hasty-{system}.img"
        run("truncate", "--size", "64M", stick)
        run(f"mkfs.{system}", stick)
        with box.stick(stick):
            stick_menu(box).choose("Back up everything")
            until(lambda: box.press("look")[0] == "Written", pause=0.05)
            pulled = stick.with_stem(f"pulled-{system}")
            run("cp", "--sparse=always", stick, pulled)
        until(lambda: "/media/quartermaster/" not in box.sh("cat /proc/mounts"))
        with box.stick(pulled):
            backup = "/media/quartermaster/sda/quartermaster-backup.zip"
            until(lambda: box.sh(f"ls {backup}"))
            assert "games/2.qmgame" in box.sh(f"python3 -m zipfile --list {backup}")
        until(lambda: "/media/quartermaster/" not in box.sh("cat /proc/mounts"))

    def test_the_self_test_times_the_box_and_writes_its_report(self, box):
        stick = box.card.folder / "report.img"
        run("mkfs.vfat", "-C", stick, 2**16)
        with box.stick(stick):
            box_menu(box).choose("Self-test")
            for button in ("roll", "up", "down", "back", "up", "up"):
                box.press(button)
            box.tap(TAGS["gurkhas"])
            for button in ("roll", "up", "roll"):
                box.press(button)
            box.choose("Write the report")
            assert stick_answer(box).text[0] == "Written"
        report = run("mtype", "-i", stick, "::quartermaster-self-test.txt")
        print(report)
        assert "FAILED" not in report and "radio: ok" in report and "ROLL to last pixel" in report

    def test_a_cable_brings_the_date(self, box):
        tomorrow = int(box.sh("date +%s")) + 86_400
        box.sh(f"""systemctl is-active systemd-resolved systemd-timesyncd
            python3 /boot/firmware/time_server.py {tomorrow} > /dev/null 2>&1 &
            mkdir -p /run/systemd/timesyncd.conf.d
            printf '[Time]\\nNTP=127.0.0.1\\n' > /run/systemd/timesyncd.conf.d/test.conf
            systemctl restart systemd-timesyncd""")
        until(lambda: int(box.sh("date +%s")) >= tomorrow)

    def test_the_watchdog_restarts_a_frozen_daemon(self, box):
        before = box.state()
        assert box.sh(f"{SERVICE} NRestarts") == "0"
        box.say("freeze")
        until(lambda: box.sh(f"{SERVICE} NRestarts") == "1", pause=5)
        assert "Failed with result 'watchdog'" in box.sh("journalctl --unit quartermaster")
        box.look()
        assert box.state()["units"] == before["units"]
        assert box.state()["active"] == "panzers"

    def test_the_menu_powers_off(self, box):
        box_menu(box).choose("Shut down")
        box.say("down")
        assert box.qemu.wait(PATIENCE) == 0
        assert "reboot: Power down" in box.console


class TestAnUpgrade:
    def test_one_backup_and_one_restore_carry_all_to_a_new_card(self, image, card, tmp_path):
        stick = tmp_path / "stick.img"
        run("mkfs.vfat", "-C", stick, 2**16)
        run("mcopy", "-i", stick, scenarios.locate("bulge"), "::ours.toml")
        card.add_stand_ins()
        card.put("quartermaster.toml", 'country = "ES"')
        with Guest(card) as old, old.stick(stick):  # it is in from the start
            old.look()
            begin(old)
            play(old)
            before = old.state()
            for steps in (["Take a scenario", "ours"], ["Back up everything"]):
                stick_menu(old).choose(*steps)
                stick_answer(old)

        fresh = Card(image, tmp_path)
        fresh.add_key()
        fresh.add_stand_ins()
        with Guest(fresh) as new, new.stick(stick):
            new.look()
            stick_menu(new).choose("Restore a backup", "")
            assert stick_answer(new).text[0] == "Restored"
            while not new.text[-1].startswith("ROLL: Resume"):
                new.press("roll")
            new.press("roll")
            assert new.state() | {"version": ""} == before | {"version": ""}
            new.tap(TAGS["panzers"])
            assert new.state()["active"] == "panzers"
            assert new.sh("ls /var/lib/quartermaster/scenarios") == "ours.toml"
            country = "from quartermaster.device.files.config import *; print(load_config(None))"
            assert "country='ES'" in new.sh(f"/opt/quartermaster/bin/python -c '{country}'")
        fresh.path.unlink()


class TestACampaignOfFormat2:
    def test_it_is_restored_from_a_stick_and_outlives_a_hung_kernel(self, card, tmp_path):
        sample, stick = ROOT / "tests/saves/format-2", tmp_path / "stick.img"
        was = json.loads((sample / "expected.json").read_text())["2"]
        run("mkfs.vfat", "-C", stick, 2**16)
        run("mcopy", "-i", stick, sample / "backup.zip", "::")
        card.add_key()
        card.add_stand_ins()
        with Guest(card) as box, suppress(OSError), box.stick(stick):
            box.look()
            box.choose("English")
            stick_menu(box).choose("Restore a backup", "backup")
            assert stick_answer(box).text[0] == "Restored"
            box.choose("Resume")
            box.sh("(sleep 1; echo c > /proc/sysrq-trigger) > /dev/null 2>&1 &")
            assert box.qemu.wait(PATIENCE) == 0  # it is told to end where a Pi would start again
            assert "Kernel panic" in box.console and "Rebooting in" not in box.console
        with Guest(card) as box:
            box.look()
            seen = json.loads(until(lambda: box.get(f"/s/{was['link']}/api/state")))
        assert (seen["viewer"], seen["turn"]) == ("red", was["state"]["turn"])
        own = was["state"]["sides"]["red"]
        assert {key: seen["sides"]["red"][key] for key in own} == own


class TestPullingThePlug:
    def test_nothing_that_was_shown_is_lost(self, card):
        card.add_stand_ins()
        small = card.partition(3)
        with Guest(card) as box:  # the first start ends between the table and the file system
            until(lambda: card.partition(3) != small, pause=0.01)
        chance, shown = random.Random(0), None
        for kill in range(2, KILLS + 2):
            with Guest(card) as box:
                box.look()
                if shown:
                    print(f"kill {kill - 1}: {shown['rows']} rows shown, {box.screen['rows']} kept")
                    assert box.screen["rows"] in (shown["rows"], shown["rows"] + 1)
                    assert (
                        box.screen["rows"] > shown["rows"] or box.screen["state"] == shown["state"]
                    )
                if kill > KILLS:
                    assert not box.greets(SSH)
                    break
                if not shown:
                    begin(box)
                for _step in range(chance.randint(1, 2)):
                    play(box)
                if kill % 2 and (left := box.screen["state"]["deck"]):
                    box.begin_tap(TAGS[left[0]], share=chance.uniform(0.1, 1))
                shown = box.screen
        data = f"{card.path}?offset={card.partition(3)[0]}"
        blocks = re.search(r"Block count: +(\d+)", run("dumpe2fs", "-h", data))[1]
        assert int(blocks) * 4096 == card.partition(3)[1] > small[1]


class TestTheStart:
    def test_the_first_screen_comes_soon_after_an_empty_service_would(self, image, tmp_path):
        """The guest's clock counts its instructions, so a busy computer changes nothing."""
        output = "StandardOutput=file:/dev/ttyAMA0\n"
        empty = "Type=oneshot\nRestart=no\nExecStart=\nExecStart=/bin/cat /proc/uptime\n"

        def seconds(amend):
            card = Card(image, tmp_path)
            amend(card)
            uart = tmp_path / "uart.log"
            uart.write_text("")
            with Guest(card, options=["-smp", "1", "-icount", "shift=0"], reader=False):
                found = until(lambda: re.search(rb"(\d+\.\d+)\s", uart.read_bytes()))
            card.path.unlink()
            return float(found[1])

        ours = seconds(lambda card: card.add_stand_ins(output))
        bare = seconds(lambda card: card.amend_service(empty + output))
        print(f"first screen {ours:.2f} s, empty service {bare:.2f} s: {ours / bare:.2f}x")
        assert ours > bare


def check_header(pi):
    pins = pi.sh("""mount -t debugfs debugfs /sys/kernel/debug
        cat /sys/kernel/debug/pinctrl/*.gpio*/pinmux-pins""")
    for pin, owner in ((14, "201000.serial"), (3, "804000.i2c"), (10, "204000.spi")):
        assert re.search(rf"pin {pin} .*{owner}.*alt0", pins)
    assert pi.sh("xargs -0 echo < /sys/bus/i2c/devices/i2c-1/name").endswith("804000)")
    groups = pi.sh("cd /dev; stat -L -c %G%a serial0 i2c-1 spidev0.[01] gpiochip0").split()
    assert groups == ["dialout660", "i2c660", "spi660", "spi660", "gpio660"]
    until(lambda: pi.sh("grep -E 'gpio-[0-9]+ .*[|]lg ' /sys/kernel/debug/gpio").count("\n") == 4)


def begin(box):
    """The demo with cards of its own. On a busy computer a fault may show for a moment."""
    box.press("demo")
    while missing := box.screen["missing"]:
        until(lambda: box.press("look")[0] == "Tap the card of")
        box.tap(TAGS[missing[0]])


def box_menu(box):
    """BACK leads home from any page, and from there to the menu, near whose end is the box's."""
    for presses in range(1, 8):
        for _press in range(presses):
            box.press("back")
        if "The box…" in " ".join(box.press("up")):
            break
    box.choose("The box")
    return box


def stick_menu(box):
    def found():
        box_menu(box).choose("USB stick")
        return stick_answer(box).text[0] == "USB stick"

    until(found)
    return box


def stick_answer(box):
    until(lambda: box.press("look")[0] != "Working…", pause=2)
    return box


def play(box):
    """Draws a card, or ends the turn; either is a row in the journal."""
    rows = box.screen["rows"]
    if left := box.screen["state"]["deck"]:
        box.tap(TAGS[left[0]])
    else:
        box.press("back")
        box.choose("End the turn")
    assert box.screen["rows"] > rows, box.text
