import logging
import signal
from queue import SimpleQueue

import click

from quartermaster.device.appliance.doctor import causes
from quartermaster.device.appliance.doctor.findings import advice_text
from quartermaster.device.appliance.doctor.system import System
from quartermaster.device.appliance.root import Root
from quartermaster.device.cli import options
from quartermaster.device.errors import UserError
from quartermaster.device.i18n import _
from quartermaster.drivers.readers import reader_worker
from quartermaster.drivers.settings import READER_KINDS, ReaderSettings
from quartermaster.drivers.signals import Health, Misread, MisreadReason, Signal, Tapped, Trouble


@click.command()
@click.argument("reader", metavar="KIND[:PORT]")
@options.lang
def command(reader: str, lang: str | None) -> None:
    """Print the id of each card that is tapped, until stopped.

    KIND is pn532, rdm6300, id12, mfrc522, usb or auto. A missing reader is waited for.
    """
    try:
        settings = ReaderSettings.parse(reader)
    except ValueError:
        message = _("{reader} is not a kind of reader. Use one of: {kinds}")
        raise UserError(
            message.format(reader=repr(reader), kinds=", ".join(READER_KINDS))
        ) from None
    signals: SimpleQueue[Signal | None] = SimpleQueue()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_details: signals.put(None))
    logging.disable(logging.WARNING)  # faults are told in words instead
    worker = reader_worker(settings, signals.put)
    worker.start()
    click.echo(_("Tap a card. Ctrl-C stops."), err=True)
    try:
        while event := signals.get():
            if isinstance(event, Tapped):
                click.echo(event.uid)
            else:
                click.echo(_news(event, settings), err=True)
    finally:
        worker.stop()


def _news(event: Signal, settings: ReaderSettings) -> str:
    match event:
        case Misread(MisreadReason.TWO_CARDS):
            return _("One card at a time.")
        case Misread():
            return _("That is a phone or a bank card, whose id is random at every tap.")
        case Health(trouble=Trouble() as trouble, detail=detail):
            advice = causes.of_reader(System(Root()), settings, trouble)
            news = _("The reader is not working, and will be tried again: {detail}")
            return f"{news.format(detail=detail)}\n{advice_text(advice)}"
        case _:
            return _("The reader is working.")
