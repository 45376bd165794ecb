import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from botocore.config import Config
from botocore.exceptions import ClientError
from moto.dynamodb.models.dynamo_type import Item as MotoItem

from minesweeper.api.streams.workers import RECORD, SWEEP
from minesweeper.storage.dynamo.database import Write
from minesweeper.storage.dynamo.items import key, number, text
from minesweeper.storage.dynamo.schema import GAMES, PLAYERS, SCORES
from minesweeper.storage.errors import ConditionFailed
from minesweeper_app.local.embedded import EmbeddedAws


@pytest.fixture
def aws():
    return EmbeddedAws()


@pytest.fixture
def db(aws):
    return aws.backend().db


def put(table, item, condition=None, values=None):
    return Write("Put", table, item, condition, values)


def test_an_item_comes_back_as_it_was_put_and_only_from_its_own_instance(db):
    item = {"i": text("g"), "b": {"B": bytes(range(256))}, "m": {"M": {"k": {"L": [{"B": b"\0"}]}}}}
    db.write(put(GAMES, item))
    assert db.get(GAMES, {"i": text("g")}) == item
    assert EmbeddedAws().backend().db.get(GAMES, {"i": text("g")}) is None


def test_a_failed_condition_shows_the_item_that_was_found(db):
    item = {"i": text("g"), "b": {"B": b"\xff"}}
    db.write(put(GAMES, item))
    with pytest.raises(ConditionFailed) as failure:
        db.write(put(GAMES, {"i": text("g")}, "attribute_not_exists(i)"))
    assert failure.value.found == item


def test_racing_conditional_writes_have_one_winner(db):
    def claim(version):
        change = {":v": number(version), ":w": number(version + 1)}
        try:
            return db.write(
                Write("Update", GAMES, {"i": text("g")}, "v = :v", change, "SET v = :w")
            )
        except ConditionFailed:
            return None

    db.write(put(GAMES, {"i": text("g"), "v": number(0)}))
    with ThreadPoolExecutor(16) as pool:
        for version in range(15):
            assert len(list(filter(None, pool.map(claim, [version] * 16)))) == 1


def test_a_failed_transaction_changes_nothing_and_streams_nothing(aws, db):
    before = key("a", "1") | {"t": {"SS": ["one"]}}
    db.write(put(PLAYERS, before))
    with pytest.raises(ConditionFailed):
        db.transact(
            [
                Write("Update", PLAYERS, key("a", "1"), None, {":t": {"SS": ["two"]}}, "ADD t :t"),
                put(PLAYERS, key("a", "2") | {"s": text("erased")}),
                Write("ConditionCheck", SCORES, key("b", "1"), "attribute_exists(pk)"),
            ]
        )
    assert list(db.scan(PLAYERS)) == [before]
    assert aws.take(SWEEP) == []


@pytest.mark.parametrize("on_index", [False, True])
@pytest.mark.parametrize("descending", [False, True])
def test_queries_agree_with_a_sorted_list(db, on_index, descending):
    rng = random.Random(1)
    partition, sort = ("g", "o") if on_index else ("pk", "sk")
    items = {}
    for _ in range(250):
        item = key(rng.choice("abc"), str(rng.randrange(60)))
        name = item["pk"]["S"], item["sk"]["S"]
        if rng.random() < 0.2:
            items.pop(name, None)
            db.write(Write("Delete", SCORES, item))
            continue
        if rng.random() < 0.9:
            item |= {"g": text(rng.choice("abc")), "o": text(str(rng.randrange(60)))}
        items[name] = item
        db.write(put(SCORES, item))
    rows = sorted(
        (item for item in items.values() if item.get(partition) == text("b")),
        key=lambda item: (item[sort]["S"], item["pk"]["S"], item["sk"]["S"]),
        reverse=descending,
    )
    pivot = rows[len(rows) // 2][sort]["S"][0]
    for condition, holds in {
        "{} = :s": lambda value: value == pivot,
        "{} < :s": lambda value: value < pivot,
        "{} <= :s": lambda value: value <= pivot,
        "{} > :s": lambda value: value > pivot,
        "{} >= :s": lambda value: value >= pivot,
        "{} BETWEEN :s AND :s": lambda value: value == pivot,
        "begins_with({}, :s)": lambda value: value.startswith(pivot),
    }.items():
        for limit in (None, 3):
            found = db.query(
                SCORES,
                f"{partition} = :p AND {condition.format(sort)}",
                {":p": text("b"), ":s": text(pivot)},
                on_index=on_index,
                descending=descending,
                limit=limit,
            )
            assert list(found) == [row for row in rows if holds(row[sort]["S"])][:limit], condition


def test_long_results_come_whole_and_in_numeric_order_without_unprojected_attributes(db):
    keys = [{"i": text(f"g{n}"), "p": text("p"), "c": number(n)} for n in range(230)]
    for item in keys:
        db.write(put(GAMES, item | {"b": {"B": b"board"}}))
    assert list(db.query(GAMES, "p = :p", {":p": text("p")}, on_index=True)) == keys
    backwards = db.query(GAMES, "p = :p", {":p": text("p")}, on_index=True, descending=True)
    assert list(backwards) == keys[::-1]
    assert len({item["i"]["S"] for item in db.scan(GAMES)}) == 230
    ids = [{"i": item["i"]} for item in keys]
    db.delete_many(GAMES, ids[5:])
    assert len(db.get_many(GAMES, ids)) == 5


def test_moto_sees_only_the_items_that_a_request_names_and_keeps_none(db, monkeypatch):
    for n in range(200):
        db.write(put(SCORES, key("a", f"{n:03}")))
    made, make = [], MotoItem.__init__
    monkeypatch.setattr(MotoItem, "__init__", lambda *a, **k: made.append(1) or make(*a, **k))
    db.transact([put(SCORES, key("a", "100")), put(SCORES, key("a", "new"))])
    after = {":p": text("a"), ":s": text("150")}
    assert len(list(db.query(SCORES, "pk = :p AND sk > :s", after, limit=2))) == 2
    assert len(made) < 10
    assert MotoItem.instances_tracked == []


def test_a_worker_gets_only_the_records_that_its_filters_pass(aws, db):
    for status in ("playing", "won", "won"):
        db.write(put(GAMES, {"i": text("g"), "s": text(status), "b": {"B": b"\xff"}}))
    [record] = aws.take(RECORD)
    assert record["eventName"] == "MODIFY"
    assert record["dynamodb"]["Keys"] == {"i": text("g")}
    assert record["dynamodb"]["NewImage"]["b"] == {"B": "/w=="}
    assert "OldImage" not in record["dynamodb"]
    assert aws.take(RECORD) == aws.take(SWEEP) == []


def test_expiry_deletes_what_is_due_and_streams_the_removal(aws, db):
    tombstone = key("p", "me") | {"s": text("erased"), "x": number(100)}
    kept = [key("q", "later") | {"x": number(200)}, key("q", "no longer expiring")]
    for item in [tombstone, kept[1] | {"x": number(1)}, *kept]:
        db.write(put(PLAYERS, item))
    aws.take(SWEEP)
    aws.expire(100_001)
    assert list(db.scan(PLAYERS)) == kept
    [record] = aws.take(SWEEP)
    assert (record["eventName"], record["dynamodb"]["OldImage"]) == ("REMOVE", tombstone)
    assert record["userIdentity"]["type"] == "Service"


def test_a_rotated_secret_keeps_its_previous_value(aws):
    keys = aws.backend().keys
    first = keys.current()
    keys.rotate()
    assert keys.current() != first
    assert aws.backend().keys.find(first.id) == first.secret


def test_what_is_not_offered_is_refused_by_name(aws):
    with pytest.raises(ClientError, match="ListTables is not offered"):
        aws.clients("dynamodb", Config()).list_tables()


def test_racing_transactions_on_two_tables_lose_no_write(db):
    def count(n):
        tables = (PLAYERS, SCORES) if n % 2 else (SCORES, PLAYERS)
        one = {":one": number(1)}
        db.transact(Write("Update", t, key("a", "b"), None, one, "ADD n :one") for t in tables)
        db.write(put(GAMES, {"i": text(str(n))}))

    with ThreadPoolExecutor(16) as pool:
        list(pool.map(count, range(100)))
    assert [db.get(table, key("a", "b"))["n"] for table in (PLAYERS, SCORES)] == [number(100)] * 2
    assert len(list(db.scan(GAMES))) == 100
