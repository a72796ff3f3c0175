"""All that the programs know of particular games: a folder for each family, behind `Family`."""
