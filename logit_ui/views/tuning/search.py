"""Five searches on the same folds, seed and budget, replayed by cost."""

import streamlit as st

from logit_core.arrays import spread
from logit_core.settings.choosing import SEARCHABLE
from logit_core.settings.table import SETTINGS
from logit_core.studies.choosing.searching.race import Race, run_searches
from logit_core.studies.choosing.searching.space import space_of
from logit_core.studies.choosing.searching.strategies import NEAR, SEARCHES
from logit_core.studies.choosing.verdicts import baseline_score, metric_name
from logit_core.studies.curves import fault_notes
from logit_core.studies.reading import Reading
from logit_core.wording import counted, decimals, number
from logit_ui import state
from logit_ui.board import Board
from logit_ui.cache import cached
from logit_ui.charts.landscape import settings_text
from logit_ui.charts.marks import per_frame
from logit_ui.charts.race import Replay
from logit_ui.controls import control
from logit_ui.lab import Lab
from logit_ui.tables import download_csv
from logit_ui.views.explaining import unless_locked
from logit_ui.views.studying import (
    Maths,
    candidate_of,
    degree_note,
    footnotes,
    form_of,
    judging_of,
    scrub_over,
    stand_ins,
    tex,
)
from logit_ui.views.tuning.curves import adopt_button
from logit_ui.views.tuning.readings import read_no_gain

MOST_FRAMES = 51


def search_view(lab: Lab) -> Maths:
    chosen, form, judging = lab.settings.choosing, form_of(lab), judging_of(lab)
    names, budget = chosen.search_over, chosen.search_budget
    # Drawn before the search, so that one which is refused can be made smaller.
    row = st.container(key="search-controls")
    first, second, more, third = row.columns([3.1, 1.1, 0.7, 1.15], vertical_alignment="bottom")
    with first:
        _space_control(names)
    with second:
        control("search_budget")
    with more, st.popover("More", width="stretch", help="The score, the folds, the highest degree and the seed."):
        for name in ("scoring", "folds", "max_degree", "search_seed"):
            control(name)
    space = space_of(lab.dataset, form, candidate_of(lab, *names), names, chosen.max_degree)
    race = cached(run_searches, lab.split, form, space, judging, budget, chosen.search_seed)
    spent = min(chosen.search_spent, budget) if isinstance(chosen.search_spent, int) else budget
    costs = sorted({*spread(budget + 1, MOST_FRAMES).tolist(), spent})
    replay, stops = Replay(race, costs), [*costs[:-1], "all"]
    baseline = cached(baseline_score, lab.split, judging.scoring)
    Board("search", ["grid random hill progress", "halving bayes belief progress"], "1fr 1fr 1fr 1.15fr").send(
        {
            **{name: replay.trials_panel(name) for name in SEARCHES},
            "belief": replay.belief_panel(chosen.search_belief),
            "progress": replay.progress_panel(),
        },
        scrub=scrub_over(
            lab, "search_spent", stops, [counted(cost, "fit") for cost in costs], stops[costs.index(spent)]
        ),
        reading=per_frame([_read(lab, replay, frame, baseline) for frame in range(len(costs))]),
    )
    winner = race.leader(spent)
    with third:
        adopt_button(lab, space.candidate(winner.point) if winner else None)
    footnotes(
        lab,
        f"Each trial {'runs the real optimizer' if space.base.training else 'is the exact optimum'}.",
        _slice_note(race),
        *race.landscape.notes,
        *fault_notes(race.faults, "trial"),
        degree_note(lab, space.values[0]) if "degree" in names else "",
        varied=names,
    )
    download_csv("Download the trials", race.table, "trials.csv")
    with (fold := st.expander("All trials", key="fold:trials", on_change="rerun")):
        if fold.open:
            st.dataframe(race.table(), hide_index=True)
    return lambda: _maths(race, spent)


def _space_control(names: tuple[str, ...]) -> None:
    entry, key = SETTINGS["search_over"], "page:search_over"
    st.session_state[key] = list(names)

    def adopt() -> None:
        if picked := st.session_state[key]:  # the last setting cannot be taken out
            state.adopt(search_over=entry.kind.parse(",".join(picked)))

    st.pills(
        entry.label,
        list(SEARCHABLE),
        selection_mode="multi",
        format_func=SEARCHABLE.__getitem__,
        key=key,
        on_change=adopt,
        **unless_locked("search_over", help=entry.help),
    )


def _slice_note(race: Race) -> str:
    space = race.landscape.space
    varied = [space.names[axis] for axis, size in enumerate(space.shape) if size > 1 and axis not in race.axes]
    held = {name: value for name, value in space.settings(race.landscape.points[0]).items() if name in varied}
    note = "The landscape is drawn for you; no search sees it. Stronger color is better."
    return note + f" It is a slice at {settings_text(held)}, and the trials are projected onto it." * bool(held)


def _read(lab: Lab, replay: Replay, frame: int, baseline: float) -> Reading:
    race, cost = replay.race, replay.costs[frame]
    leader, metric, space = race.leader(cost), metric_name(race.landscape.scoring), race.landscape.space
    if not cost:
        return Reading("Ready", f"Each search may spend {counted(race.budget, 'fit')}: press play.", "neutral")
    after = f"After {counted(cost, 'fit')} each"
    if leader is None and cost < race.folds:
        return Reading("No winner yet", f"{after}, no trial has been scored on all {race.folds} folds.", "neutral")
    if leader is None:
        return Reading("No winner", f"{after}, every full trial diverged, separated or had no {metric}.", "warning")
    best = race.score(leader)
    if not best.clearly_beats_baseline(baseline):
        return read_no_gain(best, baseline, f"{after}, the best {metric} is {decimals(best.mean)}")
    values = space.settings(leader.point)
    if "penalty" in stand_ins(lab, space.names):
        values = {"penalty": best.candidate.penalty.penalty} | values
    text = f"{after}, the best {metric} is {decimals(best.mean)}, at {settings_text(values)}."
    close = [
        name
        for name in SEARCHES
        if (own := replay.leaders[name][frame]) and race.score(own).is_within_one_error_of(best)
    ]
    if len(close) == 1:
        return Reading(f"{SEARCHES[close[0]].label} leads", text, "neutral")
    text += f" {len(close)} of the {len(SEARCHES)} searches are within one standard error of that."
    return Reading("Too close to tell", text, "neutral")


def _maths(race: Race, spent: int) -> None:
    size = race.landscape.space.size
    st.markdown(f"One fit on one fold **costs** 1. A search that tried all {size:,} points would spend:")
    st.latex(rf"{size} \times {race.folds} = {size * race.folds} \qquad \text{{budget}} = {race.budget}")
    st.markdown(
        "The Bayesian search measures each trial by its gap to the best score so far, and fits a Gaussian process "
        "with mean μ and standard deviation σ to that. It tries next where the **expected improvement** is largest."
    )
    st.latex(
        rf"f = -\log\left(1 + \frac{{\text{{gap}}}}{{{NEAR}}}\right), \qquad "
        r"\mathrm{EI} = \mathbb E \max(f, 0) = \mu\,\Phi(\mu / \sigma) + \sigma\,\phi(\mu / \sigma)"
    )
    if known := [belief for belief in race.beliefs if belief.spent <= spent]:
        belief, at = known[-1], known[-1].gain.argmax()
        parts = {r"\mu": belief.mean[at], r"\sigma": belief.doubt[at], r"\mathrm{EI}": belief.gain[at]}
        st.markdown("At the most promising point of the landscape:")
        st.latex(r", \quad ".join(f"{name} = {tex(number(value))}" for name, value in parts.items()))
