"""Runs many gradings at once, on threads that share one sandbox."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from grader.engine.cores import cores
from grader.engine.sandbox.launcher import Sandbox

Item = TypeVar("Item")
Result = TypeVar("Result")


def in_parallel(
    work: Callable[[Sandbox, Item], Result], items: Sequence[Item], private: Sequence[str]
) -> Iterator[Result]:
    """Yield `work(sandbox, item)` for each item, in order.

    The time goes on guests, so threads are enough. Unlike processes, they never see Ctrl-C.
    """
    pool = ThreadPoolExecutor(cores())
    try:
        with Sandbox(private=private) as sandbox:  # closing it ends the work in progress
            yield from pool.map(partial(work, sandbox), items)
    finally:
        pool.shutdown(cancel_futures=True)
