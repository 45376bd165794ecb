"""Refused names in formats 1 and 2, and the index of names from before and after its listings."""

import json

from minesweeper.service.personal_data.rebuild import rebuild
from minesweeper.service.players import refused_names
from minesweeper.storage.dynamo.items import key, listing, number, text
from tests.support.api.moderator import Moderator
from tests.upgrades.test_format_1 import FIXTURES, put


def allowed(site, *names):
    return [it for it in names if site.http.post("/v1/players", json={"name": it}).is_success]


def names_found(mo, *queries):
    return [[player["name"] for player in mo.find(query)] for query in queries]


def test_a_list_of_format_1_refuses_what_it_did_and_is_edited_with_the_same_entries(site):
    stored = {"f": number(1), "n": text("*badword*\n???\ntheadmin\nłukasz"), "r": number(3)}
    put(site, "players", key("settings", "refused_names") | stored)
    assert allowed(site, "my Bad Word", "? ? ?", "The Admin", "Łukasz", "Jo") == ["Jo"]
    entries = ["*bad word*", "The Admin", "Łukasz"]
    assert refused_names.change(site.backend, remove=entries) == (4, 1)


def test_an_entry_of_format_1_with_two_stars_in_a_row_still_refuses_and_can_be_removed(site):
    stored = {"f": number(1), "n": text("**bad**\n*ug**ly*"), "r": number(1)}
    put(site, "players", key("settings", "refused_names") | stored)
    replies = [site.http.post("/v1/players", json={"name": it}) for it in ("Sinbad", "Ugh Sally")]
    assert [reply.status_code for reply in replies] == [422, 422]
    assert refused_names.change(site.backend, remove=["**bad**", "*ug* *ly*"]) == (2, 0)


def test_a_player_that_1_1_listed_is_found_as_before_and_after_a_rebuild_by_any_word(site):
    player_id, name = "a" * 20, "Łukasz García"
    profile = key(player_id, "profile") | {"f": number(1), "n": text(name), "c": number(1)}
    put(site, "players", profile | listing("name#ł", f"łukaszgarcia {player_id}"))
    mo = Moderator(site.http, site.backend)
    assert names_found(mo, "Łukasz") == [[name]]
    rebuild(site.backend)
    assert names_found(mo, "Łukasz", "lukasz", "garcia") == [[name]] * 3


def test_a_list_of_format_2_and_listings_of_format_1_work_as_they_did(site):
    for item in json.loads((FIXTURES / "names-2.json").read_text())["players"]:
        put(site, "players", item)
    assert allowed(site, "a$$", "big ass", "the.admin", "Cassie") == ["Cassie"]
    mo = Moderator(site.http, site.backend)
    assert names_found(mo, "lukasz", "garcia", "lovelace") == [["Łukasz García"]] * 2 + [[]]
