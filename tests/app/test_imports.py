"""Imports point one way, and the heavy ones wait until they are needed."""

import ast
import re
from collections import Counter
from functools import cache
from graphlib import TopologicalSorter

import pytest

from app_puzzles import KEEN

HEAVY = {"cv2", "numpy", "PIL", "pysat", "pypdfium2", "pillow_heif", "pytesseract", "reportlab", "rich", "fastapi"}
NOT_INSTALLED = {"training", "benchmarks", "torch", "onnx"}


@cache
def imports_in(path):
    return [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Import | ast.ImportFrom)]


def imported_by(folder):
    nodes = [node for path in folder.rglob("*.py") for node in imports_in(path)]
    names = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    names += [node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)]
    assert names
    return {name.split(".")[0] for name in names}


def loaded_by(spawn, *arguments):
    ran = spawn(*arguments, python=("-X", "importtime"))
    assert ran.code == 0
    return set(re.findall(r"\| +(\w+)", ran.err))


@pytest.mark.parametrize(
    ("folder", "barred"),
    [
        ("solver/puzzlelens_solver", {"puzzlelens", "puzzlelens_vision", "cv2", "PIL", "click"}),
        ("vision/puzzlelens_vision", {"puzzlelens", "click"}),
        ("puzzlelens", set()),
    ],
)
def test_imports_point_one_way(root, folder, barred):
    assert imported_by(root / folder) & (barred | NOT_INSTALLED) == set()


def test_training_does_not_need_the_application(root):
    assert not imported_by(root / "vision/training") & {"puzzlelens", "benchmarks"}


def test_no_imports_form_a_circle(root):
    """Imports inside functions, and those for type checking, count too."""
    modules = {
        ".".join(path.relative_to((root / folder).parent).with_suffix("").parts).removesuffix(".__init__"): path
        for folder in ("puzzlelens", "solver/puzzlelens_solver", "vision/puzzlelens_vision", "vision/training")
        for path in (root / folder).rglob("*.py")
    }
    graph = {}
    for module, path in modules.items():
        # A Puzzle's public methods for JSON and pictures hand it to the layers above.
        nodes = [node for node in imports_in(path) if module != "puzzlelens_solver.model" or not node.col_offset]
        graph[module] = {
            name if (name := f"{node.module}.{alias.name}") in modules else node.module
            for node in nodes
            if isinstance(node, ast.ImportFrom)
            for alias in node.names
        } - {module}
    assert set(TopologicalSorter(graph).static_order()) >= modules.keys()


def test_no_two_classes_share_a_name(root):
    """The one pair is a finding about a grid, and the public one about a book."""
    sources = (path for folder in ("puzzlelens", "solver", "vision") for path in (root / folder).rglob("*.py"))
    names = Counter(name for path in sources for name in re.findall(r"^class (\w+)", path.read_text("utf-8"), re.M))
    assert [name for name, count in names.items() if count > 1] == ["Finding"]


@pytest.mark.parametrize("arguments", [["--help"], ["solve", KEEN, "--explain"], ["hint", KEEN], ["read", KEEN]])
def test_typed_puzzles_load_nothing_heavy(spawn, arguments):
    assert loaded_by(spawn, *arguments) & (HEAVY | {"click"}) == {"click"}


def test_a_jpeg_needs_only_opencv(spawn, samples):
    assert loaded_by(spawn, "solve", samples / "calcudoku.jpg") & HEAVY == {"cv2", "numpy"}
