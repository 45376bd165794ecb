"""Handlers for the daily challenge."""
