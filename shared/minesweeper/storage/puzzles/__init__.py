"""Puzzles, and each player's progress with them."""
