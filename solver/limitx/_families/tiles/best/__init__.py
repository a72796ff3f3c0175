"""The best board that a set of tiles can make."""
