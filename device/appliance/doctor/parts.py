"""Tries each part through its real driver. With a person there, it tries it to the end."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from typing import Protocol

from msgspec.structs import replace
from PIL import Image, ImageDraw

from quartermaster.device.appliance.doctor import causes
from quartermaster.device.appliance.doctor.findings import Advice, Finding, Verdict
from quartermaster.device.appliance.doctor.system import System
from quartermaster.device.i18n import _
from quartermaster.drivers.buttons import Buttons, open_buttons
from quartermaster.drivers.buzzer import open_buzzer
from quartermaster.drivers.display.frames import pack
from quartermaster.drivers.display.panel import DISPLAY_OFF, Panel
from quartermaster.drivers.faults import as_fault
from quartermaster.drivers.hardware import Wiring
from quartermaster.drivers.readers.taps import TapFilter
from quartermaster.drivers.readers.worker import Reader, Search
from quartermaster.drivers.settings import HardwareSettings, ReaderSettings
from quartermaster.drivers.signals import Brightness, Button, Part, Sound, Tapped, Trouble
from quartermaster.drivers.timing import Waiter

PATIENCE_SECONDS = 15
POLL_SECONDS = 0.01
PATTERN_SECONDS = 2
OTHER_ADDRESS = {0x3C: 0x3D, 0x3D: 0x3C}


class Person(Protocol):
    def tell(self, what_to_do: str) -> None: ...

    def agrees(self, question: str) -> bool: ...


def pattern() -> Image.Image:
    """The wrong controller scrambles it, or shifts it so that one side of the frame is lost."""
    image = Image.new("1", (128, 64))
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, 0, 127, 63), outline=1)
    draw.polygon([(64, 8), (88, 32), (72, 32), (72, 55), (56, 55), (56, 32), (40, 32)], fill=1)
    return image


@dataclass(frozen=True)
class PartTester:
    settings: HardwareSettings
    wire: Callable[[HardwareSettings], Wiring]
    system: System
    person: Person | None

    def test(self, part: Part) -> Finding:
        trial = {
            Part.DISPLAY: self._display,
            Part.READER: self._reader,
            Part.BUTTONS: self._buttons,
            Part.BUZZER: self._buzzer,
        }[part]
        wiring = self.wire(self.settings)
        try:
            with closing(wiring.gpio), closing(Waiter(wiring.clock(part))) as waiter:
                return trial(wiring, waiter)
        except Exception as error:
            fault = as_fault(error)
            return Finding(Verdict.FAILS, fault.detail, self._advice(part, fault.trouble))

    def _advice(self, part: Part, trouble: Trouble) -> Advice:
        if part is Part.READER:
            return causes.of_reader(self.system, self.settings.reader, trouble)
        if part is not Part.DISPLAY:
            return causes.of_pins(self.system, trouble)
        if trouble is Trouble.NO_ANSWER and (address := self._other_address()):
            fix = causes.set_key("display", f"address = 0x{address:02X}")
            return Advice(_("The panel answers at another address."), fix)
        return causes.of_display(self.system, self.settings.display, trouble)

    def _other_address(self) -> int | None:
        display = self.settings.display
        if display.bus != "i2c":
            return None
        moved = replace(display, address=OTHER_ADDRESS.get(display.address, 0x3C))
        try:
            with self.wire(replace(self.settings, display=moved)).open_bus() as bus:
                bus.command(DISPLAY_OFF)
        except Exception:
            return None
        return moved.address

    def _display(self, wiring: Wiring, waiter: Waiter) -> Finding:
        display = self.settings.display
        with wiring.open_bus() as bus:
            panel = Panel(display, bus)
            panel.set_up(pack(pattern(), display.rotate == 180))
            panel.set_brightness(Brightness.FULL)
            try:
                return self._judge_picture(waiter)
            finally:
                panel.blank()

    def _judge_picture(self, waiter: Waiter) -> Finding:
        display = self.settings.display
        if not self.person:
            waiter.sleep(PATTERN_SECONDS)
            seen = _(
                "It was sent an arrow in a frame. If that showed as noise or lacked a side, "
                "the panel type is not {kind}: try another kind under [display] in the config."
            )
            return Finding(Verdict.UNPROVEN, seen.format(kind=display.kind))
        if not self.person.agrees(_("Is there one clean arrow, in a frame with all four sides?")):
            return Finding(
                Verdict.FAILS, _("The picture is wrong."), causes.of_bad_picture(display)
            )
        if not self.person.agrees(_("Does the arrow point up?")):
            fix = causes.set_key("display", f"rotate = {180 - display.rotate}")
            advice = Advice(_("The panel is mounted upside down."), fix)
            return Finding(Verdict.FAILS, _("The picture is wrong."), advice)
        return Finding(Verdict.WORKS, _("The picture is right."))

    def _reader(self, wiring: Wiring, waiter: Waiter) -> Finding:
        settings = self.settings.reader
        if (settings.port or settings.kind != "auto") and (spoilt := self._spoilt_port(settings)):
            return spoilt
        with wiring.open_reader(waiter) as reader:
            if self.person:
                self.person.tell(_("Tap a card on the reader."))
            if isinstance(reader, Search):
                settings = self._search(reader, waiter)
                if spoilt := self._spoilt_port(settings):
                    return spoilt
            if self.person:
                return self._await_card(reader, settings, waiter)
            reader.look(patient=False)
        if settings.kind in ("pn532", "mfrc522"):
            return Finding(Verdict.WORKS, _("The {kind} answers.").format(kind=settings.kind))
        return Finding(Verdict.UNPROVEN, _("Its port opens, but only a tap can prove this kind."))

    def _spoilt_port(self, settings: ReaderSettings) -> Finding | None:
        serial = settings.kind not in ("mfrc522", "usb")
        advice = causes.of_serial_port(self.system, settings.path) if serial else None
        return Finding(Verdict.FAILS, _("It cannot work on that port."), advice) if advice else None

    def _search(self, search: Search, waiter: Waiter) -> ReaderSettings:
        """A 125 kHz reader is found only by a tap."""
        end = waiter.now() + PATIENCE_SECONDS
        while search.found is None:
            silent = search.fault.trouble in (Trouble.NO_ANSWER, Trouble.FAILED)
            if not (self.person and silent and waiter.now() < end):
                raise search.fault
            search.go_on()
        return search.found

    def _await_card(self, reader: Reader, settings: ReaderSettings, waiter: Waiter) -> Finding:
        taps, end = TapFilter(settings), waiter.now() + PATIENCE_SECONDS
        while waiter.now() < end:
            signal = taps.see(reader.look(patient=False) or (), waiter.now())
            if isinstance(signal, Tapped):
                return Finding(Verdict.WORKS, _("It read the card {uid}.").format(uid=signal.uid))
            if signal:
                return Finding(Verdict.WORKS, _("It saw a phone, a bank card or two cards."))
        advice = causes.of_no_card(settings)
        return Finding(Verdict.FAILS, _("No card was read."), advice)

    def _buttons(self, wiring: Wiring, waiter: Waiter) -> Finding:
        with open_buttons(self.settings.buttons, wiring.gpio) as buttons:
            waiter.sleep(POLL_SECONDS)  # the pull-ups have only just come on
            if stuck := buttons.closed():
                advice = Advice(
                    _("Both wires are on legs that are joined inside the button."),
                    _("Use two legs that are diagonally opposite."),
                )
                seen = _("{button} is pressed all the time.").format(button=min(stuck).upper())
                return Finding(Verdict.FAILS, seen, advice)
            if not self.person:
                return Finding(Verdict.UNPROVEN, _("The pins open, and no button is stuck."))
            for button in Button:
                self.person.tell(_("Press {button}.").format(button=button.upper()))
                if (pressed := _await_press(buttons, waiter)) is not button:
                    return self._wrong_button(button, pressed)
        return Finding(Verdict.WORKS, _("All four work."))

    def _wrong_button(self, wanted: Button, pressed: Button | None) -> Finding:
        pins = self.settings.buttons.pins
        fix = _("Wire {button} between GPIO {pin} and ground.")
        fix = fix.format(button=wanted.upper(), pin=pins[wanted])
        if pressed is None:
            seen = _("{button} did nothing.").format(button=wanted.upper())
            return Finding(Verdict.FAILS, seen, Advice(_("A wire is loose or misplaced."), fix))
        seen = _("{button} came in as {other}.").format(
            button=wanted.upper(), other=pressed.upper()
        )
        return Finding(Verdict.FAILS, seen, Advice(_("Two buttons' wires are swapped."), fix))

    def _buzzer(self, wiring: Wiring, waiter: Waiter) -> Finding:
        settings = self.settings.buzzer
        if not settings.enabled:
            return Finding(Verdict.WORKS, _("It is turned off in the config."))
        with open_buzzer(settings, wiring.gpio, waiter.sleep) as buzzer:
            buzzer.play(Sound.BAD)
        if not self.person:
            return Finding(Verdict.UNPROVEN, _("It was sent two notes."))
        if self.person.agrees(_("Did you hear two notes?")):
            return Finding(Verdict.WORKS, _("It sounds."))
        other = "active" if settings.kind == "passive" else "passive"
        advice = Advice(
            _("It is not on GPIO {pin}, or it is not of the {kind} kind.").format(
                pin=settings.pin, kind=settings.kind
            ),
            _(
                'Under [buzzer] in the config, set kind = "{kind}", or enabled = false for none.'
            ).format(kind=other),
        )
        return Finding(Verdict.FAILS, _("It is silent."), advice)


def _await_press(buttons: Buttons, waiter: Waiter) -> Button | None:
    """Returns once it has been let go and has stopped bouncing."""
    pressed, end = None, waiter.now() + PATIENCE_SECONDS
    while waiter.now() < end:
        if closed := buttons.closed():
            pressed = pressed or min(closed)
        elif pressed:
            waiter.sleep(10 * POLL_SECONDS)
            break
        waiter.sleep(POLL_SECONDS)
    return pressed
