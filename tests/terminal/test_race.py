import asyncio

import httpx
import pytest

from minesweeper.engine.moves import Action
from minesweeper.engine.rules import Difficulty
from minesweeper.service.matches.seats import deal_from
from minesweeper_app.terminal import messages
from minesweeper_app.terminal.race import session as race_session
from minesweeper_app.terminal.race.app import RaceApp
from minesweeper_app.terminal.race.links import read_link
from minesweeper_app.terminal.race.session import RaceSession
from tests.support.api.client import Guest, as_json, expect
from tests.support.api.matches import act, path, quick, safe_moves
from tests.support.games.replays import verdicts
from tests.support.terminal import Screen, until

pytestmark = pytest.mark.anyio

ID = "abcdefghij234567klmn"


@pytest.fixture
def host(world, monkeypatch):
    monkeypatch.setattr(race_session, "POLL_S", 0.05)
    with httpx.Client(base_url=world.url, trust_env=False, timeout=60) as http:
        yield Guest(http, "Hal")


def joining(world, match):
    solo, network = world.session(name="Ada")
    return RaceSession(solo.client.account, match["id"], lambda: world.now / 1000), network


@pytest.mark.parametrize("form", ["{}/#/race/{}", " <{}/#/race/{}>. ", "{}/index.html#/race/{}/"])
def test_a_link_leads_to_its_sites_api(world, form):
    assert read_link(form.format(world.url, ID), None) == (world.url, ID)
    assert read_link(ID.upper(), "the api") == ("the api", ID)


@pytest.mark.parametrize(("link", "says"), [(ID, "needs --url"), ("x/#/race/abc", "an invitation")])
def test_a_wrong_link_is_named(link, says):
    with pytest.raises(ValueError, match=says):
        read_link(link, None)


async def test_a_race_is_joined_won_over_a_bad_network_and_played_again(world, host, monkeypatch):
    monkeypatch.chdir(world.folder)
    match = expect(host.post("/v1/matches"), 201)
    session, network = joining(world, match)
    async with RaceApp(session).run_test() as pilot:
        screen = Screen(pilot)
        await until(lambda: "Starting in 5..." in screen.text)
        await screen.press("space")
        assert (screen.board[4], session.pending) == ("#" * 9, 0)
        world.now += 5000
        await until(lambda: screen.board[4][4] == "0")
        world.now += 9000
        network.faults = [httpx.ReadTimeout("")] * 3
        for _, *cell in safe_moves(match, deal_from(Difficulty.BEGINNER, world.seed).setup.seed):
            session.play(Action.REVEAL, tuple(cell))
        await session.wait_until_idle()
        assert "Ada won by clearing the board." in screen.text
        assert "1. Ada 100%" in screen.text
        await screen.press("e")
        await until((saved := world.folder / f"minesweeper-{match['id']}.json").exists)
        assert [verdict["ok"] for verdict in verdicts(saved.read_bytes())] == [True, True]

        again = expect(host.post(f"/v1/matches/{match['id']}/rematch"))
        await until(lambda: "join the rematch" in screen.text)
        await screen.press("r")
        await until(lambda: session.match and session.match.id == again["id"])
        await screen.press("x", "x", "x", "y")
        await until(lambda: "Hal won as the last one left." in screen.text)


async def test_a_race_click_goes_at_once_and_follows_another_devices_move(world, host):
    match = expect(host.post("/v1/matches"), 201)
    session, network = joining(world, match)
    racing = asyncio.create_task(session.run())
    await until(lambda: session.match)
    world.now += 5000
    await until(lambda: session.match.status == "playing")
    first, second, third, *_ = [
        (row, col)
        for row, text in enumerate(session.state.board())
        for col, cell in enumerate(text)
        if cell == "#"
    ]
    network.open.clear()
    for count, cell in enumerate([first, second], start=1):
        session.play(Action.FLAG, cell)
        await until(
            lambda n=count: sum(r.url.path.endswith("moves") for r in network.requests) == n
        )
    elsewhere = httpx.post(
        f"{world.url}/v1/matches/{match['id']}/moves",
        json={"after": 1, "moves": [as_json(("flag", *cell)) for cell in (first, third)]},
        headers={"Authorization": network.requests[-1].headers["Authorization"]},
        trust_env=False,
        timeout=60,
    )
    expect(elsewhere)
    network.open.set()
    await session.wait_until_idle()
    racing.cancel()
    await asyncio.wait([racing])
    await session.account.connection.close()
    game = session.state.game
    assert ("".join(game.board).count("F"), game.moves_count, session.state.notice) == (3, 4, "")


async def test_quitting_the_lobby_frees_the_seat_and_a_full_match_says_so(world, host):
    match = expect(host.post("/v1/matches", seats=3), 201)
    async with RaceApp(joining(world, match)[0]).run_test() as pilot:
        await until(lambda: "2 of 3 seats taken" in Screen(pilot).text)
        await pilot.app.action_quit()
    assert len(expect(host.get(path(match)))["players"]) == 1
    for _ in range(2):
        act(Guest(host.http), match, "join")
    app = RaceApp(joining(world, match)[0])
    async with app.run_test():
        await until(lambda: app.return_code)
    assert app.return_value == expect(Guest(host.http).post(path(match, "join")), 409)["detail"]


async def test_the_result_of_a_duel_says_why_it_is_not_rated(world, host):
    session, _ = joining(world, match := quick(host))
    await session.account.sign_in()
    await session.account.request("POST", "/v1/matches/quick")
    async with RaceApp(session).run_test() as pilot:
        expect(host.post(f"/v1/matches/{match['id']}/leave"))
        await until(lambda: "Not rated: a duel counts only if both" in Screen(pilot).text)


async def test_without_its_host_a_race_is_started_after_a_minute(world, host):
    match = expect(host.post("/v1/matches", seats=3), 201)
    async with RaceApp(joining(world, match)[0]).run_test() as pilot:
        screen = Screen(pilot)
        await until(lambda: "You can start it in 60 s." in screen.text)
        world.now += 60_000
        await until(lambda: "Press g to start." in screen.text)
        await pilot.press("g")
        await until(lambda: "Starting in 5..." in screen.text)


async def test_a_removed_player_is_told(world, host):
    match = expect(host.post("/v1/matches", seats=3), 201)
    app = RaceApp(session := joining(world, match)[0])
    async with app.run_test():
        await until(lambda: session.match)
        expect(host.post(path(match, "remove"), player_id=session.match.own_id))
        await until(lambda: app.return_code)
    assert app.return_value == "The host has removed you from this race."


async def test_a_rematch_names_whom_it_awaits_and_can_be_asked_for_again(world, host):
    match, cy = expect(host.post("/v1/matches", seats=3), 201), Guest(host.http, "Cy")
    act(cy, match, "join")
    session, _ = joining(world, match)
    async with RaceApp(session).run_test() as pilot:
        screen = Screen(pilot)
        await until(lambda: session.match)
        act(host, match, "leave"), act(cy, match, "leave")
        first = act(host, match, "rematch")
        await until(lambda: "join the rematch" in screen.text)
        await pilot.press("r")
        await until(lambda: "1. Hal · 2. Ada · 3. Cy (not back yet)" in screen.text)
        assert "Rematch · Beginner" in screen.text
        act(host, first, "leave")
        await until(lambda: "This rematch was cancelled." in screen.text)
        await pilot.press("r")
        await until(lambda: "1. Ada · 2. Hal (not back yet) · 3. Cy" in screen.text)
        await pilot.press("3", "y")
        await until(lambda: session.match.removed_ids == [cy.id])
        act(host, match, "rematch")
        await until(lambda: "2 of 3 seats taken. Press g to start." in screen.text)


async def test_moves_held_past_the_limit_do_not_count_and_an_old_result_is_not_polled(world, host):
    session, network = joining(world, expect(host.post("/v1/matches"), 201))
    async with RaceApp(session).run_test() as pilot:
        screen = Screen(pilot)
        await until(lambda: session.match)
        world.now += 5000
        await until(lambda: session.match.status == "playing")
        hidden = [(r, c) for r in range(9) for c in range(9) if screen.board[r][c] == "#"]
        network.open.clear()
        for cell in hidden[:2]:
            session.play(Action.FLAG, cell)
        world.now += 200_000
        await until(lambda: "Time is up" in screen.text)
        assert messages.clock(180_000) in screen.text
        session.play(Action.FLAG, hidden[2])
        network.open.set()
        await until(lambda: "Your last 2 moves came too late" in screen.text)
        assert "The race is over" in screen.text

        world.now += 300_000
        await until(lambda: session.match.now.timestamp() * 1000 > world.now - 1)
        asked = len(network.requests)
        await asyncio.sleep(6 * race_session.POLL_S * race_session.SLOWER_AFTER_END)
        # A poll that was already due may still go, if a late move's reply brought the time.
        assert len(network.requests) <= asked + 1
