"""What all games share: rules, games and their files, families, and the options of a search."""
