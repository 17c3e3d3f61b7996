"""Puzzles as they look in print."""
