"""Which function carries a route, and what each call may do in it."""

import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import httpx
import pytest

import minesweeper_functions
from minesweeper.api.config.routes import CONFIG
from minesweeper.api.functions import ROUTE_FUNCTIONS
from minesweeper.api.games import routes
from minesweeper.api.least_privilege import for_route, for_worker
from minesweeper.api.routes import ALL_ROUTES
from minesweeper.api.streams.workers import PUSH, WORKERS
from minesweeper.storage.dynamo.database import Write
from minesweeper.storage.dynamo.items import text
from minesweeper.storage.dynamo.permissions import NotGranted
from minesweeper.storage.dynamo.schema import GAMES, PLAYERS
from minesweeper_functions.games import list_games, resume, router
from tests.support.api.client import Guest, expect
from tests.support.api.logs import captured_logs
from tests.support.local.server import local_server

ROWS = (*ALL_ROUTES, *WORKERS)
GAME = {"i": text("any")}
PLAYER = {"pk": text("any"), "sk": text("any")}


def test_there_is_one_handler_file_for_each_route_worker_and_shared_function():
    files = Path(minesweeper_functions.__file__).parent.glob("*/[a-z]*.py")
    modules = [f"{path.parent.name}.{path.stem}" for path in files]
    others = {"spending.guard", "spending.pre_sign_up"}
    assert sorted(modules) == sorted({row.module for row in (*ROWS, *ROUTE_FUNCTIONS)} | others)


def test_no_two_handlers_have_one_name():
    assert len({row.name for row in ROWS}) == len(ROWS)


def test_a_shared_function_imports_no_handler_before_its_first_call():
    program = "import sys, minesweeper_functions.matches.router; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", program], env={}, capture_output=True, text=True)
    loaded = {name for name in done.stdout.split() if name.startswith("minesweeper_functions.")}
    assert loaded == {"minesweeper_functions.matches", "minesweeper_functions.matches.router"}
    assert "minesweeper.api.routes" not in done.stdout.split()


@pytest.mark.parametrize("key", ["GET /v1/me", routes.MOVES.key])
def test_a_shared_function_refuses_a_route_that_is_not_its_own(site, key):
    with pytest.raises(LookupError, match="has no route"):
        router.handler.invoke({"routeKey": key}, site.backend)


@pytest.mark.parametrize(
    ("route", "call", "refused"),
    [
        (routes.RESUME, lambda db: db.get(PLAYERS, PLAYER), "GetItem on players"),
        (routes.RESUME, lambda db: db.get_many(GAMES, [GAME]), "BatchGetItem on games"),
        (routes.RESUME, lambda db: db.write(Write("Put", GAMES, GAME)), "PutItem on games"),
        (routes.RESUME, lambda db: db.delete_many(GAMES, [GAME]), "BatchWriteItem on games"),
        (routes.RESUME, lambda db: list(db.scan(GAMES)), "Scan on games"),
        (
            routes.RESUME,
            lambda db: list(db.query(GAMES, "p = :p", {":p": text("any")}, on_index=True)),
            "Query on the index of games",
        ),
        (
            routes.LIST_GAMES,
            lambda db: list(db.query(GAMES, "i = :i", {":i": text("any")})),
            "Query on games",
        ),
        (
            routes.MOVES,
            lambda db: db.transact(
                [Write("Put", GAMES, GAME), Write("ConditionCheck", PLAYERS, PLAYER)]
            ),
            "ConditionCheckItem on players",
        ),
    ],
)
def test_a_call_that_the_row_does_not_grant_is_never_sent(site, route, call, refused):
    with site.tap.listening() as calls, pytest.raises(NotGranted, match=f"{refused}$"):
        call(for_route(site.backend, route).db)
    assert calls == []


def test_only_a_row_that_needs_the_signing_key_gets_it(site):
    key = for_route(site.backend, routes.RESUME).keys.current()
    for backend in (for_route(site.backend, CONFIG), for_worker(site.backend, PUSH)):
        with pytest.raises(NotGranted, match="signing secret"):
            backend.keys.current()
        with pytest.raises(NotGranted, match="signing secret"):
            backend.keys.find(key.id)


def test_a_route_cannot_use_what_another_route_of_its_function_is_granted(ada, site, monkeypatch):
    def delete_game(request):
        request.backend.db.write(Write("Delete", GAMES, {"i": text(game["id"])}))

    game = ada.start()
    monkeypatch.setattr(list_games, "handler", replace(list_games.handler, handle=delete_game))
    with captured_logs(monkeypatch) as log:
        expect(ada.get("/v1/games"), 500)
    error, summary = map(json.loads, log.getvalue().splitlines())
    assert "does not grant DeleteItem on games" in error["exception"]
    assert error["route"] == summary["message"] == "GET /v1/games"
    assert ada.resume(game)["id"] == game["id"]


def test_the_local_server_holds_a_route_with_a_function_of_its_own_to_its_row(monkeypatch):
    with local_server() as server, httpx.Client(base_url=server.url, trust_env=False) as http:
        guest = Guest(http)
        game = guest.start()
        with monkeypatch.context() as patch, captured_logs(monkeypatch) as log:
            patch.setattr(resume, "resume", lambda backend, *_: backend.db.get(PLAYERS, PLAYER))
            expect(guest.get(f"/v1/games/{game['id']}"), 500)
        assert "does not grant GetItem on players" in log.getvalue()
        assert guest.resume(game)["id"] == game["id"]
