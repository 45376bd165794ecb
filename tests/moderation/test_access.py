import pytest

from minesweeper.api.personal_data.exported_moderation import rulings_on
from minesweeper.api.route import Access
from minesweeper.api.routes import ROUTES
from minesweeper.service.moderation import recheck, rulings
from minesweeper.service.players.lookup import find_player
from minesweeper.storage.dynamo.database import Database
from minesweeper.storage.moderation.log import RulingAction
from tests.support.api.client import expect, invalid, refused
from tests.support.api.matches import act, beat, begin
from tests.support.api.moderator import BASE, make_moderator, report

FOR_MODERATORS = [route for route in ROUTES if route.path.startswith(BASE)]


def test_the_role_guards_just_the_routes_under_moderation():
    assert [route for route in ROUTES if route.access is Access.MODERATOR] == FOR_MODERATORS
    assert len(FOR_MODERATORS) == 8


@pytest.mark.parametrize("route", FOR_MODERATORS, ids=lambda route: route.name)
def test_a_route_refuses_other_players_and_a_former_moderator_at_once(site, ada, bob, mo, route):
    win = site.win(ada, 5000)
    ids = {"inspect_game": win["id"], "undo_ruling": mo.rule("trust", ada)["id"]}
    ids["inspect_match"] = act(bob, begin(site, ada, bob), "leave")["id"]
    path = route.path.format(id=ids.get(route.name, ada.id))
    body = {"action": "ban", "player_id": ada.id} if route.name == "rule" else {}

    def call(guest, body=body):
        return guest.request(route.method, path, params={"q": "Ada"}, json=body)

    expect(call(mo))
    assert [expect(it.get("/v1/me"))["moderator"] for it in (mo, bob)] == [True, False]
    rulings.rule_on_player(site.backend, mo.id, RulingAction.REMOVE_MODERATOR)
    before = site.everything()
    for guest in (ada, bob, mo):
        refused(call(guest), 403, "forbidden")
    refused(call(bob, {"unknown": 1}), 403, "forbidden")
    refused(site.http.request(route.method, path, json=body), 401, "unauthorized")
    assert site.everything() == before


def test_an_erased_moderator_is_shut_out(mo):
    expect(mo.delete("/v1/me"), 202)
    refused(mo.get(f"{BASE}/queue"), 401, "unauthorized")


def test_a_moderator_cannot_rule_on_themselves(mo, mia, flagged_win):
    refused(mo.try_rule("approve", flagged_win(mo)), 403, "forbidden")
    refused(mo.try_rule("trust", mo), 403, "forbidden")
    refused(mo.try_undo(mia.rule("ban", mo)), 403, "forbidden")


def test_only_an_operator_changes_who_is_a_moderator(site, mo, ada):
    refused(mo.try_rule("add_moderator", ada), 422, "invalid_request")
    granted = make_moderator(site.backend, ada.id)
    refused(mo.try_undo({"id": granted.id}), 403, "forbidden")


def test_a_live_games_mines_are_kept_from_a_moderator_too(mo):
    game = mo.play(mo.start(difficulty="expert"), ("reveal", 8, 8))
    refused(mo.get(f"{BASE}/games/{game['id']}"), 409, "game_in_progress")
    assert mo.player(mo)["games"] == []


def test_a_banned_moderator_is_shut_out_until_the_ban_is_undone(site, mo, mia):
    ban = mia.rule("ban", mo)
    for route in FOR_MODERATORS:
        refused(mo.request(route.method, route.path.format(id=mia.id)), 403, "forbidden")
    assert not expect(mo.get("/v1/me"))["moderator"]
    mia.undo(ban)
    assert mo.queue() == []


def test_of_two_moderators_who_ban_each_other_at_once_one_is_left(site, mo, mia, monkeypatch):
    transact = Database.transact

    def late(db, writes):
        monkeypatch.setattr(Database, "transact", transact)
        with site.tap.muted():
            mia.rule("ban", mo)
        transact(db, writes)

    monkeypatch.setattr(Database, "transact", late)
    refused(mo.try_rule("ban", mia), 403, "forbidden")
    assert not mia.player(mia)["player"]["banned"]


def test_a_moderator_cannot_learn_who_reported_them(site, ada, bob, mo, mia):
    win, match = site.win(mo, 5000), beat(site, mo, ada)
    site.settle()
    for about in ({"game": win}, {"match_id": match["id"]}, {"reason": "name"}):
        expect(report(ada, mo, note="a secret", **about), 202)
    expect(report(ada, bob), 202)

    def reports_shown(to):
        return [len(it["reports"]) for it in (to.player(mo), to.game(win), to.match(match))]

    assert (reports_shown(mia), len(mia.queue(kind="report"))) == ([3, 1, 1], 4)
    assert (reports_shown(mo), mo.queued(kind="report", limit=1)) == ([0] * 3, [("report", bob.id)])
    assert expect(mo.get(f"{BASE}/queue", kind="report", limit=1))["cursor"] is None

    mia.undo(mia.rule("dismiss", mo, match_id=match["id"]))
    mia.rule("approve", match)
    assert [it["match_id"] for it in mia.log(player_id=mo.id)[:3]] == [match["id"]] * 3
    for entries in (mo.log(), mo.log(player_id=mo.id), mo.player(mo)["rulings"]):
        assert [it["match_id"] for it in entries if "report" in it["grounds"]] == [None]
    exported = list(rulings_on(site.backend, find_player(site.backend, mo.id)))
    assert [it["match_id"] for it in exported if "report" in it["grounds"]] == [None]
    assert "a secret" not in mo.get("/v1/me/export").text


def test_a_rulings_key_is_for_one_request(site, ada, bob, mo, mia):
    first = mo.rule("ban", ada, idempotency_key="k")
    before = site.everything()
    for action, player, body in [("trust", ada, {}), ("ban", bob, {}), ("ban", ada, {"note": "x"})]:
        reply = mo.try_rule(action, player, idempotency_key="k", **body)
        assert "other settings" in invalid(reply)["idempotency_key"]
    assert (mo.rule("ban", ada, idempotency_key="k"), site.everything()) == (first, before)
    assert mia.rule("ban", bob, idempotency_key="k")


def test_a_bans_request_clears_the_leaderboards_without_reading_a_long_history(
    site, ada, mo, monkeypatch
):
    monkeypatch.setattr(recheck, "_SHORT_HISTORY", 2)
    for time_ms in (5000, 6000, 7000):
        site.win(ada, time_ms)
    site.settle()
    with site.tap.listening() as calls:
        mo.rule("ban", ada)
    of_games = [it.request for it in calls if "'game#" in str(it.request)]
    assert [request.get("Limit") for request in of_games] == [2]
    at_once = site.ranking(), ada.stats()
    site.settle()
    assert at_once == ([], ada.stats())
