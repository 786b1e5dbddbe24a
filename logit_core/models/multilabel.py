"""Three ways to predict several labels with models that predict one class."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from logit_core.arrays import Floats, Ints, chunks
from logit_core.coding import Coding, coding_for, cut
from logit_core.data.labels import Labeled
from logit_core.errors import InputError
from logit_core.models.design import Design
from logit_core.models.expansion import Expansion, scores_of
from logit_core.models.fit import fit_design
from logit_core.objective import Objective, stack
from logit_core.progress import each
from logit_core.settings.model import Form, Penalty, Training
from logit_core.solvers.run import Run
from logit_core.solvers.train import ENDS_ONLY, train, with_separation

METHODS = {"relevance": "Binary relevance", "chain": "Classifier chain", "powerset": "Label powerset"}
MAX_LABEL_SETS = 100
CERTAIN = 50.0  # the lead of a level whose rivals never occur in training

# For each label, how far each of its levels is ahead of the others, shape (levels, rows). The predicted one leads.
Leads = list[Floats]


@dataclass(frozen=True, eq=False)
class Link:
    """The model of one label. It has no run if the label is constant."""

    label: int
    given: tuple[int, ...]  # earlier labels, whose 0/1 values follow the terms
    coding: Coding
    run: Run | None
    constant: int


@dataclass(frozen=True, eq=False)
class PerLabel:
    """A classifier chain; or binary relevance, where no link is given another's label."""

    expansion: Expansion
    links: tuple[Link, ...]

    @property
    def runs(self) -> list[Run]:
        return [link.run for link in self.links if link.run]

    def leads(self, X: Floats, threshold: float) -> Leads:
        terms = self.expansion.transform(X)
        found: dict[int, Floats] = {}
        for link in self.links:
            levels = np.arange(link.coding.classes)[:, None]
            if link.run is None:
                ranks = np.tile(CERTAIN * (levels == link.constant), len(X))
            else:
                inputs = np.vstack([terms, *(_winners(found[label]) for label in link.given)])
                z = scores_of(link.run.theta[:, : len(inputs)], inputs)
                ranks = levels * (z - cut(threshold)) if len(levels) == 2 else link.coding.ranks(z)
            found[link.label] = _ahead(ranks)
        return [found[label] for label in sorted(found)]


@dataclass(frozen=True, eq=False)
class Powerset:
    """One class for each label set in the training rows."""

    expansion: Expansion
    sets: Ints  # (labels, sets)
    runs: list[Run]

    def leads(self, X: Floats, threshold: float) -> Leads:
        """The most probable set is predicted, so there is no threshold to apply."""
        z = self.expansion.scores(self.runs[0].theta, X)
        z = np.vstack([np.zeros_like(z), z]) if len(z) == 1 else z
        # Sets that tie, as all do at zero weights, would otherwise be mixed into one that never occurred.
        z[z.argmax(axis=0), np.arange(len(X))] += 1e-6
        floor = z.min() - CERTAIN
        return [
            _ahead(np.array([z[values == level].max(axis=0, initial=floor) for level in (0, 1)]))
            for values in self.sets
        ]


def predicted(leads: Leads) -> Ints:
    return np.array([_winners(lead) for lead in leads])


def _winners(lead: Floats) -> Ints:
    """Of two levels, a score exactly at the threshold counts as having the label."""
    return (lead[1] >= 0).astype(np.intp) if len(lead) == 2 else lead.argmax(axis=0)


def _ahead(ranks: Floats) -> Floats:
    second, best = np.sort(ranks, axis=0)[-2:]
    return ranks - np.where(ranks == best, second, best)


def chain_order(names: Sequence[str], first: Sequence[str] | None) -> tuple[int, ...]:
    """The labels named first, then the rest in their own order."""
    return tuple(names.index(name) for name in dict.fromkeys([*(first or ()), *names]) if name in names)


def fit_labels(
    method: str, data: Labeled, form: Form, penalty: Penalty, training: Training, order: tuple[int, ...] = ()
) -> PerLabel | Powerset:
    """A chain trains on the true earlier labels, and predicts from its own. `order` is the chain's."""
    dataset, rows = data.split.dataset, data.split.train
    X, Y, weights = dataset.X[rows], data.Y[:, rows], data.split.weights_of(rows)
    if method != "relevance" and max(data.sizes) > 2:
        raise InputError("This method needs two-level labels. Only binary relevance takes more levels.")
    if method == "powerset":
        sets, classes = np.unique(Y, axis=1, return_inverse=True)
        count = sets.shape[1]
        if not 2 <= count <= MAX_LABEL_SETS:
            raise InputError(
                f"The powerset takes 2 to {MAX_LABEL_SETS} label sets, and the training rows hold {count:,}. "
                "Choose other labels, or fewer."
            )
        design = Design.of(X, classes, count, replace(form, multiclass="softmax"), dataset.indicators, weights)
        return Powerset(design.expansion, sets, [fit_design(design, penalty, training, ENDS_ONLY).run])
    order = order or tuple(range(len(Y)))
    feeding = order[:-1] if method == "chain" else ()
    expansion, terms = Expansion.learn(X, form, dataset.indicators, weights)

    def objective_of(label: int) -> Objective:
        alone = Design.of(X, Y[label], data.sizes[label], form, dataset.indicators, weights).unpenalized
        # Later labels are zeroed, which holds their weights at zero and gives every link one shape.
        earlier = Y[list(feeding)] * (np.arange(len(feeding)) < order.index(label))[:, None]
        inputs = np.vstack([terms, earlier])
        whole = Objective.unpenalized(alone.loss, inputs, alone.targets[0], alone.weights[0], weights)
        return whole.penalized(penalty.strength, penalty.l1_share)

    def fit_batch(labels: list[int]) -> dict[int, Run]:
        objectives = [objective_of(label) for label in labels]
        runs = train(stack(objectives), [training] * len(labels), ENDS_ONLY)
        return {label: with_separation(objectives[at], [runs[at]])[0] for at, label in enumerate(labels)}

    alike = ([label for label in order if data.sizes[label] == size and np.ptp(Y[label])] for size in set(data.sizes))
    batches = [labels[part] for labels in alike for part in chunks(len(labels), terms.size)]
    runs = {label: run for batch in each(fit_batch, batches) for label, run in batch.items()}
    links = (
        Link(label, feeding[:at], coding_for(data.sizes[label], form.multiclass), runs.get(label), int(Y[label, 0]))
        for at, label in enumerate(order)
    )
    return PerLabel(expansion, tuple(links))
