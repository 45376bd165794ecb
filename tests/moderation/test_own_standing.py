"""What a player is told follows the rulings on them, whenever their game was dealt."""

import pytest

from minesweeper.service.hold_times import HoldTimes
from tests.support.api.client import clearing, expect
from tests.support.api.site import EASY_SEEDS


@pytest.mark.parametrize(
    ("before", "after", "reasons"),
    [
        ("trust", "ban", ["removed"]),
        ("ban", "unban", ["held"]),
        (None, "trust", []),
        ("trust", "untrust", ["held"]),
    ],
)
def test_a_game_dealt_before_a_ruling_ends_as_the_ruling_has_it(
    site, ada, mo, before, after, reasons
):
    site.hold_under = HoldTimes(beginner=60_000)
    site.go_cold()
    if before:
        mo.rule(before, ada)
    site.next_seed = seed = EASY_SEEDS["classic"]
    game = ada.start()
    first, *rest = clearing(game, seed)
    game = ada.play(game, first)
    mo.rule(after, ada)
    site.now += 5000
    assert ada.play(game, *rest)["result"]["unranked_reasons"] == reasons


def test_the_worker_takes_a_ban_to_games_that_the_request_left(site, ada, mo):
    site.next_seed = seed = EASY_SEEDS["classic"]
    game = ada.start()
    first, *rest = clearing(game, seed)
    game = ada.play(game, first)
    for _ in range(10):
        ada.start()
    mo.rule("ban", ada)
    site.settle()
    site.now += 5000
    assert ada.play(game, *rest)["result"]["unranked_reasons"] == ["removed"]


def test_a_player_alone_is_told_of_their_ban_and_replaced_name(site, ada, mo):
    def told():
        me = expect(ada.get("/v1/me"))
        return me["banned"], me["name_locked"]

    assert told() == (False, False)
    mo.rule("rename", ada)
    assert told() == (False, True)
    assert "name_locked" not in expect(site.http.get(f"/v1/players/{ada.id}"))
    mo.rule("ban", ada)
    assert told() == (True, True)
