"""A closer look at the circles and squares of an Even-Odd Sudoku. One grid's are all alike, even under a digit."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from puzzlelens_vision.arrays import Floats
from puzzlelens_vision.recognition import networks
from puzzlelens_vision.recognition.crops import shape_input, usual_shapes
from puzzlelens_vision.recognition.edges import CLOSE_VIEW, WIDE_VIEW
from puzzlelens_vision.recognition.evidence import Evidence
from puzzlelens_vision.recognition.remembering import once_a_grid


class Shapes(NamedTuple):
    """Log odds for each cell. A network is surer that a cell has a shape than which, so the two are judged apart."""

    is_there: Floats
    is_round: Floats

    @classmethod
    def of(cls, odds: Floats) -> Shapes:
        """From the log odds (cells, 2) of a circle and of a square."""
        return cls(np.logaddexp(*odds.T), np.subtract(*odds.T))

    @property
    def circles(self) -> Floats:
        return np.asarray(np.minimum(self.is_there, self.is_round))

    @property
    def squares(self) -> Floats:
        return np.asarray(np.minimum(self.is_there, -self.is_round))


def odds_from_afar(evidence: Evidence) -> Floats:
    """The cell network's log odds (cells, 2) of a circle, hollow or filled, and of a square."""
    circles = np.logaddexp(evidence.inside("circle"), evidence.inside("disc"))
    return np.dstack([circles, evidence.inside("square")]).reshape(-1, 2)


@once_a_grid
def read_shapes(evidence: Evidence) -> Shapes:
    """By both networks. The second compares each cell with the grid's clearest circles and squares."""
    from_afar, cells = odds_from_afar(evidence), shape_input(evidence.picture, evidence.mesh, evidence.is_dark)
    usual = usual_shapes(cells, from_afar)
    inputs = np.concatenate([cells, np.broadcast_to(usual, (len(cells), *usual.shape))], axis=1)
    logits = networks.run("shapes", inputs)[:, :, 0, 0]
    close, wide = Shapes.of(logits[:, 1:] - logits[:, :1]), Shapes.of(from_afar)
    return Shapes(*(CLOSE_VIEW * np.array(close) + WIDE_VIEW * np.array(wide)))
