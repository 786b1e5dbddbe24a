import json
from urllib.parse import parse_qsl, urlparse

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

from logit_core import InputError
from logit_core.data.source import uploaded_source
from logit_core.settings.table import SETTINGS, Settings
from logit_ui import state
from logit_ui.sharing.experiment import experiment_file, open_experiment
from logit_ui.sharing.link import for_others, open_link, share_link
from tests.app import MARKUP_TABLE, boards, in_use, open_app, texts
from tests.strategies import values_of

SOURCE = uploaded_source(MARKUP_TABLE)
UPLOAD = Settings().change(dataset="upload", table_id=SOURCE.key, degree=1)
LINK = share_link("http://localhost/", Settings().change(degree=7, optimizer="adam"))


def parameters(link):
    return dict(parse_qsl(urlparse(link).query, keep_blank_values=True))


def reopened(opened):
    return state.changed(Settings(), opened.values)


@given(st.fixed_dictionaries({}, optional={name: values_of(entry.kind) for name, entry in SETTINGS.items()}))
def test_any_settings_come_back_from_a_link_its_qr_code_and_a_file(values):
    settings = for_others(Settings().change(**values))
    link, short = (share_link("http://localhost/tuning", settings, short=short) for short in (False, True))
    assert parameters(link).keys() == {"v", *SETTINGS, "end"}
    assert reopened(open_link(parameters(link))) == reopened(open_link(parameters(short))) == settings
    page, opened = open_experiment(experiment_file("tuning", settings, None))
    assert (page, reopened(opened)) == ("tuning", settings)


def test_an_upload_travels_only_when_asked_and_only_if_it_fits():
    assert "table" not in parameters(share_link("/", UPLOAD))
    assert "not here" in texts(open_app(**parameters(share_link("/", UPLOAD))))[0]
    app = open_app(**parameters(share_link("/", UPLOAD, SOURCE)))
    assert_frame_equal(in_use(app).source.frame, MARKUP_TABLE)
    assert boards(app)["playground"]["stats"]["Weights in use"] == "6 of 6"
    large = uploaded_source(pd.DataFrame(np.random.default_rng(0).random((500, 2))).add_prefix("x"))
    with pytest.raises(InputError, match="8,000 characters"):
        share_link("/", UPLOAD, large)
    assert_frame_equal(
        open_experiment(experiment_file("data", UPLOAD.change(table_id=large.key), large))[1].source.frame, large.frame
    )


def test_a_painting_from_an_upload_is_as_private_as_the_upload():
    painted = Settings().change(dataset="painted", painting="0,1,0,1~AAAA", private_painting=True)
    assert [parameters(share_link("/", painted, own))["painting"] for own in (None, SOURCE)] == ["", "0,1,0,1~AAAA"]
    assert parameters(share_link("/", painted.change(private_painting=False)))["painting"] == "0,1,0,1~AAAA"
    assert "AAAA" not in share_link("/", painted.change(dataset="moons", private_painting=False))


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        (LINK[:-400], "cut short"),
        (LINK.replace("v=2", "v=3", 1), "newer Logit Lab"),
        (LINK.replace("v=2", "v=one", 1), "damaged"),
        (LINK.replace("alpha=0.001", "alpha=0.0O1"), "damaged at the setting “alpha”"),
        (LINK + "&x=" + "a" * 8000, "longer than the limit"),
        (LINK + "&table=AAAA", "damaged or cut short"),
        (share_link("/", UPLOAD.change(table_id="0" * 16), SOURCE), "not the data"),
    ],
    ids=range(7),
)
def test_a_bad_link_gets_a_message_and_changes_nothing(link, cause):
    app = open_app(**parameters(link))
    assert cause in texts(app)[0]
    assert app.session_state["settings"] == Settings()


def test_parameters_that_mail_programs_add_do_no_harm():
    assert open_link(parameters(LINK + "&utm_source=mail")).values["degree"] == 7


FILE = experiment_file("playground", UPLOAD, SOURCE)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (FILE[:-50], "cut short"),
        (FILE.replace(b'"version": 2', b'"version": 3'), "newer"),
        (FILE.replace(b'"degree": "1"', b'"degree": 1'), "damaged"),
        (FILE.replace(b'"degree": "1"', b'"degree": "99"'), "“degree”"),
        (json.dumps(json.loads(FILE) | {"table": json.loads(FILE)["table"][:-30]}).encode(), "damaged"),
        (b"a,b\n1,2", "not a Logit Lab experiment"),
        (b"[" * 50_000, "not a Logit Lab experiment"),
        (b"\xff\xfe\x00", "not a Logit Lab experiment"),
    ],
    ids=range(8),
)
def test_a_bad_file_gets_a_message(data, cause):
    with pytest.raises(InputError, match=f"nothing was changed.*{cause}"):
        open_experiment(data)


def test_an_oversized_file_is_refused():
    with pytest.raises(InputError, match="80 MB"):
        open_experiment(b" " * (80 * 2**20 + 1))
