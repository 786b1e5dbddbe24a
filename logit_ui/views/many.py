"""What the views of the Multiclass and Multi-label pages share."""

from collections.abc import Mapping, Sequence
from typing import Any

from logit_core.solvers.run import Run, Status
from logit_core.studies.reading import Reading
from logit_ui.charts.panel import Picker
from logit_ui.messages import aside
from logit_ui.views.explaining import offer

SHOWN_AT_ONCE = 3


def offer_data(reason: str, offers: Mapping[str, Mapping[str, Any]]) -> None:
    """For a toolbar: why the data does not suit the page, and a button for each data set that does."""
    aside(reason)
    for at, (label, values) in enumerate(offers.items()):
        offer(label, values, type="secondary" if at else "primary")


def group_around(at: int, count: int) -> range:
    """The few that are shown together with this one."""
    first = max(0, min(at - at % SHOWN_AT_ONCE, count - SHOWN_AT_ONCE))
    return range(first, min(count, first + SHOWN_AT_ONCE))


def group_pickers(setting: str, at: int, values: Sequence[str], names: Sequence[str]) -> list[Picker]:
    options = [(value, f"show {name}") for value, name in zip(values, names, strict=True)]
    return [Picker(setting, values[at], options, "Show")] if len(values) > SHOWN_AT_ONCE else []


def divergence(runs: Mapping[str, Sequence[Run]]) -> Reading | None:
    """What to say in place of any comparison, if one of the named methods has diverged."""
    failed = [name for name, own in runs.items() if any(run.status == Status.DIVERGED for run in own)]
    text = f"The steps are too large for {' and '.join(failed).lower()}: lower the learning rate."
    return Reading("Diverged", text, "bad") if failed else None


def training_note(runs: Mapping[str, Sequence[Run]]) -> str:
    endings = {
        Status.MAX_STEPS: "Stopped at the step limit before converging",
        Status.SEPARATED: "No finite optimum without a penalty",
    }
    found = {
        text: [name.lower() for name, own in runs.items() if any(run.status == status for run in own)]
        for status, text in endings.items()
    }
    return " ".join(f"{text}: {', '.join(names)}." for text, names in found.items() if names)
