"""Hypothesis strategies made from the table of settings."""

from hypothesis import strategies as st

from logit_core.settings.kinds import Choice, Matrix, Name, Names, Number, Switch


def values_of(kind):
    if hasattr(kind, "samples"):
        return st.sampled_from(kind.samples)
    if isinstance(kind, Number):
        numbers = st.integers(kind.low, kind.high) if kind.whole else st.floats(kind.low, kind.high)
        return numbers | st.sampled_from(list(kind.words)) if kind.words else numbers
    if isinstance(kind, Choice):
        return st.sampled_from(list(kind.labels))
    return {
        Switch: st.booleans(),
        Name: st.text(max_size=8),
        Names: st.none() | st.lists(st.text(max_size=8), unique=True, max_size=3).map(tuple),
        Matrix: st.lists(st.tuples(st.floats(-9, 9), st.floats(-9, 9)), max_size=3).map(tuple),
    }.get(type(kind), st.nothing())
