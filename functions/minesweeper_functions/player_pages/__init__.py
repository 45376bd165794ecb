"""Handlers for players' public pages."""
