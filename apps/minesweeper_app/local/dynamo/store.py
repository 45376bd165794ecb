"""The SQLite database: tables of JSON values under two-part keys, each with a checksum."""

from __future__ import annotations

import json
import logging
import os
import sqlite3
import threading
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeAlias

from minesweeper_app.local.errors import LocalError, damaged, newer_format

log = logging.getLogger(__name__)

Key: TypeAlias = tuple[str, str]
"""The partition key and the sort key, which is empty if the table has none."""

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"mine")
META, SECRET, STREAMS = "_meta", "_secret", "_streams"
# A flag in META: a player has been erased since the last VACUUM.
ERASED: Key = ("erased", "")
# Up to this size, checking or rewriting the whole file takes a fraction of a second.
SMALL_BYTES = 16 << 20
_BUSY_MS = 10_000


class Store:
    """Safe under threads and beside other processes. Raises LocalError."""

    def __init__(self, path: Path | None = None, *, new: bool = False) -> None:
        """In memory without a path. The file must exist, and be empty if it is `new`."""
        self.path = path
        self._lock = threading.RLock()
        self._failing = self._damaged = False
        self._files: dict[Path, os.stat_result] = {}
        uri = f"{path.as_uri()}?mode=rw" if path else "file::memory:"
        with self._explaining_errors():
            self._db = sqlite3.connect(
                uri, _BUSY_MS / 1000, isolation_level=None, check_same_thread=False, uri=True
            )
        try:
            self._set_up(new=new or not path)
        except LocalError:
            self.close()
            raise

    def _set_up(self, *, new: bool) -> None:
        if new:
            self.run(f"PRAGMA application_id = {APPLICATION_ID}")
            self.run(f"PRAGMA user_version = {FORMAT}")
            for table in (META, SECRET, STREAMS):
                self.create_table(table)
        elif self.run("PRAGMA application_id") != [(APPLICATION_ID,)]:
            raise damaged(self.path, "it is not a minesweeper database")
        elif (found := self.run("PRAGMA user_version")[0][0]) > FORMAT:
            raise newer_format(self.path, found, FORMAT)
        for setting in ("synchronous = FULL", "fullfsync = ON", "secure_delete = ON"):
            self.run(f"PRAGMA {setting}")

    def start_wal(self) -> None:
        """From here on other processes can share the file, and failures are logged."""
        self.run("PRAGMA journal_mode = WAL")
        self.get(META, ERASED)  # The first read makes the WAL.
        self._files = {
            file: file.stat() for file in (Path(f"{self.path}{s}") for s in ("", "-wal"))
        }

    def create_table(self, name: str) -> None:
        columns = "pk TEXT, sk TEXT, value TEXT, crc INTEGER, PRIMARY KEY (pk, sk)"
        self.run(f'CREATE TABLE IF NOT EXISTS "{name}" ({columns})')

    def run(self, sql: str, parameters: Sequence[Any] = ()) -> list[Any]:
        with self._lock, self._explaining_errors():
            return self._db.execute(sql, parameters).fetchall()

    @contextmanager
    def transaction(self, *, write: bool = True) -> Iterator[None]:
        """What is written is on disk when the block ends, and nobody sees it before."""
        with self._lock, self._explaining_errors():
            if write and (file := self._replaced_file()):
                raise sqlite3.OperationalError(f"{file.name} was deleted or replaced under it")
            changes = self._db.total_changes
            with self._db:
                self._db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                yield
            if self._failing and self._db.total_changes > changes:
                log.warning("%s can be written again.", self.path)
                self._failing = False

    def select(self, table: str, clause: str = "", *parameters: Any) -> dict[Key, Any]:
        sql = f'SELECT pk, sk, CAST(value AS BLOB), crc FROM "{table}" {clause}'
        with self._explaining_errors():
            rows = self.run(sql, parameters)
            return {(pk, sk): json.loads(_checked(value, crc)) for pk, sk, value, crc in rows}

    def get(self, table: str, key: Key) -> Any:
        return self.select(table, "WHERE pk = ? AND sk = ?", *key).get(key)

    def put(self, table: str, key: Key, value: Any) -> None:
        """None deletes."""
        if value is None:
            self.run(f'DELETE FROM "{table}" WHERE pk = ? AND sk = ?', key)
            return
        text = json.dumps(value, separators=(",", ":"))
        self.run(
            f'INSERT INTO "{table}" VALUES (?, ?, ?, ?) '
            "ON CONFLICT (pk, sk) DO UPDATE SET value = excluded.value, crc = excluded.crc",
            (*key, text, zlib.crc32(text.encode())),
        )

    def is_small(self) -> bool:
        return not self.path or self.path.stat().st_size <= SMALL_BYTES

    def check(self) -> None:
        """Reads the whole file."""
        with self.transaction(write=False):
            if self.run("PRAGMA integrity_check(1)") != [("ok",)]:
                raise sqlite3.DatabaseError("it fails SQLite's integrity check")
            for (table,) in self.run("SELECT name FROM sqlite_master WHERE type = 'table'"):
                for row in self._db.execute(f'SELECT CAST(value AS BLOB), crc FROM "{table}"'):
                    _checked(*row)

    @property
    def changes(self) -> int:
        """How many rows this process has written."""
        return int(self.run("SELECT total_changes()")[0][0])

    def scrub(self, *, even_if_large: bool = False) -> None:
        """Clear deleted data out of the files. Rewriting a large one holds up play for seconds."""
        with self._lock:
            if not self._files or self._replaced_file():
                return
            # secure_delete misses the copies that SQLite leaves behind when it rebalances pages.
            if self.get(META, ERASED) and (even_if_large or self.is_small()):
                self.run("VACUUM")
                self.put(META, ERASED, None)
            # Waiting for a backup to end would hold up play, and the next call tries again.
            self.run("PRAGMA busy_timeout = 0")
            try:
                self.run("PRAGMA wal_checkpoint(TRUNCATE)")
            finally:
                self.run(f"PRAGMA busy_timeout = {_BUSY_MS}")

    def close(self) -> None:
        with self._lock:
            self._files = {}
            self._db.close()

    def _replaced_file(self) -> Path | None:
        """SQLite would go on writing to a file that no restart can find."""
        for file, opened in self._files.items():
            if not (file.exists() and os.path.samestat(file.stat(), opened)):
                return file
        return None

    @contextmanager
    def _explaining_errors(self) -> Iterator[None]:
        try:
            yield
        # The second is how sqlite3 fails to report damage in a table's definition.
        except (sqlite3.Error, UnicodeDecodeError) as error:
            if type(error) in (sqlite3.DatabaseError, UnicodeDecodeError):
                problem, logged, self._damaged = damaged(self.path, str(error)), self._damaged, True
            else:
                # SQLite words a quota like this, and a full disk on which it cannot begin a WAL.
                hint = ". Is the disk full?" if str(error) == "disk I/O error" else ""
                problem = LocalError(f"cannot use {self.path}: {error}{hint}")
                logged, self._failing = self._failing, True
            if self._files and not logged:
                log.error("Error: %s", problem)
            raise problem from None


def _checked(value: bytes | None, crc: int) -> bytes:
    """SQLite checks its own structure, but not what a row holds."""
    if value is None or zlib.crc32(value) != crc:
        raise sqlite3.DatabaseError("a row fails its checksum")
    return value
