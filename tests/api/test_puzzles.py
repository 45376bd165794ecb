from tests.support.api.client import expect


def test_a_puzzles_first_answer_counts(guest):
    puzzle = expect(guest.post("/v1/puzzles", theme="two_numbers"), 201)
    cell = list(divmod("".join(puzzle["board"]).index("#"), puzzle["cols"]))
    path = f"/v1/puzzles/{puzzle['id']}/answer"
    first = expect(guest.post(path, row=cell[0], col=cell[1]))
    assert first["correct"] == (cell in first["safe"])
    row, col = first["safe"][0]
    assert expect(guest.post(path, row=row, col=col)) == first
    assert expect(guest.get("/v1/me"))["puzzles"]["tried"] == 1
