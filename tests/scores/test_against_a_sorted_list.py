"""Whatever happens in whatever order, every page, rank and total equals a sorted list's."""

from collections import defaultdict

from hypothesis import example, given, settings
from hypothesis import strategies as st

from minesweeper.api.streams.workers import RECORD
from minesweeper.service.moderation import rulings
from minesweeper.service.personal_data.rebuild import rebuild
from minesweeper.storage.games.stored_game import WinStatus
from tests.support.api.client import expect
from tests.support.api.moderator import set_banned
from tests.support.api.scoreboard import check_boards, scores
from tests.support.api.site import DAY, Site

PLAYERS = 5
# Times that tie, and that lie on both sides of each level of the rank tree.
TIMES = st.sampled_from([4095, 4096, 4096, 4097, 4160, 9000, 262_143, 262_144, 1_234_567])
# Boards of different 3BV, so that the order by speed is not the order by time.
SEEDS = ["easy-87", "easy-1", "easy-2"]
ANY = st.integers(0, 99)
STEPS = st.tuples(
    st.sampled_from(
        ["win"] * 8
        + ["deliver"] * 5
        + ["remove"] * 3
        + ["follow"] * 4
        + ["unfollow"]
        + ["lose", "repeat", "approve", "ban", "unban", "rename", "erase", "next_day"]
    ),
    ANY,
    TIMES,
)


class World:
    def __init__(self):
        self.site = Site("2027-01-02T20:00:00Z")
        self.guests = [self.site.guest("Player") for _ in range(PLAYERS)]
        self.names = {guest.id: "Player" for guest in self.guests}
        self.games, self.waiting, self.delivered = [], [], []
        self.removed, self.banned, self.erased = set(), set(), set()
        self.approved, self.flagged = set(), set()
        self.follows = defaultdict(set)

    def guest(self, which):
        guest = self.guests[which % PLAYERS]
        guest.refresh()
        return guest

    def win(self, which, time_ms):
        guest = self.guest(which)
        flag = which % 2 == 1
        game = self.site.win(guest, time_ms, seed=SEEDS[which % len(SEEDS)], flag=flag)
        assert game["result"]["unranked_reasons"] in ([], ["removed"])
        self.games.append((guest.id, game))
        self.flagged |= {game["id"]} if flag else set()

    def _pair(self, which):
        return self.guest(which), self.guest(which + 1 + which // PLAYERS % (PLAYERS - 1))

    def follow(self, which, _):
        guest, other = self._pair(which)
        expect(guest.follow(other), 204)
        self.follows[guest.id].add(other.id)

    def unfollow(self, which, _):
        guest = self.guest(which)
        other_id = min(self.follows[guest.id], default=guest.id, key=list(self.names).index)
        expect(guest.delete(f"/v1/me/following/{other_id}"), 204)
        self.follows[guest.id].discard(other_id)

    def lose(self, which, _):
        guest = self.guest(which)
        self.games.append((guest.id, self.site.lose(guest)))

    def deliver(self, which, _):
        self.waiting += self.site.aws.take(RECORD)
        if self.waiting:
            self.delivered.append(self.waiting.pop(which % len(self.waiting)))
            assert self.site.deliver(RECORD, self.delivered[-1:]) == []

    def repeat(self, which, _):
        if self.delivered:
            assert self.site.deliver(RECORD, [self.delivered[which % len(self.delivered)]]) == []

    def remove(self, which, _):
        self.removed |= self._rule(which, WinStatus.REMOVED)

    def approve(self, which, _):
        self.approved |= (ruled := self._rule(which, WinStatus.APPROVED))
        self.removed -= ruled

    def _rule(self, which, ruling):
        wins = [game["id"] for _, game in self.games if game["status"] == "won"]
        if not wins:
            return set()
        rulings.rule_on(self.site.backend, wins[which % len(wins)], ruling)
        return {wins[which % len(wins)]}

    def ban(self, which, _):
        player_id = self.guest(which).id
        set_banned(self.site.backend, player_id, True)
        self.banned.add(player_id)

    def unban(self, which, _):
        player_id = min(self.banned, default=self.guest(which).id, key=list(self.names).index)
        if player_id not in self.erased:
            set_banned(self.site.backend, player_id, False)
            self.banned.discard(player_id)

    def rename(self, which, name):
        guest = self.guest(which)
        self.names[guest.id] = expect(guest.request("PATCH", "/v1/me", json={"name": f"{name}"}))[
            "name"
        ]

    def erase(self, which, _):
        guest = self.guest(which)
        expect(guest.delete("/v1/me"), 202)
        self.erased.add(guest.id)
        self.games = [(owner, game) for owner, game in self.games if owner != guest.id]
        self.guests[which % PLAYERS] = newcomer = self.site.guest("Newcomer")
        self.names[newcomer.id] = "Newcomer"

    def next_day(self, *_):
        self.site.now += DAY

    def is_ranked(self, player_id, game):
        allowed = player_id not in self.banned and game["id"] not in self.removed
        return allowed and game["status"] == "won"


# Everyone follows three others, and then loses a best, is banned, or is erased.
EVERY_KIND_OF_STEP = [
    *(("follow", which, 0) for which in range(3 * PLAYERS)),
    *(("win", which, 4096 + 700 * (which % 4)) for which in range(3 * PLAYERS)),
    *(("deliver", 0, 0) for _ in range(3 * PLAYERS)),
    *(("remove", which, 0) for which in (0, 4, 6, 12)),
    *((step, which, 0) for which, step in enumerate(["unfollow", "approve", "ban", "erase"])),
]


@settings(max_examples=6)
@example(EVERY_KIND_OF_STEP, 2)
@given(st.lists(STEPS, min_size=15, max_size=40), st.integers(1, 3))
def test_boards_and_stats_equal_a_sorted_lists(steps, limit):
    world = World()
    site = world.site
    for step, which, time_ms in steps:
        getattr(world, step)(which, time_ms)
    site.settle()
    for record in reversed(world.waiting):
        assert site.deliver(RECORD, [record]) == []
    site.settle()

    guests = [world.guest(which) for which in range(PLAYERS)]
    check_boards(
        site,
        guests,
        world.names,
        world.games,
        world.is_ranked,
        limit,
        world.approved,
        world.flagged,
        world.follows,
    )
    for guest in guests:
        assert guest.followed_ids() == world.follows[guest.id] - world.erased
    owners = {guest.id: guest for guest in guests}
    for owner, game in world.games:
        assert owners[owner].resume(game)["result"]["ranked"] == world.is_ranked(owner, game)
    left = str(site.items("games") + site.items("scores"))
    left += str([item for item in site.items("players") if item["sk"]["S"] != "profile"])
    assert not any(player_id in left for player_id in world.erased)

    before = scores(site)
    rebuild(site.backend)
    assert scores(site) == before
