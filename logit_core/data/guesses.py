"""Which part each column of a table should play, where the user has not said.

Stored links and files hold the result, so these rules can be improved freely.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby

from logit_core.data.identifiers import words_of
from logit_core.data.profile import Profile

WELL_FILLED = 0.8  # the share of rows that have a value

_TARGET = re.compile("target|class|label|y|outcome|result|response|diagnosis|species|survived")
_OUTCOME = re.compile(
    "target|class|label|outcome|result|diagnosis|admit(ted)?|approved|attrition|bought|cancell?ed|churn(ed)?|clicked"
    "|converted|cured|dead|death|default(ed)?|deposit|died|exited|fail(ed|ure)|fraud(ulent)?|hired|passed|purchased"
    "|readmitted|satisfaction|spam|subscribed|success|surviv(al|ed)"
)
_KIND = re.compile("target|class|label|outcome|result|diagnosis|species|variety|cultivar|quality")
_TRAIT = re.compile("sex|gender|male|female|married|smoker")

_NEGATIVE = re.compile(
    "no|n|nein|non|ne|nee|nej|nei|nie|nem|não|нет|否|none|false|negative|neg|absent|healthy|normal|control"
)
_NEGATING_WORD = re.compile("no|not|non|never|without|negative|neg|free|nicht|kein")
_NEGATING_PREFIXES = ("no", "not", "non", "un", "in", "im", "il", "ir", "dis", "a")


@dataclass(frozen=True)
class Guesses:
    target: str
    left_out: frozenset[str]  # the columns that do not start as features
    labels: tuple[str, ...]  # the columns that the Multi-label page starts with
    positive: Callable[[str, str], str]  # which of two sorted class names is the positive one


def guesses_for(profiles: dict[str, Profile], rows: int) -> Guesses:
    left_out = frozenset(name for name, profile in profiles.items() if profile.left_out)
    return Guesses(guess_target(profiles, rows), left_out, guess_labels(profiles), guess_positive)


def guess_target(profiles: dict[str, Profile], rows: int) -> str:
    """The likeliest class column: by its name, then by being well filled and two-valued, then by its place.

    The guess may be unfit, where the table plainly means that column. A refusal that says why is
    then better than a model of some other column.
    """
    names = list(profiles)

    def evidence(name: str) -> tuple[bool, ...]:
        """The strongest first."""
        column, words = profiles[name], words_of(name)
        last, first = name == names[-1], name == names[0]
        fit = column.can_be_target and column.distinct <= max(2, rows / 2) and not column.left_out
        filled = column.missing <= (1 - WELL_FILLED) * rows
        # y is often a coordinate, and a response that is text is often a comment.
        named = bool(_TARGET.fullmatch(name.lower())) and (fit or (column.numeric and name.lower() != "y"))
        named |= name.lower() in ("target", "class", "label")
        usable = fit and filled
        two_valued = usable and column.distinct == 2 and not _has_word(words, _TRAIT)
        like_classes = usable and (column.distinct == 2 or not column.numeric)
        return (
            named and fit and (column.distinct == 2 or last or first),
            usable and last and _has_word(words, _KIND),
            two_valued and _has_word(words, _OUTCOME),
            named and fit,
            named,
            two_valued and last,
            two_valued and first,
            two_valued and name.endswith("?"),
            two_valued,
            like_classes and last,
            usable and last,
            like_classes and first,
            like_classes,
            fit and last,
            fit and column.distinct == 2,
            last,
        )

    return max(reversed(names), key=evidence)


def guess_labels(profiles: dict[str, Profile]) -> tuple[str, ...]:
    """The longest run of neighboring two-valued columns, the last of equals; nothing if no two are neighbors."""
    runs = [tuple(run) for binary, run in groupby(profiles, lambda name: profiles[name].distinct == 2) if binary]
    return max((run for run in reversed(runs) if 2 <= len(run) < len(profiles)), key=len, default=())


def guess_positive(first: str, second: str) -> str:
    """Of two sorted class names: 1 over 0, yes over no, gout over notgout, + over -."""
    return first if _negativity(second, first) > _negativity(first, second) else second


def _negativity(label: str, other: str) -> tuple[bool, ...]:
    """The signs that a label is the negative class, the strongest first."""
    words = words_of(label)
    negations = {prefix + "".join(words_of(other)) for prefix in _NEGATING_PREFIXES}
    return (
        bool(_NEGATIVE.fullmatch(label.lower())),  # so "abnormal" stays the class to find
        bool(words_of(other)) and not negations.isdisjoint(["".join(words), *words]),
        _has_word(words, _NEGATING_WORD) or label.lower().startswith("non"),
        label.replace("−", "-").replace("-", "+") == other.replace("-", "+") and label.count("+") < other.count("+"),
    )


def _has_word(words: list[str], pattern: re.Pattern[str]) -> bool:
    return any(map(pattern.fullmatch, words))
