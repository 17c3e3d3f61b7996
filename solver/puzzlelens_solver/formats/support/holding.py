"""How a codec says that its format would lose a rule."""

from __future__ import annotations

from puzzlelens_solver.errors import ExportError


class CannotHoldError(ExportError):
    """`what` is the clue, such as `the arrow from r1c1 to r2c3`, and `kind` the same in general: `arrows`."""

    def __init__(self, what: str, kind: str = "") -> None:
        super().__init__(f"The format cannot hold {what}.")
        self.what, self.kind = what, kind or what
