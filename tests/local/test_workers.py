import json

import pytest

from minesweeper.api.streams.workers import RECORD, SWEEP
from minesweeper.storage.games.stored_game import LIFETIME_MS
from minesweeper_app.local import functions, upkeep
from minesweeper_app.local.dynamo.store import STREAMS
from minesweeper_app.local.embedded import EmbeddedAws
from minesweeper_app.local.streams.records import sequence_of, wants
from tests.support.local.guest import SEED, Clock, Guest
from tests.support.local.server import eventually, local_server


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def start(clock):
    return lambda **where: local_server(clock=clock, new_seed=lambda: SEED, **where)


class Recorder:
    """Stands before the real `record` function: notes each game, and fails those it is told to."""

    def __init__(self, monkeypatch):
        self.seen = []
        self.fails = lambda game_id: False
        self._real = real = functions.load
        monkeypatch.setattr(functions, "load", lambda n: self if n == RECORD.name else real(n))

    def __call__(self, event, backend):
        [record] = event["Records"]
        self.seen.append(game_id := record["dynamodb"]["Keys"]["i"]["S"])
        if not self.fails(game_id):
            return self._real(RECORD.name)(event, backend)
        if len(self.seen) % 2:
            raise RuntimeError
        return {"batchItemFailures": [{"itemIdentifier": sequence_of(record)}]}


def test_a_win_reaches_the_board_and_ordinary_moves_invoke_nothing(start, clock, monkeypatch):
    recorder = Recorder(monkeypatch)
    with start() as server:
        guest = Guest(server.url)
        game = guest.win(clock)
        assert eventually(guest.board) == [("Ada", 30_000)]
    assert recorder.seen == [game["id"]]


def test_a_failing_record_is_retried_and_holds_up_no_other(start, clock, monkeypatch):
    recorder = Recorder(monkeypatch)
    recorder.fails = lambda game_id: game_id == recorder.seen[0]
    with start() as server:
        guest = Guest(server.url)
        stuck = guest.win(clock, 20_000)
        guest.win(clock, 40_000)
        assert eventually(guest.board) == [("Ada", 40_000)]
        eventually(lambda: recorder.seen.count(stuck["id"]) >= 3)
        recorder.fails = lambda game_id: False
        eventually(lambda: guest.board() == [("Ada", 20_000)])
        assert guest.played() == 2


def test_a_restart_delivers_what_was_left_and_nothing_older(start, clock, monkeypatch, tmp_path):
    recorder = Recorder(monkeypatch)
    with start(data=tmp_path) as server:
        guest = Guest(server.url)
        guest.win(clock, 40_000)
        eventually(guest.board)
        recorder.fails = lambda game_id: True
        left = guest.win(clock, 20_000)
    recorder.seen, recorder.fails = [], lambda game_id: False
    with start(data=tmp_path, port=server.port):
        eventually(lambda: guest.board() == [("Ada", 20_000)])
    assert recorder.seen == [left["id"]]


def test_expired_games_and_all_of_an_erased_player_are_cleared_away(start, clock, monkeypatch):
    monkeypatch.setattr(upkeep, "ROUND_SECONDS", 0.05)
    aws = EmbeddedAws()

    def holds(text):
        tables = [*aws.settings.tables, STREAMS]
        return text in json.dumps([list(aws.store.select(name).values()) for name in tables])

    with start(aws=aws) as server:
        stays, leaves = Guest(server.url), Guest(server.url)
        unfinished, won = stays.start(), stays.win(clock)
        gone = leaves.win(clock)
        leaves.call("DELETE", "/v1/me")
        eventually(lambda: not holds(gone["id"]) and not aws.outbox.pending(SWEEP))
        assert holds(unfinished["id"])
        clock.now += LIFETIME_MS
        eventually(
            lambda: not holds(unfinished["id"]) and not holds(leaves.session["player"]["id"])
        )
        assert holds(won["id"])


@pytest.mark.parametrize(
    ("pattern", "passes"),
    [
        ({"a": {"b": ["x", "text"]}}, True),
        ({"a": {"b": ["x"]}}, False),
        ({"a": {"b": ["text"], "c": ["text"]}}, False),
        ({"a": {"b": [{"prefix": "te"}], "c": [{"exists": False}]}}, True),
        ({"missing": {"b": [{"exists": True}]}}, False),
    ],
)
def test_filters_match_as_lambdas_do(pattern, passes):
    assert wants(RECORD._replace(filters=(pattern,)), {"a": {"b": "text"}}) is passes
