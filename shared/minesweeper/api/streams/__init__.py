"""Workers that read a table's stream."""
