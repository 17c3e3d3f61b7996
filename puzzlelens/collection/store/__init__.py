"""The collection's SQLite file, and the puzzles and pages that come out of it."""
