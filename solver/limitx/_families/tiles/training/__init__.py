"""Training a network for the tile games by self-play."""
