"""Turns the shorthand in which SudokuPad packs its JSON back into JSON."""

from __future__ import annotations

import json
import re

_KEYS = {
    "a": "arrows",
    "c": "color",
    "c1": "borderColor",
    "c2": "backgroundColor",
    "ca": "cages",
    "ce": "cells",
    "ct": "center",
    "h": "height",
    "l": "lines",
    "o": "overlays",
    "r": "rounded",
    "re": "regions",
    "t": "title",
    "te": "text",
    "th": "thickness",
    "u": "underlays",
    "v": "value",
    "w": "width",
    "wp": "wayPoints",
}
_VALUES = {"t": "true", "f": "false", "#0": '"#000000"', "#F": '"#FFFFFF"'}
_TOKEN = re.compile(
    r"""'(?P<single>(?:[^'\\]|\\.)*+)(?:'|\\?\Z)|"(?:[^"\\]|\\.)*+(?:"|\\?\Z)"""
    r"|(?<=[{,])(?P<key>\w+)(?=:)|(?<=:)(?P<value>[tf]|#[0F]|[0-9a-fA-F]{6})(?=[,}\]])"
    r"|(?P<empty>(?<=[\[,])(?=,)|(?<=,)(?=\]))",
    re.DOTALL,
)


def expand(text: str) -> str:
    """Keys are short and bare, strings are in single quotes, and an empty object in a list is left out."""
    return _TOKEN.sub(_expanded, text)


def _expanded(token: re.Match[str]) -> str:
    match token.lastgroup:
        case "single":
            # The packer turns double quotes into single ones, and escapes those that were single already.
            return '"' + re.sub(r"""\\.|["]""", _in_double_quotes, token["single"]) + '"'
        case "key":
            return json.dumps(_KEYS.get(token["key"], token["key"]))
        case "value":
            return _VALUES.get(token["value"], f'"#{token["value"]}"')
        case "empty":
            return "{}"
    return token[0]


def _in_double_quotes(escape: re.Match[str]) -> str:
    return {"\\'": "'", '"': '\\"'}.get(escape[0], escape[0])
