"""What the cache keeps alive, and that one user's computation holds up no other."""

import threading
import weakref
from dataclasses import dataclass

import numpy as np
import pytest

from logit_core.settings.table import Settings
from logit_ui import cache, lab

MEGABYTE = 2**20


@dataclass(frozen=True, eq=False)
class Large:
    """Hashed by identity, as a run is."""

    values: np.ndarray


@pytest.fixture(autouse=True)
def small_stores(monkeypatch):
    own = cache._Store(3 * MEGABYTE)
    monkeypatch.setattr(cache, "_shared", cache._Store(3 * MEGABYTE))
    monkeypatch.setattr(cache, "_own", lambda: own)


@pytest.mark.parametrize("wrap", [lambda large: large, lambda large: (1, large)], ids=["itself", "in a tuple"])
def test_arguments_held_in_keys_stay_within_the_bound(wrap):
    arrays = []
    for _ in range(10):
        large = Large(np.zeros(MEGABYTE, np.uint8))
        arrays.append(weakref.ref(large.values))
        cache.cached(bool, wrap(large))
    del large
    assert sum(array() is not None for array in arrays) < 3


def test_results_about_one_large_argument_are_all_kept():
    large, other, calls = Large(np.zeros(4 * MEGABYTE, np.uint8)), Large(np.zeros(1)), []

    def compute(argument, number):
        calls.append((argument, number))

    asked = [(large, 1), (large, 2), (other, 1)]
    for arguments in asked * 2:
        cache.cached(compute, *arguments)
    assert calls == asked


def test_two_labs_compute_at_the_same_time(monkeypatch):
    both_inside = threading.Barrier(2, timeout=30)
    monkeypatch.setattr(lab, "cached", lambda *_: both_inside.wait())
    first, second = lab.Lab(Settings()), lab.Lab(Settings())
    (thread := threading.Thread(target=lambda: first.dataset)).start()
    arrival = second.dataset
    thread.join()
    assert {first.dataset, arrival} == {0, 1}
