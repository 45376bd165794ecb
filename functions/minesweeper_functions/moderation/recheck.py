from minesweeper.api.streams.adapter import StreamHandler
from minesweeper.service.backend import Backend
from minesweeper.service.moderation.recheck import recheck
from minesweeper.storage.dynamo.items import Item
from minesweeper.storage.moderation.rechecks import recheck_of


@StreamHandler
def handler(backend: Backend, pending: Item) -> None:
    recheck(backend, recheck_of(pending))
