from minesweeper.api.call import Request
from minesweeper.api.endpoint import endpoint
from minesweeper.api.matches import replies, requests, routes
from minesweeper.service.matches.ladder import page


@endpoint(routes.LADDER)
def handler(request: Request[requests.LadderQuery]) -> replies.Ladder:
    asked = request.input
    rows, cursor = page(request.backend, asked.difficulty, asked.limit, asked.cursor)
    return {
        "entries": [
            {
                "rank": rank,
                "player": {"id": entry.player_id, "name": name},
                "rating": entry.rating,
                "matches": entry.matches,
            }
            for rank, name, entry in rows
        ],
        "cursor": cursor,
    }
