"""Reading what the handlers log."""

import io
from contextlib import contextmanager, redirect_stdout

from minesweeper.api import telemetry


@contextmanager
def captured_logs(monkeypatch):
    """Log lines and metrics together, as CloudWatch would get them."""
    monkeypatch.delenv("POWERTOOLS_METRICS_DISABLED", raising=False)
    logger, text = telemetry.logger(), io.StringIO()
    level, stream = logger.log_level, logger.registered_handler.setStream(text)
    logger.setLevel("INFO")
    try:
        with redirect_stdout(text):
            yield text
    finally:
        logger.setLevel(level)
        logger.registered_handler.setStream(stream)
