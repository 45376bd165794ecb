"""Examples for the API's documents."""

from typing import Any

_PLAYER_ID = "k5xw2c7mhq4tzr3ndvab"
_GAME_ID = "e6ub3jy4sp7lfo2wgcmi"
_REFRESH_TOKEN = f"{_PLAYER_ID}.the-secret-part"
_RECORDING = (
    "A4AAAwQAAhAAAAACAAXcRXhhbXBsZQBBZGEAAAAxADIAAACAEAIAAAAAOAAIAwAAAAA4AAgEAAK8AAgACAUAArwA"
    "CAAIAgAF3AAYABgEAAXcABgAGAUABdwAGAAYAwAF3AAYABj/"
)

# By field name, for every request and reply that has such a field.
FIELD_EXAMPLES: dict[str, Any] = {
    "id": _GAME_ID,
    "game_id": _GAME_ID,
    "player_id": _PLAYER_ID,
    "name": "Ada",
    "refresh_token": _REFRESH_TOKEN,
    "expires_in": 3600,
    "mode": "classic",
    "rows": 9,
    "cols": 9,
    "mines": 10,
    "board": ["001F#####", "0012#####", "0001#####", "1112#####", *["#########"] * 5],
    "mine_cells": [[0, 3], [2, 4]],
    "time_ms": 12_480,
    "bbbv": 17,
    "rank": 1,
}

# Whole bodies, by route and then by what each shows.
BODY_EXAMPLES: dict[str, dict[str, dict[str, Any]]] = {
    "create_guest": {"named": {"name": "Ada"}},
    "refresh": {
        "renew": {"refresh_token": _REFRESH_TOKEN},
        "second_token": {"refresh_token": _REFRESH_TOKEN, "fresh": True},
    },
    "revoke": {
        "here": {"refresh_token": _REFRESH_TOKEN},
        "everywhere_else": {"refresh_token": _REFRESH_TOKEN, "others": True},
    },
    "start": {
        "preset": {"difficulty": "expert", "mode": "no_guess"},
        "custom": {"rows": 20, "cols": 40, "mines": 150},
        "layout": {"layout": ["*..*", "...."]},
    },
    "reveal": {"first_click": {"version": 0, "row": 4, "col": 4}},
    "flag": {"set": {"version": 1, "row": 0, "col": 3}},
    "import_recording": {"a_small_evf": {"data": _RECORDING}},
    "hint": {"after_a_move": {"version": 1}},
    "share": {"public": {"shared": True}, "private": {"shared": False}},
    "moves": {
        "flag_and_chord": {
            "after": 4,
            "moves": [
                {"action": "flag", "row": 0, "col": 3, "t_ms": 1840},
                {"action": "chord", "row": 1, "col": 3, "t_ms": 1905},
            ],
        },
        "warm_up": {"version": 0, "moves": [], "warm_up": True},
    },
    "sign_in": {"keep_the_guest": {"refresh_token": _REFRESH_TOKEN}, "no_guest": {}},
    "rename": {"new_name": {"name": "Ada"}},
    "follow": {"a_friend": {"player_id": _PLAYER_ID}},
    "start_daily": {"named_day": {"on": "2027-01-03"}},
    "start_puzzle": {"for_my_rating": {}, "a_theme": {"theme": "two_numbers"}},
    "answer_puzzle": {"a_cell": {"row": 0, "col": 4}},
    "create_match": {
        "four_friends": {"difficulty": "intermediate", "seats": 4, "show_boards": True}
    },
    "quick_match": {"expert": {"difficulty": "expert"}},
    "remove_player": {"a_stranger": {"player_id": _PLAYER_ID}},
    "leave_match": {"resign": {}, "from_the_lobby": {"resign": False}},
    "match_moves": {
        "reveal": {"after": 1, "moves": [{"action": "reveal", "row": 2, "col": 6, "t_ms": 730}]}
    },
    "report": {
        "a_win": {"player_id": _PLAYER_ID, "reason": "cheating", "game_id": _GAME_ID},
        "an_opponent": {"player_id": _PLAYER_ID, "reason": "cheating", "match_id": _GAME_ID},
        "a_name": {"player_id": _PLAYER_ID, "reason": "name", "note": "Poses as a moderator."},
    },
    "rule": {
        "approve": {"action": "approve", "game_ids": [_GAME_ID]},
        "a_duel": {"action": "remove", "match_id": _GAME_ID},
        "a_rating": {"action": "approve", "player_id": _PLAYER_ID, "difficulty": "expert"},
        "ban": {"action": "ban", "player_id": _PLAYER_ID, "note": "Ten wins at one pace."},
        "dismiss": {"action": "dismiss", "player_id": _PLAYER_ID, "reason": "name"},
    },
    "undo_ruling": {"with_a_note": {"note": "The wrong player."}},
}
