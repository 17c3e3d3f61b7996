"""The networks, their losses, and their way to and from ONNX."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import nn
from torch.nn import functional

from puzzlelens_vision.recognition.channels import ALPHABET, CHANNELS, CHOICES, EDGE_SPANS, FIRST_FLAG, FLAGS, SPANS
from training.folding import FOLDED, fold, unfolded
from training.sheet import UNKNOWN

Tensor = Any  # PyTorch is not installed where the types are checked

# How much each output counts, if not 1. Those count most that are rare, and that no other network looks at again.
LOSS_WEIGHTS = {"heavy": 0.5, "fence": 0.4, "inside": 0.3, "tube": 0.5, "head": 1.2}
LOSS_WEIGHTS |= {"fill": 1.5, "hidden": 1.5, "circle": 1.5, "disc": 2.5, "square": 2.5}
KERNEL_SCALE = 0.06  # root mean square
NEW_BLOCK_GAIN = 0.1
NEW_OUTPUT_ODDS = -4.0


def convolution(inputs: int, outputs: int, kernel: int | tuple[int, int] = 3, stride: int | tuple[int, int] = 1) -> Any:
    padding = (kernel - 1) // 2 if isinstance(kernel, int) else tuple((side - 1) // 2 for side in kernel)
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, kernel, stride, padding, bias=False), nn.BatchNorm2d(outputs), nn.ReLU(inplace=True)
    )


class Residual(nn.Module):  # type: ignore[misc]
    def __init__(self, *layers: Any) -> None:
        super().__init__()
        self.layers = nn.Sequential(*layers)

    def forward(self, features: Tensor) -> Tensor:
        return features + self.layers(features)


def cell_network() -> Any:
    """A tile to logits for each cell. Five halvings make a cell one point; residual blocks then mix neighbours."""
    return nn.Sequential(
        convolution(3, 16, 4, 2),
        convolution(16, 40, 3, 2),
        Residual(convolution(40, 40)),
        convolution(40, 80, 3, 2),
        Residual(convolution(80, 80)),
        convolution(80, 128, 3, 2),
        convolution(128, 192, 3, 2),
        Residual(convolution(192, 64, 1), convolution(64, 192)),
        Residual(convolution(192, 64, 1), convolution(64, 192)),
        Residual(convolution(192, 192, 1)),
        Residual(convolution(192, 96, 1), convolution(96, 192)),
        nn.Conv2d(192, CHANNELS, 1),
    )


def mark_network(colours: int = 1) -> Any:
    """A crop to logits (count, ALPHABET, 1, steps). The maximum over height frees it from where the mark sits."""
    return nn.Sequential(
        convolution(colours, 16, 5, 2),
        convolution(16, 32, 3, 2),
        convolution(32, 48),
        convolution(48, 64, 3, (2, 1)),
        Residual(convolution(64, 32, 1), convolution(32, 64)),  # sees the whole height of a tall mark
        nn.MaxPool2d((7, 1)),
        convolution(64, 128, (1, 5)),
        Residual(convolution(128, 128, (1, 3))),
        Residual(convolution(128, 64, 1), convolution(64, 128, (1, 7))),  # and the whole length of a long dash
        nn.Conv2d(128, len(ALPHABET), 1),
    )


def total_network() -> Any:
    """The mark network in colour, and deeper where the picture is still fine, since a total may be tiny."""
    return mark_network(colours=3).insert(2, Residual(convolution(32, 32)))


def edge_network() -> Any:
    """A crop of an edge to logits (count, outputs, 1, 1)."""
    return nn.Sequential(
        convolution(3, 16, 4, 2),
        convolution(16, 32, 3, 2),
        Residual(convolution(32, 32)),
        convolution(32, 48, 3, 2),
        Residual(convolution(48, 48)),
        convolution(48, 64, 3, 2),
        nn.Sequential(nn.Conv2d(64, 96, (3, 4), bias=False), nn.BatchNorm2d(96), nn.ReLU(inplace=True)),
        nn.Conv2d(96, EDGE_SPANS["fence"].stop, 1),
    )


def edge_losses(logits: Tensor, labels: Tensor) -> dict[str, Tensor]:
    signs, fences = (logits[:, span, 0, 0] for span in EDGE_SPANS.values())
    return {
        "sign": functional.cross_entropy(signs, labels[:, 0].long()),
        "fence": 2 * functional.binary_cross_entropy_with_logits(fences, labels[:, 1:].float()),
    }


def cell_losses(logits: Tensor, labels: Tensor) -> dict[str, Tensor]:
    """The loss a cell, for each choice and flag."""
    labels = labels.permute(0, 3, 1, 2)
    cells = labels[:, 0].numel()
    losses = {
        name: functional.cross_entropy(
            logits[:, SPANS[name]], labels[:, plane].long(), ignore_index=UNKNOWN, reduction="sum"
        )
        for plane, name in enumerate(CHOICES)
    }
    flags = labels[:, len(CHOICES) :]
    each = functional.binary_cross_entropy_with_logits(logits[:, FIRST_FLAG:], (flags == 1).float(), reduction="none")
    counts = flags != UNKNOWN
    link, tube = (slice(SPANS[name].start - FIRST_FLAG, SPANS[name].stop - FIRST_FLAG) for name in ("link", "tube"))
    counts[:, tube] &= flags[:, link] == 1
    totals = (each * counts).sum((0, 2, 3))
    losses |= {name: totals[SPANS[name].start - FIRST_FLAG : SPANS[name].stop - FIRST_FLAG].sum() for name in FLAGS}
    return {name: loss * LOSS_WEIGHTS.get(name, 1) / cells for name, loss in losses.items()}


def mark_losses(logits: Tensor, labels: Tensor) -> dict[str, Tensor]:
    """For each example."""
    steps = logits[:, :, 0].permute(2, 0, 1).log_softmax(-1)
    lengths = torch.full((len(labels),), len(steps))
    return {"mark": functional.ctc_loss(steps, labels, lengths, (labels > 0).sum(1), reduction="none")}


def export(
    network: Any, example: tuple[Tensor, ...], free_axes: Mapping[str, dict[int, str]], path: Path, bits: int
) -> None:
    """Write ONNX that `cv2.dnn` can run. Each weight is stored in 16 or 8 `bits`, since all must fit in 5 MB."""
    torch.onnx.export(
        network.eval(),
        example,
        path,
        input_names=list(free_axes),
        dynamic_axes=free_axes,
        opset_version=13,
        dynamo=False,
    )
    model = onnx.load(path)
    fold(model.graph)
    for tensor in [tensor for tensor in model.graph.initializer if len(tensor.dims) > 1]:
        (_store_as_bytes if bits == 8 else _store_as_halves)(model.graph, tensor)
    onnx.save(model, path)


def _store_as_halves(graph: Any, tensor: Any) -> None:
    name = tensor.name
    tensor.CopyFrom(numpy_helper.from_array(numpy_helper.to_array(tensor).astype(np.float16), f"{name}.half"))
    graph.node.insert(0, helper.make_node("Cast", [tensor.name], [name], to=onnx.TensorProto.FLOAT))


def _store_as_bytes(graph: Any, tensor: Any) -> None:
    """With a scale for each output. The network still runs in floats."""
    name, kernel = tensor.name, numpy_helper.to_array(tensor)
    scales = np.abs(kernel).max(axis=(1, 2, 3), keepdims=True).clip(1e-12) / 127
    tensor.CopyFrom(numpy_helper.from_array(np.rint(kernel / scales).astype(np.int8), f"{name}.bytes"))
    graph.initializer.append(numpy_helper.from_array(scales, f"{name}.scales"))
    graph.node.insert(0, helper.make_node("Mul", [f"{name}.whole", f"{name}.scales"], [name]))
    graph.node.insert(0, helper.make_node("Cast", [tensor.name], [f"{name}.whole"], to=onnx.TensorProto.FLOAT))


def load(network: Any, path: Path, example: Tensor) -> None:
    """Give the network the weights of an exported one, which may lack some residual blocks and its last outputs.

    Exporting folds each normalisation into its convolution. They are set up again from `example`, to change nothing.
    """
    model = onnx.load(path)
    arrays = {tensor.name.removesuffix(".half"): numpy_helper.to_array(tensor) for tensor in model.graph.initializer}
    for name in [name.removesuffix(".bytes") for name in arrays if name.endswith(".bytes")]:
        arrays[name] = arrays[f"{name}.bytes"] * arrays[f"{name}.scales"]
    blocks = [block for block in network.modules() if isinstance(block, nn.Sequential) and len(block) == 3]
    for node in model.graph.node:
        if node.op_type == "Conv" and node.input[0] == FOLDED:
            arrays[node.input[1]] = unfolded(arrays[node.input[1]], blocks[0][0].kernel_size[0])
    *kernels, (last_weights, last_bias) = (
        [torch.from_numpy(arrays[name].astype(np.float32)) for name in node.input[1:]]
        for node in model.graph.node
        if node.op_type == "Conv"
    )

    def undo_normalisation(bias: Tensor, layer: Any, inputs: tuple[Tensor]) -> None:
        layer.running_mean, layer.running_var = inputs[0].mean((0, 2, 3)), inputs[0].var((0, 2, 3))
        layer.weight.copy_((layer.running_var + layer.eps).sqrt())
        layer.bias.copy_(layer.running_mean + bias)

    with torch.no_grad(), ExitStack() as hooks:
        loaded = []
        for layer, normalisation, _ in blocks:
            if kernels and kernels[0][0].shape == layer.weight.shape:
                weights, bias = kernels.pop(0)
                layer.weight.copy_(weights)
                hooks.enter_context(normalisation.register_forward_pre_hook(partial(undo_normalisation, bias)))
                loaded.append((layer, normalisation))
            else:
                normalisation.weight.fill_(NEW_BLOCK_GAIN)
        network.eval()(example)
        # A normalised kernel may have any scale, and the optimiser's steps suit the one that training ends with.
        for layer, normalisation in loaded:
            scale = (KERNEL_SCALE / layer.weight.square().mean((1, 2, 3)).sqrt()).clamp(max=100)
            layer.weight *= scale[:, None, None, None]
            normalisation.running_mean *= scale
            normalisation.running_var *= scale**2
        network[-1].bias.fill_(NEW_OUTPUT_ODDS)
        network[-1].weight[: len(last_bias)], network[-1].bias[: len(last_bias)] = last_weights, last_bias
    network.train()
