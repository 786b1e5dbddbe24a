"""One HTML file that opens offline: the Playground's board, still live, with the settings and coefficients."""

import base64
import json
import re
from dataclasses import replace
from html import escape
from importlib.resources import files
from string import Template
from typing import Any

import pandas as pd

from logit_core.settings.table import SETTINGS
from logit_core.wording import number
from logit_ui.charts.marks import PerFrame
from logit_ui.charts.panel import Panel
from logit_ui.charts.wire import to_json
from logit_ui.descriptions import model_name
from logit_ui.export.results import coefficient_table
from logit_ui.lab import Lab
from logit_ui.paths import PACKAGE
from logit_ui.scrubbing import Scrubbing
from logit_ui.sharing.link import for_others
from logit_ui.views import playground

MOST_COEFFICIENTS = 300
REPORTED_GROUPS = ("data", "columns", "split", "form", "penalty", "training")

# The board's files, which refer to each other by path, are inlined and found by name.
_PATH = re.compile(r'"\.\.?/(?:[\w.]+/)?([\w.]+\.(?:js|css))"')


def report_board(lab: Lab) -> dict[str, object]:
    """The Playground as one part, without what needs a server."""
    scrubbing = Scrubbing.chosen(lab)
    panels: dict[str, Panel] = {}
    content: dict[str, object] = {}
    for own_panels, extras in playground.parts(lab, scrubbing):
        panels |= own_panels
        content |= extras
    return {
        "board": {"name": "report", "rows": playground.ROWS, "columns": playground.COLUMNS, "height": 560},
        "session": "report",
        "run": 1,
        "index": 0,
        **content,
        "reading": _without_advice(content["reading"]),
        "scrub": replace(scrubbing.scrub, setting="", picker=None),
        "panels": {name: replace(panel, pickers=(), hint="", on_click=None) for name, panel in panels.items()},
    }


def _without_advice(reading: Any) -> Any:
    """A report has no server to follow advice."""
    if isinstance(reading, PerFrame):
        return PerFrame(list(map(_without_advice, reading.frames)))
    return replace(reading, advice=None)


def html_report(lab: Lab, board: dict[str, object]) -> bytes:
    texts = for_others(lab.settings).as_text()
    names = [name for name, entry in SETTINGS.items() if entry.group in REPORTED_GROUPS and texts[name]] + [
        "threshold",
        "step",
    ]
    weights = coefficient_table(lab)
    task = lab.settings.assignment.task
    page = Template((PACKAGE / "export" / "report.html").read_text(encoding="utf-8")).substitute(
        imports=json.dumps({"imports": _inlined_files()}),
        part=to_json(board).replace("<", "\\u003c"),
        model=escape(model_name(lab)),
        task=f"<p>Task: {escape(task)}</p>" * bool(task),
        settings=_table(pd.DataFrame({"setting": names, "value": [texts[name] for name in names]})),
        primes=escape(lab.problem.weight_note),
        coefficients=_table(weights.head(MOST_COEFFICIENTS)),
        more=f"<p>The first {MOST_COEFFICIENTS} of {len(weights):,}.</p>" * (len(weights) > MOST_COEFFICIENTS),
    )
    return page.encode(errors="replace")


def _table(frame: pd.DataFrame) -> str:
    return frame.to_html(index=False, border=0, float_format=lambda value: number(value, 4), na_rep="")


def _inlined_files() -> dict[str, str]:
    ours = [path for path in (PACKAGE / "live").iterdir() if path.suffix in (".js", ".css")]
    contents = {path.name: _PATH.sub(r'"\1"', path.read_text(encoding="utf-8")).encode() for path in ours}
    contents["plotly.min.js"] = (files("plotly") / "package_data" / "plotly.min.js").read_bytes()
    return {name: _data_url(name, content) for name, content in contents.items()}


def _data_url(name: str, content: bytes) -> str:
    kind = "css" if name.endswith(".css") else "javascript"
    return f"data:text/{kind};charset=utf-8;base64,{base64.b64encode(content).decode()}"
