"""A stored sharded leaderboard opens whole, and its formats keep release 1.1 from miscounting."""

import json
from pathlib import Path

import pytest

from minesweeper.service.scores.repair_counters import Recount, recount
from minesweeper.storage.dynamo.database import Write
from minesweeper.storage.dynamo.schema import PLAYERS, SCORES
from minesweeper.storage.scores import rank_nodes, rank_tree
from tests.support.games.stored_wins import ALL_TIME, ranks_by_sorting

THEN = json.loads((Path(__file__).with_name("fixtures") / "sharded-ranks.json").read_text())


@pytest.fixture
def db(site):
    site.now = THEN["now"]
    for table in (PLAYERS, SCORES):
        for item in THEN["tables"][table.name]:
            site.backend.db.write(Write("Put", table, item))
    return site.backend.db


def test_it_opens_as_it_was_and_play_goes_on(site, db):
    board = site.board()
    assert board["total"] == THEN["board"]["total"]
    for now, then in zip(board["entries"], THEN["board"]["entries"], strict=True):
        assert now.items() >= then.items()
    assert recount(db, site.now) == Recount(0, 0)
    site.win(site.guest(), 4500)
    site.settle()
    times = [3000, 4000, 4500, 5000, 5000]
    assert rank_tree.read(db, ALL_TIME, times) == ranks_by_sorting(times)


def formats(site):
    """Of each entry on the all-time leaderboard by its player, and of its counters."""
    items = [
        it
        for it in site.items(SCORES.name)
        if any(it[part]["S"].endswith(ALL_TIME.name) for part in ("pk", "sk"))
    ]
    numbers = {(it["pk"]["S"], it["sk"]["S"]): int(it["f"]["N"]) for it in items}
    entries = {pk: number for (pk, sk), number in numbers.items() if sk.startswith("best#")}
    return entries, {key: number for key, number in numbers.items() if key[0].startswith("rank#")}


def test_what_is_written_to_a_sharded_leaderboard_has_formats_that_release_1_1_refuses(site, db):
    """Bettering a time by a little touches no root, so the root's format alone cannot stop it."""
    _, before = formats(site)
    site.win(eve := site.guest(), 900_000)
    site.settle()
    entries, counters = formats(site)
    assert entries[eve.id] == 3
    assert {counters[key] for key in counters.keys() - before.keys()} == {2}


def test_a_leaderboard_keeps_the_formats_of_release_1_1_until_it_gains_shards(site, ada):
    site.win(ada, 5000)
    site.settle()
    entries, counters = formats(site)
    assert (entries, set(counters.values())) == ({ada.id: 2}, {1})

    db = site.backend.db
    root = rank_nodes.load_roots(db, [ALL_TIME])[ALL_TIME]
    db.write(rank_nodes.put_node(rank_nodes.NodeId(ALL_TIME), root, root.counts, shards=2))
    assert formats(site) == (entries, counters | {(f"rank#{ALL_TIME.name}", "0#0"): 2})
