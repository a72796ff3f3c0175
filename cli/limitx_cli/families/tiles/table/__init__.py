"""A table of a tile game, where everyone places the same tile on a board of their own."""
