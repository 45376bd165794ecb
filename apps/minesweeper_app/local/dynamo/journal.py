"""A store that survives a crash: each commit is synced to a journal before anyone can see it."""

from __future__ import annotations

import contextlib
import logging
import math
import os
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO

from minesweeper_app.local.dynamo import journal_format
from minesweeper_app.local.dynamo.journal_format import HEADING, End, encode
from minesweeper_app.local.dynamo.store import Change, Store
from minesweeper_app.local.errors import LocalError, reason
from minesweeper_app.local.files import OWNER_ONLY, create_private, keep_owner, sync, sync_folder

log = logging.getLogger(__name__)

# The journal is rewritten once it has grown by its snapshot's size, and by at least this much.
COMPACT_AFTER_BYTES = 4 << 20
# Small, since encoding a line holds up every other thread.
_VALUES_IN_A_LINE = 25


class JournalledStore(Store):
    """The caller sees to it that no other process has the file open."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self._path = path
        self._draft = path.with_name(path.name + ".new")
        self._file: BinaryIO | None = None
        self._opened: os.stat_result | None = None
        # Whether an unfinished write of our own may lie past the end.
        self._maybe_torn = True
        self._end, self._snapshot_size = End(), 0
        self._compactor: threading.Thread | None = None
        self._since_snapshot: list[bytes] | None = None
        self._closed = self._failing = False
        if path.exists():
            self._end, self._snapshot_size = journal_format.read(path, self.apply)
            self._draft.unlink(missing_ok=True)
            path.chmod(OWNER_ONLY)
            if path.stat().st_size > self._end.size:
                log.warning("Dropped the unfinished last write of %s; nobody saw it.", path)
            elif path.stat().st_size < self._end.size:
                with path.open("ab") as file:
                    file.write(b"\n")
        else:
            self._rewrite()
        self._compact_at = self._next_compaction(self._snapshot_size)
        self._writer()

    def commit(self, changes: Sequence[Change]) -> None:
        if not changes:
            return
        payload = encode(changes)
        with self.lock:
            self._append(payload)
            self.apply(changes)
            if self._since_snapshot is not None:
                self._since_snapshot.append(payload)
            if self._end.size >= self._compact_at:
                self._compact_at = math.inf
                self._compactor = threading.Thread(target=self._compact, daemon=True)
                self._compactor.start()

    def close(self) -> None:
        """Compacts too, so that nothing deleted stays on disk."""
        with self.lock:
            self._closed = True
        if self._compactor:
            self._compactor.join()
        if self._end.size > self._snapshot_size or not os.path.lexists(self._path):
            self._compact()
        self._close_file()

    def _append(self, payload: bytes) -> None:
        if self._closed:
            raise LocalError("the server is stopping")
        line, end = self._end.line(payload)
        try:
            self._check_untouched()
            file = self._writer()
            self._maybe_torn = True
            while line:
                line = line[file.write(line) :]
            sync(file)
        except OSError as error:
            self._close_file()
            with contextlib.suppress(OSError):
                self._check_untouched()
                self._writer()
            problem = f"cannot write to {self._path}: {reason(error)}"
            if not self._failing:
                log.error("Error: %s. Changes are refused until that is mended.", problem)
            self._failing = True
            raise LocalError(problem) from None
        self._end, self._maybe_torn = end, False
        if self._failing:
            log.warning("%s can be written again.", self._path)
        self._failing = False

    def _check_untouched(self) -> None:
        """The folder's lock does not stop `rm` or `cp`, and is itself a file that can go."""
        found = self._path.stat()
        extra = found.st_size - self._end.size
        replaced = self._opened and not os.path.samestat(found, self._opened)
        if replaced or extra < 0 or (extra and not self._maybe_torn):
            raise OSError("another program has changed it, so restart the server")

    def _writer(self) -> BinaryIO:
        """Opening cuts off whatever a failed write left behind."""
        if self._file is None:
            with contextlib.ExitStack() as on_failure:
                file = on_failure.enter_context(self._path.open("r+b", buffering=0))
                file.seek(file.truncate(self._end.size))
                sync(file)
                sync_folder(self._path.parent)
                self._opened = self._path.stat()
                on_failure.pop_all()
            self._file, self._maybe_torn = file, False
        return self._file

    def _close_file(self) -> None:
        file, self._file, self._opened = self._file, None, None
        if file:
            with contextlib.suppress(OSError):
                file.close()

    def _compact(self) -> None:
        try:
            self._rewrite()
        except OSError as error:
            log.warning("Could not compact %s: %s. It is left as is.", self._path, reason(error))
        with self.lock:
            self._compact_at = self._next_compaction(self._end.size)

    def _next_compaction(self, size: int) -> float:
        return size + max(self._snapshot_size, COMPACT_AFTER_BYTES)

    def _rewrite(self) -> None:
        """Commits go on meanwhile. Until the rename, the old journal has them all."""
        with self.lock:
            self._check_replaceable()
            shelves = {name: shelf.copy() for name, shelf in self.shelves.items()}
            late = self._since_snapshot = []
        values = [(name, *entry) for name, shelf in shelves.items() for entry in shelf.items()]
        starts = range(0, len(values), _VALUES_IN_A_LINE)
        try:
            with create_private(self._draft) as draft:
                keep_owner(draft, self._path)
                draft.write(HEADING)
                end = _add(draft, End(), encode({"snapshot": len(starts)}))
                for start in starts:
                    end = _add(draft, end, encode(values[start : start + _VALUES_IN_A_LINE]))
                snapshot_size = end.size
                sync(draft)
                with self.lock:
                    for payload in late:
                        end = _add(draft, end, payload)
                    sync(draft)
                    draft.close()
                    self._check_replaceable()
                    self._close_file()
                    self._draft.replace(self._path)
                    self._end, self._snapshot_size = end, snapshot_size
        finally:
            with self.lock:
                self._since_snapshot = None
            self._draft.unlink(missing_ok=True)

    def _check_replaceable(self) -> None:
        with contextlib.suppress(FileNotFoundError):
            self._check_untouched()


def _add(file: BinaryIO, end: End, payload: bytes) -> End:
    line, end = end.line(payload)
    file.write(line)
    return end
