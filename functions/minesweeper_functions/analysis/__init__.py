"""Handlers for analysis, hints and sharing."""
