import json

from minesweeper.service.games import history
from tests.support.api.client import expect, refused
from tests.support.api.daily import win_daily
from tests.support.api.moderator import report


def test_an_operator_works_through_the_queue(site, ada, bob, admin, flagged_win):
    assert admin("queue") == "Nothing awaits a ruling.\n"
    first, second = flagged_win(ada)["id"], flagged_win(ada, "other")["id"]
    expect(report(bob, ada, {"id": first}, note="a\x1b[2J\nb"), 202)
    assert len(admin("queue").splitlines()) == 3
    assert json.loads(admin("queue", "--kind", "report", "--json"))["game_id"] == first
    shown = admin("game", first)
    assert all(part in shown for part in ("unusual", second, "a\\x1b[2J\\nb"))

    assert "no game" in admin("remove", first, "typo", exit_code=1)
    assert admin("log") == "No ruling has been logged.\n"
    assert admin("remove", first, second, "--note", "Both", "--by", "Kim").count("is removed") == 2
    assert "Nothing changed" in admin("remove", first)
    assert admin("queue", "--json") == ""
    newest, _ = admin("log").splitlines()
    assert all(part in newest for part in (f"remove {second}", "operator Kim", "too_fast", "Both"))
    assert "Undone" in admin("undo", newest.split()[0])
    assert second in admin("queue")
    assert "no ruling" in admin("undo", "nope", exit_code=1)
    assert "500" in admin("remove", second, "--note", "x" * 501, exit_code=2)


def test_an_operator_finds_a_player_and_rules_on_them(site, bob, admin):
    ada = site.guest("Ada King")
    lost = site.lose(ada)["id"]
    expect(report(bob, ada, reason="name"), 202)
    expect(report(bob, ada), 202)
    assert admin("find", "ada", "k").startswith(ada.id)
    assert json.loads(admin("replay", lost))["status"] == "lost"

    def flags():
        player = json.loads(admin("player", ada.id, "--json"))["player"]
        return [name for name, value in player.items() if value is True]

    assert "Dismissed 1 report." in admin("dismiss", ada.id, "--name")
    for words, flag, opposite in [
        (["ban"], "banned", ["unban"]),
        (["trust"], "trusted", ["untrust"]),
        (["moderator", "add"], "moderator", ["moderator", "remove"]),
        (["rename"], "name_locked", ["unlock-name"]),
    ]:
        admin(*words, ada.id)
        assert flags() == [flag]
        admin(*opposite, ada.id)
        assert flags() == []
    assert "visible" in admin("rename", ada.id, "\u2065", exit_code=2)
    shown = admin("player", ada.id)
    assert all(part in shown for part in (lost, f"from {bob.id}", "'Ada King' ->", "unban"))
    assert len(admin("log", "--player", ada.id, "--limit", 3).splitlines()) == 3


def test_an_operator_exports_signs_out_and_erases_a_player_but_is_asked_first(site, ada, admin):
    win = site.win(ada, 5000)
    site.settle()
    assert [it["id"] for it in json.loads(admin("export", ada.id))["finished_games"]] == [win["id"]]
    for command in ("revoke-tokens", "erase"):
        admin(command, ada.id, typed="n\n", exit_code=1)
    ada.refresh()
    assert "revoked: 1" in admin("revoke-tokens", ada.id, typed="y\n")
    refused(ada.post("/v1/tokens", refresh_token=ada.session["refresh_token"]), 401, "unauthorized")
    for _ in range(2):
        assert "is erased" in admin("erase", ada.id, "--yes")
    site.settle()
    assert (site.items("games"), site.ranking()) == ([], [])
    assert "no player" in admin("export", ada.id, exit_code=1)


def test_a_players_games_are_listed_to_the_limit_however_short_a_page(
    site, ada, admin, monkeypatch
):
    monkeypatch.setattr(history, "MAX_PAGE_BYTES", 1)
    ids = [site.lose(ada)["id"] for _ in range(4)][::-1]
    for limit in (3, 9):
        shown = json.loads(admin("player", ada.id, "--limit", limit, "--json"))
        assert [game["id"] for game in shown["games"]] == ids[:limit]


def test_a_daily_challenge_is_told_from_an_ordinary_game(site, ada, admin):
    daily, ordinary = win_daily(site, ada), site.win(ada, 5000)
    shown = json.loads(admin("player", ada.id, "--json"))["games"]
    assert {it["id"]: it["daily"] for it in shown} == {
        daily["id"]: "2027-01-01",
        ordinary["id"]: None,
    }
    assert admin("game", daily["id"]).split()[2:4] == ["intermediate", "daily"]
