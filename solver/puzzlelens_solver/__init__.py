"""The puzzles, their rules and their solving. Knows nothing of pictures.

Internal to puzzlelens: programs use the `puzzlelens` package.
"""

__all__: list[str] = []
