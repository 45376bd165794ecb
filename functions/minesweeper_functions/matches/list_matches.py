from minesweeper.api.call import Request
from minesweeper.api.endpoint import endpoint
from minesweeper.api.matches import replies, requests, routes
from minesweeper.api.matches.views import match_view
from minesweeper.service.matches.history import list_matches


@endpoint(routes.LIST_MATCHES)
def handler(request: Request[requests.MatchListQuery]) -> replies.MatchPage:
    asked, player_id = request.input, request.player_id
    page = list_matches(request.backend, player_id, asked.limit, asked.cursor)
    return {"matches": [match_view(one, player_id) for one in page.matches], "cursor": page.cursor}
