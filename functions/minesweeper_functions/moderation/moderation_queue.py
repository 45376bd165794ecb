from minesweeper.api.call import Request
from minesweeper.api.endpoint import endpoint
from minesweeper.api.moderation import replies, requests, routes, views
from minesweeper.service.moderation.review_queue import queue_page


@endpoint(routes.QUEUE)
def handler(request: Request[requests.QueueQuery]) -> replies.Queue:
    asked = request.input
    page = queue_page(request.backend, asked.kind, asked.limit, asked.cursor, request.player_id)
    return {"items": [views.queue_item_view(item) for item in page.items], "cursor": page.cursor}
