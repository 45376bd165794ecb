"""The data folder: its files, its lock, and what must be true before its database is opened."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from pathlib import Path

import filelock
import platformdirs

from minesweeper_app.local.dynamo.store import META, Store
from minesweeper_app.local.errors import LocalError, damaged, reason
from minesweeper_app.local.files import OWNER_ONLY, atomic_file, sync
from minesweeper_app.local.journal import import_journal

_NOTE = """\
`minesweeper serve` keeps its games, players and signing key in minesweeper.db.
To back up, run `minesweeper admin backup FILE`. To start afresh, delete this folder.
"""
# In META from an import until its journal is deleted: that journal's hash.
_IMPORTED = ("imported", "")


class FolderInUse(LocalError):
    pass


class DataFolder:
    def __init__(self, path: Path | None) -> None:
        try:
            path = path or platformdirs.user_data_path("minesweeper", appauthor=False) / "server"
            self.path = path.expanduser().absolute()
        except (OSError, RuntimeError):
            # It is relative to a home or working directory that does not exist.
            raise LocalError(f"cannot find {path or 'a home'}: give --data a full path") from None
        self.database = self.path / "minesweeper.db"
        self.wal = self.path / "minesweeper.db-wal"
        self.journal = self.path / "minesweeper.journal"
        # Outlives a database that is lost, which is then not taken for a first start.
        self._note = self.path / "minesweeper.txt"

    @contextmanager
    def exclusive(self) -> Iterator[Store]:
        """For a server. Makes what is missing. Raises FolderInUse."""
        with ExitStack() as stack:
            with self._explaining_errors():
                if self.path.exists() and not self.path.is_dir():
                    raise LocalError(f"{self.path} is a file, and --data takes a folder")
                if not self.path.exists():
                    self.path.mkdir(0o700, parents=True, exist_ok=True)
                    sync(self.path.parent)
                stack.enter_context(self.lock())
                store = stack.enter_context(closing(Store(self._prepared_database())))
                if store.is_small() or self.journal.exists():
                    store.check()
                self._delete_imported_journal(store)
                store.start_wal()
                if not self._note.exists() or self._note.read_bytes() != _NOTE.encode():
                    with atomic_file(self._note, self.database) as note:
                        note.write_bytes(_NOTE.encode())
            try:
                yield store
            finally:
                with suppress(LocalError, OSError):  # The store logs what fails.
                    store.scrub(even_if_large=True)
                    if not self.database.exists():
                        # It was deleted under the server, which can still read it.
                        with atomic_file(self.database) as partial:
                            store.run("VACUUM INTO ?", [str(partial)])
                            self.wal.unlink(missing_ok=True)

    @contextmanager
    def shared(self) -> Iterator[Store]:
        """For a command, whether or not a server is running."""
        with self._explaining_errors():
            used = any(file.exists() for file in (self.database, self.journal, self._note))
        if not used:
            raise LocalError(f"{self.path} holds no data: give --data the folder of a local server")
        try:
            with self.exclusive():
                pass
        except FolderInUse:
            if self.journal.exists():
                raise LocalError(
                    f"{self.journal} is not imported yet, and a server is using the folder: "
                    "stop it if it is of an earlier release, or wait until it has started"
                ) from None
        with closing(Store(self.database)) as store:
            store.start_wal()
            yield store

    def _prepared_database(self) -> Path:
        header = b""
        with suppress(FileNotFoundError), self.database.open("rb") as file:
            if not (header := file.read(100)):
                raise damaged(self.database, "it is empty")
        # SQLite would apply it to whichever file has the name. Byte 18 is 1 in a backup.
        if self.wal.exists() and self.wal.stat().st_size and header[18:19] in (b"", b"\1"):
            raise LocalError(
                f"{self.wal} holds the last writes of a database that is no longer here: put that "
                "back, or restore the backup into an empty folder. Nothing was changed."
            )
        if not header:
            self._create_database()
        for each in self.path.glob(f"{self.database.name}*"):
            each.chmod(OWNER_ONLY)
        return self.database

    def _create_database(self) -> None:
        importing = self.journal.exists()
        if self._note.exists() and not importing:
            raise LocalError(
                f"{self.database} is missing: restore a backup, "
                f"or delete {self._note.name} to start afresh."
            )
        with (
            atomic_file(self.database, self.journal) as partial,
            closing(Store(partial, new=True)) as store,
        ):
            if importing:
                store.put(META, _IMPORTED, self._journal_hash())
                import_journal(self.journal, store)

    def _delete_imported_journal(self, store: Store) -> None:
        """If it stayed, it would keep the data of players who are erased later."""
        imported = store.get(META, _IMPORTED)
        if self.journal.exists() and imported != self._journal_hash():
            raise LocalError(
                f"{self.path} holds both {self.database.name} and {self.journal.name}: move away "
                "the one that you do not want, or the journal to an empty folder. "
                "Nothing was changed."
            )
        if imported:
            for name in (self.journal.name, "minesweeper.journal.new", "minesweeper.admin"):
                (self.path / name).unlink(missing_ok=True)
            sync(self.path)
            store.put(META, _IMPORTED, None)

    def _journal_hash(self) -> str:
        with self.journal.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()

    def lock(self) -> AbstractContextManager[object]:
        """Held by the one process that runs the workers. Release 1.0 takes the same lock."""
        lock = filelock.FileLock(
            self.path / "minesweeper.lock", mode=OWNER_ONLY, thread_local=False
        )
        try:
            return lock.acquire(blocking=False)
        except filelock.Timeout:
            raise FolderInUse(
                f"the data folder {self.path} is in use by another minesweeper: "
                "stop that one, or give --data another folder"
            ) from None

    @contextmanager
    def _explaining_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            cause = reason(error)
            if error.filename and (file := Path(str(error.filename))).parent == self.path:
                cause = f"{file.name}: {cause}"
            raise LocalError(f"cannot use the data folder {self.path}: {cause}") from None
