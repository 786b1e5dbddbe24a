"""Users take turns at computing, and whoever has computed least goes first.

Python threads that all compute at once slow each other far more than waiting in line does. A long
job gives up its turn at every progress report, so that it only fills the gaps between short ones.
"""

import itertools
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

SHORT_JOB = 0.15  # seconds of computing, in one run of a page, that are served in order of arrival
LONGEST_WAIT = 1.0  # then a waiter computes anyway: no job starves, and none that hangs can freeze the rest

_changed = threading.Condition()
_tickets = itertools.count()
_waiting: list[tuple[float, int]] = []
_holder: int | None = None
_own = threading.local()  # Streamlit gives each run of a page a thread


def _take() -> None:
    global _holder
    if not hasattr(_own, "ticket"):
        _own.ticket, _own.computed = next(_tickets), 0.0
    place = _own.computed // SHORT_JOB, _own.ticket
    with _changed:
        _waiting.append(place)
        if _changed.wait_for(lambda: _holder is None and min(_waiting) == place, LONGEST_WAIT):
            _holder = _own.ticket
        _waiting.remove(place)
        _changed.notify_all()
    _own.since = time.thread_time()


def _give() -> None:
    global _holder
    _own.computed += time.thread_time() - _own.since
    with _changed:
        if _holder == _own.ticket:
            _holder = None
            _changed.notify_all()


@contextmanager
def turn() -> Iterator[None]:
    if getattr(_own, "computing", False):
        yield
        return
    _take()
    _own.computing = True
    try:
        yield
    finally:
        _own.computing = False
        _give()


def give_way() -> None:
    """Let anyone with a better place in line go first."""
    if getattr(_own, "computing", False):
        _give()
        _take()
