import pytest

from minesweeper.api.moderation.requests import MAX_WINS_AT_ONCE
from minesweeper.api.streams.workers import RECHECK
from minesweeper.service.moderation import recheck
from tests.support.api import matches
from tests.support.api.client import expect, invalid, refused
from tests.support.api.faults import faulty_site
from tests.support.api.moderator import BASE, Moderator, report


def reasons(guest, game):
    return guest.resume(game)["result"]["unranked_reasons"]


def rename(guest, name):
    return guest.request("PATCH", "/v1/me", json={"name": name})


def test_the_log_says_who_ruled_when_and_why(site, ada, mo, flagged_win):
    win = flagged_win(ada)
    grounds = ", ".join(reasons(ada, win))
    ruling = mo.rule("approve", win, note="Seen on a stream")
    assert [entry["verified"] for entry in site.board("intermediate")["entries"]] == [True]
    newest, role = mo.log(limit=1)
    assert newest == ruling
    assert ruling["moderator"] == {"id": mo.id, "name": "Mo"}
    assert (ruling["action"], ruling["game_id"]) == ("approve", win["id"])
    assert (ruling["ruled_at"], ruling["grounds"]) == (win["finished_at"], grounds)
    assert ruling["note"] == "Seen on a stream"
    assert (role["action"], role["moderator"], role["operator"]) == (
        "add_moderator",
        None,
        "operator",
    )


@pytest.mark.parametrize("action", ["approve", "remove", "ban", "trust", "rename"])
def test_a_ruling_is_logged_once_however_often_it_is_sent_and_can_be_undone(
    site, ada, mo, flagged_win, action
):
    def state():
        site.settle()
        shown = mo.player(ada)
        boards = site.board(), site.board("intermediate")
        return shown["player"], shown["games"], shown["stats"], mo.queue(), boards

    site.win(ada, 5000)
    win = flagged_win(ada)
    subject, before = win if action in ("approve", "remove") else ada, state()
    ruling = mo.rule(action, subject, idempotency_key="k")
    after = state()
    assert after != before
    assert mo.rule(action, subject, idempotency_key="k") == ruling
    assert (mo.rule(action, subject), state()) == (None, after)

    undone = mo.undo(ruling, note="A slip")
    assert (mo.undo(ruling), undone["undoes"], state()) == (undone, ruling["id"], before)
    # A retry that comes in late does not make the ruling again.
    assert mo.rule(action, subject, idempotency_key="k")["undone_by"] == undone["id"]
    assert state() == before
    assert [entry["action"] for entry in mo.log(player_id=ada.id, limit=1)] == ["undo", action]
    refused(mo.try_undo(undone), 409, "ruling_conflict")


def test_an_undo_never_undoes_a_later_ruling(ada, mo, mia, flagged_win):
    win = flagged_win(ada)
    first, ban = mo.rule("remove", win), mo.rule("ban", ada)
    second = mia.rule("approve", win, overrule=True)
    third = mia.rule("remove", win, overrule=True)
    assert third["id"] in refused(mo.try_undo(first), 409, "ruling_conflict")["detail"]
    mo.undo(ban)
    rulings = []
    for ruling in (third, second, first):
        mo.undo(ruling)
        rulings.append(mo.game(win)["game"]["ruling"])
    assert rulings == ["approved", "removed", None]


@pytest.mark.parametrize("second", ["approve", "remove"])
def test_of_two_moderators_who_rule_at_once_one_is_logged_and_the_other_is_told(second):
    site, faults = faulty_site()
    ada, mo, mia = site.guest(), *(Moderator(site.http, site.backend) for _ in range(2))
    win = site.win(ada, 5000)

    def get_in_first(operation, request):
        if operation == "TransactWriteItems":
            faults.stop()
            with site.tap.muted():
                mia.rule("remove", win)

    faults.choose = get_in_first
    reply = mo.try_rule(second, win)
    if second == "approve":
        assert "already removed" in refused(reply, 409, "ruling_conflict")["detail"]
    else:
        assert expect(reply)["rulings"] == []
    assert [entry["moderator"]["id"] for entry in mo.log(player_id=ada.id)] == [mia.id]
    assert reasons(ada, win) == ["removed"]


@pytest.mark.parametrize("seed", range(4))
def test_under_storage_faults_each_ruling_and_report_is_stored_once(seed):
    site, faults = faulty_site(seed)
    ada, bob, mo = site.guest(), site.guest(), Moderator(site.http, site.backend)
    win = site.win(ada, 5000)

    def until_done(send, status=200):
        return expect(next(it for it in iter(send, None) if it.status_code != 503), status)

    faults.at_random(0.3)
    until_done(lambda: report(bob, ada, win), 202)
    [removal] = until_done(lambda: mo.try_rule("remove", win, idempotency_key="a"))["rulings"]
    until_done(lambda: mo.try_rule("ban", ada, idempotency_key="b"))
    until_done(lambda: mo.try_undo(removal))
    faults.stop()
    site.settle()
    shown = mo.player(ada)
    assert [entry["action"] for entry in shown["rulings"]] == ["undo", "ban", "remove"]
    assert (len(shown["reports"]), shown["games"][0]["ruling"], site.ranking()) == (1, None, [])


def test_many_wins_are_removed_at_once_and_one_that_cannot_be_is_named(site, ada, mo, mia):
    wins = [site.win(ada, 5000 + number) for number in range(MAX_WINS_AT_ONCE + 1)]
    site.settle()
    mia.rule("approve", wins[1])
    assert list(invalid(mo.try_rule("remove", *wins))) == ["game_ids"]
    reply = expect(mo.try_rule("remove", *wins[:-2], {"id": "gone"}))
    skipped = [(it["game_id"], it["code"]) for it in reply["skipped"]]
    assert skipped == [(wins[1]["id"], "ruling_conflict"), ("gone", "not_found")]
    assert (len(reply["rulings"]), site.ranking()) == (8, [(1, "Ada", 5001)])


def test_a_ban_clears_the_leaderboards_at_once_and_marks_the_games_in_passes(
    site, ada, mo, monkeypatch
):
    monkeypatch.setattr(recheck, "GAMES_PER_PASS", 3)
    wins = [site.win(ada, 61_000 + number) for number in range(11)]
    site.settle()
    mo.rule("ban", ada)
    assert site.board()["total"] == 0
    assert site.deliver(RECHECK, site.aws.take(RECHECK)) == []
    assert [] in [reasons(ada, win) for win in wins]
    site.settle()
    assert [reasons(ada, win) for win in wins] == [["removed"]] * 11

    mo.rule("unban", ada)
    assert site.ranking() == [(1, "Ada", 61_000)]
    site.settle()
    assert [reasons(ada, win) for win in wins] == [[]] * 11
    assert not [item for item in site.items("players") if "recheck" in item["sk"]["S"]]


def test_a_forced_rename_sticks_until_it_is_unlocked(site, ada, mo):
    site.win(ada, 5000)
    site.settle()
    ruling = mo.rule("rename", ada, name=" Player 7 ")
    assert (ruling["old_name"], ruling["new_name"]) == ("Ada", "Player 7")
    assert "moderator" in refused(rename(ada, "Ada"), 403, "forbidden")["detail"]
    expect(rename(ada, "Player 7"))
    signed_in = expect(site.sign_in("ada", refresh_token=ada.session["refresh_token"]))
    assert (signed_in["player"]["name"], site.ranking()[0][1]) == ("Player 7", "Player 7")
    assert (mo.find("ada"), [it["id"] for it in mo.find("player7")]) == ([], [ada.id])
    mo.rule("unlock_name", ada)
    assert expect(rename(ada, "Ada"))["name"] == "Ada"


def test_a_forced_rename_and_its_undo_reach_the_players_matches(site, ada, bob, mo):
    def names():
        site.settle()
        return [seat["player"]["name"] for seat in matches.read(bob, match)["players"]]

    match = matches.begin(site, ada, bob)
    ruling = mo.rule("rename", ada)
    assert names() == [ruling["new_name"], "Bob"]
    mo.undo(ruling)
    assert names() == ["Ada", "Bob"]


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"action": "ban"}, "player_id"),
        ({"action": "remove", "player_id": "a"}, "game_ids"),
        ({"action": "remove", "game_ids": []}, "game_ids"),
        ({"action": "remove", "game_ids": [7]}, "game_ids"),
        ({"action": "ban", "player_id": "a", "name": "B"}, "name"),
        ({"action": "rename", "player_id": "a", "name": "\u2065"}, "name"),
        ({"action": "ban", "player_id": "a", "note": "x" * 501}, "note"),
        ({"action": "ban", "player_id": "a", "idempotency_key": "x" * 129}, "idempotency_key"),
    ],
)
def test_a_ruling_must_be_clear(mo, body, field):
    assert list(invalid(mo.post(f"{BASE}/rulings", **body))) == [field]


def test_what_does_not_exist_is_not_found(site, ada, mo):
    for reply in (
        mo.try_rule("approve", site.lose(ada)),
        mo.post(f"{BASE}/rulings", action="ban", player_id="a" * 20),
        mo.try_undo({"id": f"{ada.id}-1"}),
        mo.try_undo({"id": "x" * 2000}),
        mo.get(f"{BASE}/players/{'x' * 2000}"),
        mo.get(f"{BASE}/games/{'a' * 20}"),
        mo.get(f"{BASE}/rulings", player_id="nobody"),
    ):
        refused(reply, 404, "not_found")
