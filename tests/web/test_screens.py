"""No screen has cut or covered text, a font under 10 px, a small control or a fault that axe finds.

Each tour visits some screens, with the longest names, and has each inspected at every size.
Set MINESWEEPER_SCREENSHOTS to a folder to get their pictures.
"""

import re

import pytest
from playwright.sync_api import expect

from minesweeper.engine.rules import Difficulty
from tests.support.api.client import Guest, clearing
from tests.support.api.moderator import Moderator, report
from tests.support.api.site import ms
from tests.support.games.recordings import Play, evf
from tests.support.local.server import eventually
from tests.support.web.daily import press_start, win_daily, win_with_a_click
from tests.support.web.layout import Inspector, layout_faults
from tests.support.web.learn import cell
from tests.support.web.page import PHONE
from tests.support.web.race import Opponent, Racer, race_board
from tests.support.web.world import SEED, mine_cells, winning_clicks

LONG_NAME = "W" * 24
# Wide enough that no board is turned while a tour plays on it.
TABLET = PHONE | {"viewport": {"width": 1005, "height": 720}, "device_scale_factor": 1}
CONTROLS = "#navigation a:visible, .hud button:visible, #play > .toolbar button:visible"
RESULT = "#result :is(h2, .verdict, .standing > p, .actions > *)"
RACE = ".standings li", ".race-panel .actions > *"


def shows(tab, text):
    expect(tab.page.get_by_text(text).filter(visible=True).first).to_be_visible()


def an_expert_loss(tab, world, guest, look):
    tab.open().button("Custom").click()
    tab.page.get_by_label("Rows").fill("1")
    tab.button("Start").click()
    shows(tab, "Rows must be")
    look(tab, "custom")
    tab.button("Expert").click()
    tab.click(4, 4)
    tab.settle()
    look(tab, "playing", CONTROLS)
    tab.button("Hint").click()
    look(tab, "warning", "dialog button")
    tab.button("Show hint").click()
    expect(tab.page.locator("#hint-text")).to_be_visible()
    look(tab, "hint", "#hint-text", "[data-note]")

    tab.cell(*max(mine_cells(Difficulty.EXPERT), key=sum)).click()
    shows(tab, "was safer")
    look(tab, "result", RESULT, "[data-shows=X]")
    tab.go("Watch replay")
    tab.page.get_by_label("Position").press("End")
    transport = ".transport > button, .track input, .transport select"
    look(tab, "replay", transport, "[role=grid]:visible [data-shows=X]")
    tab.page.get_by_label("Probabilities").check()
    expect(tab.page.locator("[data-note=risk]").first).to_be_visible()
    look(tab, "probabilities", transport, ".upcoming")


def a_win_and_the_lists(tab, world, guest, look):
    world.reveal(guest.session, guest.start(difficulty="intermediate"), [(4, 4)])
    rival = Guest(guest.http, "M" * 24)
    rivals_win = world.win(rival.session, 5)
    first, *others = winning_clicks()
    tab.open().click(*first)
    tab.settle()
    world.skipped_ms += 900_000
    tab.click_all(others)
    shows(tab, "Today")
    expect(tab.page.locator(".verdict")).to_contain_text("Won")
    look(tab, "result", RESULT, ".places li")
    for screen, route, landmark in [
        ("leaderboards", "leaderboards?period=weekly", LONG_NAME),
        ("games", "games", "Resume"),
        ("player", f"players/{guest.id}", "Wins as a table"),
        ("settings", "settings", "Your recovery code"),
    ]:
        shows(tab.open(f"#/{route}"), landmark)
        look(tab, screen)
    tab.button("Show").click()
    look(tab, "code")
    tab.button(f"Forget {LONG_NAME}").click()
    look(tab, "forget", "dialog button")
    tab.open(f"#/replay/{rivals_win['id']}").button("Report").click()
    look(tab, "report", "dialog button")


def friends(tab, world, guest, look):
    rival = Guest(guest.http, "M" * 24)
    world.win(rival.session, 5)
    world.win(guest.session, 60)
    world.await_leaders(2)
    shows(tab.open("#/following"), "You follow nobody")
    look(tab, "nobody")
    tab.open(f"#/players/{rival.id}").page.get_by_role("button", name="Follow").tap()
    shows(tab, "Unfollow")
    look(tab, "player")
    for screen, route, landmark in [
        ("speed", "leaderboards?ranking=bbbv_per_s", "Highest 3BV/s"),
        ("no-flag", "leaderboards?ranking=no_flag&among=following", "You and those you follow"),
        ("daily", "daily?among=following", "Neither you nor anyone"),
        ("list", "following", "Unfollow"),
    ]:
        shows(tab.open(f"#/{route}"), landmark)
        look(tab, screen)


def the_daily_challenge(tab, world, guest, look):
    win_daily(world, world.guest("M" * 24))
    expect(tab.open("#/daily").button("Start")).to_be_visible()
    look(tab, "rules")
    game_id = press_start(tab)
    look(tab, "playing", "#daily-bar > *")
    win_with_a_click(tab, world, game_id)
    expect(tab.page.locator("#result .places")).to_be_visible()
    expect(tab.page.locator(".verdict")).to_contain_text("Won")
    look(tab, "result", RESULT)
    tab.go("Daily")
    expect(tab.page.locator(f".daily-today a[href$='{game_id}']")).to_be_visible()
    look(tab, "won")


def a_race_of_eight(tab, world, guest, look):
    mines, clicks = race_board()
    names = ["M" * 24, "Quiet Heron", "Brave Otter", "Cy", "Di", "Ed", "مريم"]
    host, *others = (Opponent(world, name) for name in names)
    match_id = host.post("", seats=8, show_boards=True)["id"]
    for other in others:
        other.post(f"/{match_id}/join")
    tab = Racer(tab).open(f"#/race/{match_id}")
    tab.says("invites you")
    look(tab, "lobby", ".race-panel button")

    tab.button("Join the race").tap()
    tab.skip_countdown(world)
    for n, other in enumerate(others):
        other.reveal(match_id, clicks[: n // 2 + 1])
    others[0].reveal(match_id, mines[:1])
    others[1].post(f"/{match_id}/leave")
    expect(tab.page.get_by_text("Resigned", exact=True)).to_be_attached()
    look(tab, "playing", *RACE, ".arena .hud button")

    tab.cell(*mines[0]).tap()
    tab.reaches("out")
    look(tab, "out", *RACE)
    tab.go("Watch them")
    expect(tab.page.get_by_role("grid")).to_have_count(8)
    look(tab, "watching")
    tab.page.go_back()
    tab.reaches("out")

    host.reveal(match_id, clicks)
    tab.reaches("over")
    look(tab, "result", *RACE, "[data-shows=X]")
    tab.button("Follow").tap()
    expect(tab.page.locator("dialog li")).to_have_count(7)
    look(tab, "follow")
    tab.page.get_by_role("button", name=re.compile("^Follow .Cy")).tap()
    eventually(lambda: len(guest.followed_ids()) == 1)
    tab.button("Close").tap()
    tab.go("Replays")
    tab.page.get_by_label("Position").press("End")
    look(tab, "replays", ".transport > *")
    tab.go("Result")
    tab.button("Rematch").tap()
    tab.says("Waiting for")
    look(tab, "rematch")


def a_duel(tab, world, guest, look):
    mines, clicks = race_board()
    rival = Opponent(world, "M" * 24)
    world.win(rival.session, 5)
    world.await_leaders(1)
    tab = Racer(tab).open("#/race")
    tab.button("Find an opponent").tap()
    shows(tab, "While you wait")
    expect(tab.page.get_by_role("link", name="Race this replay")).to_be_visible()
    look(tab, "search")
    tab.go("Race this replay")
    tab.reaches("ready")
    look(tab, "practice", *RACE, "#race-board")

    match_id = rival.post("/quick")["id"]
    tab.reaches("countdown")
    tab.skip_countdown(world)
    tab.cell(*clicks[0]).tap()
    eventually(lambda: tab.unanswered() == 0)
    rival.reveal(match_id, mines[:1])
    tab.says("Your rating: +")
    look(tab, "result", *RACE, "#race-board")
    tab.go("Replays")
    expect(tab.page.get_by_role("grid")).to_have_count(2)
    look(tab, "replays", ".transport > *", ".gallery [role=grid]")
    tab.go("Race")
    expect(tab.page.get_by_role("link", name="Race this replay")).to_be_visible()
    look(tab, "home")


def the_computer(tab, world, guest, look):
    mines, _ = race_board()
    tab = Racer(tab).open(f"#/race?computer=newcomer&difficulty=beginner&seed={SEED}")
    tab.reaches("ready")
    look(tab, "ready", *RACE, "#race-board")
    tab.button("Start").tap()
    tab.reaches("playing")
    expect(tab.cell(4, 4)).to_have_attribute("data-shows", "0")
    tab.cell(*mines[0]).tap()
    tab.reaches("over")
    look(tab, "result", *RACE, "[data-shows=X]")


def a_challenge(tab, world, guest, look):
    first, *others = winning_clicks()
    sender = world.guest("M" * 24)
    game = world.reveal(sender, world.call("POST", "/games", sender), [first])
    world.skipped_ms += 100_000
    world.reveal(sender, game, [mine_cells()[0]])
    world.call("POST", f"/games/{game['id']}/share", sender, shared=True)
    tab = Racer(tab).open(f"#/race?challenge={game['id']}")
    tab.reaches("ready")
    look(tab, "ready", *RACE, "#race-board")
    tab.button("Start").tap()
    tab.reaches("playing")
    expect(tab.cell(*first)).to_have_attribute("data-shows", "0")
    tab.cell(*others[0]).tap()
    tab.cell(*mine_cells()[0]).tap()
    tab.reaches("over")
    look(tab, "result", *RACE, "[data-shows=X]")
    tab.go("Compare")
    expect(tab.page.get_by_role("grid")).to_have_count(2)
    look(tab, "compared", ".transport > *", ".gallery [role=grid]", "figure .remark")

    tab.open(f"#/race?challenge={tab.page.url.rpartition('=')[2]}")
    tab.button("Make it public and get the link").tap()
    shows(tab, "Copy link")
    look(tab, "link")


def learning(tab, world, guest, look):
    shows(tab.open("#/learn"), "Start the first lesson")
    look(tab, "home", "#navigation a:visible")
    controls = "#learn-board", ".trainer .actions > :visible"
    tab.go("Start the first lesson")
    shows(tab, "Open 3 safe cells")
    look(tab, "lesson", *controls, ".trainer-text > p")
    shows(tab.open("#/learn/1-2"), "Flag 1 mine")
    cell(tab, 1, 4).tap()
    look(tab, "wrong", *controls, ".trainer .explanation")
    tab.button("Why?").tap()
    shows(tab, "The 2 needs two mines")
    look(tab, "proof", *controls, ".steps > *")
    shows(tab.open("#/learn/puzzles?theme=two_numbers"), "You have one try")
    tab.page.locator("#learn-board [data-shows='#']").first.tap()
    shows(tab, "Your rating")
    look(tab, "puzzle", *controls, ".trainer .explanation")


def proofs(tab, world, guest, look):
    def look_at_proof(screen, button="Why?"):
        tab.button(button).tap()
        shows(tab, "Step 1")
        look(tab, screen, ".steps:visible > *", "[role=grid]:visible [data-note]")

    tab.open().click(4, 4)
    tab.settle()
    tab.button("Hint").tap()
    tab.button("Show hint").tap()
    look_at_proof("hint")
    tab.cell(*mine_cells()[4]).tap()
    shows(tab, "A needless guess")
    look(tab, "verdict", RESULT, "#result .explanation > button")
    look_at_proof("result")
    tab.go("Watch replay")
    look_at_proof("replay", "Show why")


def moderation(tab, world, guest, look):
    cheat = Guest(guest.http, "M" * 24)
    game = cheat.start(difficulty="intermediate")
    cheat.play(game, *clearing(game, SEED))
    report(guest, cheat, note="W" * 100)
    eventually(lambda: len(guest.queue()) == 2)
    for screen, route, landmark in [
        ("queue", "", tab.page.get_by_role("img", name="Pace")),
        ("players", "/players?q=m", tab.page.get_by_role("table", name="Players")),
        ("player", f"/player?id={cheat.id}", tab.button("Rename and lock")),
        ("log", "/log", tab.page.get_by_text("Made a moderator")),
    ]:
        tab.open(f"#/moderation{route}")
        expect(landmark).to_be_visible()
        look(tab, screen, "#navigation a:visible")


def importing(tab, world, guest, look):
    files = {f"{LONG_NAME * 3}.evf": evf(Play(program="W" * 40)), "huge.avf": bytes(2**20 + 1)}
    tab.open("#/import").page.locator("input[type=file]").set_input_files(
        [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in files.items()]
    )
    shows(tab, "1 of 2 files imported, 1 refused.")
    look(tab, "files", "#navigation a:visible")
    tab.page.locator(".uploads a").click()
    shows(tab, "Imported from")
    look(tab, "replay", ".transport > button")


@pytest.mark.parametrize(
    "tour",
    [
        an_expert_loss,
        a_win_and_the_lists,
        friends,
        the_daily_challenge,
        a_race_of_eight,
        a_duel,
        the_computer,
        a_challenge,
        learning,
        proofs,
        importing,
        moderation,
    ],
)
def test_every_screen_fits(tour, world, http, open_as, expected_failures):
    # The date decides the daily board, and a long win outlasts a token.
    world.skipped_ms += ms("2040-06-15T12:00:00Z") - world.server.backend.clock()
    expected_failures.append("401")
    guest = Moderator(http, world.server.backend) if tour is moderation else Guest(http)
    world.call("PATCH", "/me", guest.session, name=LONG_NAME)
    guest.session["player"]["name"] = LONG_NAME
    tab = open_as(guest, "#/", TABLET | {"color_scheme": "dark"})
    look = Inspector(tour.__name__)
    tour(tab, world, guest, look)
    assert not look.faults, "\n".join(look.faults)


def test_each_kind_of_fault_is_found(tab):
    tab.open().settle()
    assert layout_faults(tab) == []
    for selector, style, fault in [
        ("#help h2", "font-size: 9.5px", '"How to play" has a font of 9.5 px'),
        ("#help dl", "overflow: hidden; height: 30px", '"Restart" is cut'),
        ("#help dl", "overflow: hidden; width: 120px; white-space: nowrap", 'or both butt" is cut'),
        ("#help h2", "translate: 0 34px", '"How to play" overlaps "Open every cell'),
        ("#notices", "position: fixed; inset: 0; background: red", '"Expert" is covered by div'),
        ("#hint-button", "min-height: 30px", "Hint is small"),
        ("#help h2", "translate: 40px", "How to play sticks out of its card"),
        ("#help", "translate: 100vw", "the page scrolls sideways"),
    ]:
        element = tab.page.locator(selector).first
        element.evaluate("(element, style) => element.style.cssText = style", style)
        assert fault in "\n".join(layout_faults(tab))
        element.evaluate("(element) => element.style.cssText = ''")
