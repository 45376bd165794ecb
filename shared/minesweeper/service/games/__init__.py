"""Starting, playing and listing games."""
