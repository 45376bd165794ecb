"""Keeping the leaderboards clean."""
