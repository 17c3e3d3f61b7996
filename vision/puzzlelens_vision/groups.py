"""Connected groups."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from operator import attrgetter
from typing import TypeVar

from puzzlelens_solver.model import Cell

Cells = tuple[Cell, ...]
Member = TypeVar("Member", bound=Hashable)


def groups(members: Iterable[Member], joins: Iterable[tuple[Member, Member]]) -> list[tuple[Member, ...]]:
    """The members in groups that the joins connect. Groups, and members within them, keep their order."""
    group_of = {member: [member] for member in members}
    for one, other in joins:
        larger, smaller = group_of[one], group_of[other]
        if larger is not smaller:
            if len(larger) < len(smaller):
                larger, smaller = smaller, larger
            larger += smaller
            for member in smaller:
                group_of[member] = larger
    found: dict[int, list[Member]] = {}
    for member, group in group_of.items():
        found.setdefault(id(group), []).append(member)
    return [tuple(group) for group in found.values()]


def cells_of(edges: Iterable[tuple[Cell, Cell]]) -> list[Cell]:
    """In reading order."""
    return sorted(set().union(*edges), key=attrgetter("row", "column"))


def ends_of(edge: tuple[Cell, Cell]) -> tuple[tuple[int, int], ...]:
    """The two corners of the lattice that an edge joins."""
    first, second = edge
    return (second.row, second.column), (first.row + 1, first.column + 1)
