"""Shares work among forked processes. The writers are Python, so threads would not help."""

import sys
import threading
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

Item = TypeVar("Item")
Found = TypeVar("Found")

_MOST_PROCESSES = 8

_inherited: list[Any] = []  # In a child: the work, and every share.


def shared_out(
    work: Callable[[Sequence[Item]], list[Found]], items: Sequence[Item], least: int
) -> list[Found]:
    """`work(items)`, which gives one result for each item. Only the results need to pickle.

    `least` is the fewest items that repay a fork.
    """
    if len(items) < 2 * least or not _may_fork():
        return work(items)
    import multiprocessing  # Here, so that writing one table does not wait for them.
    from concurrent.futures import ProcessPoolExecutor

    from threadpoolctl import ThreadpoolController

    from jiedu.cluster import cores

    blas = ThreadpoolController().select(user_api="blas")
    # NumPy's own count of threads already respects the cores allowed, and OMP_NUM_THREADS.
    allowed = min((pool["num_threads"] for pool in blas.info()), default=cores())
    count = min(allowed, len(items) // least, _MOST_PROCESSES)
    if count < 2:
        return work(items)
    shares = [items[first::count] for first in range(count)]
    fork = multiprocessing.get_context("fork")
    with (
        blas.limit(limits=1),
        ProcessPoolExecutor(count - 1, fork, _inherited.extend, ([work, shares],)) as pool,
    ):
        others = pool.map(_do_share, range(1, count))
        found = [work(shares[0]), *others]
    return [found[at % count][at // count] for at in range(len(items))]


def _may_fork() -> bool:
    """Another thread, such as a server's, might hold a lock that the child would then wait on for ever."""
    from multiprocessing import parent_process

    is_alone = threading.active_count() == 1 and parent_process() is None
    return sys.platform == "linux" and is_alone


def _do_share(number: int) -> Any:
    work, shares = _inherited
    return work(shares[number])
