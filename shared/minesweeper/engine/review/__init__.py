"""Reviewing a win for signs that no person played it."""
