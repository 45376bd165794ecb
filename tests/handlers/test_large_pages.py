from minesweeper.service.games.history import MAX_PAGE_BYTES
from tests.support.api.client import expect


def test_a_page_of_huge_games_is_bounded_by_its_bytes_and_the_cursor_reaches_them_all(site, ada):
    sizes = [{"rows": 100, "cols": 100, "mines": mines} for mines in (5000, 9000, 5000, 3000)]
    made = [site.lose(ada, **size) for size in [*sizes, {"difficulty": "expert"}] * 2]
    reply = ada.get("/v1/games", status="finished", limit=50)
    assert MAX_PAGE_BYTES / 2 < len(reply.content) <= MAX_PAGE_BYTES
    assert expect(reply)["cursor"] is not None
    listed = ada.games("finished", limit=50)
    assert [game["id"] for game in listed] == [game["id"] for game in reversed(made)]


def test_fifty_expert_games_still_come_in_one_page(site, ada):
    for _ in range(50):
        site.lose(ada, difficulty="expert")
    page = expect(ada.get("/v1/games", status="finished", limit=50))
    assert (len(page["games"]), page["cursor"]) == (50, None)
