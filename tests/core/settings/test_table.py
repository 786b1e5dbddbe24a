import pytest
from hypothesis import given
from hypothesis import strategies as st

from logit_core.settings.table import SETTINGS, Settings, parse_settings
from tests.strategies import values_of


@given(st.fixed_dictionaries({}, optional={name: values_of(entry.kind) for name, entry in SETTINGS.items()}))
def test_settings_survive_being_text(values):
    settings = Settings().change(**values)
    parsed, notices = parse_settings(settings.as_text())
    assert notices == []
    assert Settings().change(**parsed) == settings


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("degree", "13"),
        ("degree", "2.5"),
        ("alpha", "nan"),
        ("rows", "inf"),
        ("penalty", "L9"),
        ("start", "1,2_3"),
        ("features", "[" * 9999),
        ("colour", "red"),
    ],
    ids=lambda text: text[:9],
)
def test_a_bad_value_is_left_out_and_named(name, text):
    values, (notice,) = parse_settings({name: text, "seed": "7"})
    assert values == {"seed": 7}
    assert name in notice


def test_every_setting_has_a_line_of_help():
    assert all(entry.label and entry.help.endswith(".") for entry in SETTINGS.values())
