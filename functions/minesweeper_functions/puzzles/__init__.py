"""Handlers for puzzles."""
