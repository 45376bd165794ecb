from minesweeper.api.streams.adapter import StreamHandler
from minesweeper.service.backend import Backend
from minesweeper.service.matches.rating import rate
from minesweeper.storage.dynamo.items import Item
from minesweeper.storage.matches.stored_match import id_of


@StreamHandler
def handler(backend: Backend, finished_duel: Item) -> None:
    rate(backend, id_of(finished_duel))
