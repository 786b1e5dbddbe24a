"""Settings of the Multiclass and Multi-label pages."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Many:
    pass
