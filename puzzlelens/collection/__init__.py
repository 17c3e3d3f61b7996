"""A shelf of digitised puzzles: a folder with one SQLite database and an HTML report.

`run` fills it: `discovery` finds the pages, `planning` picks those left to read, one of the `executors` reads them and
`saving` stores them. `store` reads it, for `export` and the `report`. `review` records what a person decides.
"""

from puzzlelens.collection.database import CollectionError
from puzzlelens.collection.store import ChangedError, Collection
from puzzlelens.collection.stored import Stored, StoredPage

__all__ = ["ChangedError", "Collection", "CollectionError", "Stored", "StoredPage"]
