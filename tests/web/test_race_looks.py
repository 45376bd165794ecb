"""Every state of a race fits small windows and passes axe, with eight players and long names."""

import pytest
from playwright.sync_api import expect

from tests.support.local.server import eventually
from tests.support.web.layout import in_view, layout_faults, resize
from tests.support.web.page import PHONE
from tests.support.web.race import Opponent, Racer, race_board

pytestmark = pytest.mark.xdist_group("web-race-looks")

LONG_NAME = "W" * 24
WINDOWS = [
    (1280, 720, 100),
    (844, 340, 100),
    (568, 320, 100),
    (390, 720, 100),
    (390, 720, 200),
    (320, 568, 100),
]
# A name that is cut keeps about ten letters.
CUT_NAMES = """() => [...document.querySelectorAll(".arena [data-size=many] bdi")]
    .filter((name) => name.scrollWidth > name.clientWidth && name.clientWidth < 70)
    .map((name) => name.textContent)"""


def faults_of(tab, state, *in_sight):
    # Buttons that have just appeared let clicks through, and so would count as covered.
    tab.until("() => !document.querySelector('.actions[style*=pointer-events]')")
    faults = []
    for n, (width, height, text) in enumerate(WINDOWS):
        tab.page.emulate_media(color_scheme=["light", "dark"][(n + len(state)) % 2])
        resize(tab, width, height, text)
        found = layout_faults(tab)
        hidden = [one for one in in_sight if text == 100 and not in_view(tab.page.locator(one))]
        found += [f"{one} is out of view" for one in hidden]
        found += [f"{name} is cut short" for name in tab.page.evaluate(CUT_NAMES) if text == 100]
        faults += [f"{state} at {width}x{height}, {text}%: {fault}" for fault in found]
    return faults + [f"{state}: {fault}" for fault in tab.violations()]


def test_a_race_of_eight(new_tab, world):
    mines, clicks = race_board()
    host, *others = (
        Opponent(world, name)
        for name in [LONG_NAME, "Quiet Heron", "Brave Otter", "Cy", "Di", "Ed", "مريم"]
    )
    match_id = host.post("", seats=8, show_boards=True)["id"]
    for other in others:
        other.post(f"/{match_id}/join")
    tab = Racer(new_tab(PHONE)).open(f"#/race/{match_id}")
    tab.says("invites you")
    faults = faults_of(tab, "lobby", ".race-panel button")

    tab.button("Join the race").tap()
    tab.skip_countdown(world)
    for n, other in enumerate(others):
        other.reveal(match_id, clicks[: n // 2 + 1])
    others[0].reveal(match_id, mines[:1])
    others[1].post(f"/{match_id}/leave")
    expect(tab.page.get_by_text("Resigned", exact=True)).to_be_attached()
    parts = ".standings li", ".race-panel .actions > *"
    faults += faults_of(tab, "playing", *parts, ".arena .hud button")

    tab.cell(*mines[0]).tap()
    tab.reaches("out")
    faults += faults_of(tab, "out", *parts)
    tab.go("Watch them")
    expect(tab.page.get_by_role("grid")).to_have_count(8)
    faults += faults_of(tab, "watching")
    tab.page.go_back()
    tab.reaches("out")

    host.reveal(match_id, clicks)
    tab.reaches("over")
    faults += faults_of(tab, "result", *parts, "[data-shows=X]")
    tab.go("Replays")
    tab.page.get_by_label("Position").press("End")
    faults += faults_of(tab, "replays", ".transport > *")
    tab.go("Result")
    tab.button("Rematch").tap()
    tab.says("Waiting for")
    faults += faults_of(tab, "rematch")
    assert not faults, "\n".join(faults)


def test_a_scrolling_board_shows_the_opening_at_the_start_of_each_race(new_tab, world):
    tab, rival = (
        Racer(new_tab(PHONE | {"viewport": {"width": 568, "height": 320}})),
        Opponent(world),
    )
    match_id = rival.post("", difficulty="expert")["id"]
    tab.open(f"#/race/{match_id}").button("Join the race").tap()
    tab.skip_countdown(world)
    opening = tab.page.locator("#race-board [data-shows]:not([data-shows='#'])")
    eventually(lambda: in_view(opening))

    tab.page.locator(".arena .scroller").evaluate("(area) => area.scrollTo(0, 0)")
    rival.post(f"/{match_id}/leave"), rival.post(f"/{match_id}/rematch")
    tab.button("Join the rematch").tap()
    tab.skip_countdown(world)
    eventually(lambda: in_view(opening))


def test_a_duel_and_the_screens_around_it(new_tab, world):
    mines, clicks = race_board()
    rival = Opponent(world, LONG_NAME)
    world.win(rival.session, 5)
    world.await_leaders(1)
    tab = Racer(new_tab(PHONE)).open("#/race")
    tab.button("Find an opponent").tap()
    expect(tab.page.get_by_text("While you wait")).to_be_visible()
    expect(tab.page.get_by_role("link", name="Race this replay")).to_be_visible()
    faults = faults_of(tab, "search")
    tab.go("Race this replay")
    tab.reaches("ready")
    parts = ".standings li", ".race-panel .actions > *", "#race-board"
    faults += faults_of(tab, "practice", *parts)

    match_id = rival.post("/quick")["id"]
    tab.reaches("countdown")
    tab.skip_countdown(world)
    tab.cell(*clicks[0]).tap()
    eventually(lambda: tab.unanswered() == 0)
    rival.reveal(match_id, mines[:1])
    tab.says("Your rating: +")
    faults += faults_of(tab, "result", *parts)
    tab.go("Replays")
    expect(tab.page.get_by_role("grid")).to_have_count(2)
    faults += faults_of(tab, "replays", ".transport > *", ".gallery [role=grid]")
    tab.go("Race")
    expect(tab.page.get_by_role("link", name="Race this replay")).to_be_visible()
    faults += faults_of(tab, "home")
    assert not faults, "\n".join(faults)
