import json

from minesweeper.api.call import Request
from minesweeper.api.endpoint import endpoint
from minesweeper.api.moderation import replies, requests, routes, views
from minesweeper.api.problems import PROBLEM_TYPES
from minesweeper.service.errors import Refusal
from minesweeper.service.moderation import rulings
from minesweeper.service.moderation.actor import Actor
from minesweeper.service.moderation.details import names_in
from minesweeper.service.moderation.targets import WIN_ACTIONS
from minesweeper.storage.moderation.log import LogEntry, RulingAction


@endpoint(routes.RULE)
def handler(request: Request[requests.NewRuling]) -> replies.Rulings:
    entries, skipped = _rule(request)
    names = names_in(request.backend, entries)
    return {
        "rulings": [views.log_entry_view(entry, names) for entry in entries],
        "skipped": [
            {"game_id": game_id, "code": PROBLEM_TYPES[type(why)].code, "detail": str(why)}
            for game_id, why in skipped.items()
        ],
    }


def _rule(request: Request[requests.NewRuling]) -> tuple[list[LogEntry], dict[str, Refusal]]:
    backend, given = request.backend, request.input
    actor = Actor(
        request.player_id,
        note=given.note,
        idempotency_key=given.idempotency_key or "",
        overrule=given.overrule,
        request=json.dumps(vars(given), sort_keys=True),
    )
    player_id, status = given.player_id or "", WIN_ACTIONS.get(given.action)
    if status and given.game_ids:
        return rulings.rule_on_many(backend, given.game_ids, status, actor)
    if status and given.match_id:
        entry = rulings.rule_on_duel(backend, given.match_id, status, actor)
    elif status and given.difficulty:
        entry = rulings.rule_on_rating(backend, player_id, given.difficulty, status, actor)
    elif given.action is RulingAction.DISMISS:
        entry = rulings.dismiss(backend, player_id, actor, given.reason, given.about)
    else:
        entry = rulings.rule_on_player(backend, player_id, given.action, actor, given.name)
    return [entry] if entry else [], {}
