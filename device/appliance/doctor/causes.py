"""From a part's trouble and the state of the system to the likely cause and its fix."""

import getpass

from quartermaster.device.appliance.doctor.findings import Advice
from quartermaster.device.appliance.doctor.system import System
from quartermaster.device.i18n import _
from quartermaster.drivers.settings import (
    HEADER_UARTS,
    SPI_CHIP_SELECTS,
    DisplaySettings,
    ReaderSettings,
)
from quartermaster.drivers.signals import Trouble

INSTALLER = "systemd/install.sh"
STOP_SERVICE = "sudo systemctl stop quartermaster"


def of_reader(system: System, reader: ReaderSettings, trouble: Trouble) -> Advice:
    if reader.kind == "auto":
        likeliest, *others = reader.candidates()
        usual = of_reader(system, likeliest, trouble)
        more = _("If it is no PN532, set kind under [reader] in the config, and test again.")
        return Advice(f"{usual.cause} {more}", usual.fix) if others else usual
    if reader.kind == "usb":
        return _of_usb_reader(system, trouble)
    if reader.kind == "mfrc522":
        return _of_spi(system, reader.path, trouble)
    if advice := of_serial_port(system, reader.path):
        return advice
    if trouble is Trouble.MISSING and reader.path in HEADER_UARTS:
        return _turned_off(system, _("The header's serial port is turned off."))
    if trouble is Trouble.MISSING:
        ports = ", ".join(system.usb_serial_ports())
        fix = _("Plug it in, or use one of these ports: {ports}") if ports else _("Plug it in.")
        return Advice(_("The reader's USB adapter is not at that port."), fix.format(ports=ports))
    if trouble is Trouble.NO_ANSWER and reader.kind == "pn532":
        return Advice(
            _("TX and RX are swapped, the board has no power, or it is not set to HSU (serial)."),
            _(
                "Wire the reader's TX to pin 10 and its RX to pin 8, or try them the other way "
                "round. Set its switches to HSU, then turn the power off and on."
            ),
        )
    return _of_any(system, trouble, "dialout")


def of_serial_port(system: System, port: str) -> Advice | None:
    """What would spoil this port even though it opens."""
    name = system.kernel_name(port)
    if system.is_pi_5 and name == "ttyAMA10":
        cause = _("On a Pi 5, {port} is the debug connector and not the header.")
        return Advice(cause.format(port=port), set_key("reader", 'port = "/dev/ttyAMA0"'))
    if not system.is_pi_5 and (name, system.kernel_name("/dev/serial0")) == ("ttyAMA0", "ttyS0"):
        cause = _("On this Pi, {port} is wired to Bluetooth and not to the header.")
        return Advice(cause.format(port=port), set_key("reader", 'port = "/dev/serial0"'))
    if system.is_console(port):
        return _turned_off(system, _("The serial console is using the reader's port."))
    if unit := system.login_service(port):
        cause = _("A serial console login is using the reader's port.")
        return Advice(cause, f"sudo systemctl disable --now {unit}")
    return None


def of_no_card(reader: ReaderSettings) -> Advice:
    if reader.kind in ("pn532", "mfrc522"):
        return Advice(
            _("The card is not a 13.56 MHz one, or there is metal near the reader."),
            _("Try an NTAG or MIFARE card, with the reader away from the Pi and from metal."),
        )
    if reader.kind == "usb":
        return Advice(
            _("The reader is for another kind of card, or another keyboard was taken for it."),
            set_key("reader", 'port = "/dev/input/by-id/...-event-kbd"'),
        )
    return Advice(
        _("TX and RX are swapped, the aerial is loose, or the card is not a 125 kHz one."),
        _("Wire the reader's TX to pin 10 through a level shifter, and give it 5 V."),
    )


def of_display(system: System, display: DisplaySettings, trouble: Trouble) -> Advice:
    if display.bus == "spi":
        return _of_spi(system, display.spi_port, trouble)
    if trouble is Trouble.MISSING and system.root.has(
        f"/sys/bus/i2c/devices/i2c-{display.i2c_bus}"
    ):
        return Advice(
            _("I2C is on, but the i2c-dev module is not loaded."), "sudo modprobe i2c-dev"
        )
    if trouble is Trouble.MISSING and display.i2c_bus != 1:
        return Advice(_("There is no such I2C bus."), set_key("display", "i2c_bus = 1"))
    if trouble is Trouble.MISSING:
        return _turned_off(system, _("I2C is turned off."))
    if trouble is Trouble.NO_ANSWER:
        return Advice(
            _("SDA and SCL are swapped, or the panel has no power."),
            _(
                "Wire SDA to pin 3 and SCL to pin 5. Read the labels for VCC and GND, "
                "whose order differs from panel to panel."
            ),
        )
    return _of_any(system, trouble, "i2c")


def of_bad_picture(display: DisplaySettings) -> Advice:
    other = "ssd1306" if display.kind == "sh1106" else "sh1106"
    return Advice(
        _(
            "The panel type is not {kind}. Most 0.96 inch panels are ssd1306, "
            "most 1.3 inch ones sh1106, and 2.42 inch ones ssd1309."
        ).format(kind=display.kind),
        set_key("display", f'kind = "{other}"'),
    )


def of_pins(system: System, trouble: Trouble) -> Advice:
    if trouble is Trouble.MISSING and system.is_pi:
        return Advice(
            _("The header's GPIO chip was not found."),
            _("Run gpiodetect, and set chip under [buttons] in the config to its number."),
        )
    if not system.is_pi and trouble in (Trouble.MISSING, Trouble.NO_LIBRARY, Trouble.FAILED):
        return _not_a_pi(_("There are no GPIO pins, or no library for them."), INSTALLER)
    return _of_any(system, trouble, "gpio")


def set_key(table: str, line: str) -> str:
    return _("In the config, under [{table}], set: {line}").format(table=table, line=line)


def not_in_group(system: System, group: str) -> Advice:
    user = getpass.getuser()
    if user in system.members(group):
        cause = _("{user} joined the group {group} after logging in.")
        return Advice(cause.format(user=user, group=group), _("Log out and in again."))
    return Advice(
        _("{user} is not in the group {group}.").format(user=user, group=group),
        _("Run this, then log out and in again: {command}").format(
            command=f"sudo usermod -aG {group} {user}"
        ),
    )


def _of_usb_reader(system: System, trouble: Trouble) -> Advice:
    if trouble is Trouble.MISSING:
        return Advice(
            _("The reader is unplugged, or it cannot be told from a keyboard."),
            _("Plug it in, or set its port to one of those listed by: ls /dev/input/by-id/*-kbd"),
        )
    return _of_any(system, trouble, "input")


def _of_spi(system: System, port: str, trouble: Trouble) -> Advice:
    if trouble is Trouble.MISSING and not system.root.has(port):
        if port in SPI_CHIP_SELECTS:
            return _turned_off(system, _("SPI is turned off."))
        fix = _("Use one of these ports: {ports}").format(ports=", ".join(SPI_CHIP_SELECTS))
        return Advice(_("There is no such SPI port."), fix)
    if trouble is Trouble.MISSING:
        return of_pins(system, trouble)
    if trouble is Trouble.NO_ANSWER:
        return Advice(
            _("MOSI and MISO are swapped, or a wire is loose."),
            _("Wire MOSI to pin 19, MISO to 21, SCK to 23, SDA to 24 and RST to 22."),
        )
    may_use_spi = trouble is Trouble.NO_PERMISSION and system.may_use(port)
    return _of_any(system, trouble, "gpio" if may_use_spi else "spi")


def _of_any(system: System, trouble: Trouble, group: str) -> Advice:
    match trouble:
        case Trouble.NO_PERMISSION:
            return not_in_group(system, group)
        case Trouble.BUSY:
            cause = _("Another program is using it, most likely Quartermaster's own service.")
            return Advice(cause, STOP_SERVICE)
        case Trouble.NO_LIBRARY:
            fix = _("In the clone, run: {command}").format(command=INSTALLER)
            return Advice(_("A library that this part needs is not installed."), fix)
        case _:
            return Advice(
                _("A loose wire, a weak power supply, or a mistake in the config."),
                _("Compare the wires and the config with docs/building.md."),
            )


def _turned_off(system: System, cause: str) -> Advice:
    fix = "sudo quartermaster install && sudo reboot"
    if not system.is_pi:
        return _not_a_pi(cause, fix)
    return Advice(cause, "sudo reboot" if system.boot_settings_made else fix)


def _not_a_pi(cause: str, command: str) -> Advice:
    return Advice(
        _("This computer is not a Raspberry Pi.") + " " + cause,
        _("Here, play with quartermaster sim. On a Pi, run: {command}").format(command=command),
    )
