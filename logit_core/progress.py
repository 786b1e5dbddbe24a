"""Progress reports from long computations. A watcher that raises abandons the work."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")
Watcher = Callable[[float], None]

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


def report(share_done: float) -> None:
    if watcher := _watcher.get():
        watcher(share_done)


@contextmanager
def watched(watcher: Watcher) -> Iterator[None]:
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def each(work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """[work(item) for item in items], with each item's own reports scaled into its share of the whole."""
    outer = _watcher.get()
    if outer is None:
        return [work(item) for item in items]
    results: list[Result] = []
    with watched(lambda share: outer((len(results) + share) / len(items))):
        for item in items:
            report(0.0)
            results.append(work(item))
    return results
