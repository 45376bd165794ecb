"""The scores table: stats, best times and rank counters."""
