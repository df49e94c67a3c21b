"""Runs the same functions on this machine's threads or on a Ray cluster."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, NamedTuple, Protocol, TypeVar

from jiedu.errors import OptionError, needs_extra

Item = TypeVar("Item")
Result = TypeVar("Result")
Handle = Any  # Stands for a value that may live on another machine, or may not be ready yet.


class Pool(Protocol):
    size: int  # How many tasks run at once.

    def share(self, value: Any) -> Handle:
        """Send a value once, for many tasks to use."""

    def run(self, function: Callable[..., Any], *arguments: Any) -> Handle:
        """Start a task. It receives the values that any handles among its arguments stand for."""

    def run_pair(self, function: Callable[..., tuple[Any, Any]], *arguments: Any) -> tuple[Handle, Handle]:
        """Start a task with two results, so that one can be fetched while the other stays where it is."""

    def get(self, handle: Handle) -> Any: ...


class _Part(NamedTuple):
    task: Future[Any]
    position: int


class _Threads:
    def __init__(self, executor: ThreadPoolExecutor, size: int) -> None:
        self._executor = executor
        self.size = size

    def share(self, value: Any) -> Handle:
        return value

    def run(self, function: Callable[..., Any], *arguments: Any) -> Handle:
        # Tasks start in order, so one that waits for an earlier task's result cannot block it.
        return self._executor.submit(lambda: function(*map(self.get, arguments)))

    def run_pair(self, function: Callable[..., tuple[Any, Any]], *arguments: Any) -> tuple[Handle, Handle]:
        task = self.run(function, *arguments)
        return _Part(task, 0), _Part(task, 1)

    def get(self, handle: Handle) -> Any:
        if isinstance(handle, _Part):
            return handle.task.result()[handle.position]
        return handle.result() if isinstance(handle, Future) else handle


def _call(function: Callable[..., Any], *arguments: Any) -> Any:
    return function(*arguments)


class _Ray:
    """Results stay on the worker that made them. If it dies, Ray runs the tasks that made them again."""

    def __init__(self, ray: Any) -> None:
        self._ray = ray
        self._task = ray.remote(max_retries=-1)(_call)
        self.size = max(1, int(ray.cluster_resources().get("CPU", 1)))

    def share(self, value: Any) -> Handle:
        return self._ray.put(value)

    def run(self, function: Callable[..., Any], *arguments: Any) -> Handle:
        return self._task.remote(function, *arguments)

    def run_pair(self, function: Callable[..., tuple[Any, Any]], *arguments: Any) -> tuple[Handle, Handle]:
        first, second = self._task.options(num_returns=2).remote(function, *arguments)
        return first, second

    def get(self, handle: Handle) -> Any:
        try:
            return self._ray.get(handle)
        except self._ray.exceptions.RayTaskError as error:
            raise error.cause from None


def cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def open_pool(ray: str | None = None, workers: int | None = None) -> Iterator[Pool]:
    """The cluster at the address `ray`, or else `workers` threads (by default, one for each core)."""
    if workers is not None and workers < 1:
        raise OptionError(f"There cannot be {workers} workers.", "Give 1 or more.")
    if ray is not None:
        with _connected(ray) as module:
            yield _Ray(module)
        return
    executor = ThreadPoolExecutor(size := workers or cores())
    try:
        yield _Threads(executor, size)
    finally:
        executor.shutdown(cancel_futures=True)


@contextmanager
def _connected(address: str) -> Iterator[Any]:
    import logging

    with needs_extra("ray"):
        import ray

    if ray.is_initialized():  # The caller's own connection, which is not ours to close.
        yield ray
        return
    try:
        _probe(address, ray)
        ray.init(address, logging_level=logging.ERROR, log_to_driver=False)
    except (OSError, ValueError) as error:
        raise OptionError(
            f"No Ray cluster answers at {address!r}.",
            "Start one with `ray start --head` and give the HOST:PORT that it prints, or leave out --ray.",
        ) from error
    try:
        yield ray
    finally:
        ray.shutdown()


def _probe(address: str, ray: Any) -> None:
    """Fail at once on a mistyped address, which Ray itself would keep trying for many minutes."""
    import socket

    if address == "auto":
        return
    host, _, port = address.removeprefix("ray://").rpartition(":")
    if not host or not 0 < int(port) < 65536:
        raise ValueError(address)
    if host in ("127.0.0.1", "localhost") and "://" not in address:
        host = ray.util.get_node_ip_address()  # Ray reads these as this machine's own address.
    socket.create_connection((host.strip("[]"), int(port)), timeout=10).close()


def in_order(pool: Pool, handles: Iterable[Handle]) -> Iterator[Any]:
    """The values of `handles`, which is read only far enough ahead to keep the pool busy."""
    waiting: deque[Handle] = deque()
    for handle in handles:
        waiting.append(handle)
        if len(waiting) > pool.size:
            yield pool.get(waiting.popleft())
    yield from map(pool.get, waiting)


def map_ordered(
    function: Callable[[Item], Result], items: Iterable[Item], *, ray: str | None, workers: int | None = 1
) -> Iterator[Result]:
    """`function` of each item, in order. On Ray, the function and what it holds are sent only once."""
    if ray is None and workers == 1:
        yield from map(function, items)
        return
    with open_pool(ray, workers) as pool:
        shared = pool.share(function)
        yield from in_order(pool, (pool.run(_call, shared, item) for item in items))
