"""A damaged file may be unreadable, but is never called false."""

import json
import unicodedata

import pytest

from minesweeper.engine.game import Game
from minesweeper.engine.moves import Action, Move
from minesweeper.engine.replay import check
from minesweeper.engine.rules import Mode, Size
from minesweeper_app.replays.replay_file import ReplayEntry, read_replays
from tests.support.games.replays import replay_of, run_verify


def line(seed, **changes):
    game = Game.seeded(Size(2, 2, 3), seed, Mode.CLASSIC).play(Move(Action.REVEAL, 1, 1, 0), 0)
    return json.dumps(replay_of(game) | changes, ensure_ascii=False) + "\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("seed", ["Zoë", "雷💣"])
def test_a_cut_in_the_middle_of_a_character_leaves_the_earlier_replay_ok(encoding, seed):
    data = (line(seed) + line(seed).partition(seed)[0] + seed).encode(encoding)[:-1]
    result = run_verify(data)
    assert result.stdout.endswith("1 ok, 0 not ok, 1 unreadable\n")
    assert "line 2: the file ends before this JSON does" in result.stderr


def test_no_damaged_byte_makes_a_replay_false():
    data = (line("Zoë") * 2).encode()
    for at in range(len(data) // 2, len(data)):
        for entry in read_replays(data[:at] + b"\xff" + data[at + 1 :]):
            if isinstance(entry, ReplayEntry):
                assert entry.damaged or check(entry.replay).ok, at


@pytest.mark.parametrize(
    "data",
    [
        line("Zoë").encode().decode("cp437").encode("utf-16"),
        line("Zoë").encode().decode("cp1252").encode(),
        unicodedata.normalize("NFD", line("Zoë")).encode(),
        line("雷").encode("cp1252", "replace"),
        line("Жук").encode("cp1251", "replace"),
        line("Zoë").encode("cp1252").decode(errors="replace").encode(),
    ],
    ids=[
        "PowerShell",
        "read as ANSI",
        "NFD",
        "saved as ANSI",
        "another code page",
        "read as UTF-8",
    ],
)
def test_a_seed_that_another_program_garbled_is_damage(data):
    result = run_verify(data)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "line 1: it cannot be checked, as some of its letters were damaged" in result.stderr


@pytest.mark.parametrize(
    "data",
    [
        line("Zoë").replace('"seed": "Zoë"', '"seed": "Zoé"').encode(),
        line("Zoë", status="lost").encode("cp1252"),
        line("why?", status="lost").encode(),
    ],
)
def test_a_forgery_with_unusual_letters_is_still_a_forgery(data):
    assert run_verify(data).exit_code == 1
