"""How people play the tile games."""
