"""What reaches into every other subject: erasing a player, and rebuilding what is derived."""
