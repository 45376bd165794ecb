"""The export and erasure of all that is stored about a player."""
