"""A table of a tile game: one to six boards that get the same tiles."""
