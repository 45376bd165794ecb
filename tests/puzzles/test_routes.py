import json

import pytest

from minesweeper.api.personal_data import export
from minesweeper.service.personal_data.rebuild import rebuild
from minesweeper.service.puzzles import answers, mistakes, start
from minesweeper.storage.players.rate_limits import RateLimit
from tests.support.api.client import TWO_MINES, expect, refused
from tests.support.api.faults import WRITES, faulty_site
from tests.support.api.puzzles import answer, safe_cells, take, unsafe_cells
from tests.support.api.site import DAY, MINUTE

UNTRIED = {"rating": 1500, "solved": 0, "tried": 0}


def standing(guest):
    return expect(guest.get("/v1/me"))["puzzles"]


def blunder(guest):
    return guest.play(guest.start(layout=TWO_MINES), ("reveal", 2, 0), ("reveal", 0, 0))


def lose_a_coin_toss(guest):
    return guest.play(guest.start(layout=["*.", "..", ".."]), ("reveal", 2, 0), ("reveal", 0, 0))


def ask_for_mistake(guest):
    return guest.post("/v1/puzzles", theme="my_mistakes")


def while_judging(monkeypatch, happen):
    judge = answers.judge

    def interrupted(*cell):
        monkeypatch.setattr(answers, "judge", judge)
        happen()
        return judge(*cell)

    monkeypatch.setattr(answers, "judge", interrupted)


def test_a_puzzle_shows_only_its_position_and_its_id_does_not_follow_from_the_seed(site, ada):
    site.next_seed = "same"
    first = take(ada, " Chain ")
    site.next_seed = "same"
    second = take(ada, "chain")
    assert first.keys() == {"id", "rows", "cols", "mines", "board", "theme", "rating", "game_id"}
    assert set("".join(first["board"])) <= set("#012345678")
    assert first != second == first | {"id": second["id"], "theme": "chain", "game_id": None}
    assert standing(ada) == UNTRIED


def test_a_right_answer_raises_the_rating_and_a_wrong_one_lowers_it(site, ada):
    puzzle = take(ada)
    cell = safe_cells(puzzle)[-1]
    right = expect(answer(ada, puzzle, cell))
    assert (right["correct"], right["safe"]) == (True, safe_cells(puzzle))
    assert cell in right["steps"][-1]["safe"]
    assert right["rating"] == 1500 + right["rating_change"] > 1500

    puzzle = take(ada)
    wrong = expect(answer(ada, puzzle, unsafe_cells(puzzle)[0]))
    assert not wrong["correct"]
    assert wrong["rating"] == right["rating"] + wrong["rating_change"] < right["rating"]
    rebuild(site.backend)
    assert standing(ada) == {"rating": wrong["rating"], "solved": 1, "tried": 2}
    assert "puzzles" not in expect(site.http.get(f"/v1/players/{ada.id}"))


def test_the_first_answer_counts(ada):
    puzzle, other = take(ada), take(ada)
    first = expect(answer(ada, puzzle, unsafe_cells(puzzle)[0]))
    expect(answer(ada, other, safe_cells(other)[0]))
    assert expect(answer(ada, puzzle, safe_cells(puzzle)[0])) == first
    assert standing(ada)["tried"] == 2


def test_of_two_answers_at_once_the_first_stored_counts(ada, monkeypatch):
    puzzle, first = take(ada), []
    wrong = unsafe_cells(puzzle)[0]
    while_judging(monkeypatch, lambda: first.append(expect(answer(ada, puzzle, wrong))))
    assert [expect(answer(ada, puzzle, safe_cells(puzzle)[0]))] == first
    assert standing(ada) == {"rating": first[0]["rating"], "solved": 0, "tried": 1}


def test_answers_to_two_puzzles_at_once_both_count(ada, monkeypatch):
    one, other, load = take(ada), take(ada), answers.progress.load

    def load_then_answer(*player):
        monkeypatch.setattr(answers.progress, "load", load)
        before = load(*player)
        expect(answer(ada, other, safe_cells(other)[0]))
        return before

    monkeypatch.setattr(answers.progress, "load", load_then_answer)
    last = expect(answer(ada, one, safe_cells(one)[0]))
    assert standing(ada) == {"rating": last["rating"], "solved": 2, "tried": 2}


@pytest.mark.parametrize("fault", ["throttle", "timeout", "lost_reply"])
def test_a_passing_fault_counts_an_answer_once(fault):
    site, faults = faulty_site()
    puzzle, pending = take(ada := site.guest()), [fault]
    faults.choose = lambda operation, _: pending.pop() if pending and operation in WRITES else None
    result = expect(answer(ada, puzzle, safe_cells(puzzle)[0]))
    assert faults.injected[fault] == 1
    assert standing(ada) == {"rating": result["rating"], "solved": 1, "tried": 1}


def test_a_slip_is_no_answer(ada):
    puzzle = take(ada, "one_number")
    row = next(at for at, line in enumerate(puzzle["board"]) if line.strip("#"))
    col = next(at for at, shown in enumerate(puzzle["board"][row]) if shown != "#")
    for cell, cause in (((row, col), "is open"), ((7, 0), "0 to 6"), ((0, -1), "0 to 6")):
        assert cause in refused(answer(ada, puzzle, cell), 422, "invalid_request")["detail"]
    assert (
        "one_number"
        in refused(ada.post("/v1/puzzles", theme="hard"), 422, "invalid_request")["detail"]
    )
    assert expect(answer(ada, puzzle, safe_cells(puzzle)[0]))["correct"]


def test_a_puzzle_is_its_players_alone_and_lasts_a_week(site, ada, bob):
    puzzle = take(ada)
    cell = safe_cells(puzzle)[0]
    refused(answer(bob, puzzle, cell), 404, "not_found")
    site.now += 7 * DAY
    ada.refresh()
    refused(answer(ada, puzzle, cell), 404, "not_found")
    site.aws.expire(site.now + MINUTE)
    assert puzzle["id"] not in json.dumps(site.everything())


def test_puzzles_are_rate_limited(site, ada, bob, monkeypatch):
    monkeypatch.setattr(start, "PUZZLES_PER_PLAYER", RateLimit(2, MINUTE))
    take(ada), take(ada), take(bob)
    refused(reply := ada.post("/v1/puzzles"), 429, "rate_limited")
    assert reply.headers["retry-after"] == "60"
    site.now += MINUTE
    take(ada)


def test_an_answer_on_its_way_stores_nothing_for_an_erased_player(site, ada, monkeypatch):
    puzzle = take(ada)
    while_judging(monkeypatch, lambda: expect(ada.delete("/v1/me"), 202))
    assert answer(ada, puzzle, safe_cells(puzzle)[0]).status_code == 401
    assert [item["sk"]["S"] for item in site.items("players")].count("puzzle-progress") == 0


def test_the_export_has_puzzles_but_no_solution(ada):
    game = lose_a_coin_toss(ada)
    refused(ask_for_mistake(ada), 404, "not_found")
    answered, waiting = take(ada), take(ada)
    result = expect(answer(ada, answered, safe_cells(answered)[0]))
    data = expect(ada.get("/v1/me/export"))["data"]
    given = {name: result[name] for name in ("row", "col", "rating", "rating_change")}
    made = {"created_at": data["puzzles"][0]["created_at"]}
    assert {it["id"]: it for it in data["puzzles"]} == {
        answered["id"]: answered | made | {"answer": given},
        waiting["id"]: waiting | made | {"answer": None},
    }
    assert data["profile"][0]["puzzles"] == standing(ada)
    assert data["reviewed_games"] == [{"game_id": game["id"]}]


def test_a_mistake_comes_back_until_it_is_solved_and_is_unrated(site, ada, bob):
    older = blunder(ada)
    site.now += 1000
    newer = blunder(ada)
    lose_a_coin_toss(ada), site.win(ada, 5000), ada.start()
    refused(ask_for_mistake(bob), 404, "not_found")
    for game in (newer, older):
        for cell, correct in (((0, 0), False), ((0, 1), True)):
            puzzle = take(ada, "my_mistakes")
            assert puzzle == {
                "id": puzzle["id"],
                "rows": 3,
                "cols": 4,
                "mines": 2,
                "board": ["####", "1111", "0000"],
                "theme": "my_mistakes",
                "rating": None,
                "game_id": game["id"],
            }
            result = expect(answer(ada, puzzle, cell))
            assert (result["correct"], result["rating_change"]) == (correct, 0)
    refused(ask_for_mistake(ada), 404, "not_found")
    assert standing(ada) == UNTRIED


def test_a_mistake_is_shown_without_flags_and_before_its_chord(ada):
    moves = ("reveal", 2, 0), ("flag", 0, 1), ("chord", 1, 1)
    assert ada.play(ada.start(layout=TWO_MINES), *moves)["status"] == "lost"
    assert take(ada, "my_mistakes")["board"] == ["####", "1111", "0000"]


def test_a_long_search_goes_on_where_it_stopped(site, ada, monkeypatch):
    game = blunder(ada)
    for _ in range(2):
        site.now += 1000
        lose_a_coin_toss(ada)
    monkeypatch.setattr(mistakes, "SEARCH_STEPS", 1)
    for _ in range(2):
        refused(ask_for_mistake(ada), 429, "rate_limited")
    assert take(ada, "my_mistakes")["game_id"] == game["id"]


def test_only_recent_games_are_searched_and_remembered(site, ada, monkeypatch):
    monkeypatch.setattr(mistakes, "RECENT_GAMES", 1)
    blunder(ada)
    for _ in range(2):
        site.now += 1000
        last = lose_a_coin_toss(ada)
        refused(ask_for_mistake(ada), 404, "not_found")
    assert expect(ada.get("/v1/me/export"))["data"]["reviewed_games"] == [{"game_id": last["id"]}]


def test_puzzles_go_on_from_page_to_page_of_the_export(ada, monkeypatch):
    monkeypatch.setattr(export, "PAGE_RECORDS", 2)
    taken, found, cursor = [take(ada)["id"] for _ in range(4)], [], {}
    for _ in range(3):
        page = expect(ada.get("/v1/me/export", **cursor))
        found += [puzzle["id"] for puzzle in page["data"]["puzzles"]]
        cursor = {"cursor": page["cursor"]}
    assert (found, page["cursor"]) == (sorted(taken), None)
