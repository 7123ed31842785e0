"""What differs from one Raspberry Pi to the next."""

from pathlib import Path

MODEL = Path("/proc/device-tree/model")
PI_5_FAMILY = ("Raspberry Pi 5", "Raspberry Pi Compute Module 5")


def model() -> str:
    """The board's own name for itself; empty on other computers."""
    try:
        return MODEL.read_text().rstrip("\0\n")
    except OSError:
        return ""


def header_uart() -> str:
    """The serial port on GPIO 14 and 15.

    A Pi 5's serial0 is that or its debug connector, depending on its firmware and enable_uart.
    """
    return "/dev/ttyAMA0" if model().startswith(PI_5_FAMILY) else "/dev/serial0"
