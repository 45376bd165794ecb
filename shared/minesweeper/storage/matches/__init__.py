"""The matches table: matches, their watchers, the queue for duels, and ratings."""
