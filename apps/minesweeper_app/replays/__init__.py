"""Reading replay files."""
