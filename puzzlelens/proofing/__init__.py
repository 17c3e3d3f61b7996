"""Checking a book for faults.

`api` reads the inputs into the entries of a `book`, `checks` makes `findings` of them, and `report` shows those.
Collections use `keys` too.
"""
