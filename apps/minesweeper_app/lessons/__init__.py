"""The web client's lessons. The engine plays them here, so the browser needs no solver."""
