"""Players' public pages."""
