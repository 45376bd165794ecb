"""The tables and the signing secret."""
