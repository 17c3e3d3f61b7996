"""An exported network's first convolution, rewritten to give the same numbers sooner.

OpenCV works on blocks of eight channels, so most of its work on a picture's one or three is wasted. Folding each 2×2
pixels into the channels fills those blocks, and a stride of two becomes a stride of one.
"""

from __future__ import annotations

from typing import Any

import numpy as np
from onnx import helper, numpy_helper

from puzzlelens_vision.arrays import Floats

FOLDED = "folded"  # the name of the first convolution's input


def fold(graph: Any) -> None:
    """The first convolution must be square, with the usual padding. It is left alone unless its stride is two."""
    first = next(node for node in graph.node if node.op_type == "Conv")
    if helper.get_node_attr_value(first, "strides") != [2, 2]:
        return
    tensor = next(tensor for tensor in graph.initializer if tensor.name.removesuffix(".half") == first.input[1])
    kernel = _folded(numpy_helper.to_array(tensor))
    padding, rim = divmod((tensor.dims[-1] - 1) // 2, 2)  # in folded pixels, and the single pixel that is left over
    tensor.CopyFrom(numpy_helper.from_array(kernel, tensor.name))
    pixels, first.input[0] = first.input[0], FOLDED
    del first.attribute[:]
    first.attribute.append(helper.make_attribute("kernel_shape", kernel.shape[2:]))
    first.attribute.append(helper.make_attribute("pads", [padding] * 4))
    graph.node.insert(0, helper.make_node("SpaceToDepth", ["padded" if rim else pixels], [FOLDED], blocksize=2))
    if rim:
        graph.initializer.append(numpy_helper.from_array(np.array([0, 0, rim, rim] * 2, np.int64), "rim"))
        graph.node.insert(0, helper.make_node("Pad", [pixels, "rim"], ["padded"]))


def _folded(kernel: Floats) -> Floats:
    outputs, _, side, _ = kernel.shape
    even, half = np.pad(kernel, [(0, 0), (0, 0), (0, side % 2), (0, side % 2)]), (side + 1) // 2
    return even.reshape(outputs, -1, half, 2, half, 2).transpose(0, 3, 5, 1, 2, 4).reshape(outputs, -1, half, half)


def unfolded(kernel: Floats, side: int) -> Floats:
    """A folded kernel as it was trained, `side` pixels wide."""
    outputs, _, half, _ = kernel.shape
    even = kernel.reshape(outputs, 2, 2, -1, half, half).transpose(0, 3, 4, 1, 5, 2)
    return even.reshape(outputs, -1, 2 * half, 2 * half)[..., :side, :side]
