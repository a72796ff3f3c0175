"""The binding of the search for a good board. Tiles and boards are as in the tile games' core."""

def improve(
    book: bytes, board: bytes, tiles: bytes, runs: int, steps: int, threads: int, seconds: float
) -> bytes:
    """The best of the full `board` and of the boards that annealing makes from `tiles`."""
