"""What the boards and stats should be, worked out from a plain sorted list of games."""

from collections import Counter
from datetime import date, timedelta

from minesweeper.storage.scores import rank_nodes
from tests.support.api.client import expect


def first_day(period, instant):
    day = date.fromisoformat(instant[:10])
    return {"all": None, "daily": day, "weekly": day - timedelta(day.weekday())}[period]


def expected_entries(wins, names, approved=()):
    """`wins` are (player id, game), all ranked and all on one board."""
    entries = {}
    for time_ms, finished_at, player_id, game_id, bbbv in sorted(
        (
            game["result"]["time_ms"],
            game["finished_at"],
            player_id,
            game["id"],
            game["result"]["bbbv"],
        )
        for player_id, game in wins
    ):
        faster = sum(entry["time_ms"] < time_ms for entry in entries.values())
        entry = {
            "rank": faster + 1,
            "player": {"id": player_id, "name": names[player_id]},
            "time_ms": time_ms,
            "game_id": game_id,
            "finished_at": finished_at,
            "bbbv": bbbv,
            "verified": game_id in approved,
        }
        entries.setdefault(player_id, entry)
    return list(entries.values())


def check_boards(site, guests, names, games, is_ranked, limit=2, approved=()):
    """`games` are the finished (player id, game) of the players who are left, as Beginner games."""
    boards = {("classic", "all", None): []}
    for player_id, game in games:
        for period in ("all", "weekly", "daily"):
            wins = boards.setdefault(
                (game["mode"], period, first_day(period, game["finished_at"])), []
            )
            wins += [(player_id, game)] if is_ranked(player_id, game) else []

    for (mode, period, day), wins in boards.items():
        expected = expected_entries(wins, names, approved)
        choice = {"mode": mode, "period": period, "on": str(day or "")}
        assert site.board(**choice)["total"] == len(expected)
        for guest in guests[:1]:
            assert (
                guest.pages("/v1/leaderboards/beginner", "entries", limit=limit, **choice)
                == expected
            )
        places = {entry["player"]["id"]: place for place, entry in enumerate(expected)}
        for guest in guests:
            mine = expect(guest.get("/v1/leaderboards/beginner/me", around=limit, **choice))
            place = places.get(guest.id)
            assert mine["me"] == (None if place is None else expected[place])
            near = [] if place is None else expected[max(0, place - limit) : place + limit + 1]
            assert (mine["entries"], mine["total"]) == (near, len(expected))

    for guest in guests:
        own = [game for player_id, game in games if player_id == guest.id]
        played = Counter(game["mode"] for game in own)
        won = Counter(game["mode"] for game in own if game["status"] == "won")
        ranked = [game for game in own if is_ranked(guest.id, game)]
        assert guest.stats() == {
            ("beginner", mode): (
                played[mode],
                won[mode],
                min((g["result"]["time_ms"] for g in ranked if g["mode"] == mode), default=None),
            )
            for mode in played
        }


def scores(site):
    """The scores table without its revisions, which depend on the order of writes."""
    items = ({name: v for name, v in item.items() if name != "r"} for item in site.items("scores"))
    return sorted(items, key=lambda item: (item["pk"]["S"], item["sk"]["S"]))


def add_shards(db, leaderboard, shards):
    """As its writers would, after enough conflicts."""
    root = rank_nodes.load_roots(db, [leaderboard])[leaderboard]
    if write := rank_nodes.put_node(rank_nodes.NodeId(leaderboard), root, root.counts, shards):
        db.write(write)
