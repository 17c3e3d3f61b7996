"""The clue types: a module for each, and the table that names them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from operator import attrgetter

from puzzlelens_solver.clues.anti_king import AntiKing
from puzzlelens_solver.clues.anti_knight import AntiKnight
from puzzlelens_solver.clues.arrow import Arrow
from puzzlelens_solver.clues.base import CONSTRAINTS, Clue, Constraint, Geometry, WrittenRule
from puzzlelens_solver.clues.cage import Cage
from puzzlelens_solver.clues.diagonal import Diagonal
from puzzlelens_solver.clues.dots import AllDotsGiven, BlackDot, NonConsecutive, WhiteDot
from puzzlelens_solver.clues.extra_region import ExtraRegion
from puzzlelens_solver.clues.killer import Killer
from puzzlelens_solver.clues.less_than import LessThan
from puzzlelens_solver.clues.little_killer import LittleKiller
from puzzlelens_solver.clues.parity import Even, Odd
from puzzlelens_solver.clues.region import Region
from puzzlelens_solver.clues.sandwich import Sandwich
from puzzlelens_solver.clues.skyscraper import Skyscraper
from puzzlelens_solver.clues.thermo import Thermo
from puzzlelens_solver.clues.x_sum import XSum
from puzzlelens_solver.clues.xv import XV, AllXVGiven
from puzzlelens_solver.errors import UsageError

__all__ = [
    "CONSTRAINTS",
    "TYPES",
    "WRITTEN_RULES",
    "Arrow",
    "Cage",
    "Clue",
    "Constraint",
    "Geometry",
    "WrittenRule",
    "constraint",
    "in_order",
    "rule_names",
    "type_named",
]

# In the order in which a puzzle keeps its constraints. Stored puzzles are known by their JSON, so never swap two rows.
_TABLE: tuple[type[Constraint], ...] = (
    Killer,
    Region,
    ExtraRegion,
    Diagonal,
    Thermo,
    LessThan,
    WhiteDot,
    BlackDot,
    XV,
    Even,
    Odd,
    AntiKnight,
    AntiKing,
    NonConsecutive,
    AllDotsGiven,
    AllXVGiven,
    Skyscraper,
    Sandwich,
    XSum,
    LittleKiller,
)

CONSTRAINTS.update({each.type: each for each in _TABLE})
TYPES: dict[str, type[Clue]] = {Cage.type: Cage, Arrow.type: Arrow, **CONSTRAINTS}
WRITTEN_RULES: tuple[str, ...] = tuple(each.type for each in _TABLE if issubclass(each, WrittenRule))

_RANKS = {name: rank for rank, name in enumerate(CONSTRAINTS)}


constraint = Constraint.of


def type_named(name: str) -> str | None:
    """The type of that name, in any case and however its words are joined."""
    return next((type for type in TYPES if _letters(type) == _letters(name)), None)


def rule_names(names: str | Iterable[str], allowed: Sequence[str] = WRITTEN_RULES) -> tuple[str, ...]:
    """The types that a user names, in a list or with commas between them. Raises UsageError."""
    typed = [name.strip() for each in ([names] if isinstance(names, str) else names) for name in str(each).split(",")]
    named = {type_named(name): name for name in typed if name}
    for type, name in named.items():
        if type not in allowed:
            raise UsageError(f"The rule {name!r:.40} is not one of {', '.join(allowed)}.")
    return tuple(type for type in allowed if type in named)


def in_order(clues: Iterable[Clue]) -> tuple[Clue, ...]:
    """Cages, arrows, and then each constraint once, by type and then by cells."""
    clues = list(clues)
    constraints = {clue for clue in clues if isinstance(clue, Constraint)}
    return (
        *sorted((clue for clue in clues if isinstance(clue, Cage)), key=attrgetter("cells")),
        *sorted(clue for clue in clues if isinstance(clue, Arrow)),
        *sorted(constraints, key=lambda each: (_RANKS[each.type], each.cells, each.total or 0)),
    )


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))
