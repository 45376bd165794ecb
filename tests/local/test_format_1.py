"""A data folder as a crash of the first release left it. It must open for ever: never remake it.

Its snapshot holds Ada's ranked win, her live game and a rotated signing key. The commits after it
hold a move, an abandoned game, and a faster win by Grace that is not yet on the boards.
"""

import hashlib
import json
import shutil
from pathlib import Path

from tests.support.local.guest import Clock, Guest
from tests.support.local.server import eventually, local_server

FOLDER = Path(__file__).parent / "fixtures/format-1"
DIGEST = "2b86bc4908b692a85fc0c329b4ccc81cdc942d03188fb1e09f19a2beca19a31a"


def test_the_fixture_is_as_it_was_made():
    assert hashlib.sha256((FOLDER / "minesweeper.journal").read_bytes()).hexdigest() == DIGEST


def test_a_folder_of_format_1_opens_and_play_goes_on(tmp_path):
    facts = json.loads(FOLDER.with_suffix(".json").read_text())
    data, clock = shutil.copytree(FOLDER, tmp_path / "data"), Clock(facts["now"] + 60_000)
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
