"""Storing imported games."""
