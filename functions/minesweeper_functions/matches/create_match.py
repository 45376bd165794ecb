from minesweeper.api.call import Request
from minesweeper.api.endpoint import endpoint
from minesweeper.api.matches import replies, requests, routes
from minesweeper.api.matches.views import match_view
from minesweeper.service.matches.lobby import create


@endpoint(routes.CREATE_MATCH)
def handler(request: Request[requests.NewMatch]) -> replies.Match:
    asked, key = request.input, request.call.idempotency_key
    current = create(
        request.backend, request.player_id, asked.difficulty, asked.seats, asked.show_boards, key
    )
    request.reply_headers["location"] = f"/v1/matches/{current.stored.id}"
    return match_view(current, request.player_id)
