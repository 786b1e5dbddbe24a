"""Users take turns at running their pages, in order of arrival.

Python threads that all work at once slow each other far more than waiting in line does. A long job
offers its turn at every progress report, and the longer it has run, the more newcomers go before it.
Those do not wait for its next report: on a large table that can be a second away, and is spent in
NumPy, which lets other threads run.
"""

import heapq
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

SHORT_JOB = 0.15  # seconds of work that cost no place in line
SETBACK = 10  # seconds in line, for each further second of work
LONGEST_SILENCE = 1.0  # then the next in line goes ahead, so that a job that hangs cannot freeze the rest


@dataclass(order=True)
class _Job:
    place: float
    called: threading.Event = field(default_factory=threading.Event, compare=False)


class _Line:
    def __init__(self) -> None:
        self._lock = threading.Condition()
        self._holder: _Job | None = None
        self._heard = 0.0  # when the turn last changed hands, or its holder offered it
        self.waiting: list[_Job] = []

    def enter(self, job: _Job) -> None:
        """Wait for the turn. A holder that enters again keeps it unless someone has a better place."""
        with self._lock:
            job.called.clear()
            heapq.heappush(self.waiting, job)
            self._lock.notify_all()
            if self._holder is None or self._holder is job or job.place < self._holder.place:
                self._call_next()
        while not job.called.wait(LONGEST_SILENCE / 2):
            with self._lock:
                if self.waiting and time.monotonic() - self._heard > LONGEST_SILENCE:
                    self._call_next()

    def leave(self, job: _Job) -> None:
        with self._lock:
            if self._holder is job:
                self._call_next()

    def idle(self, seconds: float) -> None:
        with self._lock:
            self._lock.wait_for(lambda: self.waiting, seconds)

    def _call_next(self) -> None:
        self._holder, self._heard = heapq.heappop(self.waiting) if self.waiting else None, time.monotonic()
        if self._holder:
            self._holder.called.set()


_line = _Line()
_own = threading.local()  # Streamlit gives each run of a page a thread


@contextmanager
def turn() -> Iterator[None]:
    if getattr(_own, "job", None):
        yield
        return
    _own.job = job = _Job(time.monotonic())
    _own.arrived, _own.began = job.place, time.thread_time()
    _line.enter(job)
    try:
        yield
    finally:
        _own.job = None
        _line.leave(job)


def give_way() -> None:
    """Let anyone with a better place in line go first."""
    if job := getattr(_own, "job", None):
        job.place = _own.arrived + SETBACK * max(0, time.thread_time() - _own.began - SHORT_JOB)
        _line.enter(job)


def pause(seconds: float) -> None:
    """Sleep in one's own turn, but only while nobody is waiting for it."""
    if seconds > 0:
        _line.idle(seconds)
