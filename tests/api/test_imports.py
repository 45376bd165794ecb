from tests.support.api.client import expect
from tests.support.games.recordings import Play, evf, upload


def test_a_recording_is_imported_once(guest):
    game = expect(upload(guest, evf(Play())), 201)
    assert (game["imported"]["format"], game["result"]["time_ms"]) == ("evf", 1500)
    assert expect(upload(guest, evf(Play()))) == game
    expect(upload(guest, evf(Play())[:-9]), 422)
