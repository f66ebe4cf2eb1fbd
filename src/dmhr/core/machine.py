"""This process's share of the machine: its memory, its processor, and its GPU."""

import errno
import os
import platform
import re
import resource
import socket
import sys
from collections.abc import Iterator
from functools import cache
from itertools import count
from pathlib import Path

# The file that holds a control group's limit, by the controllers that its hierarchy lists.
_LIMIT_FILES = {"": "memory.max", "memory": "memory.limit_in_bytes"}
# The vector instructions that decide speed and rounding, as Linux names them on x86 and on ARM.
_VECTOR_INSTRUCTIONS = (
    "avx2 avx_vnni avx512f avx512_vnni avx512_bf16 amx_int8 amx_bf16 asimd asimddp i8mm sve bf16"
)
_KB = 2**10
_MB = 2**20


def memory_mb(root: Path = Path("/")) -> float:
    """The machine's, or less if a container or a batch system sets a limit."""
    installed = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    return min([installed, *_control_group_limits(root)]) / _MB


def _control_group_limits(root: Path) -> Iterator[int]:
    memberships = root / "proc/self/cgroup"
    if not memberships.exists():
        return
    for line in memberships.read_text().splitlines():
        _, controllers, path = line.split(":", 2)
        if controllers not in _LIMIT_FILES:
            continue
        # A container sees its own group as the top one, whatever the path says.
        for group in (Path(path), *Path(path).parents):
            file = root / f"sys/fs/cgroup/{controllers}{group}" / _LIMIT_FILES[controllers]
            if file.exists() and (limit := file.read_text().strip()).isdigit():
                yield int(limit)


def allow_open_files(wanted: int) -> None:
    """Raise this process's limit, as far as it may. On macOS the limit starts at 256."""
    limit, highest = resource.getrlimit(resource.RLIMIT_NOFILE)
    if highest != resource.RLIM_INFINITY:
        wanted = min(wanted, highest)
    if limit != resource.RLIM_INFINITY and limit < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, highest))


def peak_memory_mb(root: Path = Path("/")) -> float:
    """The highest resident memory of this process or of any child."""
    # On Linux, getrusage carries over the peak of the process that started this one.
    status = root / "proc/self/status"
    exact = re.search(r"VmHWM:\s*(\d+) kB", status.read_text()) if status.exists() else None
    peak = int(exact[1]) * _KB if exact else _peak_bytes(resource.RUSAGE_SELF)
    return max(peak, _peak_bytes(resource.RUSAGE_CHILDREN)) / _MB


def _peak_bytes(whose: int) -> int:
    peak = resource.getrusage(whose).ru_maxrss
    return peak if sys.platform == "darwin" else peak * _KB


def vector_instructions(root: Path = Path("/")) -> list[str]:
    """Those that the processor has. Empty where the system does not list them."""
    listed = _processor_words(root)
    return [name for name in _VECTOR_INSTRUCTIONS.split() if name in listed]


def processor_kind(root: Path = Path("/")) -> str:
    """A name that two processors share only if libraries run the same code on both."""
    # Libraries choose their code by the maker too.
    makers = sorted({"AuthenticAMD", "GenuineIntel"} & _processor_words(root))
    return "-".join([platform.machine(), *makers, *vector_instructions(root)])


def processor_name(root: Path = Path("/")) -> str:
    name = re.search(r"model name\s*: (.*)", _processor_description(root))
    return name[1] if name else platform.machine()


def _processor_words(root: Path) -> set[str]:
    return set(_processor_description(root).split())


def _processor_description(root: Path) -> str:
    description = root / "proc/cpuinfo"
    return description.read_text() if description.exists() else ""


def least_used_gpu(gpus: int) -> int:
    """Local jobs take the GPUs in turn. A place is free again when its job ends, in any way."""
    gpu, _ = _take_place(gpus)
    return gpu


@cache
def _take_place(gpus: int) -> tuple[int, socket.socket]:
    """The GPU, and the socket that holds the place for as long as the cache keeps it open."""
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
