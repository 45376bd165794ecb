"""Running on an outside AWS emulator."""
