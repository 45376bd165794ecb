from minesweeper.api.call import Request
from minesweeper.api.endpoint import endpoint
from minesweeper.api.games.replay_view import replay_record
from minesweeper.api.matches import replies, requests, routes
from minesweeper.api.replies import PlayerName
from minesweeper.engine.computer import play_out
from minesweeper.service.ids import fingerprint
from minesweeper.service.matches.seats import deal_from


@endpoint(routes.COMPUTER_GAME)
def handler(request: Request[requests.ComputerGameRequest]) -> replies.ComputerGame:
    difficulty, pace = request.input.difficulty, request.input.pace
    seed = request.input.seed or request.backend.new_seed()
    game = play_out(deal_from(difficulty, seed), pace, seed)
    replay_id = f"computer-{fingerprint(f'{difficulty}/{pace}/{seed}')[:20]}"
    player: PlayerName = {"id": "computer", "name": f"Computer ({pace})"}
    record = replay_record(replay_id, player, difficulty, game, request.backend.clock())
    return {**record, "status": "won"}
