"""An append-only list of records in SQLite. `append` returns once the record is on the disk."""

import os
import shutil
import sqlite3
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import count
from pathlib import Path

import msgspec

from quartermaster.device import disk
from quartermaster.device.errors import UserError
from quartermaster.device.i18n import _
from quartermaster.device.store import records
from quartermaster.device.store.errors import Damaged, Newer, NotSaved
from quartermaster.device.store.records import FORMAT, Record, Row

SCHEMA = """
    CREATE TABLE journal (
        number INTEGER PRIMARY KEY,
        type TEXT NOT NULL,
        version INTEGER NOT NULL,
        body TEXT NOT NULL,
        checksum INTEGER NOT NULL
    )
"""
# REPLACE: a commit that was reported as failed may have reached the disk all the same.
INSERT = "INSERT OR REPLACE INTO journal VALUES (?, ?, ?, ?, ?)"
END = 2**62
SMALLEST_PAGE = 512


class Journal:
    """Nothing is written before the first `append`, so a damaged file stays as it was found."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._last: int | None = None
        self._writer: sqlite3.Connection | None = None

    @classmethod
    def create(cls, path: Path, first: Iterable[Record]) -> "Journal":
        draft = disk.draft_of(path)
        try:
            with closing(sqlite3.connect(draft)) as db:
                db.execute("PRAGMA journal_mode = OFF")  # an unfinished draft is never read
                db.execute(f"PRAGMA user_version = {FORMAT}")
                db.execute(SCHEMA)
                db.executemany(INSERT, (_row(n, record) for n, record in enumerate(first, 1)))
                db.commit()
                db.execute("PRAGMA journal_mode = WAL")
            draft.chmod(0o660)  # it holds the dice and a campaign's secrets
            disk.publish(draft, path)
        except (OSError, sqlite3.Error) as error:
            with suppress(OSError):
                draft.unlink()
            raise NotSaved(error) from error
        return cls(path)

    def append(self, record: Record) -> int:
        try:
            db = self._writer or self._open_writer()
            if self._last is None:
                self._last = db.execute("SELECT max(number) FROM journal").fetchone()[0]
            db.execute(INSERT, _row(self._last + 1, record))
        except sqlite3.Error as error:
            self.close()  # a connection made to a read-only disk would stay read-only
            raise NotSaved(error) from error
        self._last += 1
        return self._last

    def read(
        self, *kinds: type[Record], start: int = 1, stop: int = END
    ) -> Iterator[tuple[int, Record]]:
        """The numbered records, or only those of the given kinds."""
        names = [records.NAMES[kind] for kind in kinds]
        of_kinds = f"AND type IN ({', '.join('?' * len(names))})" if names else ""
        span = "number = ?1 AND number < ?2" if stop == start + 1 else "number >= ? AND number < ?"
        query = f"SELECT * FROM journal WHERE {span} {of_kinds} ORDER BY number"
        stop = min(stop, (self._last or END) + 1)
        with self._reading() as db:
            rows = db.execute(query, (start, stop, *names))
            for expected, (number, name, version, body, checksum) in enumerate(rows, start):
                skipped = not kinds and number != expected
                if skipped or checksum != _checksum(number, (name, version, body)):
                    raise Damaged(self.path, f"row {number}")
                yield number, records.decode(name, version, body)

    def last(self) -> Record | None:
        with self._reading() as db:
            number = db.execute("SELECT max(number) FROM journal").fetchone()[0] or 1
        return next((record for _number, record in self.read(start=number)), None)

    def salvage(self) -> list[Record]:
        """The records before the first that cannot be read."""
        saved: list[Record] = []
        with tempfile.TemporaryDirectory() as spare, suppress(Damaged, OSError):
            copy = Journal(_copy(self.path, spare))
            # SQLite refuses a file shorter than its header says, but reads up to blank pages.
            with copy.path.open("ab") as file:
                file.truncate(max(file.tell(), _stated_size(copy.path)))
            try:
                for number in count(1):  # one by one, since a longer query reads ahead
                    saved.append(next(copy.read(start=number, stop=number + 1))[1])
            except Newer:
                raise Newer(self.path) from None
            except StopIteration:
                pass
        return saved

    def move(self, path: Path) -> None:
        """Its log is folded in first, so that one rename moves it all."""
        try:
            with closing(self):
                self._open_writer().execute("PRAGMA wal_checkpoint(TRUNCATE)")
            if Path(f"{self.path}-wal").exists():
                message = _("{file} is in use. Try again.")
                raise UserError(message.format(file=self.path))
            disk.publish(self.path, path)
        except (OSError, sqlite3.Error) as error:
            raise NotSaved(error) from error

    def close(self) -> None:
        if self._writer:
            self._writer.close()
            self._writer = None

    def _open_writer(self) -> sqlite3.Connection:
        self._writer = _connect(self.path, "mode=rw")
        self._writer.execute("PRAGMA synchronous = FULL")
        self._writer.execute("PRAGMA cache_size = -256")  # KiB: only the end of it is in use
        return self._writer

    @contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._reader() as db:
                if db.execute("PRAGMA user_version").fetchone()[0] > FORMAT:
                    raise records.TooNew
                yield db
        except records.TooNew:
            raise Newer(self.path) from None
        except (OSError, sqlite3.Error, msgspec.MsgspecError, UnicodeError) as error:
            raise Damaged(self.path, error) from error

    @contextmanager
    def _reader(self) -> Iterator[sqlite3.Connection]:
        log = Path(f"{self.path}-wal")
        with ExitStack() as stack:
            if self._writer:
                yield self._writer
            elif not log.exists() or self.path.stat().st_size < SMALLEST_PAGE:
                # Beside an empty file, SQLite would delete the log.
                yield stack.enter_context(closing(_connect(self.path, "immutable=1")))
            elif os.access(log.parent, os.W_OK) and _can_read(self.path):
                yield stack.enter_context(closing(_connect(self.path, "mode=ro")))
            else:  # reading the log needs an index beside it, and this disk cannot take one
                spare = stack.enter_context(tempfile.TemporaryDirectory())
                yield stack.enter_context(closing(_connect(_copy(self.path, spare), "mode=ro")))


class UnsavedJournal(Journal):
    """Records that are only to be read, such as a game's before it is adopted."""

    def __init__(self, path: Path, rows: list[Record]) -> None:
        super().__init__(path)
        self._rows = rows

    def read(
        self, *kinds: type[Record], start: int = 1, stop: int = END
    ) -> Iterator[tuple[int, Record]]:
        for number, record in enumerate(self._rows[start - 1 : stop - 1], start):
            if not kinds or isinstance(record, kinds):
                yield number, record


def _connect(path: Path, how: str) -> sqlite3.Connection:
    uri = f"{path.absolute().as_uri()}?{how}"
    return sqlite3.connect(uri, uri=True, isolation_level=None, check_same_thread=False)


def _copy(path: Path, folder: str) -> Path:
    for file in (path, Path(f"{path}-wal")):
        if file.exists():
            shutil.copyfile(file, Path(folder, file.name))
    return Path(folder, path.name)


def _stated_size(path: Path) -> int:
    with path.open("rb") as file:
        header = file.read(32)
    return min(int.from_bytes(header[16:18]) * int.from_bytes(header[28:32]), 2**30)


def _can_read(path: Path) -> bool:
    try:
        with closing(_connect(path, "mode=ro")) as db:
            db.execute("PRAGMA user_version")
    except sqlite3.OperationalError:
        return False
    return True


def _row(number: int, record: Record) -> tuple[int, str, int, str, int]:
    row = records.encode(record)
    return number, *row, _checksum(number, row)


def _checksum(number: int, row: Row) -> int:
    """SQLite notices broken pages, but not a changed byte inside a row."""
    return zlib.crc32("{} {} {} {}".format(number, *row).encode())
