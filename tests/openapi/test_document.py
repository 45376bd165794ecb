import re

import pytest
from typing_extensions import TypedDict

from minesweeper.api.games.replies import Game
from minesweeper.api.http.openapi import document
from minesweeper.api.http.openapi_examples import BODY_EXAMPLES
from minesweeper.api.http.openapi_schemas import components
from minesweeper.api.routes import ROUTES


@pytest.mark.parametrize("name", BODY_EXAMPLES)
def test_the_server_takes_each_example_body(name):
    [route] = [route for route in ROUTES if route.name == name]
    for body in BODY_EXAMPLES[name].values():
        route.takes.model_validate(body)


def test_just_the_instants_of_a_game_are_marked_as_such(site, ada):
    game = site.win(ada, 5000) | {"expires_at": ada.start()["expires_at"]}
    instants = {name for name in game if re.fullmatch(r"\d{4}-.*T.*Z", str(game[name]))}
    fields = document()["components"]["schemas"]["PlayedGame"]["properties"]
    assert instants == {name for name in fields if "date-time" in str(fields[name])}


def test_two_types_of_one_name_are_refused():
    with pytest.raises(ValueError, match="named Game"):
        components([Game, TypedDict("Game", {"other": int})])
