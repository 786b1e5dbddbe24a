import pytest
from hypothesis import given
from hypothesis import strategies as st

from logit_core.wording import percent, shortened


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["petal length (cm)", "petal width (cm)", "b"], ["petal length …", "petal width (…", "b"]),
        (["virginica over setosa", "virginica over versicolor"], ["virgin… setosa", "virgin…sicolor"]),
    ],
)
def test_names_are_cut_where_they_stay_apart(names, expected):
    assert shortened(names, 14) == expected


@pytest.mark.parametrize(
    ("share", "places", "expected"),
    [
        (1, 1, "100.0%"),
        (0.99953, 1, ">99.9%"),
        (0.9994, 1, "99.9%"),
        (0.996, 0, ">99%"),
        (0, 1, "0.0%"),
        (1e-9, 1, "<0.1%"),
        (0.004, 0, "<1%"),
    ],
)
def test_only_all_and_none_read_as_all_and_none(share, places, expected):
    assert percent(share, places) == expected


@given(st.lists(st.text(max_size=30)), st.integers(2, 25))
def test_only_names_that_are_too_long_are_cut(names, most):
    for name, cut in zip(names, shortened(names, most), strict=True):
        assert cut == name if len(name) <= most else len(cut) == most


def test_a_product_of_terms_never_loses_its_beginning():
    names = [f"bill_length_mm·{other} (Adelie)" for other in ("body_mass_g", "bill_depth_mm")]
    assert all(cut.startswith("bill_") for cut in shortened(names, 22, 8))
