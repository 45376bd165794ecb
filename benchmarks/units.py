"""Calls and DynamoDB units, counted as the real handlers make them on embedded moto.

Expert games are the recorded ones that MINESWEEPER_HUMAN_GAMES names, or else a simulated
player's. Each goes one move a request, on its recorded mines, stored with a server's seed as a
ranked game would be.
"""

from __future__ import annotations

import json
import os
import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import mean
from typing import Any, NamedTuple
from unittest.mock import patch

from benchmarks.calling import call
from benchmarks.meter import Meter, Usage
from benchmarks.report import Line, within
from minesweeper.api.games.routes import MOVES, START
from minesweeper.api.players.routes import CREATE_GUEST
from minesweeper.api.route import Route
from minesweeper.api.scores.routes import LEADERBOARD, MY_RANK
from minesweeper.api.streams.workers import RECORD
from minesweeper.engine.rules import PRESETS, Difficulty, Mode
from minesweeper.service.backend import connect
from minesweeper.service.hold_times import NO_HOLDS
from minesweeper.service.ids import derived_id
from minesweeper.service.players import access_tokens
from minesweeper.service.players.follows import follow
from minesweeper.storage.dynamo.client import BACKGROUND
from minesweeper.storage.players import players
from minesweeper.storage.players.players import Player
from minesweeper.storage.scores import best_times, rank_nodes, rank_tree
from minesweeper.storage.scores.best_times import BestTime
from minesweeper.storage.scores.leaderboard import Leaderboard
from minesweeper.storage.scores.leaderboard_kinds import BBBV_PER_S, KINDS, NO_FLAG, Period
from minesweeper_app.local.clients import direct_clients
from minesweeper_app.local.embedded import EmbeddedAws
from minesweeper_app.local.functions import load
from tests.support.games.simulated_players import HONEST, Win, recorded_wins

EXPERT = PRESETS[Difficulty.EXPERT]
NOW = 1_801_234_567_891


class GameUsage(NamedTuple):
    start: Usage
    moves: list[Usage]
    recording: Usage


class Metered:
    def __init__(self) -> None:
        self.aws, self.now = EmbeddedAws(), NOW
        self.meter = Meter(self.aws)
        backend = connect(self.aws.settings, direct_clients(self.meter.answer), BACKGROUND)
        self.backend = replace(backend, clock=lambda: self.now, hold_under=NO_HOLDS)

    def play(self, win: Win) -> GameUsage:
        """As a new player, whose win is therefore a best on every board that takes it."""
        token = call(self.backend, CREATE_GUEST)["access_token"]
        with self.meter.measuring() as start:
            game = call(self.backend, START, token, {"difficulty": "expert"})
        began, moves = self.now, []
        mines = win.start.play_all(win.moves, 0).board.mines
        with patch("minesweeper.engine.game.deal", return_value=mines):
            for move in win.moves:
                self.now = began + (move.t_ms or 0)
                body = {"after": game["moves_count"], "moves": [move._asdict()]}
                with self.meter.measuring() as usage:
                    game = call(self.backend, MOVES, token, body, id=game["id"])
                moves.append(usage)
        assert game["result"]["ranked"]
        with self.meter.measuring() as recording:
            load(RECORD.name)({"Records": self.aws.take(RECORD)}, self.backend)
        return GameUsage(start, moves, recording)

    def read_units(self, count: int) -> dict[str, float]:
        """With `count` players on the Expert board."""
        ranked = self._fill_board(count)
        middle = ranked[count // 2]
        token = access_tokens.issue(self.backend.keys.current(), middle.player_id, self.now)
        first = call(self.backend, LEADERBOARD, difficulty="expert")
        asked: dict[str, tuple[Route[Any], str]] = {
            "one's rank": (MY_RANK, "around=0"),
            "the first page": (LEADERBOARD, ""),
            "a later page": (LEADERBOARD, f"cursor={first['cursor']}"),
        }
        units = {}
        for what, (route, query) in asked.items():
            with self.meter.measuring() as usage:
                reply = call(self.backend, route, token, query=query, difficulty="expert")
            entry = reply["entries"][-1]
            assert reply["total"] == count
            assert entry["rank"] == 1 + sum(best.time_ms < entry["time_ms"] for best in ranked)
            units[what] = usage.read_units
        return units

    def friends_calls(self, count: int) -> Usage:
        """The Expert board among `count` followed players, who all have an entry."""
        me, *others = self._fill_board(count + 1)
        for other in others:
            follow(self.backend, me.player_id, other.player_id)
        token = access_tokens.issue(self.backend.keys.current(), me.player_id, self.now)
        with self.meter.measuring() as usage:
            reply = call(self.backend, MY_RANK, token, query="among=following", difficulty="expert")
        assert len(reply["entries"]) == count + 1
        return usage

    def _fill_board(self, count: int) -> list[BestTime]:
        board = Leaderboard.at(Difficulty.EXPERT, Mode.CLASSIC, Period.ALL, NOW)
        chance = random.Random(count)
        ids = (derived_id(str(number)) for number in range(count))
        ranked = sorted(
            BestTime(time_ms := round(chance.lognormvariate(12, 0.5)), NOW, id_, id_, time_ms, 170)
            for id_ in ids
        )
        nodes = rank_tree.node_changes((board, best.time_ms, 1) for best in ranked)
        counters = [rank_nodes.put_node(node, rank_nodes.ABSENT, nodes[node]) for node in nodes]
        self._put("scores", [write.target for write in counters if write])
        self._put("scores", [best_times.to_item(board, best) for best in ranked])
        profiles = (players.put_profile(Player(best.player_id, "Player", NOW)) for best in ranked)
        self._put("players", [write.target for write in profiles])
        return ranked

    def _put(self, table: str, items: Sequence[object]) -> None:
        for start in range(0, len(items), 25):
            batch = [{"PutRequest": {"Item": item}} for item in items[start : start + 25]]
            request = json.dumps({"RequestItems": {self.aws.settings.tables[table]: batch}})
            assert self.aws.answer("DynamoDB_20120810.BatchWriteItem", request.encode())[0] == 200


def expert_wins() -> tuple[str, list[Win]]:
    if path := os.environ.get("MINESWEEPER_HUMAN_GAMES"):
        wins = recorded_wins(Path(path).read_bytes())
        return "recorded", [win for win in wins if win.start.setup.size == EXPERT]
    return "simulated", [HONEST["mouse"].win(EXPERT, seed) for seed in range(20)]


def _rankings_and_friends(win: Win) -> Iterator[Line]:
    # The dearest win is a first best on all five boards, so this one is taken to have no flag.
    with patch("minesweeper.service.scores.record_game.placed_a_flag", return_value=False):
        five = Metered().play(win).recording.write_units
        with patch.dict(KINDS):
            del KINDS[NO_FLAG.name], KINDS[BBBV_PER_S.name]
            three = Metered().play(win).recording.write_units
    what = "write units to record a best in all rankings, beside time alone"
    yield within(what, five, three, at_most=1.7, show="{:g}".format)
    one, full = Metered().friends_calls(1), Metered().friends_calls(100)
    label = f"calls for a leaderboard among 100 followed ({full.read_units:g} read units), beside 1"
    calls = len(full.calls), len(one.calls)
    yield Line(label, str(calls[0]), str(calls[1]), "", "equal", calls[0] == calls[1])


def run() -> Iterator[Line]:
    source, wins = expert_wins()
    site = Metered()
    games = [site.play(win) for win in wins]
    moves = [usage for game in games for usage in game.moves]
    kinds = sorted({" + ".join(usage.calls) for usage in moves})
    yield Line(
        f"AWS calls for each of {len(moves):,} moves in {len(wins)} {source} Expert wins",
        "; ".join(kinds),
        "one read, one write",
        target="exactly those",
        met=kinds == ["GetItem + PutItem"],
    )
    units = mean(usage.write_units for usage in moves)
    yield within(
        "write units for a move, indexes included", units, 1, at_most=1.3, show="{:.3g}".format
    )
    parts = {
        "starting a game": [[game.start] for game in games],
        f"its {len(moves) / len(games):.0f} moves": [game.moves for game in games],
        "recording it as a first best": [[game.recording] for game in games],
    }
    for what, usages in parts.items():
        reads = mean(sum(usage.read_units for usage in game) for game in usages)
        writes = mean(sum(usage.write_units for usage in game) for game in usages)
        yield Line(f"mean units for {what}", f"{reads:.1f} read, {writes:.1f} write")

    yield from _rankings_and_friends(wins[0])

    few, many = Metered().read_units(100), Metered().read_units(100_000)
    for what in few:
        label = f"read units for {what}, at 100,000 players beside 100"
        yield Line(label, f"{many[what]:g}", f"{few[what]:g}", "", "equal", many[what] == few[what])
