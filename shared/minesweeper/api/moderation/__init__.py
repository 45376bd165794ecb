"""Routes for reports and for moderators."""
