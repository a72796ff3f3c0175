"""The page of `limitx serve`, and the server behind it."""
