import numpy as np
import pandas as pd
import pytest

from logit_core.data.painting import Painting
from logit_core.settings.table import SETTINGS
from logit_ui.lab import Lab
from logit_ui.views.data.about import EXPERIMENTS
from tests.app import KINDS_OF_DATA, assert_sound, boards, in_use, open_app, run, texts


def table(rows=40, **columns):
    x = np.arange(rows)
    return pd.DataFrame(
        {"x": x * 1.5, "z": x * 7 % 5 + 0.5, "label": np.where(x + x % 7 > rows / 2, "yes", "no"), **columns}
    )


def upload(app, content, name="t.csv"):
    data = content.to_csv(index=False).encode() if isinstance(content, pd.DataFrame) else content
    return run(app.file_uploader[0].set_value((name, data, "text/csv")))


def sentence(app):
    return boards(app)["data"]["reading"]["text"]


@pytest.mark.parametrize("kind", KINDS_OF_DATA)
@pytest.mark.parametrize("view", SETTINGS["data_view"].kind.labels)
def test_every_view_takes_every_kind_of_data(view, kind):
    assert_sound(open_app("data", {"fold:maths": True}, data_view=view, **KINDS_OF_DATA[kind]))


def test_an_upload_stays_until_a_second_under_the_same_name_replaces_it():
    app = upload(open_app("data"), table())
    run(app.slider(key="sidebar:degree").set_value(3))
    first = boards(run(app.switch_page("pages/playground.py")))["playground"]["stats"]
    assert first["Weights in use"] == "9 of 9"
    assert sentence(run(app.switch_page("pages/data.py"))).startswith("40 rows and 2 features")
    assert sentence(upload(app, table(70, w=np.arange(70) % 9))).startswith("70 rows and 3 features")
    assert boards(run(app.switch_page("pages/playground.py")))["playground"]["stats"]["Weights in use"] == "3 of 3"
    assert set(app.query_params) == {"dataset", "degree", "table_id"}


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1", "picture"),
        (table(label="yes"), "one class"),
        (table(label=np.arange(40) / 7), "continuous"),
    ],
    ids=range(4),
)
def test_a_bad_file_gets_a_message_and_the_data_before_it_stays(bad, cause):
    app = upload(upload(open_app("data"), table(50)), bad, "bad.csv")
    assert cause in texts(app)[0]
    assert sentence(app).startswith("50 rows")


def test_an_ambiguous_file_is_read_once_the_user_decides():
    text = "a;label\n" + "".join(f"{row},250;{'ab'[row % 2]}\n" for row in range(1, 21))
    app = upload(open_app("data"), text.encode())
    assert "Choose the decimal mark" in texts(app)[0]
    run(next(box for box in app.selectbox if box.label == "Decimal mark").set_value(","))
    assert in_use(app).source.frame["a"][0] == 1.25


def test_a_lopsided_upload_shows_its_baseline_its_rare_class_and_the_next_step():
    app = upload(open_app("data"), table(100, label=np.where(np.arange(100) % 10, "legitimate", "fraud")))
    assert sentence(app).endswith("the commonest class gets 90.0%.")
    assert "“fraud” is the rare class" in " ".join(texts(app))
    run(app.selectbox(key="page:positive").set_value("fraud"))
    assert "rare class" not in " ".join(texts(app))
    assert run(next(each for each in app.button if "tune" in each.label).click()).session_state["page"] == "tuning"


def test_pasted_cells_load():
    app = open_app("data")
    app.text_area(key="data:paste").set_value(table().to_csv(sep="\t", index=False))
    assert sentence(run(next(b for b in app.button if b.label == "Use this table").click())).startswith("40 rows")


def test_a_links_settings_apply_to_its_own_table_and_to_no_other():
    made = upload(open_app("data"), table())
    link = {**run(made.slider(key="sidebar:degree").set_value(4)).query_params}
    assert "not here" in texts(open_app("data", **link))[0]
    assert upload(open_app("data", **link), table()).session_state["settings"]["degree"] == 4
    other = upload(open_app("data", **link), table(41))
    assert "not the table that the link was made with" in texts(other)[0]


def test_large_data_is_thinned_for_drawing_only_and_says_so():
    board = boards(upload(open_app("data"), table(5000)))["data"]
    assert "Drawing 1,200 of 4,000 rows" in board["panels"]["boundary"]["note"]
    assert board["panels"]["split"]["summary"].startswith("3,000 training rows")


def test_try_this_claims_hold():
    outlier, single, rare = EXPERIMENTS
    lab = Lab(outlier.settings)
    frame = (*lab.window.spans[0], *lab.window.spans[1])
    painting = Painting.of_rows(frame, lab.dataset.X, lab.dataset.y, lab.split.parts)
    clicked = painting.painted(np.array([[3.0, -1]]), 1, 0, 0.2, 0.2)
    before, after = (lab.but(dataset="painted", painting=each.text).theta[0] for each in (painting, clicked))
    assert np.linalg.norm(after[1:]) < np.linalg.norm(before[1:]) / 2
    assert abs(before[0] / np.linalg.norm(before[1:]) - after[0] / np.linalg.norm(after[1:])) > 0.03
    assert Lab(single.settings).frames.validation_accuracy[0] >= 0.9
    assert Lab(rare.settings).split.counts[1, 1] == 0
    assert Lab(rare.settings.change(stratify=True)).split.counts[1, 1] > 0
