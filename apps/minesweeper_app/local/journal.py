"""Importing the journal in which release 1.0 kept its data.

A journal is the line `minesweeper journal 1`, then lines of a CRC-32 in hex, a space and JSON. Each
CRC continues from the one before. The first such line says how many lines of snapshot follow, and
each line after those is one commit. Both are lists of `[table, key, value]`, where null deletes.
A last line that a crash cut short was never acknowledged, and is dropped with a notice. Any other
damage stops the import.
"""

from __future__ import annotations

import json
import logging
import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from minesweeper_app.local.dynamo.store import SECRET, STREAMS, Key, Store
from minesweeper_app.local.errors import LocalError, damaged, newer_format

log = logging.getLogger(__name__)


def import_journal(path: Path, store: Store) -> None:
    """Returns only once all that the journal holds has been read back from the store."""
    tables: defaultdict[str, dict[Key, Any]] = defaultdict(dict)
    for name, key, value in _changes(path):
        if name.startswith("stream:"):
            name, key = STREAMS, [name.removeprefix("stream:"), *key]
        tables[SECRET if name == "secret" else name][key[0], "".join(key[1:])] = value
    with store.transaction():
        for table, rows in tables.items():
            store.create_table(table)
            for key, value in rows.items():
                store.put(table, key, value)
    store.check()
    for table, rows in tables.items():
        if any(store.get(table, key) != value for key, value in rows.items()):
            raise LocalError(f"the import of {path} did not read back whole. Nothing was changed.")


def _changes(path: Path) -> Iterator[Any]:
    with path.open("rb") as file:
        heading = file.readline(100)
        if not (found := re.fullmatch(rb"minesweeper journal ([1-9]\d*)\n", heading)):
            raise damaged(path, "its first line is not a journal's" if heading else "it is empty")
        if int(found[1]) > 1:
            raise newer_format(path, int(found[1]), 1)
        crc, intact, snapshot_ends = 0, 1, 2
        for line in file:
            # A last line that lacks only its newline, as an editor may leave it, is whole.
            if not _follows(line.removesuffix(b"\n"), crc):
                how = f"line {intact + 1} fails its checksum"
                if intact < snapshot_ends:
                    raise damaged(path, how)
                if line.endswith(b"\n") or _follows(line[:-1], crc):
                    raise damaged(
                        path, how, f"keep only its first {intact} lines, which are intact"
                    )
                log.warning("Dropped the unfinished last write of %s; nobody saw it.", path)
                break
            crc, intact = int(line[:8], 16), intact + 1
            if intact == 2:
                snapshot_ends += json.loads(line[9:])["snapshot"]
            else:
                yield from json.loads(line[9:])
    if intact < snapshot_ends:
        raise damaged(path, f"it is cut short after line {intact}")


def _follows(line: bytes, crc: int) -> bool:
    return len(line) > 9 and line[:9] == b"%08x " % zlib.crc32(line[9:], crc)
