"""Checking a book for faults.

`api` reads the inputs into the grids of a `book`, and `checks` makes `findings` of them. Collections use `keys` too.
"""
