"""Styled text and tables for a terminal, with no knowledge of any game."""
