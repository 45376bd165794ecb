"""A held duel and a held rating, from both players' screens and the moderator's."""

import pytest
from playwright.sync_api import expect

from minesweeper.service.hold_times import HoldTimes
from tests.support.api.client import Guest
from tests.support.api.matches import play, quick, set_rating
from tests.support.api.moderator import Moderator
from tests.support.local.server import eventually
from tests.support.web.layout import in_view, layout_faults, resize
from tests.support.web.race import Racer, race_board

MINES, CLICKS = race_board()


@pytest.fixture
def hold_under():
    return HoldTimes(beginner=180_000)


def fits(tab, *in_sight):
    tab.until("() => !document.querySelector('.actions[style*=pointer-events]')")
    for size in [(568, 320), (320, 568), (1280, 720)]:
        resize(tab, *size)
        assert (size, layout_faults(tab)) == (size, [])
        assert all(in_view(tab.page.locator(part)) for part in in_sight), size


def rule(tab, key):
    expect(tab.button("Approve")).to_be_enabled()
    tab.page.keyboard.press(key)


def test_both_players_screens_follow_the_rulings_on_their_duel(world, http, open_as):
    ada, bob, mo = Guest(http, "Ada"), Guest(http, "Bob"), Moderator(http, world.server.backend)
    for guest in (ada, bob):
        set_rating(world.server, guest, 1790)
    quick(ada)
    match = quick(bob)
    world.skipped_ms += 15_000
    play(bob, match, ("reveal", *CLICKS[0]))
    play(ada, match, *[("reveal", *cell) for cell in CLICKS])
    # Long after the end, when an ordinary result is no longer watched.
    eventually(lambda: mo.queue())
    world.skipped_ms += 600_000
    winner, loser = (Racer(open_as(guest, f"#/race/{match['id']}")) for guest in (ada, bob))
    for tab in (winner, loser):
        tab.says("Not rated yet: a moderator checks some duels first")
    fits(loser, ".race-panel .actions > *")

    moderator = open_as(mo, "#/moderation")
    item = moderator.page.get_by_role("region", name="Item")
    expect(item).to_contain_text("Beginner duel of")
    expect(moderator.page.get_by_role("grid", name="Replay board")).to_have_count(2)
    assert moderator.violations() == []
    fits(moderator)
    rule(moderator, "r")
    winner.says("After a review, it is rated as your loss. Your rating: \N{MINUS SIGN}20.")
    loser.says("After a review, it is rated as your win. Your rating: +20.")
    expect(item).to_contain_text("Beginner rating of 1810")
    moderator.page.keyboard.press("Control+z")
    for tab in (winner, loser):
        tab.says("Not rated yet")
    expect(item).to_contain_text("Beginner duel of")
    rule(moderator, "a")
    winner.says("Your rating: +20.")
    loser.says("Your rating: \N{MINUS SIGN}20.")

    winner.go("Race")
    expect(winner.page.get_by_text("only once a moderator approves it")).to_be_visible()
    expect(item).to_contain_text("Beginner rating of 1810")
    expect(moderator.page.get_by_role("table", name="Duels")).to_contain_text("Bob")
    fits(moderator)
    rule(moderator, "a")
    expect(item).to_contain_text("Nothing awaits a ruling")
    assert world.call("GET", "/ratings/beginner")["entries"][0]["rating"] == 1810

    loser.button("Report").click()
    loser.button("Send report").click()
    expect(loser.notice()).to_contain_text("The moderators have your report")
    assert mo.queued() == [("report", match["id"])]
    moderator.go("Log")
    moderator.go("Approved a duel")
    expect(moderator.page.get_by_role("list", name="Reports")).to_contain_text("Cheating")


def test_a_search_follows_its_place_to_another_duel(world, http, open_as):
    ada, bob = Guest(http, "Ada"), Guest(http, "Bob")
    set_rating(world.server, bob, 2000, difficulty="expert")
    tab = Racer(open_as(ada, f"#/race/{quick(ada)['id']}"))
    tab.says("Your Beginner rated duel starts")
    far = quick(bob, difficulty="expert")
    # As from another tab.
    quick(ada, difficulty="expert")
    world.skipped_ms += 10_000
    tab.until("(id) => location.hash.endsWith(id)", far["id"])
    tab.says("Expert rated duel")
    expect(tab.standings()).to_have_count(2)
