"""Routes for matches and ratings."""
