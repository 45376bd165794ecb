import json

import pytest

from minesweeper.api.streams.workers import RECORD
from minesweeper.service.moderation import rulings
from minesweeper.service.personal_data.rebuild import RebuildSummary, rebuild
from minesweeper.storage.dynamo.database import Write
from minesweeper.storage.dynamo.items import key
from minesweeper.storage.dynamo.schema import GAMES, PLAYERS, SCORES
from minesweeper.storage.games import games
from minesweeper.storage.games.stored_game import WinStatus, to_item
from tests.support.api.client import clearing, refused
from tests.support.api.moderator import set_banned
from tests.support.api.scoreboard import scores
from tests.support.api.site import DAY, EASY_SEEDS
from tests.support.api.wiretap import check_as_dynamodb_would


@pytest.fixture
def played(site, ada, bob):
    """The scores table after some play and a removal."""
    for guest, time_ms in ((ada, 5000), (bob, 5000), (bob, 70_000), (ada, 900)):
        last = site.win(guest, time_ms)
        site.now += DAY
    site.lose(ada)
    rulings.rule_on(site.backend, last["id"], WinStatus.REMOVED)
    site.settle()
    return scores(site)


def wipe(site, kept=lambda item: False):
    doomed = [item for item in site.items("scores") if not kept(item)]
    site.backend.db.delete_many(SCORES, [key(item["pk"]["S"], item["sk"]["S"]) for item in doomed])


def test_a_rebuild_of_sound_boards_changes_nothing(site, played):
    with site.tap.listening() as calls:
        assert rebuild(site.backend) == RebuildSummary(games_read=5)
    for call in calls:
        assert not call.is_write
        check_as_dynamodb_would(call)


@pytest.mark.parametrize("lost", ["", "rank#", "best#", "ledger", "game#", "0#0"])
def test_a_rebuild_restores_whatever_was_lost_and_keeps_rulings(site, played, lost):
    wipe(site, lambda item: not any(item[name]["S"].startswith(lost) for name in ("pk", "sk")))
    assert scores(site) != played
    rebuild(site.backend)
    assert scores(site) == played


def test_a_rebuild_records_a_win_whose_stream_record_never_arrived(site, ada):
    site.win(ada, 1000)
    site.aws.take(RECORD)
    assert rebuild(site.backend).games_recorded == 1
    assert site.ranking(period="weekly") == [(1, "Ada", 1000)]


def test_a_rebuild_drops_scores_whose_game_is_gone(site, played, bob):
    newer = site.win(bob, 100)
    site.settle()
    site.backend.db.write(Write("Delete", GAMES, {"i": {"S": newer["id"]}}))
    rebuild(site.backend)
    assert scores(site) == played


def test_a_rebuild_deletes_a_missing_players_games_only_when_told_to(site, played, bob):
    site.backend.db.write(Write("Delete", PLAYERS, key(bob.id, "profile")))
    assert rebuild(site.backend).ownerless == 1
    assert bob.id in json.dumps(site.items("games"))
    rebuild(site.backend, drop_ownerless=True)
    assert bob.id not in json.dumps(site.everything())
    assert site.board()["total"] == 1


def test_a_game_that_was_restored_and_finished_again_counts_once(site, ada):
    site.next_seed = seed = EASY_SEEDS["classic"]
    game = ada.start()
    first, *rest = clearing(game, seed)
    game = ada.play(game, first)
    backup = to_item(games.load(site.backend.db, game["id"]))
    for _ in range(2):
        site.backend.db.write(Write("Put", GAMES, backup))
        site.now += 1000
        ada.play(game, *rest)
        site.settle()
    rebuild(site.backend)
    assert (ada.stats()["beginner", "classic"], site.ranking()) == (
        (1, 1, 2000),
        [(1, "Ada", 2000)],
    )


def test_a_damaged_game_is_named_and_stops_no_rebuild_ban_or_list(site, ada):
    damaged, sound = site.win(ada, 1000), site.win(ada, 2000)
    site.settle()
    item = to_item(games.load(site.backend.db, damaged["id"]))
    site.backend.db.write(Write("Put", GAMES, item | {"b": {"B": item["b"]["B"][1:]}}))
    site.aws.take(RECORD)

    refused(ada.get(f"/v1/games/{damaged['id']}"), 500, "internal")
    assert [game["id"] for game in ada.games("finished")] == [sound["id"]]
    assert rebuild(site.backend) == RebuildSummary(games_read=1, damaged_games=[damaged["id"]])
    assert site.ranking() == [(1, "Ada", 1000)]
    set_banned(site.backend, ada.id, True)
    rebuild(site.backend)
    assert (site.ranking(), ada.resume(sound)["result"]["ranked"]) == ([], False)
