from minesweeper.api.streams.adapter import StreamHandler
from minesweeper.service.backend import Backend
from minesweeper.service.scores.record_game import record
from minesweeper.storage.dynamo.items import Item
from minesweeper.storage.games.stored_game import id_of, owner_of


@StreamHandler
def handler(backend: Backend, finished_game: Item) -> None:
    record(backend, owner_of(finished_game), id_of(finished_game))
