"""The colours that the pictures share, so that a seat looks the same in all of them."""

SEAT_COLOURS = ("#c62828", "#1565c0", "#2e7d32", "#8a5a00")
FAINT = "#59616e"
