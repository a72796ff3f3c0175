"""From what is best to playing better: verdicts, puzzles, drills and progress."""
