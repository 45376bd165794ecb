from concurrent.futures import ThreadPoolExecutor

import pytest
from typer.testing import CliRunner

from minesweeper.service.hold_times import DEFAULT_HOLD_UNDER, HoldTimes
from minesweeper.service.moderation.rulings import rule_on
from minesweeper.storage.dynamo.database import Write
from minesweeper.storage.dynamo.items import key, number
from minesweeper.storage.dynamo.schema import SCORES
from minesweeper.storage.games import games
from minesweeper.storage.games.stored_game import WinStatus
from minesweeper.storage.players.tombstones import erase
from minesweeper_app.cli import app
from minesweeper_app.local.admin import open_backend
from minesweeper_app.local.errors import LocalError
from tests.support.local.folder import files_holding, rows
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
            rule_on(backend, game["id"], WinStatus.REMOVED)
        assert guest.board() == []


def test_a_review_judges_by_the_hold_times_of_the_folders_last_server(clock, tmp_path):
    def review():
        return (
            CliRunner().invoke(app, ["admin", "review", "--dry-run", f"--data={tmp_path}"]).output
        )

    times = HoldTimes(beginner=1000)
    with local_server(
        clock=clock, new_seed=lambda: SEED, data=tmp_path, hold_under=times
    ) as server:
        Guest(server.url).win(clock, 1900)
        assert "Hold times in seconds: 1,12,45" in review()
    assert "Would leave the leaderboards: 0" in review()
    assert rows(tmp_path, "_meta") == {("hold_under", ""): "1,12,45"}
    with local_server(clock=clock, data=tmp_path, hold_under=DEFAULT_HOLD_UNDER):
        assert "ranked -> held" in review()


def test_a_ruling_made_while_no_server_runs_is_there_at_the_next_start(start, clock, tmp_path):
    with start() as server:
        guest = Guest(server.url)
        game = guest.win(clock)
    with open_backend(tmp_path) as backend:
        rule_on(backend, game["id"], WinStatus.REMOVED)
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


def test_a_commands_write_reaches_the_running_servers_workers(start, clock, tmp_path):
    with start() as server:
        guest = Guest(server.url)
        game = guest.win(clock)
        eventually(guest.board)
        with open_backend(tmp_path) as backend:
            erase(backend.db, guest.session["player"]["id"])
            # The command runs its own workers only as it ends.
            eventually(lambda: games.load(server.backend.db, game["id"]) is None)


def test_with_no_server_a_command_runs_the_workers_itself(start, clock, tmp_path):
    with start() as server:
        guest = Guest(server.url, name="Forgettable")
        game = guest.win(clock)
    with open_backend(tmp_path) as backend:
        erase(backend.db, guest.session["player"]["id"])
    assert files_holding(tmp_path, "Forgettable", game["id"]) == []


def test_commands_and_a_server_come_and_go_in_any_order(start, tmp_path):
    with start() as server:
        guest = Guest(server.url)
    with open_backend(tmp_path) as first, open_backend(tmp_path) as second:
        with start(server.port):
            game = guest.start()
        assert games.load(first.db, game["id"]) == games.load(second.db, game["id"]) is not None


def test_two_connections_that_count_at_once_lose_no_write(start, tmp_path):
    add = Write("Update", SCORES, key("a", "b"), None, {":one": number(1)}, "ADD n :one")
    with start() as server, open_backend(tmp_path) as command, ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda backend: backend.db.write(add), [server.backend, command] * 40))
        assert command.db.get(SCORES, key("a", "b"))["n"] == number(80)
