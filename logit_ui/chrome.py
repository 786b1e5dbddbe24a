"""Lets a page's first chart overtake the sidebar, which the browser would otherwise redraw first."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from functools import partial

from logit_ui import turns

_waiting: ContextVar[list[Callable[[], None]]] = ContextVar("waiting")


@contextmanager
def held_back(draw: Callable[[], None]) -> Iterator[None]:
    """Call `draw` at the first `release`, or else at the end."""
    # In the context of now: Streamlit would take widgets drawn from inside a page for other widgets.
    token = _waiting.set([partial(copy_context().run, draw)])
    try:
        yield
        release()
    except Exception:
        release()  # the controls are the way out of an error
        raise
    finally:
        _waiting.reset(token)


def release(not_before: float = 0) -> None:
    """Draw what was held back, if it still is, once the monotonic clock has reached a time."""
    if waiting := _waiting.get([]):
        turns.pause(not_before - time.monotonic())
        waiting.pop()()
