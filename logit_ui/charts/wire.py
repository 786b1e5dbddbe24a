"""Panels as JSON for the browser. Arrays travel as base64, in a form that live/values.js reads."""

import base64
import dataclasses
import html
import json
import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from logit_core.settings.table import settings_as_text
from logit_core.studies.reading import Advice
from logit_ui.charts.marks import Mark


def plain(text: str) -> str:
    """Users' text for a Plotly trace or layout, where tags would otherwise be rendered."""
    return html.escape(text, quote=False)


def to_json(value: object) -> str:
    return json.dumps(_encode(value, {}), allow_nan=False, separators=(",", ":"))


def _encode(value: Any, sent: dict[int, int]) -> Any:
    """`sent` numbers the arrays so far, by identity. One that comes again, as in a mark's tips, travels once."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, np.ndarray) and value.ndim and value.dtype.kind in "biuf":
        if id(value) in sent:
            return {"again": sent[id(value)]}
        sent[id(value)] = len(sent)
        return _array(value)
    if isinstance(value, np.ndarray | np.generic):
        return _encode(value.tolist(), sent)
    if isinstance(value, Mapping):
        # Keys may be users' text or numbers, so a mapping is never mistaken for an array or frames.
        return {"pairs": [[_encode(key, sent), _encode(part, sent)] for key, part in value.items()]}
    if isinstance(value, Advice):
        return {"label": value.label, "values": settings_as_text(value.values)}
    if dataclasses.is_dataclass(value):
        parts = {name: _encode(part, sent) for name, part in vars(value).items()}
        return {**parts, "kind": type(value).__name__} if isinstance(value, Mark) else parts
    return True if callable(value) else [_encode(part, sent) for part in value]


def _array(values: np.ndarray) -> dict[str, Any]:
    dtype = "u1" if values.dtype.kind == "b" else "f4" if values.dtype == np.float32 else "f8"
    data = base64.b64encode(np.ascontiguousarray(values, "<" + dtype).tobytes()).decode()
    return {"dtype": dtype, "shape": values.shape, "base64": data}
