"""Routes for games and replays."""
