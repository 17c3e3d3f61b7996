"""What exact search and human logic share: candidates as bits, and the ways to fill a clue."""
