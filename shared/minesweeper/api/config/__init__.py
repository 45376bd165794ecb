"""The route that describes the server."""
