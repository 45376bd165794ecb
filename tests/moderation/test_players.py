import json

import pytest

from minesweeper.api.personal_data.export import export_json
from minesweeper.storage.moderation import erasure
from tests.support.api.client import expect, invalid
from tests.support.api.moderator import BASE, report
from tests.support.api.site import DAY


def test_a_player_is_found_by_id_or_by_the_start_of_their_name_however_it_is_typed(site, mo):
    names = ["Zoë Smith", "zoe", "ZOEY", "Straße", "Иван", "扫雷高手", "!!!", "👩‍🚀", "\ufdfa" * 24]
    ids = {name: site.guest(name).id for name in names}
    for typed, expected in {
        "ZOE": ["zoe", "Zoë Smith", "ZOEY"],
        " zoe_sm": ["Zoë Smith"],
        "STRASS": ["Straße"],
        "ив": ["Иван"],
        "扫雷": ["扫雷高手"],
        "!": ["!!!"],
        "👩": ["👩‍🚀"],
        "\ufdfa" * 24: ["\ufdfa" * 24],
        f" {ids['Иван'].upper()} ": ["Иван"],
        "smith": ["Zoë Smith"],
        "mith": [],
        "\u200b": [],
    }.items():
        assert [player["name"] for player in mo.find(typed, limit=2)] == expected, typed
    assert list(invalid(mo.get(f"{BASE}/players"))) == ["q"]
    assert list(invalid(mo.get(f"{BASE}/players", q="z" * 841))) == ["q"]


def test_all_who_share_a_name_are_listed_page_by_page(site, mo):
    ids = sorted(site.guest("Sam").id for _ in range(5))
    assert [player["id"] for player in mo.find("sam", limit=2)] == ids
    assert [player["id"] for player in mo.find(f"Sam #{ids[3][:5]}")] == [ids[3]]
    hashtag = site.guest("Sam #winner")
    assert [player["id"] for player in mo.find("sam #winner")] == [hashtag.id]
    cursor = expect(mo.get(f"{BASE}/players", q="sam", limit=2))["cursor"]
    assert list(invalid(mo.get(f"{BASE}/players", q="mo", cursor=cursor))) == ["cursor"]


def test_a_renamed_player_is_found_by_the_new_name_alone_and_an_erased_one_not_at_all(ada, mo):
    expect(ada.request("PATCH", "/v1/me", json={"name": "Grace"}))
    assert (len(mo.find("ada")), len(mo.find("grace"))) == (0, 1)
    expect(ada.delete("/v1/me"), 202)
    assert mo.find("grace") == mo.find(ada.id) == []


def test_a_players_page_has_their_losses_bans_and_reports(site, ada, bob, mo):
    games = [site.win(ada, 5000), site.lose(ada), site.win(ada, 6000)]
    site.settle()
    expect(report(bob, ada, games[0]), 202)
    mo.rule("ban", ada, note="A script")
    shown = mo.player(ada, limit=2)
    rest = mo.player(ada, cursor=shown["cursor"])["games"]
    assert [game["id"] for game in shown["games"] + rest] == [it["id"] for it in games[::-1]]
    assert (shown["player"]["banned"], shown["stats"][0]["played"]) == (True, 3)
    assert [(it["action"], it["note"]) for it in shown["rulings"]] == [("ban", "A script")]
    assert [it["game_id"] for it in shown["reports"]] == [games[0]["id"]]
    assert mo.game(games[1])["replay"]["status"] == "lost"


@pytest.mark.parametrize("who", ["accused", "reporter", "moderator"])
def test_erasure_clears_all_that_names_a_player(site, flagged_win, mo, mia, monkeypatch, who):
    monkeypatch.setattr(erasure, "_ITEMS_PER_PASS", 1)
    accused, reporter = site.guest("Rudename"), site.guest("Telltale")
    win, _ = flagged_win(accused), flagged_win(accused)
    expect(report(reporter, accused, win, note="Telltale saw it"), 202)
    expect(report(reporter, accused, reason="name"), 202)
    mo.undo(mo.rule("remove", win))
    mo.rule("rename", accused, note="Not Rudename")
    mo.rule("trust", accused)
    logged = len(mia.log(player_id=accused.id))

    gone = {"accused": accused, "reporter": reporter, "moderator": mo}[who]
    traces = [gone.id, json.dumps(gone.session["player"]["name"])[1:]]
    expect(gone.delete("/v1/me"), 202)
    assert gone.id not in json.dumps([mia.log(), mia.queue()])
    site.settle()
    site.aws.expire(site.now + DAY // 2)
    site.settle()
    assert [trace for trace in traces if trace in json.dumps(site.everything())] == []
    if who != "accused":
        shown = mia.player(accused)
        assert (len(shown["rulings"]), len(shown["reports"])) == (logged, 2)
        assert "Telltale" not in json.dumps(shown) or who == "moderator"
        mia.undo(shown["rulings"][0])


def test_an_export_has_the_players_reports_and_the_rulings_on_them_but_no_accuser(
    site, ada, bob, mo
):
    expect(report(ada, mo, reason="name", note="Mine"), 202)
    expect(report(bob, ada, note="Theirs"), 202)
    mo.rule("ban", ada, note="Why")
    data = json.loads("".join(export_json(site.backend, ada.id)))
    assert [(it["player_id"], it["note"]) for it in data["reports_made"]] == [(mo.id, "Mine")]
    assert [(it["action"], it["note"]) for it in data["rulings"]] == [("ban", "Why")]
    assert mo.id not in json.dumps(data["rulings"])
    assert bob.id not in json.dumps(data)
    expect(ada.get("/v1/me/export"))
