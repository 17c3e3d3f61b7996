"""A collection of digitised puzzles: a folder with one SQLite database and an HTML report.

`run` fills the `store`, `review` records what a person decides, and `export` and `report` write it out.
"""

from puzzlelens.collection.store.collection import ChangedError, Collection
from puzzlelens.collection.store.database import CollectionError, is_collection
from puzzlelens.collection.store.stored import Stored, StoredPage

__all__ = ["ChangedError", "Collection", "CollectionError", "Stored", "StoredPage", "is_collection"]
