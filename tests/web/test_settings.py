"""Settings does nothing that was cancelled, and works without the server."""

import pytest
from playwright.sync_api import expect

from tests.support.local.server import eventually
from tests.support.web.network import Loss, json_reply

pytestmark = pytest.mark.xdist_group("web-account")


def use_code(tab, session):
    tab.page.get_by_label("A code from another device").fill(session["refresh_token"])
    # Two quick clicks on the redrawn button would count as one double click.
    tab.button("Use code").press("Enter")


def sent(network, method, path):
    return [request[:2] for request in network.requests].count((method, path))


def test_an_erasure_or_a_switch_that_was_cancelled_offline_does_not_happen(
    tab, network, world, expected_failures
):
    expected_failures.append("ERR_INTERNET_DISCONNECTED")
    me = tab.open("#/games").session()
    expect(tab.page.get_by_role("heading", name="History")).to_be_visible()
    tab.go("Settings")
    expect(tab.button("Erase my player…")).to_be_visible()
    tab.page.context.set_offline(True)
    for cancel in (tab.button("Keep it").click, lambda: tab.page.keyboard.press("Escape")):
        tab.button("Erase my player…").click()
        tab.button("Erase for good").click()
        expect(tab.page.get_by_role("dialog")).to_contain_text("Nothing is erased yet")
        cancel()
        expect(tab.button("Erase my player…")).to_be_focused()
    use_code(tab, world.guest("Other"))
    tab.go("Games")

    # Every request that is still waiting is sent again at once.
    tab.page.context.set_offline(False)
    expect(tab.page.get_by_role("heading", name="History")).to_be_visible()
    assert sent(network, "DELETE", "/v1/me") == sent(network, "POST", "/v1/tokens") == 0
    assert tab.session()["player"] == me["player"]


def test_an_erasure_that_has_gone_out_is_not_said_to_be_cancelled(tab, network):
    network.answer = lambda one: Loss.SILENCE if one.method == "DELETE" else network.forward(one)
    tab.open("#/settings").button("Erase my player…").click()
    tab.button("Erase for good").click()
    eventually(lambda: sent(network, "DELETE", "/v1/me"))
    tab.button("Stop waiting").click()
    expect(tab.page.locator("#notice")).to_contain_text("may be erased")


def test_settings_works_while_the_server_is_down(tab, new_tab, network, expected_failures):
    expected_failures.append("503")
    me = tab.open("#/settings").session()
    network.answer = lambda _: json_reply(503, {})
    tab.page.reload()
    expect(tab.page.get_by_label("Name on the leaderboards")).to_have_value(me["player"]["name"])
    expect(tab.page.get_by_label("Your recovery code")).to_have_value(me["refresh_token"])

    newcomer = new_tab().open("#/settings")
    theme = newcomer.page.get_by_label("Theme")
    theme.select_option("Dark")
    theme.focus()
    expect(newcomer.page.locator("html")).to_have_attribute("data-theme", "dark")
    network.answer = network.forward
    expect(newcomer.button("Save name")).to_be_visible()
    expect(theme).to_be_focused()


def test_an_erased_player_is_not_offered_and_any_player_can_be_forgotten(
    tab, world, expected_failures
):
    expected_failures.append("401")
    owner, visitor, erased = tab.open("#/settings").session(), world.guest("Vi"), world.guest("Ed")
    for session in (erased, visitor):
        use_code(tab, session)
        name = tab.page.get_by_label("Name on the leaderboards")
        expect(name).to_have_value(session["player"]["name"])
        expect(tab.button("Use code")).to_be_focused()
    world.call("DELETE", "/me", erased)
    tab.page.reload()
    expect(tab.page.get_by_text("or unknown to this server")).to_be_visible()
    expect(tab.button("Switch back to Ed")).to_have_count(0)

    for name in ("Ed", "Vi"):
        tab.button(f"Forget {name}").click()
        tab.button("Forget").click()
        expect(tab.button(f"Forget {name}")).to_have_count(0)
        tab.until("() => document.activeElement !== document.body")
    stored = tab.page.evaluate("JSON.stringify([localStorage, sessionStorage])")
    kept = [one["refresh_token"] in stored for one in (owner, visitor, erased)]
    assert kept == [True, False, False]
    assert world.call("GET", "/me", visitor)["name"] == "Vi"
