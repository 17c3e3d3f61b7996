"""From a grid's pixels to evidence: probabilities for each digit, border, mark and piece of an arrow."""
