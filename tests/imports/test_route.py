import base64
import json
import os
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from minesweeper.service.imports import importing
from tests.support.api.client import Guest, expect, refused
from tests.support.api.faults import faulty_site
from tests.support.games.recordings import LOSS, WRITERS, Play, avf, evf, upload
from tests.support.games.replays import run_verify
from tests.support.local.server import local_server


def test_an_import_is_a_private_practice_game_that_can_be_shared(site, ada, bob):
    game = expect(upload(ada, avf(Play())), 201)
    source = {"format": "avf", "program": "Arbiter"}
    assert (game["imported"], game["practice"], game["status"]) == (source, True, "won")
    assert (game["result"]["time_ms"], game["result"]["ranked"]) == (1500, False)
    site.settle()
    assert not any(stat["played"] for stat in expect(ada.get("/v1/me"))["stats"])
    assert ada.games("finished") == [game]
    assert ada.start()["imported"] is None

    path = f"/v1/games/{game['id']}"
    expect(ada.get(f"{path}/analysis"))
    refused(bob.get(f"{path}/replay"), 404, "not_found")
    expect(ada.post(f"{path}/share", shared=True))
    replay = expect(bob.get(f"{path}/replay"))
    assert replay["imported"] == source
    verified = run_verify(replay)
    assert verified.exit_code == 0
    assert "imported from a recording by Arbiter" in verified.stdout
    [exported] = expect(ada.get("/v1/me/export"))["data"]["finished_games"]
    assert exported["replay"] == replay


def test_the_same_file_gives_the_same_game_to_the_same_player(site, ada, bob):
    data = evf(Play())
    game = expect(upload(ada, data), 201)
    site.now += 1000
    assert expect(ada.post("/v1/imports", data=base64.encodebytes(data).decode())) == game
    assert expect(upload(bob, data), 201)["id"] != game["id"]


def test_imports_of_one_instant_are_all_listed(ada):
    ids = [expect(upload(ada, write(Play())), 201)["id"] for write in WRITERS]
    assert [game["id"] for game in ada.games("finished", limit=1)] == ids[::-1]


def test_the_limit_counts_only_what_is_kept(ada, monkeypatch):
    monkeypatch.setattr(importing, "MAX_IMPORTS", 2)
    for data, status in [(evf(Play()), 201), (evf(Play()), 200), (b"", 422), (avf(Play()), 201)]:
        expect(upload(ada, data), status)
    problem = refused(upload(ada, avf(Play(LOSS))), 422, "invalid_request")
    assert "may keep 2 imports" in problem["detail"]
    expect(upload(ada, evf(Play())), 200)


def test_the_parsers_time_is_taken_from_the_callers_share(site, ada, bob, monkeypatch):
    def slowly(data, read=importing.read_recording):
        site.now += 6000
        return read(data)

    monkeypatch.setattr(importing, "read_recording", slowly)
    expect(upload(ada, b"junk"), 422)
    refused(upload(ada, evf(Play())), 429, "rate_limited")
    expect(upload(bob, evf(Play())), 201)


@pytest.mark.parametrize("fault", ["throttle", "timeout", "conflict", "lost_reply"])
def test_a_passing_fault_stores_and_counts_it_once(fault):
    site, faults = faulty_site()
    ada, once = site.guest(), iter([fault])
    faults.choose = lambda call, _: next(once, None) if call == "TransactWriteItems" else None
    game = upload(ada, evf(Play())).json()
    assert (faults.injected[fault], ada.games("finished")) == (1, [game])
    assert importing.imports.count(site.backend.db, ada.id) == 1


@pytest.mark.parametrize("data", ["not base64!", "é", 7, "\ud800"])
def test_what_is_not_base64_is_refused(ada, data):
    reply = ada.request("POST", "/v1/imports", content=json.dumps({"data": data}))
    assert "base64" in refused(reply, 422, "invalid_request")["detail"]


def test_the_local_server_takes_a_mebibyte_and_no_more():
    with local_server() as server, httpx.Client(base_url=server.url, timeout=60) as http:
        ada = Guest(http)
        expect(upload(ada, evf(Play()).ljust(1 << 20)), 201)
        for size in (2**20 + 1, 2 << 20):
            refused(upload(ada, evf(Play()).ljust(size)), 413, "too_large")
        refused(ada.post("/v1/games", seed="x" * 70_000), 413, "too_large")


def test_a_move_loads_nothing_of_the_reader():
    script = "import sys, minesweeper_functions.games.moves; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "minesweeper.engine.game" in loaded
    assert [name for name in loaded if ".imports" in name or "toollib" in name] == []


def test_peoples_recordings_import_with_their_time_3bv_and_result(ada):
    if not (folder := os.environ.get("MINESWEEPER_RECORDINGS")):
        pytest.skip("MINESWEEPER_RECORDINGS does not name a folder of recordings")
    expected = json.loads(Path(folder, "expected.json").read_text())
    assert expected
    for name, facts in expected.items():
        game = expect(upload(ada, Path(folder, name).read_bytes()), 201)
        assert game | game["result"] | {"source": facts["source"]} == game | game["result"] | facts
        assert game["imported"]["format"] == name[-3:]
        expect(ada.get(f"/v1/games/{game['id']}/analysis"))
