"""Plays a game and reads a leaderboard through a client made by openapi-python-client.

Run with the server's URL, and the generated package on the path. It prints what it saw.
"""

import json
import sys
import time

import httpx
from minesweeper_client import AuthenticatedClient, Client, models
from minesweeper_client.api.games import flag, reveal, start
from minesweeper_client.api.players import create_guest
from minesweeper_client.api.scores import leaderboard

url, safe_cells = sys.argv[1], json.loads(sys.argv[2])
anyone = Client(url, raise_on_unexpected_status=True)
session = create_guest.sync(client=anyone, body=models.NewGuest(name="Ada"))
ada = AuthenticatedClient(url, session.access_token, raise_on_unexpected_status=True)

game = start.sync(client=ada, body=models.NewGame(difficulty=models.Difficulty.BEGINNER))
stale = flag.sync(game.id, client=ada, body=models.Flag(version=7, row=0, col=0))
for row, col in safe_cells:
    game = reveal.sync(game.id, client=ada, body=models.Reveal(game.version, row, col))

while not (page := leaderboard.sync(models.PresetDifficulty.BEGINNER, client=anyone)).entries:
    time.sleep(0.05)


def from_gateway(status):
    transport = httpx.MockTransport(lambda _: httpx.Response(status, json={"message": "Sorry"}))
    client = Client(url, raise_on_unexpected_status=True, httpx_args={"transport": transport})
    return create_guest.sync(client=client, body=models.NewGuest()).message


seen = {
    "status": game.status,
    "stale": [stale.code, stale.game.version],
    "leader": [page.entries[0].player.name, page.entries[0].game_id == game.id],
    "year": page.entries[0].finished_at.year,
    "gateway": [from_gateway(status) for status in (429, 500, 503, 504)],
}
print(json.dumps(seen))
