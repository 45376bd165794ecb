"""The games table."""
