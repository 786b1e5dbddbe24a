"""The Playground's panels, its formulas and its experiments."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import streamlit as st

from logit_core.errors import InputError
from logit_core.metrics import METRICS
from logit_core.optimizers import OPTIMIZERS
from logit_core.settings.table import SETTINGS
from logit_core.studies.curves import Curve, alpha_curve, degree_curve, live_degrees
from logit_core.studies.problem import redundant_features
from logit_core.studies.reading import PENDING
from logit_core.studies.surface import Surface, loss_surface, parameter_names, start_at
from logit_core.studies.sweeps import sweep_obstacle
from logit_core.studies.validation import Judging
from logit_core.wording import decimals, number
from logit_ui.cache import cached
from logit_ui.charts.descent import loss_panel, path_marks, rest_of_path, surface_panel
from logit_ui.charts.headline import headline
from logit_ui.charts.panel import Panel, Picker, picker
from logit_ui.charts.roc import roc_panel
from logit_ui.charts.validation import curve_panel, nearest
from logit_ui.footer import Experiment
from logit_ui.lab import Lab
from logit_ui.messages import aside
from logit_ui.scrubbing import Scrubbing
from logit_ui.unfinished import adoption, model_boundary
from logit_ui.verdicts import candidate_in

ROWS, COLUMNS = ["boundary surface loss", "boundary roc cv"], "1.75fr 1fr 1fr"
MOST_START_NUMBERS = 700  # more would make the address too long for proxies
MOST_WEIGHT_OPTIONS = 200

EXPERIMENTS = (
    Experiment(
        "Overfit, then cure it",
        "Degree 9 with almost no penalty memorizes 45 noisy rows. Drag α up and watch the boundary relax.",
        {"rows": 75, "noise": 0.35, "degree": 9, "alpha": 1e-6, "sweep": "alpha"},
    ),
    Experiment(
        "Find the degree for a spiral",
        "A straight line underfits two spirals. Drag the degree up until the boundary follows the arms.",
        {"dataset": "spirals", "rows": 500, "degree": 1, "alpha": 1e-5, "sweep": "degree"},
    ),
    Experiment(
        "Break the learning rate",
        "Gradient descent diverges at η = 100. Drag η down: it settles, then crawls.",
        {"optimizer": "gd", "learning_rate": 100.0, "alpha": 0.003, "sweep": "learning_rate"},
    ),
)


def surface_of(lab: Lab) -> Surface:
    view, problem = lab.settings.view, lab.problem
    last = lab.theta.size - 1
    across, up = min(view.surface_x, last), min(view.surface_y, last)
    weights = (across, up if up != across else (across + 1) % (last + 1)) if view.surface == "weights" else None
    return cached(loss_surface, problem, lab.settings.penalty, lab.optimum, weights, lab.settings.training.start)


def surface_pickers(lab: Lab, surface: Surface) -> list[Picker]:
    if surface.is_whole:
        return []
    pickers = [picker("surface", lab.settings.view.surface)]
    if surface.weights:
        names = parameter_names(lab.problem)
        options = [
            (str(at), names[at]) for at in sorted({*range(min(len(names), MOST_WEIGHT_OPTIONS)), *surface.weights})
        ]
        for setting, own, other in zip(("surface_x", "surface_y"), surface.weights, surface.weights[::-1], strict=True):
            pickers.append(
                Picker(setting, str(own), options, SETTINGS[setting].label, {str(other): "on the other axis"})
            )
    return pickers


def descent_panel(lab: Lab, scrubbing: Scrubbing) -> Panel:
    """The loss surface. It changes with α and the degree, so under those it waits for the release."""
    surface, lags = surface_of(lab), scrubbing.setting in ("alpha", "degree")
    if lags:
        step = lab.model.frame_in(lab.run)
        runs, steps, goes_on = [lab.run], np.array([step]), [lab.model.last_frame(lab.run) > lab.run.last_step]
    else:
        runs, steps, goes_on = list(scrubbing.sweep.runs), scrubbing.sweep.steps, list(scrubbing.sweep.goes_on)
    objective = lab.problem.design.objective(lab.settings.penalty)
    runs = [replace(run, path=lab.problem.design.reported(run.path, lab.settings.penalty)) for run in runs]
    paths = path_marks(surface, runs, steps, [objective.values_at(run.path) for run in runs])
    paths += rest_of_path(surface, runs, steps, goes_on)
    shares = [surface.plane.share_of_movement(run.path) for run in runs]
    panel = surface_panel(surface, paths, shares, lags=lags, pickers=surface_pickers(lab, surface))
    if lab.theta.size > MOST_START_NUMBERS:
        return panel
    return replace(
        panel, on_click=lambda x, y: {"start": start_at(surface.plane, x, y)}, hint="Click to start from here"
    )


def cv_curve(lab: Lab, scrubbed: str) -> Curve:
    settings, view = lab.settings, lab.settings.view
    over = view.cv_over if view.cv_over != "auto" else "degree" if scrubbed == "degree" else "alpha"
    judging = Judging(view.folds, view.scoring, view.threshold if METRICS[view.scoring].uses_threshold else 0.5)
    if over == "alpha" and settings.penalty.penalty != "none":
        return cached(alpha_curve, lab.split, settings.form, settings.penalty.l1_share, judging)
    degrees = live_degrees(lab.split, settings.form.degree)
    return cached(degree_curve, lab.split, replace(settings.form, degree=1), settings.penalty, judging, degrees)


def cv_panel(lab: Lab, scrubbing: Scrubbing) -> Panel:
    try:
        curve = cv_curve(lab, scrubbing.setting)
    except InputError as error:
        return Panel("Cross-validation", message=str(error))
    over, no_alpha = curve.setting, sweep_obstacle("alpha", lab.settings, lab.dataset.classes)
    menu = picker("cv_over", over, {"alpha": no_alpha} if no_alpha else {})
    depends_on = {"alpha", "degree", *["threshold"] * METRICS[curve.scoring].uses_threshold} - {over}
    current = scrubbing.values if scrubbing.setting == over else [lab.settings[over]]
    panel = curve_panel(
        curve, current, pickers=[replace(menu, options=menu.options[1:])], lags=scrubbing.setting in depends_on
    )
    settings, base = lab.settings, candidate_in(lab)
    return replace(
        panel, on_click=lambda at, _: adoption(settings, base.but(**{over: nearest(curve.values, at, over == "alpha")}))
    )


def parts(lab: Lab, scrubbing: Scrubbing) -> Iterator[tuple[dict[str, Panel], dict[str, Any]]]:
    """The board's panels with what goes above and below them, quickest first."""
    data = lab.dataset
    still = {"scrub": scrubbing.promise, "stats": headline(lab.frames), "reading": PENDING}
    yield {"boundary": model_boundary(lab)}, still

    sweep = scrubbing.sweep
    moving = {
        "boundary": scrubbing.boundary(),
        "loss": loss_panel(sweep, data.classes),
        "roc": roc_panel(sweep.frames, data.class_names),
        "surface": descent_panel(lab, scrubbing),
    }
    yield moving, {"scrub": scrubbing.scrub, "stats": headline(sweep.frames), "reading": PENDING}
    yield {"cv": cv_panel(lab, scrubbing)}, {"reading": scrubbing.readings}


def data_notes(lab: Lab) -> None:
    if notes := (*lab.dataset.notes, *lab.split.notes, *cached(redundant_features, lab.problem)):
        aside(" ".join(notes))


def maths(lab: Lab) -> None:
    penalty, training = lab.settings.penalty, lab.settings.training
    objective, theta = lab.problem.design.objective(penalty), lab.theta[None]
    loss, price = float(objective.mean_loss(objective.scores(theta))[0]), float(objective.penalty(theta)[0])
    st.markdown(
        f"The **model** scores a row by a weighted sum of its {theta.shape[-1] - 1:,} terms φ(x), "
        "and turns scores into probabilities."
    )
    if lab.problem.coding.loss.coupled:
        st.latex(r"z_k = b_k + w_k \cdot \varphi(x), \qquad p_k = \frac{e^{z_k}}{\sum_j e^{z_j}}")
    else:
        st.latex(r"z = b + w \cdot \varphi(x), \qquad p = \sigma(z) = \frac{1}{1 + e^{-z}}")
    st.markdown(f"The **objective** is the mean log loss of the {objective.rows:,} training rows plus the penalty.")
    share = penalty.l1_share
    norms = [rf"{number((1 - share) / 2)}\,\lVert w \rVert^2"] * (share < 1) + [
        rf"{number(share)}\,\lVert w \rVert_1"
    ] * (share > 0)
    st.latex(
        rf"J = -\frac{{1}}{{n}} \sum_i \log p(y_i \mid x_i)"
        rf" + \text{{{number(penalty.strength)}}} \cdot ({' + '.join(norms)})"
        rf" = \text{{{decimals(loss, 4)}}} + \text{{{decimals(price, 4)}}} = \text{{{decimals(loss + price, 4)}}}"
    )
    optimizer = OPTIMIZERS[training.optimizer]
    uses = f"η = {number(lab.rate)}" if optimizer.rule else "the Hessian H"
    st.markdown(f"**{optimizer.label}** moves θ = (b, w) against the gradient g = ∇J, with {uses}.")
    st.latex(optimizer.formula)
