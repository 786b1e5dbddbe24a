"""The Playground's verdicts, held against fresh rows from the same simulated source."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass, replace

import numpy as np

from benchmarks.report import Row
from logit_core.data.dataset import Dataset
from logit_core.data.generators import GENERATORS, generate
from logit_core.limits import MAX_DEGREE
from logit_core.metrics import Scored, log_loss
from logit_core.settings.model import ALPHAS, Form, Penalty, log_stops
from logit_core.settings.table import Settings
from logit_core.studies.candidates import Candidate, solve
from logit_core.studies.problem import prepare
from logit_ui.lab import Lab
from logit_ui.verdicts import reading_of

DATA_SETS, MODELS_OF_EACH = 400, 5
FRESH_ROWS = 5_000
USUAL_ROWS, FEW_ROWS = (100, 150, 200, 300, 500, 750, 1000, 2000, 3000), (30, 50, 75)
FAR, NEAR = 0.1, 0.02  # from the best model's log loss on fresh rows
EVERY_MODEL = [
    Candidate(degree, Penalty(alpha=alpha))
    for degree in range(1, MAX_DEGREE + 1)
    for alpha in log_stops(1e-6, 10, (1, 3))
]


@dataclass(frozen=True)
class Case:
    """Losses are on fresh rows, unless they are named otherwise."""

    settings: Settings
    verdict: str
    is_green: bool
    loss: float
    best_loss: float  # of any degree and α, fitted to the same training rows
    baseline_loss: float
    advised_loss: float | None
    beats_baseline_on_validation: bool

    @property
    def is_praised(self) -> bool:
        return self.verdict == "Good fit"


def random_data(chance: random.Random, rows: Sequence[int]) -> Settings:
    return Settings().change(
        dataset=chance.choice(list(GENERATORS)),
        rows=chance.choice(rows),
        noise=chance.randrange(31) / 20,
        label_noise=chance.choice([0.0, 0.0, 0.0, 0.05, 0.1]),
        balance=chance.choice([0.5, 0.5, 0.5, 0.3, 0.15]),
        seed=chance.randrange(10**6),
    )


def random_model(chance: random.Random, settings: Settings) -> Settings:
    penalty = chance.choice(["l2", "l2", "l1", "elasticnet"])
    return settings.change(degree=chance.randint(1, MAX_DEGREE), penalty=penalty, alpha=chance.choice(ALPHAS))


def cases(data_sets: int, seed: int, rows: Sequence[int] = USUAL_ROWS) -> Iterator[Case]:
    chance = random.Random(seed)
    for _ in range(data_sets):
        data = random_data(chance, rows)
        fresh = generate(*astuple(replace(data.data, rows=FRESH_ROWS, seed=data.data.seed + 10**6)))
        split = Lab(data).split
        widest = prepare(split, Form(MAX_DEGREE))
        thetas = solve(widest.design.unpenalized, EVERY_MODEL, fresh.indicators)[0][:, 0]
        best = float(log_loss(Scored(widest.coding, widest.design.expansion.scores(thetas, fresh.X), fresh.y)).min())
        guessing = -np.log(np.maximum(split.counts[0] / len(split.train), 1e-9))
        for _ in range(MODELS_OF_EACH):
            lab = Lab(random_model(chance, data))
            reading, loss = reading_of(lab), _loss_on(fresh, lab)
            yield Case(
                settings=lab.settings,
                verdict=reading.verdict,
                is_green=reading.tone == "good",
                loss=loss,
                best_loss=min(best, loss),
                baseline_loss=float(guessing[fresh.y].mean()),
                advised_loss=_loss_on(fresh, lab.but(**reading.advice.values)) if reading.advice else None,
                beats_baseline_on_validation=bool(
                    lab.frames.validation_loss[0] < guessing[lab.dataset.y[split.validation]].mean()
                ),
            )


def _loss_on(fresh: Dataset, lab: Lab) -> float:
    z = lab.problem.design.expansion.scores(lab.theta, fresh.X)
    return float(log_loss(Scored(lab.problem.coding, z, fresh.y)))


def false_praise(found: Sequence[Case]) -> list[bool]:
    return [case.loss > case.best_loss + FAR for case in found if case.is_praised]


def deserved_praise(found: Sequence[Case]) -> list[bool]:
    return [case.is_praised for case in found if case.loss <= case.best_loss + NEAR]


def helpful_advice(found: Sequence[Case]) -> list[bool]:
    return [case.advised_loss < case.loss for case in found if case.advised_loss is not None]


def _row(work: str, outcomes: Sequence[bool], target: float, at_most: bool = False) -> Row:
    share = 100 * sum(outcomes) / max(1, len(outcomes))
    return Row(work, f"{sum(outcomes):,} of {len(outcomes):,}", "", share, target, "%", at_most)


def rows() -> Iterator[Row]:
    found = list(cases(DATA_SETS, seed=2))
    with_signal = [case for case in found if case.loss < case.baseline_loss - NEAR]
    green = [case for case in found if case.is_green]
    yield _row("“Good fit” for a model over 0.1 from the best", false_praise(found), 4, at_most=True)
    yield _row("“Good fit” for models within 0.02 of the best", deserved_praise(found), 80)
    yield _row("The same, where they beat the baseline by 0.02", deserved_praise(with_signal), 80)
    on_validation = [not case.beats_baseline_on_validation for case in green]
    yield _row("Green, and worse than the baseline on validation rows", on_validation, 0, at_most=True)
    on_fresh = [case.loss > case.baseline_loss for case in green]
    yield _row("Green, and worse than the baseline on fresh rows", on_fresh, 0, at_most=True)
    yield _row("Advice that lowers the loss", helpful_advice(found), 90)
    few = list(cases(DATA_SETS // 4, seed=2, rows=FEW_ROWS))
    yield _row("With 30 to 75 rows: “Good fit” for a model over 0.1 from the best", false_praise(few), 4, at_most=True)
    yield _row("With 30 to 75 rows: advice that lowers the loss", helpful_advice(few), 90)
