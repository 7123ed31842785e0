"""What can be checked of the image without building it."""

import re
import shutil
import subprocess

import pytest

from quartermaster.device.appliance import hotspot
from quartermaster.device.web.hotspot import ADDRESS as HOTSPOT
from tests.shared import ROOT

IMAGE = ROOT / "image"
UNITS = IMAGE / "root/etc/systemd/system"


def test_the_kernel_and_fstab_name_the_partitions_that_are_made():
    layout = (IMAGE / "genimage.cfg").read_text()
    assert (
        f"-U {re.search('root=UUID=([^ ]+)', (IMAGE / 'boot/cmdline.txt').read_text())[1]}"
        in layout
    )
    signature = re.search(r"disk-signature = 0x(\w+)", layout)[1]
    named = re.findall(r"PARTUUID=(\S+) +(\S+)", (IMAGE / "root/etc/fstab").read_text())
    made = re.findall(r'mountpoint = "(.*)"', layout)
    assert named == [(f"{signature}-0{n}", at) for n, at in enumerate(made, 1) if at != "/"]


def test_the_program_and_the_system_agree_on_the_hotspot():
    assert f"Address={HOTSPOT}/" in (IMAGE / "root/etc/systemd/network/hotspot.network").read_text()
    assert f"--address=/#/{HOTSPOT} " in (UNITS / "quartermaster-names.service").read_text()
    assert f"-c {hotspot.FOLDER}/radio.conf" in (UNITS / hotspot.UNIT).read_text()
    assert f"={hotspot.FOLDER.name}\n" in (UNITS / "quartermaster.service.d/image.conf").read_text()
    assert f'"{hotspot.UNIT}"' in next(IMAGE.glob("root/etc/polkit-1/*/*.rules")).read_text()


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd")
@pytest.mark.parametrize("unit", sorted(UNITS.glob("*.service")), ids=lambda unit: unit.name)
def test_systemd_understands_each_unit(unit, tmp_path):
    copy = tmp_path / unit.name
    copy.write_text(re.sub(r"ExecStart=\S+", "ExecStart=/bin/true", unit.read_text()))
    subprocess.run(["systemd-analyze", "verify", "--recursive-errors=no", copy], check=True)
