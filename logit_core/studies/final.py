"""The final score: the only use of the test rows, after a refit on training and validation rows."""

from dataclasses import dataclass, replace

from logit_core.arrays import Ints
from logit_core.data.split import Split
from logit_core.metrics import METRICS
from logit_core.settings.model import Form
from logit_core.solvers.run import Run
from logit_core.studies.baseline import majority_baseline
from logit_core.studies.fitting import Model, fit_model
from logit_core.studies.problem import Problem, prepare


@dataclass(frozen=True, eq=False)
class FinalScore:
    scores: dict[str, float]  # by the names of METRICS
    baseline: dict[str, float]  # the same for a model that ignores the features
    confusion: Ints  # (true class, predicted class)
    fitted_rows: int
    fit: Run

    @property
    def test_rows(self) -> int:
        return int(self.confusion.sum())


def final_fit(split: Split, form: Form, model: Model) -> tuple[Problem, Run]:
    """The problem's validation rows are the test rows. A model that is paused is refitted for as many steps."""
    refit = replace(split, key=(split.key, "final"), train=split.development, validation=split.test)
    problem = prepare(refit, form)
    return problem, fit_model(problem, model)


def score_on_test(split: Split, form: Form, model: Model) -> FinalScore:
    problem, fit = final_fit(split, form, model)
    scored = problem.on_validation(fit.theta, model.threshold)
    scores, baseline = (
        {name: float(metric.measure(own)) for name, metric in METRICS.items()}
        for own in (scored, majority_baseline(problem.split))
    )
    return FinalScore(scores, baseline, scored.confusion, len(problem.split.train), fit)
