"""Jinja2 as the HTML reports use it."""

from __future__ import annotations

import jinja2
from markupsafe import Markup

from puzzlelens_solver.formats.record import one_line
from puzzlelens_solver.wording import count


def environment(package: str) -> jinja2.Environment:
    """For the folder `templates` of a package. Text is escaped and put on one line, unless it is marked `safe`."""
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(package),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=_printable,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"counted": count, "thousands": "{:,}".format}
    return templates


def _printable(value: object) -> object:
    return one_line(value) if isinstance(value, str) and not isinstance(value, Markup) else value
