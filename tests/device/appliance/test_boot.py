import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quartermaster.device.appliance import boot
from tests.device.appliance.pi import CMDLINE, CONFIG

LINES = [
    *CONFIG.splitlines(),
    *("[pi4]", "[pi5]", "[none]", "enable_uart=0", "enable_uart=1", "  dtparam=spi=off"),
    *("dtparam=i2c_arm=off", "dtparam=audio=on,spi=off", "dtparam=i2c_arm_baudrate=10000"),
    "# caf\udce9",
]
configs = st.builds(
    lambda lines, newline: "".join(line + newline for line in lines),
    st.lists(st.sampled_from(LINES), max_size=12),
    st.sampled_from(["\n", "\r\n"]),
)


def as_the_firmware_reads(config, model):
    values, applies = {}, True
    for line in map(str.strip, config.splitlines()):
        if line.startswith("["):
            applies = line in ("[all]", f"[{model}]")
        elif applies and line.startswith("dtparam="):
            values.update(each.split("=") for each in line.removeprefix("dtparam=").split(","))
        elif applies and line.startswith("dtoverlay="):
            values[line] = "on"
        elif applies and line and not line.startswith("#"):
            values.update([line.split("=")])
    return values


@settings(derandomize=True, deadline=None)
@given(configs, st.sampled_from(["pi0", "pi4", "pi5", "cm4"]))
def test_every_model_gets_our_settings_and_keeps_its_others(config, model):
    ours = {"i2c_arm": "on", "i2c_arm_baudrate": "400000", "spi": "on", "enable_uart": "1"}
    if model == "pi5":
        ours["dtoverlay=uart0-pi5"] = "on"
    before = as_the_firmware_reads(config, model)
    assert as_the_firmware_reads(boot.with_settings(config), model) == before | ours


@settings(derandomize=True, deadline=None)
@given(configs)
def test_twice_is_once_and_undoing_gives_the_same_bytes(config):
    once = boot.with_settings(config)
    assert boot.with_settings(once) == once
    assert boot.without_settings(once) == config
    assert once.count("\r\n") == (once.count("\n") if "\r" in config else 0)


def test_a_last_line_with_no_end_is_not_joined_to_ours():
    assert "otg_mode=1" in boot.with_settings("otg_mode=1").splitlines()


def test_a_contrary_line_is_commented_out():
    assert "enable_uart=0" not in boot.with_settings("enable_uart=0\r\n").splitlines()


@pytest.mark.parametrize("change", [boot.with_settings, boot.without_settings])
def test_lines_added_after_ours_still_apply_to_every_model(change):
    edited = boot.with_settings("[cm4]\notg_mode=1\n") + "gpu_mem=16\n"
    assert as_the_firmware_reads(change(edited), "pi4")["gpu_mem"] == "16"


def test_a_block_that_lost_its_end_takes_nothing_with_it():
    broken = boot.with_settings("").replace(boot.END, "gpu_mem=16")
    assert "gpu_mem=16" in boot.without_settings(boot.with_settings(broken))


@pytest.mark.parametrize(
    ("cmdline", "words"),
    [
        (CMDLINE, CMDLINE.split()[1:]),
        ("quiet console=ttyAMA0,115200\r\n", ["quiet"]),
        ("console=ttyS0 kgdboc=serial0,115200 rootwait", ["rootwait"]),
        ("console=ttyAMA10,115200 console=ttyS01", ["console=ttyAMA10,115200", "console=ttyS01"]),
    ],
)
def test_only_the_headers_console_goes(cmdline, words):
    changed = boot.without_console(cmdline)
    assert changed.split() == words
    assert len(changed.splitlines()) == 1
    assert sorted(boot.with_console(changed, cmdline).split()) == sorted(cmdline.split())
