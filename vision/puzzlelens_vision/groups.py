"""Connected groups."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import TypeVar

Member = TypeVar("Member", bound=Hashable)


def groups(members: Iterable[Member], joins: Iterable[tuple[Member, Member]]) -> list[tuple[Member, ...]]:
    """The members in groups that the joins connect. Groups, and members within them, keep their order."""
    leaders = {member: member for member in members}

    def leader(member: Member) -> Member:
        while leaders[member] != member:
            leaders[member] = member = leaders[leaders[member]]
        return member

    for one, other in joins:
        leaders[leader(one)] = leader(other)
    found: dict[Member, list[Member]] = {}
    for member in leaders:
        found.setdefault(leader(member), []).append(member)
    return [tuple(group) for group in found.values()]
