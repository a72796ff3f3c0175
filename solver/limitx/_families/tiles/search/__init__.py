"""The engine of the tile games, and the referee of other players."""
