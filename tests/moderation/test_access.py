import pytest

from minesweeper.api.route import Access
from minesweeper.api.routes import ROUTES
from minesweeper.service.moderation import rulings
from minesweeper.storage.moderation.log import RulingAction
from tests.support.api.client import expect, refused
from tests.support.api.matches import act, begin
from tests.support.api.moderator import BASE, make_moderator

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
