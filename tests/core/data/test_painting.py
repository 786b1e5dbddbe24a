import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from logit_core import InputError
from logit_core.data.painting import Painting, painted_dataset
from logit_core.data.split import split_rows
from logit_core.settings.data import SplitSettings

strokes = st.lists(st.tuples(st.floats(-4, 4), st.floats(-4, 4)), min_size=1, max_size=4).map(np.array)


def paint(painting, stroke, class_number):
    return painting.painted(np.array(stroke, float), class_number, 0.05, 0.2, 0.2)


TWO_BANDS = paint(paint(Painting.blank(), [[-2, 2], [2, 2]], 0), [[-2, -2], [2, -2]], 1)


@given(st.lists(st.tuples(strokes, st.integers(0, 9)), max_size=5))
def test_a_painting_survives_being_text(moves):
    painting = Painting.blank((-3, 3, -2.5, 1e3))
    for stroke, class_number in moves:
        painting = paint(painting, stroke, class_number)
    again = Painting.from_text(painting.text)
    assert again.frame == painting.frame
    assert_array_equal(again.points, painting.points)
    assert len(painting.text) <= 20 + 4 * len(painting.points)


def test_a_click_adds_one_training_row_and_moves_no_other():
    clicked = paint(TWO_BANDS, [[1, 2.5]], 1)
    before, after = (split_rows(painted_dataset(each.text), SplitSettings(), 0) for each in (TWO_BANDS, clicked))
    assert_allclose(after.dataset.X[-1], [1, 2.5], atol=0.01)
    assert after.parts.tolist() == [*before.parts, 0]
    assert len(before.validation) / len(before.parts) == pytest.approx(0.2, abs=0.04)


def test_erasing_takes_the_points_under_the_stroke_and_closes_the_gap_in_classes():
    three = paint(TWO_BANDS, [[0, 0]], 2)
    left = three.erased(np.array([[-3.0, -2], [3, -2]]), 0.15)
    assert left.points[:, 2].tolist() == [0] * (len(TWO_BANDS.points) // 2) + [1]


def test_a_full_painting_says_so():
    with pytest.raises(InputError, match="1,000 points"):
        paint(TWO_BANDS, [[-3, 0], [3, 0]] * 20, 0)


@pytest.mark.parametrize("text", ["x", "0,0,0,1~", "0,1,0,nan~", "0,1,0,1~AA==", "0,1,0,1~____", "0,1,0,1~!!!!"])
def test_a_damaged_painting_is_refused(text):
    with pytest.raises(ValueError, match=r"."):
        Painting.from_text(text)
