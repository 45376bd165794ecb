from minesweeper.api.call import Request
from minesweeper.api.endpoint import endpoint
from minesweeper.api.moderation import replies, requests, routes, views
from minesweeper.service.moderation.details import log_page


@endpoint(routes.LIST_RULINGS)
def handler(request: Request[requests.LogQuery]) -> replies.LogPage:
    asked = request.input
    entries, cursor, names = log_page(
        request.backend, asked.player_id, asked.limit, asked.cursor, request.player_id
    )
    return {"entries": [views.log_entry_view(entry, names) for entry in entries], "cursor": cursor}
