"""Telling an id from a measurement, by a column's name and by its values."""

import re

import numpy as np

from logit_core.arrays import Floats

FEWEST_ROWS = 20  # among fewer, measurements often have no repeats either

_ID_NAME = re.compile(r"(?i:(^|[\s_.-])(id|uuid|guid|index|row|row names?)$)|[a-z](Id|ID)$|^(?i:id[\s_.-]|unnamed: )")
_UNNAMED = re.compile(r"Column \d+")
_NUMBERED_THING = (
    "account|acct|applicant|application|booking|card|case|claim|client|contract|cust|customer|emp|employee|invoice"
    "|loan|member|order|participant|passenger|patient|person|phone|policy|record|ref|reference|respondent|roll|row"
    "|sample|serial|student|subject|ticket|transaction|user"
)
# These are matched against a name's words, joined by spaces.
_NUMBER_OF_A_THING = re.compile(
    rf"(^| )({_NUMBERED_THING})( code)? ?(id|no|nr|num|number|code|key)$"
    r"|^(client|customer|employee|member|participant|patient|ref|respondent|student|subject|user)$"
)
_NUMBERING = re.compile(r"(^| )(no|nr|key|ssn)$|^(num|number|code)$")
_MAYBE_NUMBERING = re.compile(r"(num|number|code)$")
_MEASUREMENT = re.compile(
    r"(^| )(age|amount|area|balance|budget|cost|count|day|distance|dose|duration|height|hour|income|length|minute|month"
    r"|population|price|rank|revenue|salary|sales|score|size|temperature|time|total|value|volume|wage|week|weight|year"
    r"|x)s?( |$)|^(n|no|num|number) (of )?[a-z]"
)


def words_of(name: str) -> list[str]:
    """In lower case: `PatientNo` and `patient_no` both give "patient" and "no"."""
    return re.findall(r"[^\W\d_]+|\d+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold())


def is_named_as_id(name: str, distinct: int, rows: int) -> bool:
    """For a column of text or whole numbers. Such an id may repeat, as a patient's does over several visits."""
    if _ID_NAME.search(name):
        return distinct > min(20, rows / 2)
    return bool(_NUMBER_OF_A_THING.search(" ".join(words_of(name)))) and distinct > max(5, rows / 2)


def holds_ids(name: str, integers: Floats, distinct: int, is_first: bool) -> bool:
    """Whether whole numbers, nearly all different, label the rows and do not measure them."""
    rows, words = len(integers), " ".join(words_of(name))
    if rows < FEWEST_ROWS or distinct <= 0.9 * rows or integers.min() < 0:
        return False
    if _NUMBERING.search(words) or (is_first and _UNNAMED.fullmatch(name) and integers.min() >= 10_000):
        return True
    if _MEASUREMENT.search(words) or distinct < 0.99 * rows:
        return False
    # Measurements that crowd their range would repeat: about rows² / (2 · range) pairs would be equal.
    span = np.ptp(integers) + 1
    is_crowded = span <= 2 * rows or (distinct == rows and rows**2 / (2 * span) >= 20)
    shortest, longest = (len(f"{value:.0f}") for value in (integers.min(), integers.max()))
    is_long_code = shortest == longest >= (4 if _MAYBE_NUMBERING.search(words) else 8)
    return bool(is_crowded or is_long_code)
