"""The race of optimizers, beside single runs and beside scikit-learn stepped by hand."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np
from sklearn.linear_model import SGDClassifier

from benchmarks.report import Row, best_time, duration, faster
from logit_core.data.generators import generate
from logit_core.data.split import split_rows
from logit_core.settings.data import SplitSettings
from logit_core.settings.model import Form, Penalty, Training
from logit_core.solvers.descent import minibatches
from logit_core.studies.explaining.race import race_runs
from logit_core.studies.problem import prepare

STEPS, BATCH = 500, 16
RULES = "sgd", "momentum", "nesterov", "adagrad", "rmsprop", "adam"

SCRUBBED = [
    "/model?model_view=hand",
    "/model?model_view=likelihood",
    "/optimizers?optimizers_view=warmup",
    "/optimizers?optimizers_view=race",
    "/optimizers?optimizers_view=step&optimizer=sgd",
    "/optimizers?optimizers_view=rate",
    "/optimizers?optimizers_view=scaling",
    "/optimizers?optimizers_view=convexity",
    "/optimizers?optimizers_view=separable&dataset=separable&degree=1",
    "/evaluation?evaluation_view=threshold",
]


def rows() -> Iterator[Row]:
    problem, penalty = prepare(split_rows(generate("moons"), SplitSettings(), 42), Form()), Penalty()
    objective = problem.design.objective(penalty)
    X, y = np.ascontiguousarray(objective.terms[0, 1:].T), problem.dataset.y[problem.split.train]
    shared = Training("sgd", 0.1, BATCH, max_steps=STEPS, tol=0)
    six = [replace(shared, optimizer=rule) for rule in RULES]

    def step_by_hand() -> None:
        for _ in RULES:
            model = SGDClassifier("log_loss", alpha=penalty.alpha, learning_rate="constant", eta0=0.1)
            for batch in islice(minibatches(len(y), BATCH, 0), STEPS):
                model.partial_fit(X[batch], y[batch], classes=(0, 1))

    together = best_time(lambda: race_runs(objective, six))
    alone = best_time(lambda: [race_runs(objective, [training]) for training in six]) / len(six)
    work = f"Race of six optimizers, {STEPS} steps of {BATCH} rows"
    yield Row(work, duration(together), f"their mean single run {duration(alone)}", together / alone, 3, at_most=True)
    yield faster(work, together, "`SGDClassifier.partial_fit`", best_time(step_by_hand), 20)
