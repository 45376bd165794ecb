"""Lobbies and rematches with players who vanish, come late or are on another screen."""

import pytest
from playwright.sync_api import expect

from tests.support.web.race import Opponent, Racer

pytestmark = pytest.mark.xdist_group("web-race-lobbies")


def alert(tab):
    return tab.page.locator("#race-alert")


def seated(tab, match_id):
    racer = Racer(tab).open(f"#/race/{match_id}")
    racer.button("Join the race").click()
    racer.says("You have a seat")
    return racer


def test_players_whose_host_vanishes_still_race_and_one_who_is_away_is_told(new_tab, world):
    host = Racer(new_tab()).open("#/race")
    host.page.get_by_label("Players").select_option("4")
    host.button("Invite by link").click()
    match_id = host.match_id()
    ada, bob = (seated(new_tab(), match_id) for _ in range(2))
    host.says("3 of 4 seats")
    host.page.close()
    ada.says("If the host does not, you can start it in")
    expect(ada.button("Start now")).to_have_count(0)
    bob.go("Settings")

    world.skipped_ms += 60_000
    ada.catch_up()
    ada.button("Start now").click()
    expect(alert(bob)).to_contain_text("Your Beginner race has begun")
    bob.go("Go to it")
    for tab in (ada, bob):
        tab.skip_countdown(world)
        expect(alert(tab)).to_be_empty()

    returned = Racer(new_tab(beside=host)).open()
    returned.go("Go to it")
    returned.reaches("playing")


def test_a_removed_player_is_told_and_offered_no_seat(new_tab, world):
    host = Racer(new_tab()).open("#/race")
    host.page.get_by_label("Players").select_option("3")
    host.button("Invite by link").click()
    guest = seated(new_tab(), host.match_id())
    host.page.get_by_role("button", name="Remove").click()
    host.button("Remove").click()
    host.says("1 of 3 seats")
    guest.says("The host has removed you")
    expect(guest.button("Join the race")).to_have_count(0)


def test_a_rematch_is_announced_keeps_its_seats_and_can_be_offered_again(new_tab, world):
    ann, bo = Opponent(world, "Ann"), Opponent(world, "Bo")
    match_id = ann.post("", seats=4)["id"]
    bo.post(f"/{match_id}/join")
    tab = seated(new_tab(), match_id)
    for rival, action in ((ann, "start"), (ann, "leave"), (bo, "leave")):
        rival.post(f"/{match_id}/{action}")
    tab.says("You won")
    watcher = Racer(new_tab()).open(f"#/race/{match_id}")
    tab.go("Settings")

    first = ann.post(f"/{match_id}/rematch")["id"]
    watcher.go("Watch the rematch")
    watcher.says("the seats are kept for those who played")
    expect(watcher.button("Join the rematch")).to_have_count(0)
    tab.go("See it")
    tab.button("Join the rematch").click()
    tab.says("Beginner rematch")
    tab.says("Waiting for \u2068Bo\u2069.")

    ann.post(f"/{first}/leave")
    tab.go("Back to the result")
    expect(tab.button("Rematch")).to_be_visible()
    expect(tab.page.locator(".race-panel")).not_to_contain_text("offered")

    second = bo.post(f"/{match_id}/rematch")["id"]
    tab.says("A rematch is offered")
    ann.post(f"/{second}/join")
    bo.post(f"/{second}/start")
    tab.says("A rematch followed")
    expect(tab.button("Join the rematch")).to_have_count(0)


def test_a_tab_that_was_open_before_the_join_is_told_too_until_it_is_dismissed(new_tab, world):
    host, earlier = Opponent(world), new_tab().open()
    earlier.click(4, 4)
    earlier.settle()
    match_id = host.post("", seats=3)["id"]
    tab = seated(new_tab(beside=earlier), match_id)
    tab.go("Settings")
    host.post(f"/{match_id}/start")
    for one in (earlier, tab):
        expect(alert(one)).to_contain_text("has begun")
    assert earlier.violations() == []
    earlier.button("Dismiss").click()
    expect(alert(tab)).to_be_empty()
    host.post(f"/{match_id}/leave")
    earlier.go("Result")
    Racer(earlier).says("You won")
    expect(alert(tab)).to_be_empty()
