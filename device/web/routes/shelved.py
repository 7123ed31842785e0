"""What the routes share that send a child to the data folder."""

from pathlib import Path

from quartermaster.device.i18n import _
from quartermaster.device.web.access import Caller, DaemonClient, Refused
from quartermaster.device.web.library import Shelf
from quartermaster.device.web.queue import Queue


class Shelved:
    def __init__(self, client: DaemonClient, queue: Queue) -> None:
        self._client = client
        self._queue = queue
        self._box = client.box

    async def _shelf(self, caller: Caller) -> Shelf:
        data = self._box.saved.data.absolute()
        return await self._client.ask_as(caller, lambda game: Shelf(data, game.number))

    async def _files(self, caller: Caller) -> list[Path]:
        files = await self._client.ask_as(caller, lambda game: self._box.scenarios())
        return [file.absolute() for file in files]

    async def _file(self, caller: Caller, name: str) -> Path:
        """Only what the box itself lists can be named, so no name leads anywhere else."""
        for file in await self._files(caller):
            if file.stem == name:
                return file
        raise Refused(404, _("The box has no such scenario."))
