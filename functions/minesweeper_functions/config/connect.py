from minesweeper.api.call import Request
from minesweeper.api.config import routes
from minesweeper.api.endpoint import endpoint
from minesweeper.api.requests import Nothing


@endpoint(routes.CONNECT)
def handler(request: Request[Nothing]) -> None:
    """Anyone may connect. The gateway throttles and counts sockets only if this route exists."""
