"""Level X, the dice game for two to four players."""
