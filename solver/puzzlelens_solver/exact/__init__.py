"""Exact solving: whether a puzzle has no solution, one or several, and which clues conflict."""
