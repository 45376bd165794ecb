"""Finding the replays in a file: bare ones, those inside any reply or export, or a recording."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from minesweeper.engine.randomness import commitment
from minesweeper.engine.replay import Replay
from minesweeper.service.imports.formats import format_of
from minesweeper_app.replays.json_records import WHAT_IS_READ, Record, records
from minesweeper_app.replays.replay_fields import FIELDS, brief, replay_from
from minesweeper_app.text_files import REPLACEMENT, Unreadable, decode

_KEPT = FIELDS | {"id", "player", "detail", "message", "cursor"}
# The fields under which replies and exports hold replays.
_HOLDERS = ("replay", "replays")
# Some editors compose or decompose accents as they save.
_FORMS: tuple[Literal["NFC", "NFD"], ...] = ("NFC", "NFD")


class ReplayEntry(NamedTuple):
    line: int | None
    """None for a recording, which is a whole file."""
    id: str | int | None
    player: str | None
    replay: Replay
    damaged: bool
    """Its text may not be what was saved, so a fault in it proves no forgery."""


def read_replays(data: bytes) -> Iterator[ReplayEntry | Unreadable]:
    """Each replay in the file, or why it cannot be read. Only broken JSON ends the reading."""
    if data.startswith((b"\x1f\x8b", b"PK\x03\x04")):
        yield Unreadable(1, "the file is compressed: unpack it first")
    elif format_of(data):
        yield _recording_entry(data)
    elif decoded := decode(data):
        try:
            for record in _replay_records(records(decoded.text, _KEPT)):
                yield _entry(record, decoded.guessed)
        except Unreadable as error:
            yield error
    else:
        yield Unreadable(1, f"the file is not text: {WHAT_IS_READ}")


def _recording_entry(data: bytes) -> ReplayEntry | Unreadable:
    from minesweeper.service.imports.parsing import BadRecording
    from minesweeper.service.imports.recordings import read_recording

    try:
        _, program, game = read_recording(data)
    except BadRecording as error:
        return Unreadable(None, f"the file {error}")
    replay = Replay(
        game.setup.size,
        game.board.mines,
        game.moves,
        game.status,
        game.time_ms,
        imported_from=program,
    )
    return ReplayEntry(None, None, None, replay, damaged=False)


def _replay_records(found: Iterator[Record]) -> Iterator[Record]:
    """All that is meant as a replay. A page of an export may hold none."""
    empty, is_holder = True, False
    for record in found:
        fields = record.value if isinstance(record.value, dict) else {}
        if record.under is not None:
            is_holder |= record.under in (*_HOLDERS, "profile")
            if record.under in _HOLDERS or {"moves", "mine_cells"} <= fields.keys():
                yield record
        else:
            if "mine_cells" in fields or not (is_holder or "cursor" in fields):
                yield record
            empty, is_holder = False, False
    if empty:
        raise Unreadable(1, "the file holds no replay")


def _entry(record: Record, guessed_encoding: bool) -> ReplayEntry | Unreadable:
    line, fields = record.line, record.value
    if not isinstance(fields, dict):
        return Unreadable(line, f"a replay is a JSON object, not {brief(fields)}")
    if "moves" not in fields and (reply := fields.get("detail") or fields.get("message")):
        return Unreadable(line, f"this is a server's error, not a replay: {brief(reply, 200)}")
    try:
        replay = replay_from(fields)
    except ValueError as error:
        return Unreadable(line, str(error))
    # These two only label the verdict, so an odd one is no reason to refuse the game.
    game_id, player = fields.get("id"), fields.get("player")
    name = player.get("name") if isinstance(player, dict) else None
    return ReplayEntry(
        line,
        game_id if isinstance(game_id, str | int) else None,
        name if isinstance(name, str) else None,
        replay,
        record.odd_name or _has_garbled_text(fields, replay, guessed_encoding),
    )


def _has_garbled_text(fields: dict[str, Any], replay: Replay, guessed_encoding: bool) -> bool:
    if not all(str(fields.get(name)).isascii() for name in ("commitment", "difficulty")):
        return True
    seed = replay.seed
    if seed is None or commitment(seed) == replay.commitment:
        return False
    # A program that saves in a code page writes "?" for each letter that the page lacks.
    if REPLACEMENT in seed or "?" in seed or (guessed_encoding and not seed.isascii()):
        return True
    if any(commitment(unicodedata.normalize(form, seed)) == replay.commitment for form in _FORMS):
        return True
    # PowerShell's `>` reads UTF-8 in the console's code page, and saves what it took it for.
    for code_page in ("cp437", "cp850", "cp1252", "latin-1"):
        with suppress(UnicodeError):
            if commitment(seed.encode(code_page).decode()) == replay.commitment:
                return True
    return False
