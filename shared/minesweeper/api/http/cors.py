"""What pages on other origins may send and read, the same from API Gateway and the local server."""

from minesweeper.api.routes import ROUTES

METHODS = sorted({route.method for route in ROUTES})
REQUEST_HEADERS = ["Authorization", "Content-Type", "Idempotency-Key"]
EXPOSED_HEADERS = ["Location", "Retry-After"]
# The most that API Gateway allows: a preflight in mid-game costs the player a round trip.
MAX_AGE_SECONDS = 86400
