"""Exact analysis of positions and finished games, from what the player could see."""
