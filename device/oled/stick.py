"""The USB stick's menu: taking files, writing them, and the backup."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from quartermaster.device.game import stick_jobs
from quartermaster.device.game.orders import ResumeGame, UseStick
from quartermaster.device.game.saved_games import Listing
from quartermaster.device.game.stick_jobs import (
    Answer,
    Found,
    NeedsConsent,
    StickJob,
    Told,
)
from quartermaster.device.i18n import _
from quartermaster.device.oled import consent, new_game
from quartermaster.device.oled.games import any_game
from quartermaster.device.oled.offers import in_place
from quartermaster.device.oled.pages import (
    Choice,
    Context,
    Go,
    Menu,
    Page,
    PageMaker,
    Prompt,
    once,
)
from quartermaster.device.present.games import title
from quartermaster.rules.schema import tidy


def entry(context: Context) -> Choice:
    """If a job was left to itself, its answer comes first."""
    if context.catalogue.stick.pending:
        return Choice(_("USB stick…"), open=awaiting())
    return send(_("USB stick…"), stick_jobs.Browse())


def send(label: str, job: StickJob, then: Go = Go.STAY) -> Choice:
    return Choice(label, UseStick(job), then, awaiting())


def awaiting() -> PageMaker:
    """A page that turns into the answer."""
    answers: list[Answer] = []

    def page(context: Context) -> Page | None:
        if not answers and (answer := context.catalogue.stick.collect()):
            answers.append(answer)
        if not answers:
            return Prompt(_("Working…"), [_("Leave the stick in. Play can go on meanwhile.")])
        match answers[0]:
            case Found() as found:
                return _menu(found)
            case NeedsConsent() as needed:
                return consent.page(_asking(needed), context)
            case Told() as told:
                return _told(told)

    return page


def _menu(found: Found) -> Page:
    takes = [
        (_("Take a scenario…"), found.scenarios, partial(_files, stick_jobs.TakeScenario)),
        (_("Take army lists…"), found.lists, partial(_lists, ())),
        (_("Take a game…"), found.games, partial(_files, stick_jobs.TakeGame)),
    ]
    choices = [
        in_place(label, Choice(label, open=partial(page, files)) if files else None)
        for label, files, page in takes
    ]
    choices += [
        Choice(_("Write from a game…"), open=once(_games)),
        send(_("Numbered deck, as PDF"), stick_jobs.WriteDeck()),
        send(_("Back up everything"), stick_jobs.BackUp()),
        Choice(_("Restore a backup…"), open=partial(_files, stick_jobs.Restore, found.backups)),
    ]
    return Menu(_("USB stick"), choices)


def _files(job: Callable[[str], StickJob], files: list[str], context: Context) -> Page:
    choices = [send(tidy(Path(file).stem), job(file), Go.BACK) for file in files]
    return Menu(_("Which file?"), choices)


def _lists(taken: tuple[str, ...], files: list[str], context: Context) -> Page:
    """Each list is a side."""
    choices = [
        Choice(tidy(Path(file).name), None, Go.BACK, partial(_lists, (*taken, file), files))
        for file in files
        if file not in taken
    ]
    if not taken:
        return Menu(_("First list"), choices)
    done = send(_("No more: make the battle"), stick_jobs.TakeLists(taken), Go.BACK)
    return Menu(_("Another list?"), [done, *choices] if len(taken) > 1 else [*choices, done])


def _games(context: Context) -> Page:
    return any_game(_("Of which game?"), _writes, context)


def _writes(game: Listing, context: Context) -> Page:
    choices = [
        send(_("Its report"), stick_jobs.WriteReport(game.number)),
        send(_("Its cards or roster"), stick_jobs.WriteCards(game.number)),
        send(_("The game itself"), stick_jobs.WriteGame(game.number)),
    ]
    return Menu(title(game), choices)


def _told(told: Told) -> Page:
    choice = Choice(_("OK"), then=Go.BACK)
    if told.scenario:
        start = once(partial(new_game.start, Path(told.scenario)))
        choice = Choice(_("New game…"), then=Go.BACK, open=start)
    elif told.game:
        choice = Choice(
            _("Resume game {n}").format(n=told.game), ResumeGame(told.game, agreed=told.agreed)
        )
    lines = [tidy(line) for line in told.lines]
    return Prompt(told.title, lines, choice, read_on=not told.scenario)


def _asking(needed: NeedsConsent) -> consent.Asking:
    job = needed.job

    def again(label: str, agreed: frozenset[int]) -> Choice:
        return send(label, replace(job, agreed=agreed.union(job.agreed or ())), Go.BACK)

    warning = _("Whoever has the stick can read all this campaign's secrets.")
    if isinstance(job, stick_jobs.TakeGame):
        warning = consent.other_copy()
    return consent.Asking(needed.campaigns, warning, again, isinstance(job, stick_jobs.BackUp))
