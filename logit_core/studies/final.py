"""The final score: the only use of the test rows, after a refit on training and validation rows."""

from dataclasses import dataclass, replace

from logit_core.arrays import Ints
from logit_core.data.split import Split
from logit_core.metrics import METRICS
from logit_core.settings.model import Form
from logit_core.solvers.run import Status
from logit_core.solvers.train import ENDS_ONLY
from logit_core.studies.problem import prepare, run_training
from logit_core.studies.sweeps import Model


@dataclass(frozen=True, eq=False)
class FinalScore:
    scores: dict[str, float]  # by the names of METRICS
    confusion: Ints  # (true class, predicted class)
    fitted_rows: int
    status: Status

    @property
    def test_rows(self) -> int:
        return int(self.confusion.sum())


def score_on_test(split: Split, form: Form, model: Model) -> FinalScore:
    """A model that is paused at a step is refitted for that many steps."""
    refit = replace(split, key=(split.key, "final"), train=split.development, validation=split.test)
    problem, training = prepare(refit, form), model.training
    if isinstance(model.step, int):
        training = replace(training, max_steps=min(model.step, training.max_steps))
    run = run_training(problem, model.penalty, training, ENDS_ONLY)
    scored = problem.on_validation(run.theta, model.threshold)
    scores = {name: float(metric.measure(scored)) for name, metric in METRICS.items()}
    return FinalScore(scores, scored.confusion, len(refit.train), run.status)
