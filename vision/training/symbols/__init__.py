"""The readers of symbols and margins: the scraps of print that they learn from, and their networks."""
