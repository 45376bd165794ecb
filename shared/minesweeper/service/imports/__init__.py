"""Reading desktop programs' recordings, and keeping them as games."""
