"""Handlers for leaderboards, and the worker that records results."""
