"""The benchmarks' model of DynamoDB must conflict as DynamoDB does, or their figures are void."""

from functools import partial

import pytest

from benchmarks.model.simulation import simulation
from minesweeper.storage.dynamo.client import BACKGROUND
from minesweeper.storage.dynamo.database import Write
from minesweeper.storage.dynamo.items import key, listing, number, read_number
from minesweeper.storage.dynamo.schema import SCORES
from minesweeper.storage.errors import ConditionFailed, Unavailable

A, B = key("a", "a"), key("b", "b")


def add_one(target):
    return Write("Update", SCORES, target, None, {":n": number(1)}, "ADD n :n")


@pytest.mark.parametrize(
    ("second", "refusal"),
    [
        (lambda db: db.transact([add_one(B), add_one(A)]), "TransactionCanceledException"),
        (lambda db: db.write(add_one(A)), "TransactionConflictException"),
        (lambda db: db.transact([add_one(B)]), None),
        (lambda db: db.get(SCORES, A), None),
    ],
)
def test_a_transaction_in_progress_refuses_other_writes_to_its_items(second, refusal):
    with simulation(1) as world:
        db = world.backend(BACKGROUND._replace(attempts=1)).db
        world.spawn(lambda: db.transact([add_one(A)]))

        def meet():
            if refusal:
                with pytest.raises(Unavailable, match=refusal):
                    second(db)
                assert db.get(SCORES, B) is None
            else:
                second(db)

        world.spawn(meet, after=0.003)
        world.run()
        assert read_number(db.get(SCORES, A), "n") == 1


def test_conditions_updates_and_queries_act_as_on_moto(site):
    def use(db):
        for name in "cab":
            db.write(Write("Put", SCORES, key("p", name) | listing("g", name) | {"m": {"M": {}}}))
        values = {":n": number(2), ":b": {"B": b"\xff"}}
        change = "SET m.k = :n, b = :b REMOVE g, o"
        update = Write("Update", SCORES, key("p", "b"), "size(m) < :n AND attribute_exists(g)")
        updated = db.write(update._replace(values=values, change=change))
        with pytest.raises(ConditionFailed) as failure:
            db.write(update._replace(values=values, change=change))
        db.delete_many(SCORES, [key("p", "a")])
        listed = db.listed(SCORES, "g", "a", 5, descending=False)
        newest = db.with_prefix(SCORES, "p", "b", 2, descending=True)
        return updated, failure.value.found, [item["sk"] for item in listed], list(newest)

    with simulation(1) as world:
        assert use(world.backend(BACKGROUND).db) == use(site.backend.db)


def test_a_seed_gives_one_result_and_no_update_is_lost():
    def count(db):
        seen = db.get(SCORES, A)["n"]
        after = A | {"n": number(int(seen["N"]) + 1)}
        db.transact([Write("Put", SCORES, after, "n = :n", {":n": seen})])

    def run(seed):
        with simulation(seed) as world:
            db = world.backend(BACKGROUND).db
            db.write(Write("Put", SCORES, A | {"n": number(0)}))
            for _ in range(10):
                world.spawn(partial(db.retry_on_conflict, partial(count, db)))
            world.run()
            assert read_number(db.get(SCORES, A), "n") == 10
            return world.seconds

    assert 0.2 < run(1) == run(1) != run(2)
