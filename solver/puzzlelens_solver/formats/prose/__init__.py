"""Finds the rules that English text states: a setter's ruleset, the text beside a printed grid, or a title."""

from puzzlelens_solver.formats.prose.sentences import read_rules
from puzzlelens_solver.formats.prose.stated import Stated
from puzzlelens_solver.formats.prose.titles import is_only_names, read_title

__all__ = ["Stated", "is_only_names", "read_rules", "read_title"]
