"""The app without a browser: run a page, and read what it sent to its boards."""

import base64
import html
import json
import re

import numpy as np
import pandas as pd
from streamlit.testing.v1 import AppTest

from logit_core.settings.table import SETTINGS
from logit_ui.own_data import Upload
from logit_ui.paths import SITE
from logit_ui.workspace import Workspace

# One of each kind of data that every page must handle.
KINDS_OF_DATA = {
    "binary": {},
    "multiclass": {"dataset": "penguins"},
    "one feature": {"dataset": "breast_cancer", "features": ("worst radius",)},
    "57 features": {"dataset": "spam"},
}

MARKUP = ["**a**", "<a href=x>b</a>", "![i](x)", "cost $1 to $2", "=1+1", 'it\'s "c"']
MARKUP_TABLE = pd.DataFrame(np.random.default_rng(0).normal(size=(80, 6)).round(2), columns=MARKUP)
MARKUP_TABLE["</script>"] = np.where(MARKUP_TABLE[MARKUP].sum(axis=1) > np.arange(80) % 3 - 1, "<i>yes</i>", "+no")


def link_texts(values):
    return {
        name: value if isinstance(value, str) else SETTINGS[name].kind.text(value) for name, value in values.items()
    }


def open_app(page="playground", session=None, **values):
    """Open a page by a link with these settings. `session` is put in the session's state first."""
    app = AppTest.from_file(SITE / "app.py", default_timeout=120)
    app.query_params.update(link_texts(values))
    for key, value in (session or {}).items():
        app.session_state[key] = value
    if page != "playground":
        app.switch_page(f"pages/{page}.py")
    return run(app)


def holding(source):
    """A session's state in which a table has been uploaded."""
    return {"workspace": Workspace(uploads={source.key: Upload("t.csv", source)})}


def in_use(app):
    return app.session_state["workspace"].uploads[app.session_state["settings"].own.table_id]


def run(app_or_widget):
    app = app_or_widget.run()
    assert not app.exception, "\n".join([app.exception[0].message, *app.exception[0].stack_trace[-4:]])
    return app


def decode(value, arrays):
    """As live/values.js does. What follows the scrubber stays {"frames": ...}."""
    if isinstance(value, list):
        return [decode(part, arrays) for part in value]
    if not isinstance(value, dict):
        return value
    if "again" in value:
        return arrays[value["again"]]
    if "base64" in value:
        arrays.append(np.frombuffer(base64.b64decode(value["base64"]), value["dtype"]).reshape(value["shape"]))
        return arrays[-1]
    return {key: decode(part, arrays) for key, part in value.get("pairs", value.items())}


def at_frame(value, frame):
    if isinstance(value, dict) and "frames" in value:
        return value["frames"][min(frame, len(value["frames"]) - 1)]
    if isinstance(value, dict):
        return {key: at_frame(part, frame) for key, part in value.items()}
    return [at_frame(part, frame) for part in value] if isinstance(value, list) else value


def boards(app, frame=None):
    """By name, each board's panels, stats, reading and scrub: at the scrubber's position, or at `frame`."""
    found = {}
    for element in app.get("bidi_component"):
        if element.proto.component_name != "board":
            continue
        part = decode(json.loads(json.loads(element.proto.json)["part"]), [])
        board = found.setdefault(part["board"]["name"], {"panels": {}, "stats": [], "reading": None, "scrub": None})
        board["panels"] |= part["panels"]
        board |= {name: part[name] for name in ("stats", "reading", "scrub") if part[name]}
    for name, board in found.items():
        index = frame if frame is not None else board["scrub"]["index"] if board["scrub"] else 0
        found[name] = at_frame(board, index)
        found[name]["stats"] = {stat["label"]: stat["value"] for stat in found[name]["stats"]}
    return found


def texts(app, kind="notice"):
    """The plain text of the page's notices, or of its asides."""
    bodies = [element.proto.body for element in app.get("html")]
    return [html.unescape(re.sub("<[^>]+>", "", body)) for body in bodies if body.startswith(f'<p class="lab-{kind}"')]


def words(value):
    if isinstance(value, dict | list):
        return [word for part in (value.values() if isinstance(value, dict) else value) for word in words(part)]
    return [value] if isinstance(value, str) else []


def assert_sound(app):
    """No NaN among the words on screen, and no empty panel without a reason."""

    found = boards(app)
    shown = (
        words(found) + texts(app) + texts(app, "aside") + [e.value for e in (*app.markdown, *app.latex, *app.caption)]
    )
    assert shown
    assert not [text for text in shown if re.search(r"\b(nan|inf)\b", text, re.IGNORECASE)]
    for board in found.values():
        for name, panel in board["panels"].items():
            assert panel["message"] or panel["marks"] or panel["traces"], name
            for axis in filter(None, (panel["x"], panel["y"])):
                assert np.isfinite(np.array(axis["span"], float)).all(), name
                assert axis["span"][0] != axis["span"][1], name
