"""A proof as HTML."""

from __future__ import annotations

from puzzlelens.inputs import label_of
from puzzlelens.proofing.findings import HEADINGS, Proof
from puzzlelens.templating import environment
from puzzlelens_solver.drawing import svg

# Findings of each fault that have their grids drawn. Thousands would make the page too large to open.
MAX_DRAWN, MAX_DRAWN_IN_A_NOTEBOOK = 200, 5


def page(proof: Proof) -> str:
    return _rendered("page.html", proof, MAX_DRAWN)


def for_notebook(proof: Proof) -> str:
    return _rendered("findings.html", proof, MAX_DRAWN_IN_A_NOTEBOOK)


def _rendered(template: str, proof: Proof, max_drawn: int) -> str:
    first, *others = map(label_of, proof.sources)
    title = f"{first} and {len(others):,} more" if len(others) > 1 else " and ".join([first, *others])
    values = {"proof": proof, "title": title, "headings": HEADINGS, "draw": svg.draw, "max_drawn": max_drawn}
    return environment(__package__).get_template(template).render(values)
