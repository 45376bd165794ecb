"""Generated requests, good and bad, from our own OpenAPI document, to a real local server."""

import os
from copy import deepcopy

import httpx
import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from minesweeper.api.reference.openapi import document
from minesweeper.api.route import Access
from minesweeper.api.routes import ROUTES
from tests.support.api.client import GOOD_BODIES, TWO_MINES, Guest, clearing
from tests.support.api.matches import WARM_UP, read, ready_for
from tests.support.api.moderator import Moderator
from tests.support.api.puzzles import cell_body, hidden_cells, take
from tests.support.api.site import EASY_SEEDS
from tests.support.local.server import local_server

pytestmark = pytest.mark.xdist_group("schemathesis")

EXAMPLES = int(os.environ.get("MINESWEEPER_FUZZ_EXAMPLES", "8"))
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]


@pytest.fixture(scope="module")
def server():
    with local_server(new_seed=lambda: EASY_SEEDS["classic"]) as running:
        yield running


@pytest.fixture(scope="module")
def http(server):
    with httpx.Client(base_url=server.url, timeout=60) as client:
        yield client


@pytest.fixture(scope="module")
def schema():
    return schemathesis.openapi.from_dict(deepcopy(document()))


@pytest.mark.parametrize("route", ROUTES, ids=lambda route: route.name)
def test_no_request_gives_a_500_and_every_reply_matches_its_schema(server, http, schema, route):
    guest = Moderator(http, server.backend) if route.access is Access.MODERATOR else Guest(http)
    won = guest.start()
    won = guest.play(won, *clearing(won, EASY_SEEDS["classic"]))
    lost = guest.play(guest.start(layout=TWO_MINES), ("reveal", 0, 0))
    live = guest.start(rows=100, cols=100, mines=500)
    operation = schema[route.path][route.method]
    modes = [schemathesis.GenerationMode.POSITIVE]
    if route.has_body or "leaderboards" in route.path or route.name == "list_games":
        modes.append(schemathesis.GenerationMode.NEGATIVE)

    @settings(
        max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
    )
    @given(
        st.one_of([operation.as_strategy(generation_mode=mode) for mode in modes]),
        st.sampled_from([live, won, lost, None]),
    )
    def send(case, game):
        # Made-up ids, versions and tokens alone would get no further than a 404, 409 or 401.
        if game and "{id}" in route.path:
            case.path_parameters = {"id": game["id"]}
        if game is live and isinstance(case.body, dict) and "version" in case.body:
            # A copy, since the body may be one of the document's own examples.
            case.body = case.body | {"version": guest.resume(live)["version"]}
        case.headers.pop("Authorization", None)
        check(case)

    def check(case):
        reply = case.call(base_url=str(http.base_url), headers=guest.headers, timeout=60)
        case.validate_response(reply, checks=CHECKS)
        return reply.status_code

    # One request that is known to be good, so that the reply to a success is checked too.
    game = won if route.name in ("replay", "analysis", "share") else guest.start()
    if route.id_name == "match_id":
        game = won = lost = ready_for(route, guest, Guest(http))
    in_path = {"id": game["id"], "difficulty": "beginner"}
    bodies = GOOD_BODIES | {"refresh": {"refresh_token": guest.session["refresh_token"]}}
    bodies["match_moves"] = WARM_UP
    if route.name == "remove_player":
        bodies[route.name] = {"player_id": read(guest, game)["players"][1]["player"]["id"]}
    if route.name == "follow":
        bodies[route.name] = {"player_id": Guest(http).id}
    if route.name == "answer_puzzle":
        won = lost = puzzle = take(guest)
        in_path["id"], bodies[route.name] = puzzle["id"], cell_body(hidden_cells(puzzle)[0])
    if route.name in ("player_page", "player_wins"):
        in_path["id"] = guest.id
    if route.access is Access.MODERATOR or route.name == "report":
        other = Guest(http)
        bodies["report"] = {"player_id": other.id, "reason": "name"}
        bodies["rule"] = {"action": "ban", "player_id": other.id}
        in_path["id"] = won["id"] if route.name in ("inspect_game", "inspect_match") else other.id
        if route.name == "undo_ruling":
            in_path["id"] = guest.rule("ban", other)["id"]
    good = operation.Case(
        query={"find_players": {"q": "a"}, "match_analysis": {"seat": 0}}.get(route.name, {}),
        path_parameters={name: in_path[name] for name in in_path if f"{{{name}}}" in route.path},
        **({"body": bodies.get(route.name, {})} if route.has_body else {}),
    )
    assert check(good) == (401 if route.name == "sign_in" else route.status)
    send()
