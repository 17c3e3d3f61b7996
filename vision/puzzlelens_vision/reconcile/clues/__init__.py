"""A module for each family of clues, which turns the evidence for it into questions."""
