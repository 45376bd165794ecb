import asyncio
import json

import httpx
import pytest

from minesweeper.engine.dealing import DealFailed
from minesweeper.engine.moves import Action
from minesweeper.engine.rules import PRESETS, Difficulty
from minesweeper_app.terminal import app, board_app
from minesweeper_app.terminal.game_client import GameOptions, Refused
from minesweeper_app.terminal.move_sender import MAX_IN_FLIGHT
from minesweeper_app.terminal.online.token_store import TokenStore
from tests.support.games.simulated_players import HONEST
from tests.support.local.server import eventually
from tests.support.terminal import drawn_as, on_screen, running, until

pytestmark = pytest.mark.anyio

REVEAL, FLAG = Action.REVEAL, Action.FLAG
STRIP = drawn_as("*****", ".....")
EXPERT = GameOptions(Difficulty.EXPERT, PRESETS[Difficulty.EXPERT])
LOST_REPLY = httpx.ReadTimeout("")
NO_ROUTE = httpx.ConnectError("no route")
CLOSED = httpx.Response(429, json={"message": "Too Many Requests"})
UNKNOWN = httpx.Response(401, json={"code": "unauthorized", "detail": "Unknown token."})


def batches(network):
    sent = [json.loads(r.content) for r in network.requests if r.url.path.endswith("/moves")]
    return [[(move["col"], move["t_ms"]) for move in batch["moves"]] for batch in sent]


def stored(world, network, game_id):
    bearer = {"Authorization": network.requests[-1].headers["Authorization"]}
    return httpx.get(f"{world.url}/v1/games/{game_id}", headers=bearer, trust_env=False).json()


async def play(session, action, *cells):
    for cell in cells:
        session.play(action, cell)
    await session.wait_until_idle()


async def test_a_ranked_game_is_won_on_screen_and_shows_its_rank(world):
    win = HONEST["mouse, flag and chord at once"].win(GameOptions().size, seed=2)
    world.seed = win.start.setup.seed
    session, network = world.session(name="[b]Zoë[/] [@click=quit]")

    async def until_the_board_has_it(seconds):
        board = f"{world.url}/v1/leaderboards/beginner"
        await asyncio.to_thread(
            eventually, lambda: httpx.get(board, trust_env=False).json()["total"]
        )

    network.sleep = until_the_board_has_it
    async with on_screen(session) as screen:
        for seconds, words in [(5, "Your best yet: rank 1 of 1."), (8, "is still 5.000 s: rank 1")]:
            await screen.play(win.moves[:-1])
            world.now += seconds * 1000
            await screen.play(win.moves[-1:])
            await until(lambda: session.state.rank)
            assert f"You won in {seconds}.000 s · 3BV " in screen.text
            assert words in screen.text
            await screen.press("n")
        assert "[b]Zoë[/] [@click=quit]" in screen.text


async def test_each_click_goes_at_once_with_the_unanswered_ones_up_to_a_bound(world):
    session, network = world.session(STRIP)
    async with running(session):
        network.open.clear()
        clicks = [(REVEAL, (1, 0)), (FLAG, (0, 1)), (REVEAL, (1, 2)), (FLAG, (0, 3))]
        for count, (action, cell) in enumerate(clicks, start=1):
            session.play(action, cell)
            await until(lambda count=count: len(batches(network)) == count)
            world.now += 150
        session.play(FLAG, (0, 4))
        await asyncio.sleep(0.05)
        timed = [(col, 150 * col) for col in range(5)]
        assert batches(network) == [timed[:count] for count in range(1, MAX_IN_FLIGHT + 1)]
        assert (session.state.board(), session.state.mines_left) == (["#F#FF", "?#?##"], 2)
        network.open.set()
        await session.wait_until_idle()
        assert (session.state.game.board, session.state.moves_count) == (["#F#FF", "2#3##"], 5)


async def test_a_closed_site_is_called_busy_and_gets_one_request_at_a_time_ever_more_slowly(world):
    session, network = world.session(STRIP)
    notices = set()

    async def click_meanwhile(seconds):
        network.waits.append(seconds)
        notices.add(session.client.notice)
        session.play(FLAG, (0, 0))
        await asyncio.sleep(0.005)

    network.sleep = click_meanwhile
    async with running(session):
        network.faults = [CLOSED] * 15
        await play(session, REVEAL, (1, 0))
        assert notices == {"", "The site is busy. Your moves are queued; trying again."}
        assert [len(batch) for batch in batches(network)] == [1] * 16 + [15]
        assert network.waits[0] < 0.2 < 15 <= min(network.waits[-5:]) <= max(network.waits) <= 30
        assert (session.state.game.moves_count, session.client.notice) == (16, "")


async def test_a_long_queue_is_sent_in_batches_that_the_server_takes(world):
    session, network = world.session(STRIP)
    async with running(session):
        await play(session, FLAG, *[(0, 0)] * 205)
        assert [len(batch) for batch in batches(network)] == [100, 100, 5]
        assert session.state.game.board[0] == "F####"


async def test_passing_faults_and_an_expired_token_lose_and_double_nothing(world):
    session, network = world.session(STRIP)
    async with running(session):
        down = httpx.Response(503, headers={"Retry-After": "2"})
        for col, faults in enumerate(
            [[LOST_REPLY, NO_ROUTE], [CLOSED, down], [httpx.Response(500)]]
        ):
            network.faults = faults
            await play(session, REVEAL, (1, col))
        assert network.waits[3] == 2
        world.now += 2 * 3600 * 1000
        network.faults = [None, LOST_REPLY, None, LOST_REPLY]
        await play(session, REVEAL, (1, 3), (1, 4))
        game = stored(world, network, session.state.game.id)
        assert (game["status"], game["moves_count"], game["version"]) == ("won", 5, 4)
        assert (session.state.game.status, session.client.notice) == ("won", "")


async def test_an_outage_is_shown_from_the_third_failure_until_it_ends(world):
    session, network = world.session(STRIP)
    notices = []

    async def note(seconds):
        notices.append(session.client.notice[:13])

    network.sleep = note
    async with running(session):
        network.faults = [NO_ROUTE] * 20
        await play(session, REVEAL, (1, 0))
        assert notices == ["", ""] + ["No connection"] * 18
        assert (session.state.board()[1], session.client.notice) == ("2####", "")


async def test_a_lost_reply_does_not_start_two_games(world):
    session, network = world.session()
    async with running(session):
        network.faults = [None, LOST_REPLY]
        session.new_game(EXPERT)
        await session.wait_until_idle()
        first, again = network.requests[-2:]
        assert first.headers["Idempotency-Key"] == again.headers["Idempotency-Key"]
        assert session.state.game.size == EXPERT.size


async def test_the_guest_and_the_game_are_resumed_and_two_clients_stay_in_step(world):
    first, _ = world.session(STRIP, name="Ada")
    async with running(first):
        await play(first, REVEAL, (1, 0))
        world.now += 7000
        second, network = world.session()
        async with running(second):
            assert (second.client.label, second.state.elapsed_ms) == ("Ada", 7000)
            await play(second, REVEAL, (1, 1))
            assert batches(network) == [[(1, 7000)]]
            await play(first, REVEAL, (1, 2))
            assert first.state.board()[1] == "233##"
            await play(first, REVEAL, (0, 0))
            await play(second, REVEAL, (1, 3))
            assert (second.state.game.status, second.state.board()[1]) == ("lost", "233##")


async def test_only_a_game_of_the_kind_asked_for_is_resumed(world):
    ids = []
    for wanted in (EXPERT, GameOptions(), EXPERT._replace(seed="7"), EXPERT):
        world.now += 1000
        async with running(world.session(wanted)[0]) as session:
            await play(session, REVEAL, (0, 0))
            ids.append(session.state.game.id)
    assert (len(set(ids)), ids[3]) == (3, ids[0])


async def test_a_new_game_first_sends_the_old_ones_win_and_abandons_an_unfinished_one(world):
    session, network = world.session(STRIP)
    async with running(session):
        won = session.state.game.id
        for col in range(5):
            session.play(REVEAL, (1, col))
        session.new_game(STRIP)
        await play(session, REVEAL, (1, 0))
        left = session.state.game.id
        session.new_game(STRIP)
        await session.wait_until_idle()
        assert stored(world, network, won)["status"] == "won"
        assert stored(world, network, left)["code"] == "not_found"


async def test_an_expired_game_is_explained_and_a_new_one_can_be_started(world):
    session, _ = world.session(STRIP)
    async with running(session):
        world.now += 8 * 24 * 3600 * 1000
        await play(session, REVEAL, (1, 0))
        assert session.state.notice.startswith("This game has expired")
        session.new_game(STRIP)
        await play(session, REVEAL, (1, 0))
        assert session.state.board()[1] == "2####"


async def test_a_failed_deal_keeps_the_flags_and_stops_the_clock(world, monkeypatch):
    def fail(*_):
        raise DealFailed

    monkeypatch.setattr("minesweeper.engine.game.deal", fail)
    async with running(world.session(GameOptions(mode="no_guess"))[0]) as session:
        session.play(FLAG, (0, 0))
        await play(session, REVEAL, (0, 1))
        assert (session.state.game.board[0], session.state.running) == ("F########", False)
        assert session.state.notice.startswith("No board without a guess")


async def test_a_guest_that_the_server_does_not_know_is_replaced_but_not_forgotten(world):
    token_store = TokenStore(world.url, world.folder / "home")
    token_store.save("from-other-data")
    async with running(world.session()[0]) as session:
        assert "you play as a new one" in session.client.notice
    assert token_store.refresh_tokens()[1:] == ["from-other-data"]


async def test_renewed_tokens_that_are_refused_for_a_while_lose_no_click(world):
    session, network = world.session(STRIP)
    async with running(session):
        network.faults = [UNKNOWN, None] * 3 + [httpx.Response(408)]
        await play(session, REVEAL, (1, 0))
        assert (session.state.board()[1], session.client.notice) == ("2####", "")


async def test_a_guest_refused_in_the_middle_of_a_sitting_gives_way_to_an_older_one(world):
    for name in ("Ada", "Grace"):
        guest = httpx.post(f"{world.url}/v1/players", json={"name": name}, trust_env=False).json()
        TokenStore(world.url, world.folder / "home").save(guest["refresh_token"])
    session, network = world.session(STRIP)
    async with running(session):
        assert session.client.label == "Grace"
        network.faults = [UNKNOWN, UNKNOWN]
        await play(session, REVEAL, (1, 0))
        assert session.client.label == "Ada"


async def test_a_damaged_guest_file_is_named_and_left_alone(world):
    path = TokenStore(world.url, world.folder).path
    path.write_text('{"refresh_tokens": ["half')
    with pytest.raises(Refused, match=f"{path.name}: the file is damaged"):
        await world.session(home="")[0].connect()
    assert path.read_text().endswith("half")


async def test_a_guest_that_cannot_be_kept_still_plays(world):
    (world.folder / "home").touch()
    async with running(world.session(home="home/inside")[0]) as session:
        assert session.client.notice.startswith("Your guest cannot be kept")
        assert session.state.game.id


@pytest.mark.parametrize(
    ("faults", "name", "exit_message"),
    [
        ([NO_ROUTE] * 4, None, "cannot reach http://127.0.0.1"),
        ([CLOSED] * 4, None, "is busy. Try again later."),
        ([httpx.Response(200, text="<html>")], None, "does not answer as the Minesweeper API"),
        ([httpx.Response(400, json={"code": "x", "detail": "\x1b[2J"})], None, r"\x1b[2J"),
        ([], "x" * 25, "name "),
    ],
)
async def test_a_failure_to_connect_ends_with_its_cause(world, faults, name, exit_message):
    session, network = world.session(name=name)
    network.faults = list(faults)
    client = app.MinesweeperApp(session)
    async with client.run_test():
        await until(lambda: client.return_code)
    assert exit_message in client.return_value


@pytest.mark.parametrize(("reachable", "code"), [(True, 0), (False, 1)])
async def test_quitting_waits_for_pending_moves_or_reports_them(
    world, monkeypatch, reachable, code
):
    monkeypatch.setattr(board_app, "QUIT_TIMEOUT_S", 60 if reachable else 0.01)
    session, network = world.session(STRIP)
    async with on_screen(session) as screen:
        if not reachable:
            network.open.clear()
        session.play(REVEAL, (1, 0))
        await screen.app.action_quit()
    assert (screen.app.return_code, session.pending) == (code, code)
