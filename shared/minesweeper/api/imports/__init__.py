"""Importing recordings."""
