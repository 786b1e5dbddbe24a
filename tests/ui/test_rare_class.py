import numpy as np
import pytest

from logit_ui.charts.headline import rare_class_found
from tests.app import assert_sound, boards, open_app

RARE = {"rows": 2000, "noise": 0.7, "balance": 0.05}


def stats(page, **values):
    app = open_app(page, **values)
    assert_sound(app)
    (board,) = boards(app).values()
    return board["stats"]


@pytest.mark.parametrize(
    ("page", "view"), [("playground", {}), ("evaluation", {}), ("evaluation", {"evaluation_view": "mistakes"})]
)
def test_a_rare_class_leads_a_headline_that_is_no_longer(page, view):
    rare, usual = stats(page, **RARE, **view, threshold=0.99), stats(page, **view)
    assert list(rare.items())[:2] == [("Rare class found", "0 of 20"), ("Validation accuracy", "95.0%")]
    assert "Rare class found" not in usual
    assert len(rare) == len(usual)


def test_many_rare_rows_are_given_as_a_share():
    assert rare_class_found(np.array([[[9000, 0], [100, 300]]]), 1, ("no", "yes")).value == "75.0%"
