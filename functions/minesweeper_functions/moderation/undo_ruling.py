from minesweeper.api.call import Request
from minesweeper.api.endpoint import endpoint
from minesweeper.api.moderation import replies, requests, routes, views
from minesweeper.service.moderation.actor import Actor
from minesweeper.service.moderation.details import names_in
from minesweeper.service.moderation.undo import undo


@endpoint(routes.UNDO)
def handler(request: Request[requests.Undo]) -> replies.LogEntry:
    actor = Actor(request.player_id, note=request.input.note)
    entry = undo(request.backend, request.path_id, actor)
    return views.log_entry_view(entry, names_in(request.backend, [entry]))
