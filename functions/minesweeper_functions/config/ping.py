from minesweeper.api.call import Request
from minesweeper.api.config import replies, routes
from minesweeper.api.endpoint import endpoint
from minesweeper.api.instants import instant
from minesweeper.api.requests import Nothing


@endpoint(routes.PING)
def handler(request: Request[Nothing]) -> replies.Pong:
    return {"now": instant(request.backend.clock())}
