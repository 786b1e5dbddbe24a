"""The rules by which version 1 guessed an uploaded table's columns. They are frozen: never improve them.

Only the migration in versions.py uses them. They share no code with today's rules, which may change.
"""

import re
from dataclasses import dataclass
from itertools import groupby

import numpy as np
import pandas as pd

from logit_core.data.guesses import Guesses

MAX_CLASSES = 30

_ID_NAME = re.compile(r"(?i:(^|[\s_.-])(id|uuid|guid|index|row|row names?)$)|[a-z](Id|ID)$|^(?i:id[\s_.-]|unnamed: )")
_UNNAMED = re.compile(r"Column \d+")
_DATE = (
    r"\d{4}[-/.]\d\d?([-/.]\d\d?)?([ T]\d.*)?"
    r"|\d\d?[-/. ](\d\d?|[^\W\d]{3,9})[-/. ]\d{2,4}([ T]\d.*)?"
    r"|[^\W\d]{3,9}\.? \d\d?, \d{4}"
)
_TARGET_NAMES = {"target", "class", "label", "y", "outcome", "result", "response", "diagnosis", "species", "survived"}
_NEGATIVE_WORDS = {"no", "n", "nein", "non", "none", "false", "negative", "absent", "healthy", "normal", "control"}


def version_1_guesses(frame: pd.DataFrame) -> Guesses:
    profiles = _profile_columns(frame)
    left_out = frozenset(name for name, profile in profiles.items() if profile.left_out)
    return Guesses(_guess_target(profiles, len(frame)), left_out, _guess_labels(profiles), _guess_positive)


@dataclass(frozen=True)
class _Profile:
    numeric: bool
    distinct: int
    missing: int
    whole: bool  # text, or numbers with no fraction
    left_out: str = ""  # why it does not start as a feature

    @property
    def can_be_target(self) -> bool:
        return 2 <= self.distinct <= MAX_CLASSES and (self.whole or self.distinct == 2)


def _profile_columns(frame: pd.DataFrame) -> dict[str, _Profile]:
    return {str(name): _profile(frame[name], first=index == 0) for index, name in enumerate(frame.columns)}


def _profile(column: pd.Series, first: bool) -> _Profile:
    present = column.dropna()
    numeric = pd.api.types.is_numeric_dtype(column)
    values = present.to_numpy(float) if numeric else np.zeros(0)
    distinct = len(np.unique(values, sorted=False)) if numeric else present.nunique()
    whole = bool((values == np.round(values)).all())
    reason = _reason_to_leave_out(present, distinct, values if numeric and whole else None, first)
    return _Profile(numeric, distinct, len(column) - len(present), whole, reason)


def _reason_to_leave_out(present: pd.Series, distinct: int, integers: np.ndarray | None, first: bool) -> str:
    if distinct < 2:
        return "it is constant" if distinct else "it is empty"
    numeric = pd.api.types.is_numeric_dtype(present)
    if not numeric and present.head(100).astype(str).str.fullmatch(_DATE).mean() > 0.9:
        return "it holds dates"
    name, mostly_unique = str(present.name), distinct > 0.9 * len(present)
    if (integers is not None or not numeric) and _ID_NAME.search(name) and distinct > min(20, len(present) / 2):
        return "it looks like an id"
    if integers is not None and first and mostly_unique and len(present) >= 20:
        counts_rows = integers[0] in (0, 1) and (np.diff(integers) == 1).all()
        if counts_rows or (_UNNAMED.fullmatch(name) and integers.min() >= 10_000):
            return "it looks like an id"
    if not numeric and (distinct > MAX_CLASSES or (mostly_unique and distinct > 5)):
        return f"it is free text or names, with {distinct:,} different values"
    return ""


def _guess_target(profiles: dict[str, _Profile], rows: int) -> str:
    """The likeliest class column: by its name, then by its place at either end, then by its few values.

    The guess may be unfit, where the table plainly means that column. A refusal that says why is
    then better than a model of some other column.
    """
    names = list(profiles)

    def likelihood(name: str) -> tuple[bool, ...]:
        column = profiles[name]
        fit = column.can_be_target and column.distinct <= max(2, rows / 2) and not column.left_out
        named = name.lower() in _TARGET_NAMES and (fit or name.lower() != "y")  # y is often a coordinate
        like_classes = fit and (column.distinct == 2 or not column.numeric)
        last, first = name == names[-1], name == names[0]
        return named and fit, named, like_classes and last, like_classes and first, fit and last, like_classes, last

    return max(reversed(names), key=likelihood)


def _guess_labels(profiles: dict[str, _Profile]) -> tuple[str, ...]:
    """The longest run of neighboring two-valued columns, the last of equals; nothing if no two are neighbors."""
    runs = [tuple(run) for binary, run in groupby(profiles, lambda name: profiles[name].distinct == 2) if binary]
    return max((run for run in reversed(runs) if 2 <= len(run) < len(profiles)), key=len, default=())


def _guess_positive(first: str, second: str) -> str:
    """Of two sorted class names: 1 over 0, yes over no, spam over nonspam."""
    is_negative = second.lower() in _NEGATIVE_WORDS or second.lower().startswith(("no ", "not ", "not_", "non"))
    return first if is_negative and first.lower() not in _NEGATIVE_WORDS else second
