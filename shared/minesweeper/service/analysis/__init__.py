"""Hints and sharing. The analysis itself needs only the engine."""
