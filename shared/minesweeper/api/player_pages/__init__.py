"""Routes for players' public pages."""
