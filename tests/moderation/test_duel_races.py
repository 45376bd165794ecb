"""Rulings, bans, undoing, erasure and `rebuild` race under faults, and each rating changes once.

At any storage call another whole action may come first, and one call in ten fails.
MINESWEEPER_MATCH_SEEDS sets how many runs there are.
"""

import os
import random
from collections import Counter
from contextlib import suppress

import pytest

from minesweeper.api.streams.workers import RATE, RECHECK, SWEEP
from minesweeper.service.hold_times import DEFAULT_HOLD_UNDER
from minesweeper.service.personal_data.rebuild import rebuild
from minesweeper.storage.errors import Unavailable
from tests.support.api.client import expect
from tests.support.api.faults import faulty_site
from tests.support.api.matches import beat, duel, flag_once, path, play, ratings, safe_moves
from tests.support.api.moderator import Moderator
from tests.support.api.site import SECOND

STEPS = 60


class Session:
    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.site, self.faults = site, _ = faulty_site(seed, attempts=2)
        site.hold_under = DEFAULT_HOLD_UNDER._replace(beginner=60 * SECOND)
        site.go_cold()
        self.guests = [site.guest() for _ in range(5)]
        self.moderators = [Moderator(site.http, site.backend) for _ in range(2)]
        self.duels = [self.duel(*self.rng.sample(self.guests, 2), held=n % 2) for n in range(10)]
        self.rulings, self.undelivered, self.erased = [], [], set()
        self.depth, self.done = 0, Counter()
        self.faults.choose = self.before_call

    def duel(self, winner, loser, held):
        if not held:
            return beat(self.site, winner, loser)
        match = flag_once(duel(self.site, winner, loser), loser)
        return play(winner, match, *safe_moves(match))

    def before_call(self, operation, request):
        if self.depth < 2 and self.rng.random() < 0.12:
            with self.site.tap.muted():
                self.step()
        if self.rng.random() < 0.1:
            return self.rng.choice(self.faults.possible(operation, request))
        return None

    def step(self):
        self.depth += 1
        actions = [self.rule_on_duel, self.rule_on_player, self.undo, self.deliver, self.rebuild]
        self.rng.choices(actions, [6, 2, 5, 6, 0.3])[0]()
        self.depth -= 1

    def send(self, name, request):
        """Again after each 503, as a client does."""
        while (reply := request()).status_code == 503:
            self.done["unavailable"] += 1
        assert reply.status_code in (200, 202, 404, 409), reply.text
        self.done[name] += reply.is_success
        return reply

    def rule(self, action, subject, **body):
        moderator, key = self.rng.choice(self.moderators), str(self.rng.random())
        reply = self.send(
            action, lambda: moderator.try_rule(action, subject, idempotency_key=key, **body)
        )
        self.rulings += reply.json().get("rulings", [])

    def rule_on_duel(self):
        action = self.rng.choice(["approve", "remove"])
        self.rule(action, self.rng.choice(self.duels), overrule=self.rng.random() < 0.7)

    def rule_on_player(self):
        action = self.rng.choice(["ban", "ban", "unban", "unban", "trust"])
        self.rule(action, self.rng.choice(self.guests[:2]))

    def undo(self):
        if self.rulings:
            ruling = self.rng.choice(self.rulings[-4:])
            self.send("undo", lambda: self.rng.choice(self.moderators).try_undo(ruling))

    def erase(self, guest):
        self.erased.add(guest)
        self.send("erase", lambda: guest.delete("/v1/me"))

    def rebuild(self):
        self.done["rebuild"] += 1
        with suppress(Unavailable):
            rebuild(self.site.backend)

    def deliver(self, most=4):
        """Late, out of order and more than once."""
        for worker in (RATE, RECHECK, SWEEP):
            self.undelivered += [(worker, record) for record in self.site.aws.take(worker)] * 2
        self.rng.shuffle(self.undelivered)
        taken, self.undelivered = self.undelivered[:most], self.undelivered[most:]
        for worker, record in taken:
            if self.site.deliver(worker, [record]):
                self.undelivered.append((worker, record))


@pytest.mark.parametrize("seed", range(int(os.environ.get("MINESWEEPER_MATCH_SEEDS", "1"))))
def test_each_rating_is_the_sum_of_its_duels(seed):
    run = Session(seed)
    site, mo = run.site, run.moderators[0]
    for number in range(STEPS):
        run.step()
        if number == STEPS // 2:
            run.erase(run.guests[-1])
            run.rebuild()
    run.faults.stop()
    run.deliver(most=10_000)
    site.settle()

    living = [guest for guest in run.guests if guest not in run.erased]
    banned = {guest.id for guest in living if mo.player(guest)["player"]["banned"]}
    standing = [it for it in mo.log(limit=50) if it["action"] != "undo" and not it["undone_by"]]
    changes, held = {guest.id: [] for guest in living}, []
    for match in [expect(site.http.get(path(it))) for it in run.duels]:
        ids = [seat["player"] and seat["player"]["id"] for seat in match["players"]]
        if match["rating_status"] == "pending":
            assert (match["rating_note"], {None, *banned} & set(ids)) == ("held", set())
            held.append(("duel", match["id"]))
        if None not in ids:
            own = [it for it in standing if it["match_id"] == match["id"]]
            latest = max(own, key=lambda it: int(it["id"].partition("-")[2]), default={})
            assert match["overturned"] == (latest.get("action") == "remove")
        for id_, other, seat in zip(ids, ids[::-1], match["players"], strict=True):
            change = seat["rating_change"]
            assert (change is not None) == (match["rating_status"] == "applied")
            if id_ and change is not None:
                assert (change > 0) == ((seat["place"] == 1) != match["overturned"]) or not change
                assert seat["refunded"] or change >= 0 or other not in banned
                changes[id_].append(0 if seat["refunded"] else change)
    for guest in living:
        own = changes[guest.id]
        assert ratings(guest) == ({"beginner": (1500 + sum(own), len(own))} if own else {})
    assert sorted(mo.queued(kind="duel")) == sorted(held)
    assert run.guests[-1].id not in str(site.items("matches"))

    before = site.items("matches")
    rebuild(site.backend)
    assert site.items("matches") == before
    assert min(run.done[it] for it in ("approve", "remove", "ban", "undo", "unavailable")) >= 1
