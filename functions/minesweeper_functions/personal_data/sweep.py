from minesweeper.api.streams.adapter import StreamHandler
from minesweeper.service.backend import Backend
from minesweeper.service.personal_data.erasure import sweep
from minesweeper.storage.dynamo.items import Item
from minesweeper.storage.players.players import player_of


@StreamHandler
def handler(backend: Backend, tombstone: Item) -> None:
    sweep(backend, player_of(tombstone).id)
