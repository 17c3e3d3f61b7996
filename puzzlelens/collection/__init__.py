"""A shelf of digitised puzzles: a folder with one SQLite database and an HTML report.

`run` fills it: `discovery` finds the pages, one of the `executors` reads them and `saving` stores them.
`Collection` reads it, for review, `report` and `export`.
"""

from puzzlelens.collection.database import CollectionError
from puzzlelens.collection.store import Collection
from puzzlelens.collection.stored import Stored

__all__ = ["Collection", "CollectionError", "Stored"]
