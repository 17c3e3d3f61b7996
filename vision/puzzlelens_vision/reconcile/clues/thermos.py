"""Questions about thermometers: which discs are bulbs, and where do their tubes run? A lone disc is an odd digit."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from itertools import chain, compress, product

from puzzlelens_solver.clues import constraint
from puzzlelens_solver.model import Cell
from puzzlelens_solver.outcome import Doubt
from puzzlelens_vision.groups import cells_of, groups
from puzzlelens_vision.recognition.evidence import CellPair, Evidence
from puzzlelens_vision.reconcile.clues.parity import are_plates
from puzzlelens_vision.reconcile.contrast import contrasted
from puzzlelens_vision.reconcile.questions import ALONE_OF_ITS_FAMILY, PLAUSIBLE, Answer, Question, cost_of

MAX_IN_DOUBT = 6  # pieces of one thermometer that are switched together; each doubles the work
NO_BULB = 4.0  # the cost of a tube that rises from nowhere


def thermo_questions(evidence: Evidence, tubes: dict[CellPair, float], hollow: Collection[Cell]) -> list[Question]:
    """The `hollow` cells have been read as circles of odd digits."""
    # A disc is written as a piece that joins its cell to itself.
    discs = {} if are_plates(evidence, "disc") else contrasted(evidence.odds("disc"))
    pieces = tubes | {(cell, cell): odds for cell, odds in discs.items() if cell not in hollow}
    pieces = {piece: odds for piece, odds in pieces.items() if odds > -PLAUSIBLE}
    likely = [piece for piece, odds in pieces.items() if odds > 0]
    if not likely:
        return []
    on_tubes = {cell for piece in likely if piece[0] != piece[1] for cell in piece}
    plain = Counter("thermo" if one in on_tubes else "odd" for one, other in likely if one == other)
    oddities = {name: ALONE_OF_ITS_FAMILY * (plain[name] < fewest) for name, fewest in (("thermo", 1), ("odd", 2))}
    questions = []
    joins = [piece for piece, odds in pieces.items() if odds > -PLAUSIBLE / 2]
    for cells in map(set, groups(cells_of(joins), joins)):
        own = {piece: odds for piece, odds in pieces.items() if cells.issuperset(piece)}
        questions.append(Question.of(_answers(own, oddities)))
    return questions


def _answers(pieces: dict[CellPair, float], oddities: dict[str, float]) -> Iterator[Answer]:
    likely = {piece for piece, odds in pieces.items() if odds > 0}
    doubtful = sorted((piece for piece in pieces if pieces[piece] < PLAUSIBLE), key=lambda piece: abs(pieces[piece]))
    together = product((False, True), repeat=min(len(doubtful), MAX_IN_DOUBT))
    alone = ({piece} for piece in doubtful[MAX_IN_DOUBT:])
    for switched in chain((set(compress(doubtful, switches)) for switches in together), alone):
        taken = likely ^ switched
        bulbs = sorted(one for one, other in taken if one == other)
        paths, unreached = _trace(bulbs, sorted(piece for piece in taken if piece[0] != piece[1]))
        clues = [constraint("thermo" if len(path) > 1 else "odd", path) for path in paths]
        flaws = (
            Doubt(unreached, f"The line through {' '.join(unreached)} has no bulb, or has two.", "illegible-clue"),
        ) * bool(unreached)
        oddity = sum(oddities[clue.type] for clue in clues) + NO_BULB * bool(unreached)
        cost = sum(cost_of(piece in taken, odds) for piece, odds in pieces.items())
        yield Answer(frozenset(clues), cost + oddity, flaws, oddity)


def _trace(bulbs: list[Cell], tubes: list[CellPair]) -> tuple[list[tuple[Cell, ...]], tuple[Cell, ...]]:
    """Each path from a bulb to a tip, and the cells of the tubes whose direction is not known."""
    beside: dict[Cell, list[Cell]] = defaultdict(list)
    for one, other in tubes:
        beside[one].append(other)
        beside[other].append(one)
    paths: list[tuple[Cell, ...]] = []
    steps: set[CellPair] = set()
    clashes: set[Cell] = set()
    # Every tube is followed as far as it is plain before any junction is, so that a merge is not taken for a fork.
    waiting: list[tuple[bool, tuple[Cell, ...]]] = [(False, (bulb,)) for bulb in bulbs]
    while waiting:
        waiting.sort()
        was_held, path = waiting.pop(0)
        onward = _onward(path, beside)
        if len(onward) > 1 and len(path) > 1 and not was_held:
            waiting.append((True, path))
            continue
        clashes.update(cell for cell in onward if cell in bulbs or cell in path)
        onward = [cell for cell in onward if (cell, path[-1]) not in steps and cell not in bulbs and cell not in path]
        steps.update((path[-1], cell) for cell in onward)
        waiting += [(False, (*path, cell)) for cell in onward]
        if not onward:
            paths.append(path)
            if len(path) > 1 and len(beside[path[-1]]) == 2:  # it has met another head on
                clashes.add(path[-1])
    untraced = {cell for tube in tubes if tube not in steps and tube[::-1] not in steps for cell in tube}
    return paths, tuple(sorted(untraced | clashes))


def _onward(path: tuple[Cell, ...], beside: dict[Cell, list[Cell]]) -> list[Cell]:
    """Where a tube goes next. At a crossing, away from any bulb, it keeps straight on."""
    onward = [cell for cell in beside[path[-1]] if cell not in path[-2:]]
    if len(path) > 1 and len(onward) == 3:
        before, at = path[-2:]
        ahead = 2 * at.row - before.row, 2 * at.column - before.column
        return [cell for cell in onward if (cell.row, cell.column) == ahead] or onward
    return onward
