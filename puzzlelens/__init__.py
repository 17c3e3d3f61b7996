"""Read printed number puzzles from photos, scans and PDFs, and solve them."""
