"""Finding players by any word of their names."""

from minesweeper.storage.players import renames
from tests.support.api.client import expect


def found(mo, typed, limit=1):
    return [player["name"] for player in mo.find(typed, limit=limit)]


def test_a_name_is_found_by_plain_letters_and_by_any_word(site, mo):
    names = [
        "Łukasz",
        "Lukasz B",
        "Søren",
        "José García López",
        "Þór Æsir",
        "🔥Jo_Łoś",
        "Иван Петров",
    ]
    ids = {name: site.guest(name).id for name in names}
    for typed, expected in {
        "lukasz": ["Łukasz", "Lukasz B"],
        "ŁUKASZ": ["Lukasz B", "Łukasz"],
        "soren": ["Søren"],
        "garcia": ["José García López"],
        "García Lo": ["José García López"],
        "lo": ["José García López", "🔥Jo_Łoś"],
        "thor": ["Þór Æsir"],
        "aesir": ["Þór Æsir"],
        "петр": ["Иван Петров"],
        f"soren #{ids['Søren'][:5]}": ["Søren"],
        "arcia": [],
    }.items():
        assert found(mo, typed) == found(mo, typed, limit=50) == expected, typed


def test_each_player_is_shown_once_and_the_whole_name_first(site, mo):
    for name in ("Uncle Sam", "Sam Samson Sam", "Sam"):
        site.guest(name)
    assert found(mo, "sam") == ["Sam", "Uncle Sam", "Sam Samson Sam"]


def test_a_rename_by_anyone_leaves_no_word_of_the_old_name(site, ada, mo):
    expect(ada.request("PATCH", "/v1/me", json={"name": "Ada King Lovelace"}))
    assert found(mo, "lovelace") == ["Ada King Lovelace"]
    ruling = mo.rule("rename", ada, name="Grace Hopper")
    assert (found(mo, "lovelace"), found(mo, "hopper")) == ([], ["Grace Hopper"])
    assert "lovelace" not in str([item.get("o") for item in site.items("players")])
    mo.undo(ruling)
    assert (found(mo, "king"), found(mo, "hopper")) == (["Ada King Lovelace"], [])
    assert renames.index_names(site.backend.db) == 0
