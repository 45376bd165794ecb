import json

import httpx
import pytest
from playwright.sync_api import expect

from minesweeper.api.personal_data import export
from tests.support.games.replays import verdicts
from tests.support.local.server import eventually
from tests.support.web.network import Loss

pytestmark = pytest.mark.xdist_group("web-screens")


def works(world, code):
    try:
        return bool(world.call("POST", "/tokens", refresh_token=code))
    except httpx.HTTPStatusError:
        return False


def code_of(tab):
    return tab.session()["refresh_token"]


def shown_code(tab):
    return tab.page.get_by_label("Your recovery code")


def sign_out_elsewhere(tab):
    tab.button("Sign out everywhere else…").click()
    tab.button("Sign them out").click()


def lose_replies(network, path):
    """The server acts, and the browser never learns of it. Gives the requests, live."""
    lost = []

    def answer(request):
        reply = network.forward(request)
        if request.path != path:
            return reply
        lost.append(request)
        return Loss.CUT

    network.answer = answer
    return lost


def test_a_guest_signs_out_only_after_saving_a_code_that_brings_them_back(tab, world):
    old = tab.open("#/settings").session()
    tab.button("Sign out…").click()
    spare = tab.page.get_by_label("Your new recovery code").input_value()
    assert tab.violations() == []
    tab.button("Sign out").click()
    expect(tab.page.get_by_text("Save the code, then tick the box.")).to_be_visible()
    assert code_of(tab) == old["refresh_token"]

    tab.page.get_by_label("I have saved this code").check()
    tab.button("Sign out").click()
    expect(tab.notice()).to_contain_text("You are signed out")
    assert not works(world, old["refresh_token"])
    assert old["player"]["id"] + "." not in tab.page.evaluate("JSON.stringify(localStorage)")
    assert world.call("POST", "/tokens", refresh_token=spare)["player"] == old["player"]


def test_signing_out_everywhere_else_ends_every_code_but_the_new_one(tab, new_tab, world):
    old = code_of(tab.open("#/settings"))
    beside = new_tab(beside=tab).open("#/settings")
    another = world.call("POST", "/tokens", refresh_token=old, fresh=True)["refresh_token"]
    sign_out_elsewhere(tab)
    expect(tab.notice()).to_contain_text("Every other device is signed out")
    assert [works(world, code) for code in (old, another, code_of(tab))] == [False, False, True]
    for each in (tab, beside):
        expect(shown_code(each)).to_have_value(code_of(tab))


@pytest.mark.parametrize("path", ["/v1/tokens", "/v1/tokens/revoke"])
def test_a_lost_reply_never_locks_the_guest_out(tab, world, network, expected_failures, path):
    expected_failures.append("ERR_")
    player = tab.open("#/settings").session()["player"]
    lost = lose_replies(network, path)
    sign_out_elsewhere(tab)
    eventually(lambda: lost)
    tab.button("Stop waiting").click()
    if path.endswith("revoke"):
        expect(tab.notice()).to_contain_text("the old one may have ended")
    assert works(world, code_of(tab))
    expect(shown_code(tab)).to_have_value(code_of(tab))
    assert tab.session()["player"] == player


def test_a_guest_who_gives_up_on_signing_out_plays_on(tab, world, network, expected_failures):
    expected_failures.append("ERR_")
    player = tab.open("#/settings").session()["player"]
    lost = lose_replies(network, "/v1/tokens/revoke")
    tab.button("Sign out…").click()
    tab.page.get_by_label("I have saved this code").check()
    tab.button("Sign out").click()
    eventually(lambda: lost)
    tab.button("Stop waiting").click()
    expect(tab.notice()).to_contain_text("the old one may have ended")
    assert world.call("POST", "/tokens", refresh_token=code_of(tab))["player"] == player
    expect(shown_code(tab)).to_have_value(code_of(tab))


def test_an_earlier_try_that_arrives_late_leaves_the_guest_its_token(
    tab, world, network, expected_failures
):
    expected_failures.append("401")
    old = code_of(tab.open("#/settings"))

    def answer(request):
        if request.path == "/v1/tokens/revoke":
            world.call("POST", "/tokens/revoke", refresh_token=old, others=True)
        return network.forward(request)

    network.answer = answer
    sign_out_elsewhere(tab)
    expect(tab.page.get_by_role("dialog")).to_contain_text("Please try again")
    assert code_of(tab) == old
    assert works(world, old)


def test_no_code_is_ended_where_the_new_one_cannot_be_stored(tab, world):
    old = code_of(tab.open("#/settings"))
    tab.page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    sign_out_elsewhere(tab)
    expect(tab.page.get_by_role("dialog")).to_contain_text("cannot store a new code")
    assert works(world, old)


def test_download_my_data_joins_the_pages_into_one_file(tab, world, monkeypatch):
    monkeypatch.setattr(export, "PAGE_RECORDS", 2)
    session = tab.open("#/settings").session()
    wins = {world.win(session, seconds)["id"] for seconds in (11, 12, 13)}
    world.await_leaders(1)
    with tab.page.expect_download() as download:
        tab.button("Download my data").click()
    saved = json.loads(download.value.path().read_bytes())
    assert download.value.suggested_filename == "minesweeper-my-data.json"
    assert [profile["id"] for profile in saved["profile"]] == [session["player"]["id"]]
    assert sorted(game["replay"]["id"] for game in saved["finished_games"]) == sorted(wins)
    assert sorted(it["id"] for it in verdicts(download.value.path().read_bytes())) == sorted(wins)
