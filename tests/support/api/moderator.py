"""A player with the moderator role, at the public API."""

from minesweeper.service.moderation import rulings
from minesweeper.storage.moderation.log import RulingAction
from tests.support.api.client import Guest, expect

BASE = "/v1/moderation"


def make_moderator(backend, player_id):
    return rulings.rule_on_player(backend, player_id, RulingAction.ADD_MODERATOR)


def set_banned(backend, player_id, banned):
    action = RulingAction.BAN if banned else RulingAction.UNBAN
    return rulings.rule_on_player(backend, player_id, action)


class Moderator(Guest):
    def __init__(self, http, backend, name="Mo", session=None):
        super().__init__(http, name, session)
        make_moderator(backend, self.id)

    def queue(self, **params):
        return self.pages(f"{BASE}/queue", "items", **params)

    def queued(self, **params):
        """The kind of each item in the queue, and its game, its match or else its player."""
        items = self.queue(**params)
        return [(it["kind"], (it["win"] or it["match"] or it["player"])["id"]) for it in items]

    def find(self, q, **params):
        return self.pages(f"{BASE}/players", "players", q=q, **params)

    def player(self, player, **params):
        return expect(self.get(f"{BASE}/players/{player.id}", **params))

    def game(self, game):
        return expect(self.get(f"{BASE}/games/{game['id']}"))

    def match(self, match):
        return expect(self.get(f"{BASE}/matches/{match['id']}"))

    def log(self, **params):
        return self.pages(f"{BASE}/rulings", "entries", **params)

    def try_rule(self, action, *subjects, **body):
        """On one guest, on one match, or on games."""
        if isinstance(subjects[0], Guest):
            body["player_id"] = subjects[0].id
        elif "players" in subjects[0]:
            body["match_id"] = subjects[0]["id"]
        else:
            body["game_ids"] = [game["id"] for game in subjects]
        return self.post(f"{BASE}/rulings", action=action, **body)

    def rule(self, action, subject, **body):
        """The entry in the log, or None if nothing changed."""
        reply = expect(self.try_rule(action, subject, **body))
        assert reply["skipped"] == []
        return reply["rulings"][0] if reply["rulings"] else None

    def try_undo(self, ruling, **body):
        return self.post(f"{BASE}/rulings/{ruling['id']}/undo", **body)

    def undo(self, ruling, **body):
        return expect(self.try_undo(ruling, **body))


def report(reporter, player, game=None, reason="cheating", **body):
    game_id = game and game["id"]
    return reporter.post("/v1/reports", player_id=player.id, game_id=game_id, reason=reason, **body)
