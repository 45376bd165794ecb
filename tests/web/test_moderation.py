import pytest
from playwright.sync_api import expect

from tests.support.api.client import Guest, clearing
from tests.support.api.moderator import Moderator, report
from tests.support.local.server import eventually
from tests.support.web.layout import layout_faults, resize
from tests.support.web.page import PHONE
from tests.support.web.world import SEED


@pytest.fixture
def mo(world, http):
    return Moderator(http, world.server.backend)


def flag_wins(mo, *names):
    """A win at a program's speed for each name. Returns the queue."""
    for name in names:
        guest = Guest(mo.http, name)
        game = guest.start(difficulty="intermediate")
        guest.play(game, *clearing(game, SEED))
    eventually(lambda: len(mo.queue()) == len(names))
    return mo.queue()


def shows(tab, item, action="Approve"):
    expect(tab.page.get_by_role("region", name="Item")).to_contain_text(item["player"]["id"][:5])
    expect(tab.button(action)).to_be_enabled()


def rulings(mo):
    return [(it["action"], it["game_id"]) for it in mo.log()[-2::-1]]


def test_one_key_rules_and_goes_on_but_never_on_an_item_unseen(mo, open_as):
    first, second, third = flag_wins(mo, "<b>One</b>", "Two", "Three")
    tab = open_as(mo)
    keyboard = tab.page.keyboard
    shows(tab, first)
    expect(tab.page.get_by_role("grid", name="Replay board")).to_be_visible()
    expect(tab.page.get_by_role("img", name="Pace")).to_be_visible()
    expect(tab.page.get_by_role("table", name="Measures")).to_contain_text("unusual")
    assert tab.violations() == []

    tab.page.get_by_label("Note for the log").press_sequentially("a rare star\n")
    keyboard.down("a")
    shows(tab, second)
    keyboard.down("a")
    keyboard.up("a")
    # The second press comes at the very moment that the next item appears.
    tab.page.evaluate(
        """() => new MutationObserver((_, observer) => {
            observer.disconnect();
            dispatchEvent(new KeyboardEvent("keydown", {key: "r"}));
        }).observe(document.querySelector("[aria-label=Rule]"), {childList: true})"""
    )
    keyboard.press("R")
    shows(tab, third)
    assert rulings(mo) == [("approve", first["game_id"]), ("remove", second["game_id"])]
    assert [entry["note"] for entry in mo.log()[:2]] == ["", "a rare star"]

    keyboard.press("r")
    expect(tab.page.get_by_text("Nothing awaits a ruling").first).to_be_visible()
    keyboard.press("Control+z")
    shows(tab, third)
    assert mo.queued() == [("flagged", third["game_id"])]


def test_a_moderator_is_told_of_another_ruling_and_of_a_failure(mo, open_as, expected_failures):
    expected_failures.extend(["409", "403"])
    first, second = flag_wins(mo, "One", "Two")
    tab = open_as(mo)
    shows(tab, first)
    mo.rule("remove", first["win"])
    tab.button("Approve").click()
    expect(tab.notice()).to_contain_text("already removed")
    shows(tab, second)
    assert rulings(mo) == [("remove", first["game_id"])]

    problem = {"status": 403, "code": "forbidden", "title": "Forbidden", "detail": "Not you."}
    tab.page.route("**/queue?*", lambda route: route.fulfill(status=403, json=problem))
    tab.button("Remove").click()
    expect(tab.page.get_by_role("heading", name="The queue could not be read")).to_be_visible()


def test_many_wins_are_removed_at_once_on_a_phone(mo, open_as):
    kept, *others = flag_wins(mo, *["W" * 24] * 7)
    tab = open_as(mo, device=PHONE)
    shows(tab, kept)
    resize(tab, 320, 568)
    assert layout_faults(tab) == []
    tab.button("Select all").tap()
    tab.page.get_by_role("checkbox").first.tap()
    tab.button("Remove 6 wins").tap()
    expect(tab.page.get_by_role("checkbox")).to_have_count(1)
    assert sorted(rulings(mo)) == sorted(("remove", it["game_id"]) for it in others)


@pytest.mark.usefixtures("unbundled")
def test_a_player_is_found_ruled_on_and_the_ruling_undone_from_the_log(world, http, mo, open_as):
    sam, _ = Guest(http, "Sam"), Guest(http, "Sam")
    world.win(sam.session, 5)
    report(mo, sam, note="Seen on a stream")
    tab = open_as(mo, "#/moderation/players")
    tab.page.get_by_role("searchbox").fill(" SA")
    tab.button("Find").click()
    expect(tab.page.get_by_role("table", name="Players").get_by_role("link")).to_have_count(2)
    tab.go(f"Sam #{sam.id[:5]}")
    expect(tab.page.get_by_role("list", name="Reports")).to_contain_text("Seen on a stream")
    tab.page.get_by_label("Note for the log").fill("A script")
    tab.button("Ban").click()
    expect(tab.page.get_by_role("table", name="Games")).to_contain_text("Player banned")
    tab.page.get_by_label("New name").fill("Player 7")
    tab.button("Rename and lock").click()
    expect(tab.button("Unlock the name")).to_be_visible()
    assert tab.violations() == []

    tab.go("Log")
    expect(tab.page.get_by_text("Made a moderator")).to_be_visible()
    ban = tab.page.get_by_role("listitem").filter(has_text="A script")
    tab.button("Undo").and_(tab.page.locator("li *")).first.press("Enter")
    expect(tab.page.get_by_role("listitem").filter(has_text="Undone")).to_have_count(1)
    expect(ban.get_by_role("button", name="Undo")).not_to_be_focused()
    player = mo.player(sam)["player"]
    assert (player["name"], player["banned"]) == ("Sam", True)


def test_a_player_reports_a_win_and_a_name_and_cannot_moderate(world, http, mo, open_as):
    rude, witness = Guest(http, "Rude"), Guest(http, "Witness")
    win = world.win(rude.session, 5)
    tab = open_as(witness, f"#/replay/{win['id']}")
    for reason in ("cheating", "name"):
        tab.button("Report").click()
        tab.page.get_by_label("Reason").select_option(reason)
        tab.page.get_by_label("What did you notice?").fill(f"<i>{reason}</i>")
        assert tab.violations() == []
        tab.button("Send report").click()
        expect(tab.page.get_by_role("dialog")).to_have_count(0)
    assert {(it["reason"], it["game_id"]) for it in mo.queue()} == {
        ("cheating", win["id"]),
        ("name", None),
    }
    tab.open("#/moderation")
    expect(tab.page.get_by_text("Only for moderators")).to_be_visible()

    tab = open_as(mo)
    for item in mo.queue():
        expect(tab.page.get_by_text(f"<i>{item['reason']}</i>")).to_be_visible()
        shows(tab, item, "Dismiss")
        tab.page.keyboard.press("r" if item["reason"] == "name" else "d")
    expect(tab.button("Check again")).to_be_visible()
    assert mo.player(rude)["player"]["name_locked"]
    assert sorted(action for action, _ in rulings(mo)) == ["dismiss", "rename"]
