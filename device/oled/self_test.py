"""The guided self-test. Each step is a page, and hands what has been found to the next."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from statistics import median

from quartermaster.device.game.orders import SwitchHotspot, TryOut
from quartermaster.device.game.stick_jobs import WriteSelfTest
from quartermaster.device.i18n import _
from quartermaster.device.oled import stick
from quartermaster.device.oled.pages import Choice, Context, Go, Page, Prompt, legend
from quartermaster.drivers.signals import Button

PASSED, FAILED = "ok", "FAILED"


@dataclass(frozen=True, slots=True)
class _Test:
    steps: tuple["_Step", ...]  # those still to come
    findings: dict[str, str] = field(default_factory=dict)

    def go_on(self, label: str = "", **found: str) -> Choice:
        """The next step takes this one's place, so BACK leaves the test."""
        step, *others = self.steps
        rest = _Test(tuple(others), self.findings | found)
        return Choice(label, then=Go.BACK, open=partial(step, rest))

    def next_is(self, step: "_Step") -> "_Test":
        return replace(self, steps=(step, *self.steps))

    def answers(self, part: str) -> dict[Button, Choice]:
        """Not under ROLL, which may have been pressed twice."""
        return {
            Button.UP: self.go_on(_("Yes"), **{part: PASSED}),
            Button.DOWN: self.go_on(_("No"), **{part: FAILED}),
        }


_Step = Callable[[_Test, Context], Page]


def entry() -> Choice:
    buttons = (partial(_button, button) for button in Button)
    test = _Test((*buttons, _edges, _buzzer, _card, _radio, _speed, _result))
    return replace(test.go_on(_("Self-test…")), then=Go.STAY)


def _button(wanted: Button, test: _Test, context: Context) -> Page:
    def pressed(button: Button) -> Choice:
        found = PASSED if button is wanted else f"{FAILED}, the box got {button.name}"
        return test.go_on(**{wanted.name: found})

    text = [_("If nothing happens, press another button.")]
    keys = {button: pressed(button) for button in Button}
    verdict = _("Press {button}").format(button=wanted.name)
    return Prompt(_("Self-test"), text, verdict=verdict, keys=keys)


def _edges(test: _Test, context: Context) -> Page:
    keys = test.answers("panel")
    text = [_("Is there a thin line along all four edges?"), *legend(keys)]
    return Prompt(_("Panel"), text, border=True, keys=keys)


def _buzzer(test: _Test, context: Context) -> Page:
    keys = test.answers("buzzer")
    beep = Choice(_("Beep"), TryOut("buzzer"))
    return Prompt(_("Buzzer"), [_("Does ROLL make it beep?")], beep, legend=legend(keys), keys=keys)


def _card(test: _Test, context: Context) -> Page:
    def on_tap(tag: str) -> Choice:
        """A card's id may open a seat, so only its length is told."""
        return test.go_on(card=f"{PASSED}, an id of {len(tag) // 2} bytes")

    keys = {Button.DOWN: test.go_on(_("Nothing happens"), card=FAILED)}
    return Prompt(_("Reader"), [_("Tap any card.")], hint=legend(keys)[0], keys=keys, on_tap=on_tap)


def _radio(test: _Test, context: Context) -> Page:
    hotspot = context.catalogue.hotspot
    if hotspot is None:
        skip = test.go_on(_("Skip"), radio="not tested, as only the image has a hotspot")
        return Prompt(_("Wi-Fi"), [_("Only the SD card's image has a hotspot.")], skip)
    if hotspot.lack:
        failed = test.go_on(_("OK"), radio=f"{FAILED}, there is no wlan0")
        return Prompt(_("Wi-Fi"), [hotspot.lack], failed, read_on=True)
    look = test.next_is(partial(_network, hotspot.network()[0], hotspot.on)).go_on(_("Try it"))
    keys = {Button.DOWN: test.go_on(_("Skip"), radio="not tested")}
    if not hotspot.on:
        look = replace(look, do=SwitchHotspot(True))
    return Prompt(_("Wi-Fi"), [_("Have a phone ready.")], look, legend=legend(keys), keys=keys)


def _network(name: str, was_on: bool, test: _Test, context: Context) -> Page:
    restore = None if was_on else SwitchHotspot(False)
    keys = {key: replace(choice, do=restore) for key, choice in test.answers("radio").items()}
    keys[Button.BACK] = Choice(do=restore, then=Go.BACK)
    text = [_("Does a phone find this network within a minute?")]
    return Prompt(name, text, hint=legend(keys)[0], keys=keys)


def _speed(test: _Test, context: Context) -> Page:
    measure = replace(test.go_on(_("Measure")), do=TryOut("speed"))
    keys = {Button.DOWN: test.go_on(_("Skip"), speed="not measured")}
    text = [_("The box plays a moment by itself.")]
    return Prompt(_("Speed"), text, measure, legend=legend(keys), keys=keys)


def _result(test: _Test, context: Context) -> Page:
    names = {"panel": _("Panel"), "buzzer": _("Buzzer"), "card": _("Reader"), "radio": _("Wi-Fi")}
    failed = [names.get(part, part) for part, found in test.findings.items() if FAILED in found]
    text = [
        _("Failed: {parts}").format(parts=", ".join(failed)) if failed else _("Nothing failed.")
    ]
    times = None if "speed" in test.findings else context.catalogue.trials.times
    if times:
        text += [
            _("A tap: {n} ms").format(n=_milliseconds(times.tap)),
            _("A roll: {n} ms").format(n=_milliseconds(times.roll)),
            _("A save: {n} ms").format(n=_milliseconds(times.fsync)),
        ]
    text.append(_("Put a USB stick in, for the report."))
    troubles = {
        f"{part} driver": f"{health.trouble}: {health.detail}"
        for part, health in context.troubles.items()
    }
    write = stick.send(_("Write the report"), WriteSelfTest(test.findings | troubles, times))
    return Prompt(_("Self-test"), text, write, read_on=True)


def _milliseconds(seconds: list[float]) -> int:
    return round(1000 * median(seconds))
