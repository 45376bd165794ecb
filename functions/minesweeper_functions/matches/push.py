from minesweeper.api import telemetry
from minesweeper.api.matches.views import match_view
from minesweeper.api.socket.adapter import push_text
from minesweeper.api.streams.adapter import StreamHandler
from minesweeper.service.backend import Backend
from minesweeper.service.matches.watching import push
from minesweeper.storage.dynamo.items import Item
from minesweeper.storage.matches.stored_match import id_of


def push_match(backend: Backend, changed_match: Item) -> None:
    push(backend, id_of(changed_match), lambda current: push_text(match_view(current)))
    if backend.sockets and (lost := backend.sockets.take_lost()):
        telemetry.emit({"PushesLost": lost.total()}, {"causes": lost})


handler = StreamHandler(push_match, newest_only=True)
