"""The Regularization, Tuning and Generalization pages against scikit-learn loops that compute the same."""

from collections.abc import Iterator

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score, log_loss
from sklearn.model_selection import GridSearchCV
from sklearn.model_selection import validation_curve as their_validation_curve
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from benchmarks.report import Row, best_time, faster
from logit_core.data.generators import generate
from logit_core.data.split import split_rows
from logit_core.settings.data import DataSettings, SplitSettings
from logit_core.settings.model import ALPHAS, Form, Penalty
from logit_core.studies.candidates import Candidate
from logit_core.studies.choosing.penalties import fit_candidates
from logit_core.studies.choosing.refits import GRID, REFITS, refit
from logit_core.studies.choosing.resampling import resample
from logit_core.studies.choosing.searching.space import space_of, whole_landscape
from logit_core.studies.curves import folded_rows, validation_curve
from logit_core.studies.validation import Judging
from logit_core.studies.window import grid_places, window_on
from logit_ui.views.generalization.refits import WEAK

SCRUBBED = [
    *(f"/regularization?regularization_view={view}" for view in ("path", "degrees", "compare", "geometry", "noise")),
    *(f"/tuning?tuning_view={view}" for view in ("folds", "curves", "search")),
    *(f"/generalization?generalization_view={view}" for view in ("bias", "learning", "quality")),
]
LARGEST_SEARCH = (
    "/tuning?tuning_view=search&search_over=degree,alpha,penalty,learning_rate,batch_size"
    "&search_budget=500&max_degree=12&rows=10000"
)

DATA = generate("moons")
SPLIT = split_rows(DATA, SplitSettings(), 42)
WINDOW = window_on(SPLIT)
MODEL, JUDGING, DEGREES = Candidate(3, Penalty()), Judging(10, "neg_log_loss"), tuple(range(1, 11))
PLACES = grid_places(WINDOW.spans, GRID).T


def rows() -> Iterator[Row]:
    yield from (_heatmap(), _regularization(), _tuning(), _generalization())


def _pipeline(candidate: Candidate, fitted_rows: int) -> Pipeline:
    """With scikit-learn's quickest solver for these sizes, at its default tolerance, which is looser than ours."""
    model = LogisticRegression(C=candidate.penalty.sklearn_c(fitted_rows), solver="newton-cholesky")
    terms = PolynomialFeatures(candidate.degree, include_bias=False)
    return make_pipeline(StandardScaler(), terms, StandardScaler(), model)


def _fit_and_draw(candidates: tuple[Candidate, ...]) -> None:
    for candidate in candidates:
        model = _pipeline(candidate, len(SPLIT.train)).fit(DATA.X[SPLIT.train], DATA.y[SPLIT.train])
        model.decision_function(PLACES)
        for part in (SPLIT.train, SPLIT.validation):
            p = model.predict_proba(DATA.X[part])
            log_loss(DATA.y[part], p), accuracy_score(DATA.y[part], p.argmax(axis=1))


def _heatmap() -> Row:
    split = split_rows(generate("moons", 375), SplitSettings(), 42)  # 300 rows are cross-validated
    space, folded = space_of(DATA, Form(), MODEL, ("degree", "alpha"), 10), folded_rows(split, 10)[0]
    size = len(folded.folds[0][0])
    grid = {"polynomialfeatures__degree": DEGREES, "logisticregression__C": 1 / (size * np.array(space.values[1]))}
    search = GridSearchCV(_pipeline(MODEL, size), grid, cv=folded.folds, scoring=JUDGING.scoring, refit=False)
    ours = best_time(lambda: whole_landscape(split, Form(), space, JUDGING))
    theirs = best_time(lambda: search.fit(folded.X, folded.y))
    return faster("Heatmap: 10 degrees × 30 α × 10 folds, 300 rows", ours, "`GridSearchCV`", theirs, 50)


def _regularization() -> Row:
    candidates = MODEL.over("alpha", ALPHAS)
    ours = best_time(lambda: fit_candidates(SPLIT, WINDOW, Form(), candidates))
    theirs = best_time(lambda: _fit_and_draw(candidates))
    return faster(f"Regularization: a path of {len(ALPHAS)} α, scored", ours, "scikit-learn loop", theirs, 10)


def _tuning() -> Row:
    folded, candidates = folded_rows(SPLIT, 10)[0], MODEL.over("degree", DEGREES)

    def ours() -> None:
        validation_curve(SPLIT, Form(), MODEL, "degree", DEGREES, JUDGING)
        fit_candidates(SPLIT, WINDOW, Form(), candidates)

    def theirs() -> None:
        model = _pipeline(MODEL, len(folded.folds[0][0]))
        how = {"param_name": "polynomialfeatures__degree", "param_range": DEGREES, "scoring": JUDGING.scoring}
        their_validation_curve(model, folded.X, folded.y, cv=folded.folds, **how)
        _fit_and_draw(candidates)

    work = "Tuning: 10 degrees × 10 folds, and each boundary"
    return faster(work, best_time(ours), "scikit-learn loop", best_time(theirs), 10)


def _generalization() -> Row:
    candidates = MODEL.but(degree=1), MODEL, Candidate(9, WEAK)

    def theirs() -> None:
        drawn = resample(SPLIT, DataSettings(), REFITS, len(SPLIT.train)).rows
        for fit, held in drawn.folds:
            for candidate in candidates:
                model = _pipeline(candidate, len(fit)).fit(drawn.X[fit], drawn.y[fit])
                model.predict_proba(PLACES), model.predict_proba(drawn.X[held])

    ours = best_time(lambda: refit(SPLIT, DataSettings(), WINDOW, Form(), candidates))
    return faster(f"Generalization: {REFITS} refits of three models", ours, "scikit-learn loop", best_time(theirs), 10)
