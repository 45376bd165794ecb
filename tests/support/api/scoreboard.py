"""What the boards and stats should be, worked out from a plain sorted list of games."""

from collections import Counter
from datetime import date, timedelta
from fractions import Fraction

from minesweeper.storage.scores import rank_nodes
from tests.support.api.client import expect


def first_day(period, instant):
    day = date.fromisoformat(instant[:10])
    return {"all": None, "daily": day, "weekly": day - timedelta(day.weekday())}[period]


def score_of(result, ranking):
    """The lowest is best. 3BV/s counts to five decimals."""
    if ranking == "bbbv_per_s":
        return -int(Fraction(result["bbbv"] * 1000, result["time_ms"]) * 10**5)
    return result["time_ms"]


def expected_entries(wins, names, approved=(), ranking="time"):
    """`wins` are (player id, game), all ranked and all on one board."""
    entries = {}
    for score, finished_at, player_id, game_id, time_ms, bbbv in sorted(
        (
            score_of(game["result"], ranking),
            game["finished_at"],
            player_id,
            game["id"],
            game["result"]["time_ms"],
            game["result"]["bbbv"],
        )
        for player_id, game in wins
    ):
        better = sum(score_of(entry, ranking) < score for entry in entries.values())
        entry = {
            "rank": better + 1,
            "player": {"id": player_id, "name": names[player_id]},
            "time_ms": time_ms,
            "game_id": game_id,
            "finished_at": finished_at,
            "bbbv": bbbv,
            "verified": game_id in approved,
        }
        entries.setdefault(player_id, entry)
    return list(entries.values())


def check_boards(
    site, guests, names, games, is_ranked, limit=2, approved=(), flagged=None, follows=None
):
    """`games` are the finished (player id, game) of the players who are left, as Beginner games.

    Given `flagged`, the ids of those in which a flag was placed, all rankings are checked. Given
    `follows`, each player's followed ids, so is each one's view of their friends.
    """
    boards = {("classic", "all", None, "time"): []}
    for player_id, game in games:
        for period in ("all", "weekly", "daily"):
            wins = boards.setdefault(
                (game["mode"], period, first_day(period, game["finished_at"]), "time"), []
            )
            wins += [(player_id, game)] if is_ranked(player_id, game) else []

    if flagged is not None:
        wins = boards["classic", "all", None, "time"]
        boards["classic", "all", None, "bbbv_per_s"] = wins
        boards["classic", "all", None, "no_flag"] = [
            it for it in wins if it[1]["id"] not in flagged
        ]

    for (mode, period, day, ranking), wins in boards.items():
        expected = expected_entries(wins, names, approved, ranking)
        choice = {"mode": mode, "period": period, "on": str(day or ""), "ranking": ranking}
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
            if follows is not None:
                theirs = [win for win in wins if win[0] in {guest.id, *follows[guest.id]}]
                _check_friends(guest, choice, expected_entries(theirs, names, approved, ranking))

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


def _check_friends(guest, choice, expected):
    shown = expect(guest.get("/v1/leaderboards/beginner/me", among="following", **choice))
    me = next((entry for entry in expected if entry["player"]["id"] == guest.id), None)
    assert (shown["entries"], shown["total"], shown["me"]) == (expected, len(expected), me)


def scores(site):
    """The scores table without its revisions, which depend on the order of writes."""
    items = ({name: v for name, v in item.items() if name != "r"} for item in site.items("scores"))
    return sorted(items, key=lambda item: (item["pk"]["S"], item["sk"]["S"]))


def add_shards(db, leaderboard, shards):
    """As its writers would, after enough conflicts."""
    root = rank_nodes.load_roots(db, [leaderboard])[leaderboard]
    if write := rank_nodes.put_node(rank_nodes.NodeId(leaderboard), root, root.counts, shards):
        db.write(write)
