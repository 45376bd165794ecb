"""All that is stored about one player, in pages that fit a Lambda reply."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any

from minesweeper.api.personal_data.export_sections import SECTIONS, Record
from minesweeper.api.players.export_replies import ExportPage
from minesweeper.service.backend import Backend
from minesweeper.service.cursors import bad_cursor, read_cursor, write_cursor
from minesweeper.service.players.lookup import load_caller
from minesweeper.storage.players.players import Player

# A page ends with the record that reaches either bound. The largest record, a game of 30,000 moves,
# is under 3 MB, and Lambda's limit is 6 MB.
PAGE_BYTES = 500_000
PAGE_RECORDS = 200


def export_page(backend: Backend, player_id: str, cursor: str | None) -> ExportPage:
    player = load_caller(backend, player_id)
    scope = f"export#{player_id}"
    start = _read_position(scope, cursor) if cursor else None
    data: dict[str, list[dict[str, Any]]] = {}
    size = count = 0
    for name, position, record in _records(backend, player, start):
        data.setdefault(name, []).append(dict(record))
        size, count = size + len(json.dumps(record)), count + 1
        if size >= PAGE_BYTES or count >= PAGE_RECORDS:
            return {"data": data, "cursor": write_cursor(scope, f"{name}:{position}")}
    return {"data": data, "cursor": None}


def export_json(backend: Backend, player_id: str) -> Iterator[str]:
    """All the pages as one JSON object, as the web client saves them, a record at a time."""
    section = None
    for name, _, record in _records(backend, load_caller(backend, player_id), None):
        if name != section:
            yield ("\n],\n" if section else "{\n") + f"{json.dumps(name)}: [\n"
        yield (",\n" if name == section else "") + json.dumps(record)
        section = name
    yield "\n]\n}\n"


def _records(
    backend: Backend, player: Player, start: tuple[str, str] | None
) -> Iterator[tuple[str, str, Record]]:
    names = list(SECTIONS)
    first, after = start or (names[0], None)
    for name in names[names.index(first) :]:
        for position, record in SECTIONS[name].read(backend, player, after):
            yield name, position, record
        after = None


def _read_position(scope: str, cursor: str) -> tuple[str, str]:
    name, _, position = read_cursor(scope, cursor, r"\w+:.{1,200}").partition(":")
    if name not in SECTIONS or not re.fullmatch(SECTIONS[name].position, position, re.ASCII):
        raise bad_cursor()
    return name, position
