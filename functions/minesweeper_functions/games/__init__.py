"""Handlers for games and replays."""
