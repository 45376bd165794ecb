"""Restored data keeps the erasures and sign-outs of the data that it replaces."""

import pytest

from minesweeper.service.personal_data.carry_over import Missing, TooManyMissing, carry_over
from minesweeper.storage.dynamo.database import Write
from minesweeper.storage.dynamo.items import key_of
from minesweeper.storage.dynamo.schema import PLAYERS
from tests.accounts.test_signing_out import another, revoke, token_of, valid
from tests.support.api.client import expect
from tests.support.api.site import MINUTE, Site
from tests.upgrades.test_format_1 import put


def copy_of(site):
    copy = Site()
    for table, items in site.everything().items():
        for item in items:
            put(copy, table, item)
    copy.settle()
    site.now = copy.now = site.now + MINUTE
    return copy


def lose(site, *guests):
    ids = {guest.id for guest in guests}
    for item in site.items("players"):
        if item["pk"]["S"] in ids:
            site.backend.db.write(Write("Delete", PLAYERS, key_of(item)))


@pytest.mark.parametrize("tombstone_has_expired", [False, True])
def test_an_erased_player_stays_erased(site, ada, bob, tombstone_has_expired):
    expect(site.sign_in("ada", refresh_token=token_of(ada)))
    site.win(ada, 5000)
    site.win(bob, 6000)
    site.settle()
    restored = copy_of(site)
    expect(ada.delete("/v1/me"), 202)
    site.settle()
    if tombstone_has_expired:
        lose(site, ada)

    assert carry_over(site.backend.db, restored.backend.db) == (1, 0)
    restored.settle()
    assert valid(restored, token_of(ada), token_of(bob)) == [False, True]
    assert restored.ranking() == [(1, "Bob", 6000)]
    assert "Ada" not in str(restored.everything())
    assert carry_over(site.backend.db, restored.backend.db) == (0, 0)


def test_revoked_tokens_stay_revoked_and_the_device_that_revoked_them_gets_in(site, ada):
    restored = copy_of(site)
    kept = another(site, token_of(ada))
    expect(revoke(site, kept, others=True), 204)
    assert carry_over(site.backend.db, restored.backend.db) == (0, 1)
    assert valid(restored, token_of(ada), kept) == [False, True]


def test_a_pass_after_the_switch_adds_the_last_changes_and_undoes_none_made_since(site, ada, bob):
    cy = site.guest("Cy")
    first, second = another(site, token_of(ada)), another(site, token_of(ada))
    restored = copy_of(site)
    since = site.now
    carry_over(site.backend.db, restored.backend.db)
    site.now = restored.now = since + MINUTE
    expect(bob.delete("/v1/me"), 202)
    expect(revoke(site, first), 204)
    late = another(site, token_of(cy))
    newcomer, newer = restored.guest(), another(restored, token_of(ada))
    expect(revoke(restored, second), 204)

    assert carry_over(site.backend.db, restored.backend.db, since=since) == (1, 1)
    assert not any(valid(restored, token_of(bob), first, second))
    assert all(valid(restored, token_of(ada), late, token_of(newcomer), newer))


def test_the_loss_of_many_players_is_not_taken_for_their_erasure(site, ada, bob):
    lost = [site.guest() for _ in range(6)]
    restored = copy_of(site)
    lose(site, *lost)
    expect(ada.delete("/v1/me"), 202)
    before = restored.everything()
    with pytest.raises(TooManyMissing, match="6 of the 8 restored players are missing"):
        carry_over(site.backend.db, restored.backend.db)
    assert restored.everything() == before

    assert carry_over(site.backend.db, restored.backend.db, Missing.LOST) == (1, 0)
    assert valid(restored, token_of(ada), token_of(lost[0])) == [False, True]
    assert carry_over(site.backend.db, restored.backend.db, Missing.ERASED) == (6, 0)
