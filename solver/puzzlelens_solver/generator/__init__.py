"""New puzzles: quick drafts around a random solution, and finished ones that logic solves."""
