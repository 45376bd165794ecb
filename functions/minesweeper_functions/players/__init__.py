"""Handlers for sessions and profiles."""
