import pytest
from playwright.sync_api import expect

from tests.support.local.server import eventually
from tests.support.web.world import opened

pytestmark = pytest.mark.xdist_group("web-screens")


def name_field(tab):
    return tab.page.get_by_label("Name on the leaderboards")


def test_a_name_is_changed_or_refused_with_the_reason(tab, world, expected_failures):
    expected_failures.append("422")
    name_field(tab.open("#/settings")).fill("x" * 25)
    tab.button("Save name").click()
    expect(tab.page.get_by_role("alert").first).to_contain_text("24")
    name_field(tab).fill("  Zoë <i>  ")
    name_field(tab).press("Enter")
    expect(name_field(tab)).to_have_value("Zoë <i>")
    assert world.call("GET", "/me", tab.session())["name"] == "Zoë <i>"
    expect(tab.button("Sign in")).to_have_count(0)


def test_a_recovery_code_carries_a_guest_and_loses_nobody(tab, new_tab, expected_failures):
    expected_failures.append("401")
    tab.open().click(4, 4)
    tab.settle()
    tab.go("Settings")
    code = tab.page.get_by_label("Your recovery code").input_value()

    other = new_tab().open("#/settings")
    displaced = name_field(other).input_value()
    field = other.page.get_by_label("A code from another device")
    field.fill(code[:-1])
    field.press("Enter")
    expect(other.page.get_by_text("No player has that code")).to_be_visible()
    field.fill(f' "{code[:30]} {code[30:]}" ')
    field.press("Enter")
    expect(name_field(other)).to_have_value(name_field(tab).input_value())
    other.go("Games")
    other.button("Resume").click()
    other.shows(*opened().board.rows_as_text())

    other.go("Settings")
    other.button(f"Switch back to {displaced}").click()
    expect(name_field(other)).to_have_value(displaced)


def test_erasing_asks_first_and_leaves_a_new_guest(tab, world):
    tab.open().click(4, 4)
    game_id, erased = tab.settle(), tab.session()["player"]
    tab.go("Settings")
    tab.button("Erase my player…").click()
    expect(tab.button("Keep it")).to_be_focused()
    tab.button("Keep it").click()
    assert tab.session()["player"] == erased

    tab.button("Erase my player…").click()
    tab.button("Erase for good").click()
    tab.shows(*["#" * 9] * 9)
    assert tab.settle() != game_id
    assert tab.session()["player"]["id"] != erased["id"]
    eventually(lambda: game_id not in world.games())


def test_a_player_erased_elsewhere_plays_on_as_a_new_guest(tab, world, expected_failures):
    expected_failures += ["401", "404"]
    tab.open().settle()
    erased = tab.session()
    world.call("DELETE", "/me", erased)
    tab.button("Expert").click()
    tab.settle()
    assert tab.session()["player"]["id"] != erased["player"]["id"]
    tab.shows(*["#" * 30] * 16)


def test_the_game_is_playable_where_the_browser_blocks_storage(tab):
    tab.page.add_init_script(
        """for (const name of ["localStorage", "sessionStorage"])
            Object.defineProperty(window, name, {get() { throw new Error("blocked") }})"""
    )
    tab.open().click(4, 4)
    tab.shows(*opened().board.rows_as_text())
