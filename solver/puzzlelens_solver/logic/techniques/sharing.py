"""Rules that have to share cells, or the digits of a house."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations

from puzzlelens_solver.candidates.board import Board, BoardHouse, Mask, digits_of, members, union
from puzzlelens_solver.logic import naming, phrases
from puzzlelens_solver.logic.fits import FEW, Fit
from puzzlelens_solver.logic.position import About, Deduction, Deductions, Position
from puzzlelens_solver.logic.rules import MAX_FILLINGS, Form
from puzzlelens_solver.logic.steps import MAX_TEXT
from puzzlelens_solver.logic.techniques.claims import in_pieces
from puzzlelens_solver.wording import series

MAX_MEETINGS = 60_000  # pairs of fillings compared in joining one more rule to a group, about 4 ms
MAX_SHARED_FILLINGS = 3_000
MAX_COMPARED = 2 * FEW  # fillings of one rule that a player can compare with another's
MAX_SIZE_FOR_LOOSE_TRIOS = 9  # with more digits, one look at all the trios takes seconds
MAX_LISTING = MAX_TEXT - 70  # characters; the rest is for the conclusion

FitGroup = tuple[Fit, ...]


def shared_cell(forms: tuple[Form, ...], position: Position) -> Deductions:
    """Rules with cells in common: in pairs, then all that meet in one cell."""
    fits = position.open_fits(*forms)
    groups: list[FitGroup] = [(a, b) for a, b in combinations(fits, 2) if a.mask & b.mask]
    meetings = (tuple(fit for fit in fits if fit.mask & in_cell) for in_cell in position.board.in_cell)
    groups += dict.fromkeys(group for group in meetings if len(group) > 2)
    return _jointly(position, groups, "meet")


def pair(forms: tuple[Form, ...], position: Position) -> Deductions:
    """Two rules that see each other."""
    pairs = [(a, b) for a, b in combinations(position.open_fits(*forms), 2) if _reach(a) & b.own]
    return _jointly(position, pairs, "see each other")


def trio(forms: tuple[Form, ...], position: Position, max_fillings: int = MAX_FILLINGS) -> Deductions:
    most = min(max_fillings, MAX_COMPARED) if position.board.size > MAX_SIZE_FOR_LOOSE_TRIOS else max_fillings
    fits = [fit for fit in position.open_fits(*forms) if fit.fillings and len(fit.fillings) <= most]
    trios = (
        (a, b, c)
        for place, a in enumerate(fits)
        for b, c in combinations([other for other in fits[place + 1 :] if _reach(a) & other.own], 2)
        if _reach(b) & c.own
    )
    return _jointly(position, trios, "see each other")


@lru_cache(maxsize=256)
def _reach(fit: Fit) -> Mask:
    return union(fit.board.clashes[candidate] for candidate in members(fit.own ^ fit.board.alone(fit.own)))


def _jointly(position: Position, groups: Iterable[FitGroup], relation: str) -> Deductions:
    board = position.board
    for group in groups:
        left, cases, few = _together(group)
        if not (remove := position.candidates & ~left):
            continue
        scope, about = union(fit.mask for fit in group), [fit.subject for fit in group]
        who, because = f"{series(fit.name for fit in group)} {relation}", position.open & scope & left
        ways = "; or ".join(
            " with ".join(phrases.written(fit.rule, fit.rule.digits(each)) for fit in group) for each in few
        )
        if few and len(reason := f"{who}, and in order can only be {ways}") <= MAX_LISTING:
            # The joint fillings are few, but the player has to find them among those of each rule.
            most = max(len(fit.fillings or ()) for fit in group)
            unlisted = most if most > MAX_COMPARED else 0
            yield Deduction(reason, remove & scope or remove, because, scope, unlisted=unlisted, about=about)
            continue
        for piece in in_pieces(board, remove, scope):
            reason = f"{who}, and cannot {'both' if len(group) == 2 else 'all'} be filled"
            if (cases_left := _cases_with(group, piece)) and len(reason + cases_left) <= MAX_LISTING:
                yield Deduction(f"{reason} {cases_left}", piece, because, scope, about=about)
            else:
                text = f"{reason} if there is {phrases.placings(board, piece)}"
                yield Deduction(text, piece, because, scope, is_full_sentence=True, unlisted=cases, about=about)


def _cases_with(group: FitGroup, piece: Mask) -> str:
    """The fillings that one candidate would leave each rule, if they are few."""
    kept = [[each for each in fit.fillings or () if each & piece] for fit in group]
    if piece.bit_count() > 1 or not all(kept) or sum(map(len, kept)) > FEW:
        return ""
    ways = (
        series((phrases.written(fit.rule, fit.rule.digits(each)) for each in own), "or")
        for fit, own in zip(group, kept, strict=True)
    )
    return f"with {phrases.placings(group[0].board, piece)}: {' would clash with '.join(ways)}"


@lru_cache(maxsize=4096)
def _together(group: FitGroup) -> tuple[Mask, int, list[Mask]]:
    """What the group leaves of the grid, the number of its joint fillings, and those fillings if they are few."""
    everything = group[0].board.everything
    joint = [everything]
    for fit in sorted(group, key=lambda fit: len(fit.fillings or ())):
        if fit.fillings is None or len(joint) * len(fit.fillings) > MAX_MEETINGS:
            return everything, 0, []
        joint = [
            left & filling
            for left in joint
            for gone in [fit.mask & ~left]
            for filling in fit.fillings
            if not filling & gone
        ]
    return union(joint), len(joint), joint if len(joint) <= FEW else []


def shared_house(forms: tuple[Form, ...], position: Position) -> Deductions:
    """The rules that cross a house, and its other cells, have its digits to share out between them."""
    board = position.board
    fits = [fit for fit in position.open_fits(*forms) if fit.fillings and len(fit.fillings) <= MAX_SHARED_FILLINGS]
    for house in board.houses:
        parts, sharers, rest = {}, [], house.mask
        for fit in sorted(fits, key=lambda fit: -(fit.mask & house.mask).bit_count()):
            if len(board.cells_of(fit.mask & rest & position.open)) > 1:
                parts[fit.mask & rest] = _digit_sets(fit, fit.mask & rest)
                sharers.append(fit)
                rest &= ~fit.mask
        if sharers:
            yield from _share_house(position, house, sharers, parts | _loose_cells(board, position.candidates & rest))


def _share_house(
    position: Position, house: BoardHouse, sharers: list[Fit], parts: dict[Mask, dict[int, Mask]]
) -> Deductions:
    board, scope = position.board, house.mask | union(fit.mask for fit in sharers)
    shares = share_out(tuple(map(tuple, parts.values())), (board.all_digits,))
    for (cells, part), kept in zip(parts.items(), shares, strict=True):
        left = union(part[digit_set] for digit_set in kept)
        if len(kept) == len(part) or not (remove := position.candidates & ~left):
            continue
        who = series(fit.name for fit in sharers) if len(sharers) < 3 else f"{len(sharers)} clues"
        reason = f"{who} must share the digits of {naming.house(board, house)} with its other cells"
        cases, pieces = sum(map(len, parts.values())), list(in_pieces(board, remove, scope))
        if len(kept) <= FEW:
            sets = phrases.digit_sets(board, sorted(map(digits_of, kept)))
            reason += f", which leaves {sets} for {phrases.cells(board, cells)}"
            cases, pieces = 0, [remove & cells or remove]
        about: About = (house, *(fit.subject for fit in sharers))
        because = position.open & scope & left
        yield from (Deduction(reason, piece, because, scope, unlisted=cases, about=about) for piece in pieces)


@lru_cache(maxsize=512)
def _digit_sets(fit: Fit, part: Mask) -> dict[int, Mask]:
    """The sets of digits that the rule can put in these cells of one house, and what each leaves of the grid."""
    board = fit.board
    cells = board.cells_of(part)
    sets: dict[int, Mask] = {}
    for filling in fit.fillings or ():
        digit_set = sum([board.digit_set(filling, cell) for cell in cells])
        sets[digit_set] = sets.get(digit_set, 0) | filling
    return sets


def _loose_cells(board: Board, candidates: Mask) -> dict[Mask, dict[int, Mask]]:
    return {
        board.in_cell[cell]: {
            1 << board.split(each)[1] - 1: board.leaves[each] for each in members(candidates & board.in_cell[cell])
        }
        for cell in board.cells_of(candidates)
    }


@lru_cache(maxsize=256)
def share_out(parts: tuple[tuple[int, ...], ...], wholes: tuple[int, ...]) -> list[set[int]]:
    """Of each part's digit sets, those that can join one from every other part, with no overlap, to make a whole."""
    reached = [{0}]
    for sets in parts:
        reached.append({used | each for used in reached[-1] for each in sets if not used & each})
    wanted, kept = reached.pop().intersection(wholes), []
    for sets in reversed(parts):
        ways = [(used, each) for used in reached.pop() for each in sets if not used & each and used | each in wanted]
        wanted = {used for used, _ in ways}
        kept.append({each for _, each in ways})
    return kept[::-1]
