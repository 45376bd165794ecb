"""Routes for sessions and profiles."""
