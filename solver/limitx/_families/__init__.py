"""All that is particular to a game. Each folder is one `Family`."""
