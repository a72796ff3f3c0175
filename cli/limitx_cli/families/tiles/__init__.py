"""Limit and Take It Easy."""
