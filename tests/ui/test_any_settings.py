"""Random valid settings and data on every page: no exception, no NaN, no empty chart without a reason."""

import random

import numpy as np
import pandas as pd
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from logit_core.data.generators import GENERATORS
from logit_core.data.source import uploaded_source
from logit_core.settings.kinds import Choice, Number, Switch
from logit_core.settings.table import SETTINGS
from logit_ui.paths import PAGES
from tests.app import assert_sound, holding, open_app

# Only to keep each run short. Everything else ranges over all that its kind allows.
BOUNDS = {
    "rows": (20, 120),
    "max_steps": (1, 60),
    "folds": (2, 4),
    "degree": (1, 8),
    "max_degree": (2, 4),
    "classes": (2, 5),
    "search_budget": (20, 40),
}


def draw_value(chance, name, kind):
    if hasattr(kind, "samples"):
        return chance.choice(kind.samples)
    if isinstance(kind, Choice):
        return chance.choice(list(kind.labels))
    if isinstance(kind, Switch):
        return chance.random() < 0.5
    if not isinstance(kind, Number):
        return SETTINGS[name].default
    low, high = BOUNDS.get(name, (kind.low, kind.high))
    low = max(low, kind.low)
    between = chance.randint(low, min(high, low + 200)) if kind.whole else chance.uniform(low, high)
    stops = [stop for stop in kind.stops if low <= stop <= high]
    return chance.choice([low, high, *kind.words, *[chance.choice(stops) if stops else between] * 4])


def draw_table(chance):
    rows, numbers = chance.choice([6, 15, 60]), np.random.default_rng(chance.getrandbits(32))
    columns = {
        "plain": numbers.normal(size=rows),
        "years": 1990.0 + np.arange(rows),
        "tiny": 1e-12 * numbers.normal(size=rows),
        "gaps": np.where(numbers.random(rows) < 0.4, np.nan, numbers.normal(size=rows)),
        "flag": numbers.integers(0, 2, rows),
        "other flag": numbers.integers(0, 2, rows),
        "<b>kind</b>": numbers.choice(["a", "b", "=c"], rows),
        "outlier": np.r_[1e9, numbers.normal(size=rows - 1)],
    }
    frame = pd.DataFrame({name: columns[name] for name in chance.sample(list(columns), chance.randint(1, 4))})
    return frame.assign(
        label=numbers.choice(["no", "yes", "**rare**"], rows, p=chance.choice([(0.5, 0.5, 0), (0.6, 0.3, 0.1)]))
    )


def check_page(page, seed):
    chance = random.Random(seed)
    values = {
        name: draw_value(chance, name, entry.kind)
        for name, entry in SETTINGS.items()
        if name in BOUNDS or name.endswith("_view") or chance.random() < 0.35
    }
    session = {"fold:maths": True}
    values["dataset"] = chance.choice([*GENERATORS, "regions", "iris", "penguins", "painted", *["upload"] * 7])
    if values["dataset"] == "upload":
        source = uploaded_source(draw_table(chance))
        session, values["table_id"] = session | holding(source), source.key
    if values["dataset"] not in GENERATORS:
        values["degree"] = min(values["degree"], 3)
    assert_sound(open_app(page, session, **values))


@pytest.mark.parametrize("page", [page for page in PAGES if page != "lessons"])
@settings(max_examples=8, phases=[Phase.generate])
@given(seed=st.integers(0, 10**9))
def test_any_valid_settings_give_a_sound_page(page, seed):
    check_page(page, f"{page} {seed}")
