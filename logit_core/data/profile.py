"""What each column of a table looks like, and why it might not start as a feature."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from logit_core.arrays import Floats
from logit_core.data.identifiers import holds_ids, is_named_as_id
from logit_core.limits import MAX_CLASSES

FEWEST_IN_LEVEL = 5  # rows; a level with fewer is rare
COMMON_SHARE = 0.1  # text is a category, and not free text, if its common levels hold this share of the rows

_DATE = (
    r"\d{4}[-/.]\d\d?([-/.]\d\d?)?([ T]\d.*)?"
    r"|\d\d?[-/. ](\d\d?|[^\W\d]{3,9})[-/. ]\d{2,4}([ T]\d.*)?"
    r"|[^\W\d]{3,9}\.? \d\d?, \d{4}"
)


@dataclass(frozen=True)
class Profile:
    numeric: bool
    distinct: int
    missing: int
    whole: bool  # text, or numbers with no fraction
    left_out: str = ""  # why it does not start as a feature
    has_rare_levels: bool = False  # it is left out only for its many levels, which grouping would cure

    @property
    def can_be_target(self) -> bool:
        return 2 <= self.distinct <= MAX_CLASSES and (self.whole or self.distinct == 2)


def profile_columns(frame: pd.DataFrame) -> dict[str, Profile]:
    return {str(name): _profile(frame[name], first=index == 0) for index, name in enumerate(frame.columns)}


def _profile(column: pd.Series, first: bool) -> Profile:
    present = column.dropna()
    numeric = pd.api.types.is_numeric_dtype(column)
    values = present.to_numpy(float) if numeric else np.zeros(0)
    distinct = len(np.unique(values, sorted=False)) if numeric else present.nunique()
    whole = bool((values == np.round(values)).all())
    reason = _reason_to_leave_out(present, distinct, values if numeric and whole else None, first)
    has_rare_levels = False
    if not reason and not numeric and (distinct > MAX_CLASSES or distinct > max(5, 0.9 * len(present))):
        counts = present.value_counts()
        has_rare_levels = bool(counts[counts >= FEWEST_IN_LEVEL].sum() >= COMMON_SHARE * len(present))
        if has_rare_levels:
            reason = f"it has {distinct:,} levels"
        else:
            reason = f"it is free text or names, with {distinct:,} different values"
    return Profile(numeric, distinct, len(column) - len(present), whole, reason, has_rare_levels)


def _reason_to_leave_out(present: pd.Series, distinct: int, integers: Floats | None, first: bool) -> str:
    if distinct < 2:
        return "it is constant" if distinct else "it is empty"
    name, is_text = str(present.name), not pd.api.types.is_numeric_dtype(present)
    if is_text and present.head(100).astype(str).str.fullmatch(_DATE).mean() > 0.9:
        return "it holds dates"
    by_name = (is_text or integers is not None) and is_named_as_id(name, distinct, len(present))
    by_values = integers is not None and holds_ids(name, integers, distinct, first)
    return "it looks like an id" if by_name or by_values else ""
