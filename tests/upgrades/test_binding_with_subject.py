"""A stored binding that names its Cognito user still signs in, and erasure deletes that user."""

import json
from dataclasses import replace
from pathlib import Path
from unittest.mock import Mock

from minesweeper.storage.dynamo.database import Write
from minesweeper.storage.dynamo.schema import PLAYERS
from minesweeper.storage.players.user_pool import UserPool
from tests.support.api.client import Guest, expect

THEN = json.loads((Path(__file__).with_name("fixtures") / "binding-with-subject.json").read_text())


def test_it_signs_in_and_is_erased_with_its_user(site):
    for item in THEN["players"]:
        site.backend.db.write(Write("Put", PLAYERS, item))
    cognito = Mock()
    pool = UserPool(cognito, THEN["pool_id"])
    # Without the pool, so that this sign-in cannot be what stores the subject.
    player = Guest(site.http, session=expect(site.sign_in(THEN["subject"], pool.issuer)))
    assert player.id == THEN["player_id"]

    site.backend = replace(site.backend, user_pool=pool)
    expect(player.delete("/v1/me"), 202)
    site.settle()
    user = {"UserPoolId": THEN["pool_id"], "Username": THEN["subject"]}
    cognito.call.assert_called_once_with("admin_delete_user", user)
