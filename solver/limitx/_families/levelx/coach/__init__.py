"""How people play Level X."""
