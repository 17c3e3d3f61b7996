"""A cache for what several stages ask about one grid. It lets the picture go when the grid's evidence goes."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import TypeVar
from weakref import WeakKeyDictionary

from puzzlelens_vision.recognition.evidence import Evidence

Value = TypeVar("Value")


def once_a_grid(work_out: Callable[[Evidence], Value]) -> Callable[[Evidence], Value]:
    known: WeakKeyDictionary[Evidence, Value] = WeakKeyDictionary()

    @wraps(work_out)
    def remembered(evidence: Evidence) -> Value:
        if evidence not in known:
            known[evidence] = work_out(evidence)
        return known[evidence]

    return remembered
