"""The terminal client on a server, through its public API alone."""
