"""Handlers for matches and ratings, and their workers."""
