"""A game's two clocks, the player's and the server's, and what their difference says."""

from __future__ import annotations

from typing import NamedTuple

from minesweeper.engine.game import Game
from minesweeper.engine.review.click_pattern import ClickPattern, median

# An outage of ten seconds, and the click or retry that follows it.
LONGEST_OUTAGE_MS = 11_000
# How much longer one move may take to arrive than another: the longest batch.
_LONGEST_BATCH_MS = 2000
_USUAL_JITTER_MS = 500


class Clocks(NamedTuple):
    logged: ClickPattern
    """By `t_ms`, where the player sent it."""
    arrived: ClickPattern | None
    """None in a game without arrivals."""
    client_timed: bool

    @staticmethod
    def of(game: Game) -> Clocks:
        logged, arrivals = ClickPattern.of(game), game.arrivals
        arrived = None if arrivals is None else logged.timed_by(arrivals)
        return Clocks(logged, arrived, game.log.client_timed)

    @property
    def by_server(self) -> ClickPattern:
        """The arrivals, or failing those the logged times."""
        return self.arrived or self.logged

    def drift_ms(self) -> int:
        """How far apart the clocks usually are, beyond a constant difference."""
        leads = self._leads_ms()
        usual = median(leads)
        return median([abs(lead - usual) for lead in leads])

    def disagree(self) -> bool:
        """Whether the arrivals show the moves one by one, at other times than `t_ms` claims."""
        return self.drift_ms() > _USUAL_JITTER_MS and not self.by_server.batched()

    def started_late(self) -> bool:
        """Whether `t_ms` leads as it does after a delayed first request: by so much, to the end.

        A script that holds back its last move loses its lead there.
        """
        leads = self._leads_ms()
        most = max(leads)
        return (
            self.client_timed
            and most <= LONGEST_OUTAGE_MS
            and leads[-1] >= max(most - _LONGEST_BATCH_MS, most // 2)
        )

    def queued(self) -> bool:
        """Whether the moves fell behind the player, as when each waits for the last one's reply."""
        leads = self._leads_ms()
        ahead, behind = max(leads), -min(leads)
        return (
            self.client_timed
            and ahead <= _LONGEST_BATCH_MS
            and behind > min(2 * ahead, _USUAL_JITTER_MS)
        )

    def _leads_ms(self) -> list[int]:
        return [a.ms - b.ms for a, b in zip(self.logged.moves, self.by_server.moves, strict=True)]
