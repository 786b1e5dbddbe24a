"""One line of the benchmark table."""

import time
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    work: str
    ours: str
    other: str
    figure: float
    target: float
    unit: str = "×"
    at_most: bool = False

    @property
    def line(self) -> str:
        met = self.figure <= self.target if self.at_most else self.figure >= self.target
        target = f"{'≤' if self.at_most else '≥'} {self.target:g}{self.unit}"
        cells = self.work, self.ours, self.other, f"{self.figure:.3g}{self.unit}", target, "met" if met else "missed"
        return f"| {' | '.join(cells)} |"


HEADER = "| Work | Logit Lab | Against | Figure | Target | |\n|---|---|---|---|---|---|"


def faster(
    work: str, ours: float, peer: str, theirs: float, target: float, ours_note: str = "", their_note: str = ""
) -> Row:
    """A row from two times in seconds."""
    return Row(work, f"{duration(ours)}{ours_note}", f"{peer} {duration(theirs)}{their_note}", theirs / ours, target)


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def best_time(work: Callable[[], object], seconds: float = 1.5, most: int = 15) -> float:
    """The shortest of as many runs as fit in the time, and at least one."""
    times: list[float] = []
    while len(times) < most and sum(times) < seconds:
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return min(times)
