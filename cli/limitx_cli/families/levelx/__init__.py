"""Level X."""
