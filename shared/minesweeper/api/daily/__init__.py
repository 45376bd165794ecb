"""Routes for the daily challenge."""
