import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest
from click.testing import CliRunner

from quartermaster.device.cli import main
from quartermaster.drivers.emulators.em4100 import Rdm6300Emulator
from quartermaster.drivers.emulators.pn532 import Pn532Emulator


@contextmanager
def listening(reader):
    """`timeout` passes each signal on once, and ends a test that would otherwise wait for ever."""
    program = ["timeout", "--foreground", "60", sys.executable, "-m", "quartermaster.device.cli"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*program, "reader", reader], **pipes) as process:
        try:
            yield process
        finally:
            process.terminate()


def told(process, words):
    return any(words in line for line in process.stderr)


@pytest.mark.parametrize(
    ("kind", "emulator", "uids", "stop"),
    [
        ("pn532", Pn532Emulator, ["deadbeef", "04A1B2C3D4E580"], signal.SIGINT),
        ("rdm6300", Rdm6300Emulator, ["1F00644BB6", "0000000001"], signal.SIGTERM),
    ],
)
def test_each_tap_is_one_line_at_once(kind, emulator, uids, stop):
    with emulator() as reader, listening(f"{kind}:{reader.port}") as process:
        for uid in uids:
            reader.lay(uid)
            assert process.stdout.readline() == f"{uid.upper()}\n"
        process.send_signal(stop)
        assert (process.stdout.read(), process.wait()) == ("", 0)


def test_all_else_goes_to_standard_error_and_a_reader_is_waited_for(tmp_path):
    with listening(f"pn532:{tmp_path}/port") as process:
        assert told(process, "Plug it in")
        with Pn532Emulator(link=tmp_path / "port") as reader:
            assert told(process, "is working")
            reader.lay("08123456")
            assert told(process, "phone")
            reader.lay("11111111", "22222222")
            assert told(process, "One card at a time")
            reader.lay("DEADBEEF")
            assert process.stdout.readline() == "DEADBEEF\n"


def test_an_unknown_kind_is_refused_with_the_known_ones():
    result = CliRunner().invoke(main, ["reader", "pn533"])
    assert (result.exit_code, result.stdout) == (2, "")
    assert "pn532, rdm6300" in result.stderr
