"""The routes for analysis, hints and sharing."""
