"""Routes for puzzles."""
