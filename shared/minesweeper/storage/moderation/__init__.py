"""The log of rulings, players' reports and the moderators' queue."""
