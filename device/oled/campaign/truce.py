"""T5: the truce question. Every answer takes four presses, so a listener learns nothing."""

from functools import partial

from quartermaster.device.i18n import _
from quartermaster.device.oled.campaign import briefing, marker
from quartermaster.device.oled.pages import SIGNS, Choice, Context, Go, Page, Prompt
from quartermaster.device.present.campaign import news
from quartermaster.rules.commands import Command, Request, Withdraw

MORE_PRESSES = 3  # each picks a third of the lengths


def question(context: Context) -> Page | None:
    view = context.campaign
    if "request" not in view.may:
        return None
    side = view.viewer
    lengths = range(view.minimum_truce, view.minimum_truce + len(SIGNS) ** MORE_PRESSES)
    answers = [
        Choice(_("Ask for a truce"), then=Go.BACK, open=partial(_length, lengths)),
        Choice(_("No change"), then=Go.BACK, open=partial(_padding, None, MORE_PRESSES)),
        Choice(_("No truce"), then=Go.BACK, open=partial(_padding, Withdraw(side), MORE_PRESSES)),
    ]
    return _one_of(view.side_names[side], news.request(view.sides[side].request), answers)


def _length(lengths: range, context: Context) -> Page:
    size = len(lengths) // len(SIGNS)
    answers = []
    for third in (lengths[n : n + size] for n in range(0, len(lengths), size)):
        if size == 1:
            answers.append(_answer(str(third[0]), Request(context.view.viewer, third[0])))
        else:
            label = f"{third[0]}–{third[-1]}"
            answers.append(Choice(label, then=Go.BACK, open=partial(_length, third)))
    return _one_of(_("Truce"), _("How many turns?"), answers)


def _padding(command: Command | None, presses: int, context: Context) -> Page:
    on = _answer("", command)
    if presses > 1:
        on = Choice(then=Go.BACK, open=partial(_padding, command, presses - 1))
    text = [_("Press ▲, ROLL or ▼, so that every answer sounds the same.")]
    return Prompt(_("Truce"), text, corner=str(presses), keys=dict.fromkeys(SIGNS, on))


def _answer(label: str, command: Command | None) -> Choice:
    return Choice(label, command, Go.BACK, _noted)


def _noted(context: Context) -> Page | None:
    view = context.campaign
    asked = view.sides[view.viewer].request
    lead = [news.request(asked), *(news.too_long(view, asked) if asked else ())]
    return briefing.page(_("Noted"), lead, marker.for_general, context)


def _one_of(title: str, lead: str, answers: list[Choice]) -> Prompt:
    keys = dict(zip(SIGNS, answers, strict=True))
    rows = [f"{SIGNS[button]} {answer.label}" for button, answer in keys.items()]
    return Prompt(title, [lead, *rows], keys=keys)
