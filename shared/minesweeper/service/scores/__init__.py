"""Recording, reading and repairing stats and leaderboards."""
