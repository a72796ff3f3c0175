"""Take it to the Limit! and Take It Easy!, the games of hexagonal tiles."""
