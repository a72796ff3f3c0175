"""The engine of Level X, and the referee of other players."""
