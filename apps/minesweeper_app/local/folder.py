"""The data folder: its files, and the lock that lets one process use it at a time."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path

import filelock
import platformdirs

from minesweeper_app.local.dynamo.journal import JournalledStore
from minesweeper_app.local.errors import LocalError, reason
from minesweeper_app.local.files import OWNER_ONLY, create_private, sync_folder

_NOTE = b"""\
`minesweeper serve` keeps its games, players and signing key in minesweeper.journal.
To back up, copy that file. To start afresh, delete this file and that one.
"""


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
        self.journal = self.path / "minesweeper.journal"
        self.admin_ticket = self.path / "minesweeper.admin"
        self._lock = self.path / "minesweeper.lock"
        # Outlives a journal that is lost, which is then not taken for a first start.
        self._note = self.path / "minesweeper.txt"

    def holds_data(self) -> bool:
        with self.explaining_errors():
            return self.journal.exists() or self._note.exists()

    @contextmanager
    def store(self) -> Iterator[JournalledStore]:
        """Makes the folder if need be. Raises FolderInUse."""
        with ExitStack() as stack:
            with self.explaining_errors():
                self._make()
                stack.enter_context(self._locked())
                self.admin_ticket.unlink(missing_ok=True)
                if self._note.exists() and not self.journal.exists():
                    raise LocalError(
                        f"{self.journal} is missing: restore a backup, "
                        f"or delete {self._note.name} to start afresh."
                    )
                store = JournalledStore(self.journal)
                stack.callback(store.close)
                if not self._note.exists():
                    with create_private(self._note) as note:
                        note.write(_NOTE)
            yield store

    @contextmanager
    def explaining_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            cause = reason(error)
            if error.filename and (file := Path(str(error.filename))).parent == self.path:
                cause = f"{file.name}: {cause}"
            raise LocalError(f"cannot use the data folder {self.path}: {cause}") from None

    def _make(self) -> None:
        if self.path.exists() and not self.path.is_dir():
            raise LocalError(f"{self.path} is a file, and --data takes a folder")
        if not self.path.exists():
            self.path.mkdir(0o700, parents=True, exist_ok=True)
            sync_folder(self.path.parent)

    def _locked(self) -> AbstractContextManager[object]:
        lock = filelock.FileLock(self._lock, mode=OWNER_ONLY, thread_local=False)
        try:
            return lock.acquire(blocking=False)
        except filelock.Timeout:
            raise FolderInUse(
                f"the data folder {self.path} is in use by another minesweeper: "
                "stop that one, or give --data another folder"
            ) from None
