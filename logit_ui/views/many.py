"""What the views of the Multiclass and Multi-label pages share."""

from collections.abc import Mapping, Sequence
from typing import Any

from logit_core.data.generators import GENERATORS
from logit_core.solvers.run import Run, Status
from logit_core.studies.reading import Advice, Reading
from logit_ui.charts.panel import Picker
from logit_ui.lab import Lab
from logit_ui.messages import aside
from logit_ui.unfinished import flagged, to_optimum
from logit_ui.views.explaining import offer

SHOWN_AT_ONCE = 3


def stand_in_for(lab: Lab, page: str) -> str:
    """The data set that a page shows in place of a simulated shape which does not suit it, if any."""
    if lab.settings.data.dataset not in GENERATORS:
        return ""
    if page == "multiclass" and lab.dataset.classes == 2:
        return "stripes"
    return "regions" if page == "multilabel" else ""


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


def about_methods(lab: Lab, runs: Mapping[str, Sequence[Run]], reading: Reading) -> Reading:
    """A comparison of the named methods, with a word on any whose training did not end at an optimum."""
    failed = [name for name, own in runs.items() if any(run.status == Status.DIVERGED for run in own)]
    if failed:
        text = f"The steps are too large for {' and '.join(failed).lower()}."
        return Reading("Diverged", text, "bad", Advice("Train to the optimum", to_optimum(lab.settings)))
    unfinished = [run for own in runs.values() for run in own if not run.arrived]
    if not unfinished:
        return reading
    run = unfinished[0]
    # A study pauses its models by a step limit, but it is the pause that the user must lift.
    if run.status == Status.MAX_STEPS and run.last_step == lab.settings.view.step:
        run = run.stopped_at(run.last_step, Status.PAUSED)
    return flagged(lab, reading, run)
