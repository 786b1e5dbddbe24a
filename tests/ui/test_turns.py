import threading
import time

import pytest

from logit_ui import turns


@pytest.fixture(autouse=True)
def own_line(monkeypatch):
    monkeypatch.setattr(turns, "_line", turns._Line())
    monkeypatch.setattr(turns, "LONGEST_SILENCE", 60)


def queued(done, name):
    """A job that is in line by the time this returns."""

    def job():
        with turns.turn():
            done.append(name)

    before = len(turns._line.waiting)
    (thread := threading.Thread(target=job)).start()
    while len(turns._line.waiting) == before and thread.is_alive():
        time.sleep(0.001)
    return thread


@pytest.mark.parametrize(("short_job", "expected"), [(60, ["first", "a", "b"]), (-60, ["a", "b", "first"])])
def test_only_a_long_job_gives_way(monkeypatch, short_job, expected):
    monkeypatch.setattr(turns, "SHORT_JOB", short_job)
    done = []
    with turns.turn():
        others = [queued(done, name) for name in "ab"]
        turns.give_way()
        done.append("first")
    for thread in others:
        thread.join()
    assert done == expected


def test_a_newcomer_does_not_wait_for_a_long_jobs_next_report(monkeypatch):
    monkeypatch.setattr(turns, "SHORT_JOB", -60)
    done = []
    with turns.turn():
        turns.give_way()
        queued(done, "next").join(30)
        assert done == ["next"]


def test_a_job_that_hangs_does_not_freeze_the_rest(monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_SILENCE", 0.02)
    done = []
    with turns.turn():
        queued(done, "next").join(30)
        assert done == ["next"]


def test_a_job_that_fails_hands_on_its_turn():
    done = []
    with pytest.raises(ZeroDivisionError), turns.turn():
        raise ZeroDivisionError
    queued(done, "next").join(30)
    assert done == ["next"]


def test_a_pause_ends_when_someone_is_waiting():
    done = []

    def sleeper():
        with turns.turn():
            holding.set()
            turns.pause(50)

    holding = threading.Event()
    threading.Thread(target=sleeper, daemon=True).start()
    holding.wait()
    queued(done, "next").join(30)
    assert done == ["next"]
