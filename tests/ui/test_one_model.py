"""The model is the optimum unless the user studies training, and any other model is called unfinished."""

import random

import numpy as np
import pytest
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from logit_core.data.generators import GENERATORS
from logit_core.optimizers import OPTIMIZERS
from logit_core.settings.model import ALPHAS
from logit_core.settings.table import Settings, parse_settings
from logit_core.solvers.run import Status
from logit_ui import state
from logit_ui.lab import Lab
from tests.app import boards, open_app, run, texts
from tests.reference import ByAlpha, pipeline

TABLES = ("iris", "wine", "penguins", "breast_cancer")


def lab_with(**values):
    return Lab(state.changed(Settings(), values))


def random_lab(seed, **values):
    chance = random.Random(seed)
    dataset = chance.choice([*GENERATORS, *TABLES])
    is_wide = dataset in ("wine", "breast_cancer")
    return lab_with(
        **{
            "dataset": dataset,
            "rows": chance.choice([50, 150, 300]),
            "noise": chance.choice([0.1, 0.25, 0.5, 1.0]),
            "degree": 1 if is_wide else chance.randint(1, 3 if dataset in TABLES else 12),
            "penalty": chance.choice(["l2", "l1", "elasticnet"]),
            "alpha": chance.choice(ALPHAS),
            "optimizer": chance.choice([name for name in OPTIMIZERS if name != "sgd"]),
            **values,
        }
    )


def sklearns_loss(lab):
    """The validation loss of scikit-learn's L2 optimum on the same terms."""
    problem, y = lab.problem, lab.dataset.y
    theirs = LogisticRegression(
        C=lab.settings.penalty.sklearn_c(len(lab.split.train)), solver="newton-cg", tol=1e-13, max_iter=5000
    ).fit(problem.design.unpenalized.terms[0, 1:].T, y[lab.split.train])
    z = theirs.decision_function(problem.validation_terms[1:].T)
    z = np.column_stack([np.zeros_like(z), z]) if z.ndim == 1 else z
    return float((np.logaddexp.reduce(z, axis=1) - z[np.arange(len(z)), y[lab.split.validation]]).mean())


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("seed", range(30))
def test_a_default_l2_model_is_scikit_learns_optimum(seed):
    lab = random_lab(seed, penalty="l2")
    assert lab.fit.status == Status.CONVERGED
    assert lab.frames.validation_loss[0] == pytest.approx(sklearns_loss(lab), rel=2e-3, abs=1e-3)


@pytest.mark.parametrize("seed", range(100, 160))
def test_a_default_model_cannot_be_improved_and_its_run_never_diverges(seed):
    lab = random_lab(seed)
    assert (lab.fit.status, lab.run.status == Status.DIVERGED) == (Status.CONVERGED, False)
    objective, theta = lab.problem.design.objective(lab.settings.penalty), lab.theta

    # SciPy looks for a lower J from there, with θ = u − v so that the L1 part is smooth.
    def value_and_gradient(parts):
        u, v = parts.reshape(2, 1, *theta.shape)
        value = objective.value(u - v)[0] + (objective.l1 * (u + v - np.abs(u - v))).sum()
        gradient = objective.gradient(u - v)
        return value, np.ravel([gradient + objective.l1, objective.l1 - gradient])

    start = np.maximum([theta, -theta], 0).ravel()
    options = {"ftol": 0, "gtol": 0, "maxiter": 200}
    lowest = minimize(value_and_gradient, start, jac=True, bounds=[(0, None)] * len(start), options=options).fun
    assert objective.value(theta[None])[0] <= lowest * (1 + 1e-6) + 1e-12


@pytest.mark.parametrize("optimizer", [name for name in OPTIMIZERS if name != "newton"])
def test_the_auto_rate_never_diverges_with_batches_or_raw_terms(optimizer):
    for seed in range(12):
        batch, standardize = ["auto", 1, 16][seed % 3], seed % 2 == 0
        lab = random_lab(seed, optimizer=optimizer, batch_size=batch, standardize=standardize)
        assert lab.run.status != Status.DIVERGED, lab.settings


@pytest.mark.parametrize("alpha", [1e-3, 1e-6, 1e-9, 1e-12])
@pytest.mark.parametrize("standardize", [True, False])
def test_converged_means_near_the_optimum_however_weak_the_penalty(alpha, standardize):
    lab = lab_with(degree=7, alpha=alpha, standardize=standardize, optimizer="newton", max_steps=400)
    tight = lab.but(tol=0.0)
    assert lab.run.arrived
    ours, best = (float(own.frames_at(own.run.theta).validation_loss[0]) for own in (lab, tight))
    assert ours == pytest.approx(best, rel=0.02)


def board(page="playground", **values):
    return next(iter(boards(open_app(page, **values)).values()))


def follow(app, reading):
    """As the sentence's button does."""
    settings = state.changed(app.session_state["settings"], parse_settings(reading["advice"]["values"])[0])
    app.session_state["settings"] = settings
    return run(app)


@pytest.mark.parametrize(
    ("values", "verdict", "loss"),
    [
        ({"degree": 1}, "Underfitting", None),
        ({}, "Good fit", "0.230"),
        ({"degree": 12, "alpha": 1e-6}, "Overfitting", "0.516"),
        ({"degree": 12, "alpha": 1e-6, "optimizer": "newton"}, "Overfitting", "0.516"),
        ({"alpha": 5.0}, "Underfitting", None),
        ({"alpha": 10.0}, "Underfitting", None),
        ({"degree": 12, "alpha": 0.7}, "Underfitting", None),
    ],
    ids=str,
)
def test_degree_and_alpha_alone_take_the_moons_from_underfit_to_overfit(values, verdict, loss):
    app = open_app(**values)
    shown = boards(app)["playground"]
    assert shown["reading"]["verdict"] == verdict
    assert loss in (None, shown["stats"]["Validation loss"])
    curve = next(mark for mark in shown["panels"]["cv"]["marks"] if mark["kind"] == "Line")
    on_curve = curve["y"][list(curve["x"]).index(values.get("alpha", 1e-3))]
    assert f"is {on_curve:.3f}" in shown["reading"]["text"]
    if verdict != "Good fit":
        assert boards(follow(app, shown["reading"]))["playground"]["reading"]["verdict"] == "Good fit"


def test_steps_that_do_not_arrive_are_continued_to_a_labeled_optimum():
    app = open_app(degree=12, alpha=1e-6)
    shown, last_step = boards(app)["playground"], boards(app, 300)["playground"]
    assert shown["scrub"]["labels"][-2:] == ["step 300", "optimum"]
    assert "in 300 steps, optimum 0.088" in shown["panels"]["loss"]["note"]
    assert sum(bool(mark.get("dash")) for mark in shown["panels"]["loss"]["marks"] if mark["kind"] == "Line") == 2
    assert last_step["reading"]["verdict"] == "Unfinished"
    assert app.select_slider(key="sidebar:learning_rate").options.count("0.081 (auto)") == 1


MODEL_VIEWS = [
    ("playground", {}),
    *(("data", {"data_view": view}) for view in ("load", "paint")),
    *(("model", {"model_view": view}) for view in ("point", "surface", "likelihood", "coefficients")),
    ("optimizers", {"optimizers_view": "surface"}),
    *(
        ("evaluation", {"evaluation_view": view})
        for view in ("threshold", "calibration", "mistakes", "compare", "test")
    ),
    *(("multiclass", {"multiclass_view": view}) for view in ("compare", "models", "point", "training")),
    *(("multilabel", {"multilabel_view": view}) for view in ("compare", "labels")),
]
UNFINISHED = [{"step": 2}, {"learning_rate": 0.003}, {"max_steps": 3}, {"optimizer": "sgd"}]


@pytest.mark.parametrize(("at", "view"), list(enumerate(MODEL_VIEWS)), ids=str)
def test_every_view_of_an_unfinished_model_says_so_and_one_click_trains_it(at, view):
    page, values = view
    app = open_app(page, **values, **UNFINISHED[at % len(UNFINISHED)], folds=3)
    reading = next(iter(boards(app).values()))["reading"]
    assert "unfinished" in f"{reading['verdict']} {reading['text']}".lower()
    assert (reading["tone"] == "good", reading["advice"]["label"]) == (False, "Train to the optimum")
    trained = next(iter(boards(follow(app, reading)).values()))["reading"]
    assert trained == board(page, **values, folds=3)["reading"]


@pytest.mark.parametrize("values", [*UNFINISHED, {"tol": 0.1}], ids=str)
def test_the_optimum_is_dashed_beside_an_unfinished_model(values):
    shown = board(**values)
    (dashed,) = [mark for mark in shown["panels"]["boundary"]["marks"] if mark["label"] == "optimum"]
    assert np.allclose(dashed["coefficients"], board()["panels"]["boundary"]["marks"][0]["coefficients"], atol=1e-4)
    assert (bool(dashed["dash"]), dashed["hidden"]) == (True, False)
    assert "degree" not in shown["reading"]["text"]
    assert shown["reading"]["advice"]["label"] == "Train to the optimum"


def test_a_pause_does_not_hide_a_divergence():
    assert board(optimizer="gd", learning_rate=100.0, alpha=0.1, step=2)["reading"]["verdict"] == "Diverging"


@pytest.mark.parametrize("values", [{"step": 0}, {"optimizer": "gd", "learning_rate": 100.0, "alpha": 0.1}], ids=str)
def test_a_paused_or_diverged_model_meets_no_goal(values):
    goal = {"task": "Try.", "goal": "cv_accuracy:min:0.8,degree:max:3"}
    assert "Goal met." in texts(open_app(**goal), "lesson")[0]
    (bar,) = texts(open_app(**goal, **values), "lesson")
    assert ("✓" in bar, "Goal met" in bar, "unfinished" in bar) == (False, False, True)


def test_the_goal_scores_an_unfinished_run_and_names_what_it_checks():
    goal = {"task": "Try.", "goal": "cv_log_loss:max:0.3"}
    assert "✗" in texts(open_app(**goal, max_steps=1), "lesson")[0]
    (bar,) = texts(open_app("multiclass", **goal, threshold=0.4), "lesson")
    assert "Moons, degree 3, L2 with α = 0.001, at the optimum, threshold 0.4. The stripes on this page are not" in bar


def revealed(**values):
    app = open_app("evaluation", evaluation_view="test", **values)
    return boards(run(next(button for button in app.button if button.label.startswith("Reveal")).click()))["final"]


def test_the_test_score_names_its_model_and_is_green_only_when_it_earns_it():
    good, poor, paused = revealed(), revealed(threshold=0.99, alpha=1.0), revealed(step=0)
    assert good["reading"]["text"].startswith("Moons, degree 3, L2 with α = 0.001, at the optimum, threshold 0.5.")
    assert [own["reading"]["tone"] for own in (good, poor, paused)] == ["good", "warning", "warning"]
    assert "unfinished at step 0" in paused["reading"]["text"]

    lab = lab_with()
    fit, test = lab.split.development, lab.split.test
    theirs = pipeline(3, ByAlpha()).fit(lab.dataset.X[fit], lab.dataset.y[fit])
    assert (
        good["stats"]["Log loss"] == f"{log_loss(lab.dataset.y[test], theirs.predict_proba(lab.dataset.X[test])):.3f}"
    )
