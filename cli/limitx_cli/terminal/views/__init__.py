"""Hints, reviews and other results as lines of text, for any game."""
