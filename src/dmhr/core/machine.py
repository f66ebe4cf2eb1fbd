"""This process's share of the machine: its memory, and its GPU."""

import errno
import os
import socket
from functools import cache
from itertools import count
from pathlib import Path

# The file that holds a control group's limit, by the controllers that its hierarchy lists.
_LIMITS = {"": "memory.max", "memory": "memory.limit_in_bytes"}


def memory_mb(root: Path = Path("/")) -> float:
    """The machine's, or less if a container or a batch system sets a limit."""
    limits = [os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")]
    groups = root / "proc/self/cgroup"
    for line in groups.read_text().splitlines() if groups.exists() else ():
        _, controllers, path = line.split(":", 2)
        # A container sees its own group as the top one, whatever the path says.
        for group in (Path(path), *Path(path).parents) if controllers in _LIMITS else ():
            file = root / f"sys/fs/cgroup/{controllers}{group}" / _LIMITS[controllers]
            if file.exists() and (limit := file.read_text().strip()).isdigit():
                limits.append(int(limit))
    return min(limits) / 2**20


def least_used_gpu(gpus: int) -> int:
    """Local jobs take the GPUs in turn. A place is free again when its job ends, in any way."""
    return _take_place(gpus)[0]


@cache
def _take_place(gpus: int) -> tuple[int, socket.socket]:
    # Linux lets one socket at a time have a name, and nothing listens on this one.
    holder = socket.socket(socket.AF_UNIX)
    for place in count():
        try:
            holder.bind(f"\0dmhr gpu place {place} of {gpus}")
            break
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise
    return place % gpus, holder
