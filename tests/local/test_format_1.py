"""Data folders that must open for ever: never remake them.

`format-1` is a folder as a crash of release 1.0 left it. Its journal's snapshot holds Ada's ranked
win, her live game and a rotated signing key. The commits after it hold a move, an abandoned game,
and a faster win by Grace that is not yet on the leaderboards. `database-1` holds the same, with
that win's stream record still pending, in the first format of the SQLite database.
"""

import hashlib
import json
import shutil
from pathlib import Path

import pytest

from tests.support.local.guest import Clock, Guest
from tests.support.local.server import eventually, local_server

FIXTURES = Path(__file__).with_name("fixtures")
DIGESTS = {
    "format-1/minesweeper.journal": (
        "2b86bc4908b692a85fc0c329b4ccc81cdc942d03188fb1e09f19a2beca19a31a"
    ),
    "database-1/minesweeper.db": "9fb1c80332a21542ea303b8f084a7650adf316a324bf1105caab5f528ef0f834",
}


@pytest.mark.parametrize(("name", "digest"), DIGESTS.items())
def test_the_fixture_is_as_it_was_made(name, digest):
    assert hashlib.sha256((FIXTURES / name).read_bytes()).hexdigest() == digest


@pytest.mark.parametrize("folder", ["format-1", "database-1"])
def test_a_folder_of_format_1_opens_and_play_goes_on(tmp_path, folder):
    facts = json.loads((FIXTURES / "format-1.json").read_text())
    data, clock = (
        shutil.copytree(FIXTURES / folder, tmp_path / "data"),
        Clock(facts["now"] + 60_000),
    )
    with local_server(data=data, clock=clock) as server:
        ada = Guest(server.url, facts["refresh_token"])
        eventually(lambda: ada.board() == [("Grace", 20_000), ("Ada", 30_000)])
        assert ada.call("GET", f"/v1/games/{facts['won_game']}/replay")["ranked"]

        ada.http.headers["Authorization"] = f"Bearer {facts['access_token']}"
        [live] = ada.call("GET", "/v1/games")["games"]
        assert (live["id"], live["board"]) == (facts["live_game"], ["F###", "1111", "0000"])
        won = ada.move(live, "reveal", (0, 1), (0, 2))
        assert (won["status"], won["result"]["time_ms"]) == ("won", 80_000)
    with local_server(data=data, clock=clock) as server:
        assert Guest(server.url, facts["refresh_token"]).resume(live)["status"] == "won"
