"""The processor that the networks run on."""

import torch

from dmhr.core.machine import least_used_gpu
from dmhr.errors import InputError


def claim_device(name: str) -> torch.device:
    """CLASSLA would fall back to the CPU in silence, and take weeks over a large corpus."""
    if name == "cuda" and not torch.cuda.is_available():
        raise InputError(
            f"annotator.classla.device is cuda, but torch {torch.__version__} finds no GPU"
        )
    if name == "cuda":
        torch.cuda.set_device(least_used_gpu(torch.cuda.device_count()))
    # Sums depend on how threads divide them. Shards use the other cores.
    torch.set_num_threads(1)
    return torch.device(name)
