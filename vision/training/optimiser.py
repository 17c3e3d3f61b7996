"""Muon for the inner layers and AdamW for the rest: on two cores, it gets further than AdamW alone.

PyTorch's own Muon takes only matrices and works in bfloat16, which most processors emulate slowly.
"""

from __future__ import annotations

from typing import Any

import torch

from training.networks import Tensor

MOMENTUM = 0.93
WEIGHT_DECAY = 0.03
NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)  # Keller Jordan's coefficients
HAS_BFLOAT16 = torch.cpu._is_avx512_bf16_supported()  # with it a step takes two thirds of the time


class Optimiser:
    def __init__(self, network: Any) -> None:
        self.kernels = [weights for weights in network.parameters() if weights.ndim > 1][1:-1]
        self.velocities = [torch.zeros_like(weights) for weights in self.kernels]
        rest = [weights for weights in network.parameters() if not any(weights is kernel for kernel in self.kernels)]
        self.adam = torch.optim.AdamW(rest, betas=(0.9, 0.98), weight_decay=0.001, fused=True)

    def step(self, rate: float) -> None:
        self.adam.param_groups[0]["lr"] = rate
        self.adam.step()
        with torch.no_grad():
            for weights, velocity in zip(self.kernels, self.velocities, strict=True):
                if weights.grad is None:
                    continue
                velocity.lerp_(weights.grad, 1 - MOMENTUM)
                update = _orthogonalised(weights.grad.lerp(velocity, MOMENTUM).flatten(1))
                # This scale gives an update the size of AdamW's, so that one rate serves both.
                weights.mul_(1 - rate * WEIGHT_DECAY).sub_(
                    update.reshape(weights.shape), alpha=0.2 * rate * max(update.shape) ** 0.5
                )


def _orthogonalised(matrix: Tensor) -> Tensor:
    a, b, c = NEWTON_SCHULZ
    matrix = (matrix / (matrix.norm() + 1e-7)).to(torch.bfloat16 if HAS_BFLOAT16 else torch.float32)
    for _ in range(4):
        gram = matrix @ matrix.T
        matrix = torch.addmm(matrix, torch.addmm(gram, gram, gram, beta=b, alpha=c), matrix, beta=a)
    return matrix.float()
