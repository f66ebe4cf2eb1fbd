"""Work on batches in several processes, whose results come in the batches' order."""

import multiprocessing
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from typing import Any, TypeVar

Batch = TypeVar("Batch")
Result = TypeVar("Result")

_work_of_this_process: Callable[[Any], Any]


def in_order(
    work: Callable[[Batch], Result], batches: Iterable[Batch], processes: int
) -> Iterator[Result]:
    """Like `Executor.map`, but it reads only a few batches ahead, and `work` is not copied."""
    if processes == 1:
        yield from map(work, batches)
        return
    # A spawned worker would run the calling workflow script again.
    forking = multiprocessing.get_context("fork")
    with ProcessPoolExecutor(processes, forking, _take_on, (work,)) as pool:
        waiting: deque[Future[Result]] = deque()
        for batch in batches:
            waiting.append(pool.submit(_work_on, batch))
            if len(waiting) > 2 * processes:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()


def _take_on(work: Callable[[Any], Any]) -> None:
    global _work_of_this_process
    _work_of_this_process = work


def _work_on(batch: Any) -> Any:
    return _work_of_this_process(batch)
