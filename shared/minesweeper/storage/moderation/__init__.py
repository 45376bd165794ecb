"""The log of rulings, players' reports, the queue of wins and the refused names."""
