"""T5: the truce question. Every answer takes four presses, so a listener learns nothing."""

from functools import partial

from quartermaster.device.i18n import _
from quartermaster.device.oled.campaign import briefing, marker
from quartermaster.device.oled.campaign.seat import sheet_of
from quartermaster.device.oled.pages import SIGNS, Choice, Context, Go, Page, Prompt
from quartermaster.device.present.model import Given, Offer, find

MORE_PRESSES = 3  # each picks a third of the lengths


def question(context: Context) -> Page | None:
    sheet = sheet_of(context)
    ask, withdraw = find(sheet.truce_answers, "request"), find(sheet.truce_answers, "withdraw")
    if not (ask and withdraw):
        return None
    [turns] = ask.fields
    lengths = (turns.values or range(0))[: len(SIGNS) ** MORE_PRESSES]
    answers = [
        Choice(ask.label, then=Go.BACK, open=partial(_length, ask, lengths)),
        Choice(_("No change"), then=Go.BACK, open=partial(_padding, None, MORE_PRESSES)),
        Choice(_("No truce"), then=Go.BACK, open=partial(_padding, withdraw.command, MORE_PRESSES)),
    ]
    side = sheet.view.viewer
    return _one_of(sheet.view.side_names[side], sheet.request(side).words, answers)


def _length(ask: Offer, lengths: range, context: Context) -> Page:
    [turns], size = ask.fields, len(lengths) // len(SIGNS)
    answers = []
    for third in (lengths[n : n + size] for n in range(0, len(lengths), size)):
        if size == 1:
            answers.append(_answer(str(third[0]), ask.given({turns.name: third[0]})))
        else:
            label = f"{third[0]}–{third[-1]}"
            answers.append(Choice(label, then=Go.BACK, open=partial(_length, ask, third)))
    return _one_of(_("Truce"), turns.caption, answers)


def _padding(command: Given | None, presses: int, context: Context) -> Page:
    on = _answer("", command)
    if presses > 1:
        on = Choice(then=Go.BACK, open=partial(_padding, command, presses - 1))
    text = [_("Press ▲, ROLL or ▼, so that every answer sounds the same.")]
    return Prompt(_("Truce"), text, corner=str(presses), keys=dict.fromkeys(SIGNS, on))


def _answer(label: str, command: Given | None) -> Choice:
    return Choice(label, command, Go.BACK, _noted)


def _noted(context: Context) -> Page | None:
    request = sheet_of(context).request(context.view.viewer)
    return briefing.page(
        _("Noted"), [request.words, *request.warnings], marker.for_general, context
    )


def _one_of(title: str, lead: str, answers: list[Choice]) -> Prompt:
    keys = dict(zip(SIGNS, answers, strict=True))
    rows = [f"{SIGNS[button]} {answer.label}" for button, answer in keys.items()]
    return Prompt(title, [lead, *rows], keys=keys)
