"""Many players at once, with one storage call in five faulted, beside a record of their replies.

Requests overlap too: at any storage call, another player's whole request may come first.
MINESWEEPER_MATCH_SEEDS sets how many runs there are.
"""

import os
import random
from collections import Counter, defaultdict

import pytest

from minesweeper.api.streams.workers import RATE
from minesweeper.storage.matches import matches
from tests.support.api.client import as_json, expect
from tests.support.api.faults import faulty_site
from tests.support.api.matches import SEED, a_mine, column, path, ratings, safe_moves
from tests.support.api.site import MINUTE, SECOND

STEPS = 350


class Session:
    def __init__(self, seed):
        self.rng = random.Random(seed)
        # Pairing draws among equal ratings.
        random.seed(seed)
        self.site, self.faults = faulty_site(seed, attempts=2)
        self.guests = [self.site.guest() for _ in range(7)]
        self.at = dict.fromkeys(self.guests)
        """The match that each last saw."""
        self.busy, self.statuses, self.undelivered = set(), Counter(), []
        self.seats, self.results = defaultdict(set), defaultdict(list)
        self.moves = defaultdict(list)
        self.faults.choose = self.before_call

    def before_call(self, operation, request):
        if len(self.busy) < 3 and self.rng.random() < 0.15:
            with self.site.tap.muted():
                self.step()
        if self.rng.random() < 0.2:
            return self.rng.choice(self.faults.possible(operation, request))
        return None

    def send(self, guest, method, url, **body):
        """Again after each 503, as a client does. Returns the match if the request succeeded."""
        headers = {"idempotency-key": str(self.rng.random())}
        for _ in range(100):
            self.site.next_seed = SEED
            reply = guest.request(method, url, json=body or None, headers=headers)
            self.statuses[reply.json().get("code", reply.status_code)] += 1
            if reply.status_code != 503:
                break
        if reply.status_code == 429:
            return None
        assert reply.status_code in (200, 201, 409), reply.text
        match = reply.json().get("match") or reply.json()
        if match["result"]:
            self.results[match["id"]].append((match["result"], column(match, "place")))
        (self.seats[match["id"]].add if "me" in match else self.seats[match["id"]].discard)(
            guest.id
        )
        self.at[guest] = match if "me" in match else None
        return match if reply.is_success else None

    def step(self):
        guest = self.rng.choice([guest for guest in self.guests if guest not in self.busy])
        self.busy.add(guest)
        match = self.at[guest]
        if match is None or match["status"] in ("finished", "cancelled"):
            self.find_a_match(guest, match)
        elif match["status"] == "waiting":
            self.wait(guest, match)
        else:
            self.race(guest, match)
        self.busy.remove(guest)

    def find_a_match(self, guest, last):
        lobbies = [
            it for it in self.at.values() if it and it["status"] == "waiting" and not it["rated"]
        ]
        draw = self.rng.random()
        if lobbies and draw < 0.6:
            self.send(guest, "POST", path(self.rng.choice(lobbies), "join"))
        elif last and draw < 0.1:
            self.send(guest, "POST", path(last, "rematch"))
        elif draw < 0.25:
            self.send(guest, "POST", "/v1/matches", seats=self.rng.randint(2, 4))
        else:
            self.send(guest, "POST", "/v1/matches/quick")

    def wait(self, guest, match):
        if self.rng.random() < 0.1:
            self.send(guest, "POST", path(match, "leave"))
        elif match["rated"]:
            self.send(guest, "POST", "/v1/matches/quick")
        else:
            action = "start" if match["host_id"] == guest.id else "join"
            self.send(guest, "POST", path(match, action))

    def race(self, guest, match):
        draw, made = self.rng.random(), self.moves[match["id"], guest.id]
        if draw < 0.06:
            self.send(guest, "POST", path(match, "leave"))
            return
        ahead = safe_moves(match)[len(made) :][: self.rng.randint(1, 5)]
        batch = [a_mine(match)] if draw < 0.14 else ahead
        body = {"version": match["me"]["version"], "moves": [as_json(move) for move in batch]}
        if played := self.send(guest, "POST", path(match, "moves"), **body):
            assert played["me"]["version"] == body["version"] + 1
            made += batch[: played["applied"]]

    def deliver(self):
        """Late, out of order and more than once."""
        self.undelivered += self.site.aws.take(RATE) * 2
        self.rng.shuffle(self.undelivered)
        self.undelivered = [it for it in self.undelivered[:] if self.site.deliver(RATE, [it])]


@pytest.mark.parametrize("seed", range(int(os.environ.get("MINESWEEPER_MATCH_SEEDS", "1"))))
def test_no_seat_result_move_or_rating_is_lost_or_doubled(seed):
    run = Session(seed)
    site = run.site
    for number in range(STEPS):
        site.now += 3 * MINUTE if number % 70 == 69 else run.rng.randrange(2 * SECOND)
        run.step()
        if number % 25 == 0:
            run.deliver()
    while run.undelivered:
        run.deliver()
    run.faults.stop()
    site.now += 4 * MINUTE
    listed = {guest.id: guest.pages("/v1/matches", "matches") for guest in run.guests}
    site.settle()

    stored = {it.id: it for it in matches.scan(site.backend.db)}
    # A search can take a place and give it up for another's before it answers.
    assert all(stored[untold].duel.moved_to for untold in stored.keys() - run.seats)
    changes, reasons = defaultdict(list), Counter()
    for match_id, seated in run.seats.items():
        match = expect(site.http.get(f"/v1/matches/{match_id}"))
        ids = [player["id"] for player in column(match, "player")]
        assert sorted(ids) == sorted(seated)
        assert len(ids) <= match["seats"]
        assert {
            id_ for id_, own in listed.items() if match_id in [it["id"] for it in own]
        } == seated
        if not match["result"]:
            assert (run.results[match_id], match["starts_at"]) == ([], None)
            continue
        reasons[match["result"]["reason"]] += 1
        assert all(
            seen == (match["result"], column(match, "place")) for seen in run.results[match_id]
        )
        cleared = [
            id_ for id_, it in zip(ids, match["players"], strict=True) if it["state"] == "cleared"
        ]
        assert cleared == [match["result"]["winner_id"]] * (match["result"]["reason"] == "cleared")
        for replay in expect(site.http.get(path(match, "replays")))["replays"]:
            moves = [(move["action"], move["row"], move["col"]) for move in replay["moves"][1:]]
            assert moves == run.moves[match_id, replay["player"]["id"]]
        applied = match["rated"] and all(run.moves[match_id, id_] for id_ in ids)
        assert match["rating_status"] == (
            "applied" if applied else (match["rated"] and "void") or None
        )
        for id_, change in zip(ids, column(match, "rating_change"), strict=True):
            changes[id_] += [change] if applied else []
    for guest in run.guests:
        own = changes[guest.id]
        assert ratings(guest) == ({"beginner": (1500 + sum(own), len(own))} if own else {})

    assert any(changes.values())
    assert reasons.keys() == {"cleared", "last_standing", "timeout"}
    assert min(run.statuses[code] for code in ("unavailable", "match_over", "not_started")) >= 5
    assert {"throttle", "server_error", "timeout", "lost_reply", "conflict"} <= {
        *run.faults.injected
    }
