import io
from urllib.parse import parse_qsl, urlparse

import numpy as np
import pandas as pd

from logit_ui.sharing.experiment import experiment_file, open_experiment
from logit_ui.sharing.link import open_link, share_link
from tests.app import in_use, open_app, run, texts

WAGES = "wage;ticket;ok\n" + "".join(
    f"{1 + row // 10}.{row * 97 % 1000:03},5;{'A/5 52863' if row == 3 else row % 7};"
    f"{'yes' if row + row % 9 > 24 else 'no'}\n"
    for row in range(40)
)


def upload(app, content):
    data = content.encode() if isinstance(content, str) else content
    return run(app.file_uploader[0].set_value(("t.csv", data, "text/csv")))


def view(app, name):
    app.session_state["settings"] = app.session_state["settings"].change(data_view=name)
    app.query_params["data_view"] = name
    return run(app)


def menu(app, label):
    return next(box for box in app.selectbox if box.label == label)


def test_a_refused_file_leaves_the_tables_markers_in_force():
    app = upload(open_app("data"), WAGES)
    run(app.multiselect(key="read:missing").set_value(["?"]))
    upload(app, "wage\n")
    assert "was not loaded" in texts(app)[0]
    upload(view(app, "predict"), "wage;ticket\n3.500;?\n3.500;NA")
    assert "Predicted 2 rows at the threshold 0.5" in texts(app)[0]
    assert "“NA” on line 3 is not a number" in texts(app)[0]
    assert app.dataframe[0].value["predicted ok"].tolist() == ["yes", "yes"]


def test_another_number_format_waits_for_the_users_choice():
    app = upload(
        open_app("data", dataset="iris", data_view="predict", features=("petal length (cm)",)), "petal length (cm)\n1,4"
    )
    assert "another number format" in texts(app)[0]
    run(menu(app, "Decimal mark").set_value(","))
    assert app.dataframe[0].value["predicted species"].tolist() == ["setosa"]


def test_another_sheet_can_be_chosen_when_the_first_does_not_fit():
    with pd.ExcelWriter(file := io.BytesIO(), engine="openpyxl") as book:
        pd.DataFrame(np.eye(3), columns=list("abc")).to_excel(book, sheet_name="Notes", index=False)
        pd.DataFrame({"petal length (cm)": [6.5]}).to_excel(book, sheet_name="New", index=False)
    app = upload(
        open_app("data", dataset="iris", data_view="predict", features=("petal length (cm)",)), file.getvalue()
    )
    assert "lacks" in texts(app)[0]
    run(menu(app, "Sheet").set_value("New"))
    assert app.dataframe[0].value["predicted species"].tolist() == ["virginica"]


def test_the_schema_travels_with_the_table_and_downloads_keep_the_cells():
    app = upload(open_app("data"), WAGES)
    source, settings = in_use(app).source, app.session_state["settings"]
    assert source.as_typed()["ticket"][3] == "A/5 52863"
    link = dict(parse_qsl(urlparse(share_link("http://x/", settings, source)).query, keep_blank_values=True))
    opened = open_link(link), open_experiment(experiment_file("data", settings, source))[1]
    assert [each.source.schema for each in opened] == [source.schema] * 2
    assert source.schema.decimal == ","

    edited = run(next(button for button in view(app, "edit").button if "edited" in button.label).click())
    assert (in_use(edited).name, in_use(edited).source.schema) == ("t.csv, edited", source.schema)


def test_a_guessed_encoding_is_named_beside_a_menu_of_the_others():
    app = upload(open_app("data"), WAGES.replace("wage", "Příjem").encode("cp1250"))
    assert "The text was read as" in texts(app)[0]
    run(menu(app, "Another encoding").set_value("cp1250"))
    assert "Příjem" in in_use(app).source.frame
