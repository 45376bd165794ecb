"""What release 1.0 stored meets each later feature, with no rebuild first."""

import json

import pytest

from minesweeper.api.personal_data.export import export_json
from minesweeper.service.personal_data.rebuild import rebuild
from tests.support.api.client import Guest, expect
from tests.support.api.daily import win_daily
from tests.support.api.moderator import Moderator, report
from tests.upgrades.test_format_1 import THEN, restore

GAMES = THEN["games"]


@pytest.fixture
def ada(site):
    restore(site)
    site.settle()
    session = site.http.post("/v1/tokens", json={"refresh_token": THEN["refresh_token"]})
    return Guest(site.http, session=expect(session))


def test_old_games_take_hints_and_are_shared_analysed_and_exported(site, ada):
    for game in GAMES["live"], GAMES["undealt"]:
        hinted = expect(ada.post(f"/v1/games/{game['id']}/hint", version=game["version"]))
        assert (hinted["board"], hinted["version"]) == (game["board"], game["version"] + 1)
    lost = f"/v1/games/{GAMES['lost']['id']}"
    assert expect(ada.post(f"{lost}/share", shared=True))["shared"]
    assert len(expect(site.http.get(f"{lost}/analysis"))["moves"]) == GAMES["lost"]["moves_count"]
    site.settle()
    page = expect(site.http.get(f"/v1/players/{ada.id}"))
    counts = [[(it["played"], it["won"]) for it in p["stats"]] for p in (page, THEN["profile"])]
    assert counts[0] == counts[1]
    assert [best["game_id"] for best in page["bests"]] == [GAMES["won"]["id"]]
    data = json.loads("".join(export_json(site.backend, ada.id)))
    exported = {game["id"] for game in data["finished_games"] + data["unfinished_games"]}
    assert exported == {game["id"] for game in GAMES.values()}


def test_an_old_player_is_moderated_and_then_erased_without_a_trace(site, ada, bob):
    mo, won, ranking = Moderator(site.http, site.backend), GAMES["won"], site.ranking()
    expect(report(bob, ada, won), 202)
    expect(report(ada, bob, reason="name"), 202)
    assert mo.game(won)["reports"]
    for action, subject in ("remove", won), ("ban", ada):
        ruling = mo.rule(action, subject)
        site.settle()
        assert ada.id not in json.dumps(site.board())
        mo.undo(ruling)
        site.settle()
        assert site.ranking() == ranking
    mo.rule("rename", ada, name="Renamed")
    assert [found["id"] for found in mo.find("renamed")] == [ada.id]
    win_daily(site, ada)
    site.settle()
    assert rebuild(site.backend).counters_repaired == 0

    expect(ada.request("DELETE", "/v1/me"), 202)
    site.settle()
    left = [item for items in site.everything().values() for item in items]
    assert [item["sk"]["S"] for item in left if ada.id in json.dumps(item)] == ["profile"]
    assert "renamed" not in json.dumps(left).lower()
