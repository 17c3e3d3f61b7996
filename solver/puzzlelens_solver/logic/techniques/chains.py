"""Alternating chains: a single line of links, each implying the next, with no branching and no backtracking.

Either a chain's first premise holds a true candidate, or its last link takes effect. What both rule out is removed.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from puzzlelens_solver.candidates.board import Board, Mask, members, union
from puzzlelens_solver.logic.position import Deduction, Deductions, Position
from puzzlelens_solver.logic.techniques.almost_locked import almost_locked_sets
from puzzlelens_solver.logic.techniques.links import Link, clues_of, describe_chain
from puzzlelens_solver.logic.techniques.neighbours import against, clashes_through

MAX_LINKS = 12  # a longer chain cannot be followed on paper
MAX_LINKED_FILLINGS = 1_000


def x_chain(position: Position) -> Deductions:
    """One digit, from house to house."""
    board = position.board
    splits = [(twin & -twin, twin & twin - 1) for digit in board.digits for twin in position.conjugate_pairs(digit)]
    links = [
        link._replace(against=link.against & ~board.whole_cells(link.outcome)) for link in _either_way(board, splits)
    ]
    return _chains(position, links, board.clashes)


def xy_chain(position: Position) -> Deductions:
    """From one cell with two candidates to the next."""
    return _chains(position, _either_way(position.board, _cell_splits(position)), position.board.clashes)


def alternating_chain(position: Position) -> Deductions:
    """Any mix of those links, a digit's places in a box and a line taken together, and rules with fillings."""
    return _chains(position, *_mixed_links(position))


def als_chain(position: Position) -> Deductions:
    links, clashes = _mixed_links(position)
    for own, lost in almost_locked_sets(position):
        for digit in lost if len(lost) > 2 else ():
            premise = own & position.board.of_digit[digit]
            links.append(Link(premise, own ^ premise, union(lost.values()) ^ lost[digit]))
    return _chains(position, links, clashes)


def _cell_splits(position: Position) -> list[tuple[Mask, Mask]]:
    return [(pair & -pair, pair & pair - 1) for pair in position.pairs]


def _house_splits(position: Position) -> Iterator[tuple[Mask, Mask]]:
    """A digit's places in a house, where they fall into two parts that each lie in one more house."""
    board = position.board
    for of_digit in board.of_digit.values():
        for house in board.houses:
            homes = position.candidates & of_digit & house.mask
            parts = [part for other in board.houses if (part := homes & other.mask) and part != homes]
            yield from (
                (part, homes ^ part) for part in parts if homes ^ part in parts or (homes ^ part).bit_count() == 1
            )


def _either_way(board: Board, splits: Iterable[tuple[Mask, Mask]], clashes: list[Mask] | None = None) -> list[Link]:
    ways = dict.fromkeys(way for first, second in splits for way in ((first, second), (second, first)))
    return [Link(premise, outcome, against(outcome, clashes or board.clashes)) for premise, outcome in ways]


def _mixed_links(position: Position) -> tuple[list[Link], list[Mask]]:
    """The links, and what each candidate rules out once the rules on its cell are taken into account."""
    board, through_clues = position.board, []
    fits = [fit for fit in position.fits if fit.is_open and fit.fillings and len(fit.fillings) <= MAX_LINKED_FILLINGS]
    clashes = clashes_through(position, fits)
    # A ban is too weak to be a strong link; it only connects two of them.
    for fit in (fit for fit in fits if fit.form != "ban"):
        own = fit.own & position.open
        places = (own & of_digit & house.mask for of_digit in board.of_digit.values() for house in board.houses)
        for premise in dict.fromkeys([*(1 << candidate for candidate in members(own)), *filter(None, places)]):
            left = union(each for each in fit.fillings or () if not each & premise)
            if left and (lost := position.candidates & fit.leaves & ~left & ~premise):
                through_clues.append(Link(premise, own & left, lost, fit))
    return _either_way(board, (*_cell_splits(position), *_house_splits(position)), clashes) + through_clues, clashes


def _chains(position: Position, links: list[Link], clashes: list[Mask]) -> Deductions:
    """The shortest chains that remove something and can be told in a sentence."""
    starting: dict[Mask, list[Link]] = {}
    for link in links:
        starting.setdefault(link.premise, []).append(link)
    by_highest: dict[int, list[Mask]] = {}
    for premise in starting:
        by_highest.setdefault(premise.bit_length() - 1, []).append(premise)
    premises = list(starting)
    number = {premise: index for index, premise in enumerate(premises)}

    def set_off_by(false: Mask) -> list[int]:
        nearby = (premise for each in members(false & position.open) for premise in by_highest.get(each, ()))
        return [number[premise] for premise in nearby if not premise & ~false]

    # reaches[k][p]: what some chain of at most k + 1 links rules out when premise p is false.
    reaches = [[union(link.against for link in starting[premise]) & position.candidates for premise in premises]]
    onward = [list({n for link in starting[premise] for n in set_off_by(link.against)}) for premise in premises]
    if_true = [against(premise, clashes) for premise in premises]

    def trace(start: int, target: Mask) -> list[Link]:
        chain = []
        for reach in reaches[-2::-1]:
            link, start = next(
                (link, n) for link in starting[premises[start]] for n in set_off_by(link.against) if reach[n] & target
            )
            chain.append(link)
        return [*chain, next(link for link in starting[premises[start]] if link.against & target)]

    tried = [0] * len(premises)
    while len(reaches) <= MAX_LINKS:
        last = reaches[-1]
        is_described = False
        hits = [(start, lost) for start, reach in enumerate(last) if (lost := reach & if_true[start] & ~tried[start])]
        for start, lost in sorted(hits, key=lambda hit: premises[hit[0]].bit_count()):
            tried[start] |= lost
            chain = trace(start, lost & -lost)
            remove = lost & chain[-1].against
            if reason := describe_chain(position, chain, remove):
                is_described = True
                because = union(link.premise | link.outcome for link in chain) & ~remove
                yield Deduction(reason, remove, because, about=clues_of(position, chain, remove))
        if is_described:
            return
        reaches.append([reach | union([last[n] for n in nexts]) for reach, nexts in zip(last, onward, strict=True)])
        if reaches[-1] == last:
            return
