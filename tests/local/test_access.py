import json
import socket

import pytest

from minesweeper.service.moderation.rulings import rule_on
from minesweeper.storage.games import games
from minesweeper.storage.games.stored_game import Ruling
from minesweeper_app.local import access
from minesweeper_app.local.access import LocalError, open_backend
from minesweeper_app.local.channel import Call
from minesweeper_app.local.folder import DataFolder
from tests.support.local.guest import SEED, Clock, Guest
from tests.support.local.server import eventually, local_server


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def start(clock, tmp_path):
    return lambda port=0: local_server(clock=clock, new_seed=lambda: SEED, data=tmp_path, port=port)


def test_a_ruling_shows_at_once_on_a_running_server(start, clock, tmp_path):
    with start() as server:
        guest = Guest(server.url)
        game = guest.win(clock)
        eventually(guest.board)
        with open_backend(tmp_path) as backend:
            rule_on(backend, game["id"], Ruling.REMOVED)
        assert guest.board() == []


def test_a_ruling_made_while_no_server_runs_is_there_at_the_next_start(start, clock, tmp_path):
    with start() as server:
        guest = Guest(server.url)
        game = guest.win(clock)
    with open_backend(tmp_path) as backend:
        rule_on(backend, game["id"], Ruling.REMOVED)
    with start(server.port):
        assert guest.resume(game)["result"]["unranked_reasons"] == ["removed"]
        assert (guest.board(), guest.played()) == ([], 1)


def test_a_rotated_key_and_the_one_before_it_survive_a_restart(start, tmp_path):
    with start() as server:
        guest = Guest(server.url)
        with open_backend(tmp_path) as backend:
            before = backend.keys.current()
            backend.keys.rotate()
            after = backend.keys.current()
    with start(server.port) as server:
        assert server.backend.keys.current() == after != before
        assert guest.played() == 0


@pytest.mark.parametrize("name", ["", "absent"])
def test_a_folder_without_data_is_refused_and_left_empty(tmp_path, name):
    with pytest.raises(LocalError, match="holds no data"), open_backend(tmp_path / name):
        pass
    assert list(tmp_path.iterdir()) == []


def test_the_channel_needs_the_key_and_a_silent_caller_blocks_nobody(start, tmp_path):
    folder = DataFolder(tmp_path)
    with start():
        ticket = json.loads(folder.admin_ticket.read_text())
        with socket.create_connection(("127.0.0.1", ticket["port"])):
            folder.admin_ticket.write_text(json.dumps(ticket | {"key": "a guess"}))
            assert Call.to(folder) is None
            folder.admin_ticket.write_text(json.dumps(ticket))
            with open_backend(tmp_path) as backend:
                assert games.load(backend.db, "none") is None
    assert not folder.admin_ticket.exists()


def test_a_second_command_on_the_same_folder_is_told_so(start, tmp_path, monkeypatch):
    monkeypatch.setattr(access, "WAIT_SECONDS", 0)
    with start():
        pass
    with open_backend(tmp_path), pytest.raises(LocalError, match="in use"), open_backend(tmp_path):
        pass
