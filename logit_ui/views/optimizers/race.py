"""Up to six runs from one start."""

from collections.abc import Sequence
from dataclasses import replace

import streamlit as st

from logit_core.arrays import Floats
from logit_core.optimizers import OPTIMIZERS
from logit_core.settings.kinds import Choice, Number
from logit_core.settings.model import Training
from logit_core.settings.structured import MOST_RACERS, Racer
from logit_core.settings.table import SETTINGS
from logit_core.solvers.run import Status
from logit_core.studies.explaining.race import Lane, boundaries, clock_stops, closest, race, winners
from logit_core.studies.reading import Advice, Reading
from logit_core.studies.surface import start_at
from logit_core.wording import counted, number
from logit_ui import state
from logit_ui.board import Board
from logit_ui.cache import cached
from logit_ui.charts.boundary import axis_pickers, field_mark, row_marks, window_panel
from logit_ui.charts.descent import surface_panel
from logit_ui.charts.lanes import curves_panel, lane_names, lane_paths, log_axis, results_panel
from logit_ui.charts.panel import Panel, picker
from logit_ui.charts.theme import SERIES
from logit_ui.footer import Experiment
from logit_ui.lab import Lab
from logit_ui.scrubbing import timeline
from logit_ui.unfinished import ADD_A_PENALTY
from logit_ui.views import playground
from logit_ui.views.explaining import Maths, formulas, mirrored, offer, unless_locked
from logit_ui.views.optimizers.sampled import Sampled

EXPERIMENTS = (
    Experiment(
        "Count passes, not steps",
        "After one pass over the data, SGD is far ahead of gradient descent. By the end, its noise leaves it behind.",
        {
            "optimizers_view": "race",
            "alpha": 0.01,
            "race_runs": (Racer("gd", 1.0), Racer("sgd", 1.0, 8)),
            "race_clock": "passes",
            "race_time": 1.0,
        },
    ),
    Experiment(
        "Let the noise die down",
        "At a constant rate SGD keeps jittering. The same run with a decaying rate ends much closer to the optimum.",
        {
            "optimizers_view": "race",
            "alpha": 0.01,
            "max_steps": 1000,
            "race_runs": (Racer("sgd", 1.0, 8), Racer("sgd", 1.0, 8, "inverse")),
        },
    ),
    Experiment(
        "Bring in Newton",
        "With the curvature to go by, Newton meets the tolerance in under 10 steps. Each of its steps costs far more.",
        {"optimizers_view": "race", "race_runs": (Racer("momentum", 1.0), Racer("adam", 0.3), Racer("newton", 1.0))},
    ),
)


def draw(whole: Lab) -> Maths:
    lab, settings = Sampled(whole.settings), whole.settings.explaining
    with (fold := st.expander("Edit the runs", key="fold:race", on_change="rerun", type="compact")):
        if fold.open:
            _edit(settings.race_runs)
    training, clock, data = lab.settings.training, settings.race_clock, lab.dataset
    # One limit and one finish line for all: "auto" would give Newton's method its own.
    descent = lab.but(optimizer="gd")
    limit, tolerance = descent.settings.training.step_limit, descent.tolerance
    shared = Training(max_steps=limit, tol=tolerance, random_state=training.random_state, start=training.start)
    lanes = cached(race, lab.problem, lab.settings.penalty, shared, settings.race_runs, lab.optimum, clock)
    stops = clock_stops(lab.problem, lanes, clock)
    fields = boundaries(lab.problem, lab.window, lanes, stops, clock)
    lines = [
        field_mark(field, data.classes, colors=(), color=color) for field, color in zip(fields, SERIES, strict=False)
    ]
    gaps, norms = [lane.gaps for lane in lanes], [lane.gradient_norms for lane in lanes]
    marks = [*row_marks(data, lab.window, 0.65, legend=False), *lines]
    note = "A slice through two features." * bool(lab.window.hidden_features)
    scrub = timeline(lab, "race_time", stops.tolist(), "step" if clock == "steps" else "pass")

    above, below = (4, 3) if len(lanes) <= 4 else (1, 1)
    board = Board("race", ["surface boundary gap"] * above + ["results results norm"] * below, "1.15fr 1fr 1fr")
    board.send(
        {
            "boundary": window_panel(
                lab.titled("Each run's boundary"),
                data,
                lab.window,
                marks,
                note=note,
                pickers=axis_pickers(data, lab.window),
            ),
            "gap": curves_panel("Loss gap", log_axis("J − lowest J", gaps), lanes, gaps, stops, clock=clock),
            "norm": curves_panel("Gradient norm", log_axis("‖∇J‖", norms), lanes, norms, stops, clock=clock),
            "results": results_panel(lanes, len(lab.problem.split.train), _rules(lanes, clock, limit) + lab.note),
        },
        scrub=replace(scrub, picker=picker("race_clock", clock)),
        reading=read_race(lanes, settings.race_runs, clock),
    )
    board.send({"surface": _paths_panel(lab, lanes, stops, clock)})
    rules = dict.fromkeys(OPTIMIZERS[racer.optimizer] for racer in settings.race_runs)
    return formulas(
        (
            "The **gap** is how far J stands above its lowest value. A run has converged when no slope is steeper "
            "than the tolerance.",
            rf"J(\theta) - \text{{{number(lanes[0].values[0] - lanes[0].gaps[0], 4)}}},"
            rf"\qquad \max_j |\nabla_j J| \le \text{{{number(tolerance)}}}",
        ),
        *((f"**{rule.label}**", rule.formula) for rule in rules),
    )


def _paths_panel(lab: Sampled, lanes: Sequence[Lane], stops: Floats, clock: str) -> Panel:
    surface = playground.surface_of(lab)
    paths = [
        mark
        for lane, color in zip(lanes, SERIES, strict=False)
        for mark in lane_paths(surface, lane, stops, clock, color, "")
    ]
    # A runaway would account for all the movement.
    steady = [lane for lane in lanes if lane.run.status != Status.DIVERGED] or lanes
    share = surface.plane.share_of_movement(*(lane.run.path for lane in steady))
    panel = surface_panel(surface, paths, [share], "Paths", pickers=playground.surface_pickers(lab, surface))
    if surface.plane.origin.size > playground.MOST_START_NUMBERS:
        return panel
    return replace(panel, on_click=lambda x, y: {"start": start_at(surface.plane, x, y)}, hint="Click to start here")


def _time(amount: float, clock: str) -> str:
    if clock == "steps":
        return counted(int(amount), "step")
    return "1 pass" if amount == 1 else f"{number(amount, 4)} passes"


def _rules(lanes: Sequence[Lane], clock: str, limit: int) -> str:
    budget = lanes[0].budget(clock)
    if budget < limit:
        return f"Every run gets {_time(budget, clock)}: {limit:,} would take the smallest batch too long."
    return f"Every run gets {_time(budget, clock)}. The sidebar sets that limit and the tolerance."


def read_race(lanes: Sequence[Lane], racers: Sequence[Racer], clock: str) -> Reading:
    names = dict(zip(lanes, lane_names(lanes), strict=True))

    def named(some: Sequence[Lane]) -> str:
        return " and ".join(names[lane] for lane in some) if len(some) <= 2 else f"{len(some)} runs"

    diverged = [lane for lane in lanes if lane.run.status == Status.DIVERGED]
    safer = tuple(
        racer._replace(learning_rate="auto") if lane in diverged else racer
        for racer, lane in zip(racers, lanes, strict=True)
    )
    advice = Advice("Use a safe η", {"race_runs": safer}) if safer != tuple(racers) else None
    if len(diverged) == len(lanes):
        return Reading("Every run diverged", "The steps are too large.", "bad", advice)
    warning = f" {named(diverged)} diverged." if diverged else ""
    if any(lane.run.status == Status.SEPARATED for lane in lanes):
        text = f"The classes are separable, so with no penalty J has no lowest point.{warning}"
        return Reading("No finish line", text, "warning", ADD_A_PENALTY)
    if first := winners(lanes, clock):
        took, finished = _time(first[0].times(clock)[-1], clock), sum(lane.run.arrived for lane in lanes)
        text = f"met the tolerance in {took}; {finished} of {counted(len(lanes), 'run')} got there.{warning}"
        if len(first) > 1:
            return Reading("A tie", f"{named(first)} {text}", "neutral", advice)
        return Reading(f"{named(first)} {'wins' if len(lanes) > 1 else 'arrives'}", f"It {text}", "good", advice)
    nearest = closest([lane for lane in lanes if lane not in diverged])
    how = "came closest" if len(nearest) == 1 else "came about equally close"
    gap, budget = number(min(lane.gaps[-1] for lane in nearest), 2), _time(lanes[0].budget(clock), clock)
    text = f"In {budget}, {named(nearest)} {how}: {gap} above the lowest J.{warning}"
    return Reading("No run met the tolerance", text, "neutral", advice)


def _edit(racers: tuple[Racer, ...]) -> None:
    for at in range(len(racers)):
        *cells, last = st.columns([3, 2, 2, 3, 1.6], vertical_alignment="bottom")
        for cell, name in zip(cells, Racer._fields, strict=True):
            with cell:
                _choose(racers, at, name)
        with last:
            rest = racers[:at] + racers[at + 1 :]
            offer("Remove", {"race_runs": rest}, key=f"race:remove:{at}", disabled=not rest, width="stretch")
    unused = [name for name in OPTIMIZERS if name not in {racer.optimizer for racer in racers}]
    more = (*racers, Racer(unused[-1], "auto", "auto"))
    offer("Add a run", {"race_runs": more}, disabled=len(more) > MOST_RACERS, help=f"Up to {MOST_RACERS}.")


def _choose(racers: tuple[Racer, ...], at: int, name: str) -> None:
    entry, value, optimizer = SETTINGS[name], getattr(racers[at], name), OPTIMIZERS[racers[at].optimizer]
    kind, key = entry.kind, mirrored(f"race:{name}:{at}", value)
    assert isinstance(kind, Choice | Number)
    words = kind.labels if isinstance(kind, Choice) else kind.words
    numbers = [] if isinstance(kind, Choice) else sorted({*kind.stops, value} - words.keys())
    applies = {"optimizer": True, "batch_size": optimizer.takes_batches}.get(name, optimizer.rule is not None)
    help_text = entry.help if applies else f"{optimizer.label} has no use for this."

    def adopt() -> None:
        changed = racers[at]._replace(**{name: st.session_state[key]})
        state.adopt(race_runs=(*racers[:at], changed, *racers[at + 1 :]))

    st.selectbox(
        f"{entry.label}, run {at + 1}" if at else entry.label,
        [*numbers, *words],
        format_func=lambda option: words.get(option) or number(option, 7),
        key=key,
        on_change=adopt,
        label_visibility="collapsed" if at else "visible",
        **unless_locked("race_runs", disabled=not applies, help=help_text),
    )
