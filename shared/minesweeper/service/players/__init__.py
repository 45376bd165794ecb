"""Sessions, profiles, names and roles."""
