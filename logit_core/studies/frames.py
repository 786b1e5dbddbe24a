"""Everything the live panels show about many models, one frame per model.

Each array has a leading axis of frames, or of length one where all frames share it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

import numpy as np

from logit_core.arrays import Bools, Floats, Ints, chunks, spread
from logit_core.metrics import accuracy, auc, balanced_log_loss, log_loss, operating_points
from logit_core.models.expansion import scores_of
from logit_core.progress import each
from logit_core.studies.problem import Problem
from logit_core.studies.window import Grid, Polynomials, Window, class_field, grid_places, scores_at

ROC_POINTS = 200
CURVE_POINTS = 120


@dataclass(frozen=True, eq=False)
class Frames:
    field: Polynomials | Grid
    thresholds: Floats
    curves: Floats  # of one feature: each judged class's probability along the window
    wrong: Bools  # (frames, drawn rows)
    training_loss: Floats
    validation_loss: Floats
    judged_losses: Floats  # (frames, training and validation): the same, but balanced under class weights
    training_accuracy: Floats
    validation_accuracy: Floats
    auc: Floats
    roc: Floats  # (frames, false and true rate, judged classes, points)
    operating: Floats  # (frames, false and true rate, judged classes)
    nonzero: Ints
    weights: Ints
    rare_class: int | None
    class_names: tuple[str, ...]
    confusion: np.ndarray  # of the validation rows: (frames, true class, predicted class)


def frames_of(problem: Problem, window: Window, thetas: Floats, thresholds: Floats, of_sweep: int = 0) -> Frames:
    """θ has shape (frames, scores, terms). Either it or the thresholds may have just one frame."""
    expansion, coding = problem.design.expansion, problem.coding
    drawn_terms, drawn_y = expansion.transform(problem.dataset.X[window.rows]), problem.dataset.y[window.rows]
    count, rare_class = max(len(thetas), len(thresholds)), problem.split.rare_class

    def part_of(part: slice) -> Frames:
        theta, threshold = (values[part] if len(values) > 1 else values for values in (thetas, thresholds))
        training, validation = problem.on_training(theta, threshold), problem.on_validation(theta, threshold)
        roc = np.stack(validation.roc, axis=1)
        losses = judged = [log_loss(training), log_loss(validation)]
        if problem.form.class_weight != "none":
            judged = [balanced_log_loss(training), balanced_log_loss(validation)]
        curves = np.zeros((1, 0, 0))
        if len(window.axes) == 1:
            z = scores_at(window, expansion, theta, grid_places(window.spans, CURVE_POINTS))
            curves = np.exp(coding.log_probabilities(z))[:, validation.judged_classes]
        return Frames(
            field=class_field(window, expansion, coding, theta, of_sweep or len(thetas)),
            thresholds=threshold,
            curves=curves,
            wrong=coding.predict(scores_of(theta, drawn_terms), threshold) != drawn_y,
            training_loss=losses[0],
            validation_loss=losses[1],
            judged_losses=np.column_stack(judged),
            training_accuracy=accuracy(training),
            validation_accuracy=accuracy(validation),
            auc=auc(validation),
            roc=roc[..., spread(roc.shape[-1], max(40, ROC_POINTS // roc.shape[2]))].astype(np.float32),
            operating=np.stack(operating_points(validation), axis=1),
            nonzero=np.count_nonzero(theta[..., 1:], axis=(1, 2)),
            weights=np.full(len(theta), theta[0, :, 1:].size),
            rare_class=rare_class,
            class_names=problem.dataset.class_names,
            confusion=validation.confusion,
        )

    if len(thetas) == 1:
        return part_of(slice(None))
    parts = list(chunks(count, len(problem.dataset.y) * max(coding.scores, coding.classes), 1_000_000))
    joined = join(each(part_of, parts))
    return replace(joined, thresholds=thresholds)


def join(parts: Sequence[Frames]) -> Frames:
    """Frames one after another. They may differ in degree."""

    def joined(values: list[Any]) -> Any:
        first = values[0]
        if isinstance(first, Grid):
            return replace(first, values=np.concatenate([grid.values for grid in values]))
        if isinstance(first, Polynomials):
            size = max(field.coefficients.shape[-1] for field in values)
            padded = [np.pad(f.coefficients, [(0, 0)] * 2 + [(0, size - f.coefficients.shape[-1])] * 2) for f in values]
            return replace(first, coefficients=np.concatenate(padded))
        return np.concatenate(values) if isinstance(first, np.ndarray) else first

    if len(parts) == 1:
        return parts[0]
    return Frames(*(joined([getattr(part, entry.name) for part in parts]) for entry in fields(Frames)))


def losses_along(problem: Problem, thetas: Floats) -> Floats:
    """Training and validation log loss of each θ, shape (2, thetas)."""
    parts = chunks(len(thetas), len(problem.dataset.y) * problem.coding.scores)
    pairs = [[log_loss(problem.on_training(thetas[p])), log_loss(problem.on_validation(thetas[p]))] for p in parts]
    return np.concatenate(pairs, axis=1)
