"""The only cache. It is bounded in bytes, and what comes from a user's own data stays with that user."""

import dataclasses
import threading
import weakref
from collections.abc import Callable, Hashable
from types import MethodType
from typing import Any, ParamSpec, TypeVar

import numpy as np
import pandas as pd
import streamlit as st
from cachetools import LRUCache
from streamlit.runtime.scriptrunner import get_script_run_ctx

from logit_ui.turns import turn

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

SHARED_BYTES = 80 * 2**20
SESSION_BYTES = 280 * 2**20
LARGEST_SHARED_BYTES = SHARED_BYTES // 8  # anything larger would push out the rest of the class


class _Store:
    def __init__(self, most_bytes: int) -> None:
        self.entries: LRUCache[Hashable, tuple[Any, int]] = LRUCache(most_bytes, getsizeof=lambda entry: entry[1])
        self.lock = threading.Lock()

    def get(self, key: Hashable) -> tuple[Any, int] | None:
        with self.lock:
            return self.entries.get(key)

    def put(self, key: Hashable, value: object, size: int) -> None:
        with self.lock:
            if size <= self.entries.maxsize:
                self.entries[key] = value, size


_shared = _Store(SHARED_BYTES)


@st.cache_resource(scope="session", show_spinner=False)
def _session_store() -> _Store:
    return _Store(SESSION_BYTES)


def forget_own() -> None:
    """Drop every result that was computed from this user's data."""
    _session_store.clear()


def _own() -> _Store:
    """A download is made outside any session, and keeps nothing."""
    return _session_store() if get_script_run_ctx(suppress_warning=True) else _Store(0)


def cached(function: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
    """function(*args), computed once.

    An argument is hashable, or has a `key` that is. If one is `private`, so is the result.
    Results are shared, so their arrays are made read-only.
    """
    given = (*args, *kwargs.values())
    key = function, tuple(kwargs), *map(_key_of, given)
    private = any(getattr(argument, "private", False) for argument in given)
    if entry := (not private and _shared.get(key)) or _own().get(key):
        result: Result = entry[0]
        return result
    with turn():
        # Someone ahead in line may just have computed the same: a class follows one link.
        if not private and (entry := _shared.get(key)):
            return entry[0]
        result = function(*args, **kwargs)
    size = _freeze_and_measure((key, result), set())
    (_own() if private or size > LARGEST_SHARED_BYTES else _shared).put(key, result, size)
    return result


def _key_of(argument: Any) -> Hashable:
    key: Hashable = getattr(argument, "key", argument)
    # A result that is hashed by identity, such as a run, can be asked about only while someone else holds it.
    if dataclasses.is_dataclass(key) and type(key).__hash__ is object.__hash__:
        return weakref.ref(key)
    return key


def _freeze_and_measure(value: object, seen: set[int]) -> int:
    """The bytes that holding `value` keeps alive, roughly."""
    if isinstance(value, str | bytes):
        return 50 + len(value)
    if isinstance(value, int | float) or id(value) in seen:
        return 30
    seen.add(id(value))
    if isinstance(value, np.ndarray):
        value.flags.writeable = False
        return 150 + (_freeze_and_measure(value.base, seen) if isinstance(value.base, np.ndarray) else value.nbytes)
    if isinstance(value, pd.DataFrame):
        return int(value.memory_usage().sum())
    if isinstance(value, MethodType):
        return _freeze_and_measure(value.__self__, seen)
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        value = vars(value)
    if isinstance(value, dict | list | tuple | frozenset):
        return 300 + sum(
            _freeze_and_measure(part, seen) for part in (value.values() if isinstance(value, dict) else value)
        )
    return 100
