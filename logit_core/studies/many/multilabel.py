"""How the multi-label methods score, where they predict what, and which label sets the rows hold."""

import math
from collections.abc import Hashable
from dataclasses import dataclass, replace

import numpy as np

from logit_core.arrays import Bools, Floats, Ints, chunks
from logit_core.data.labels import Labeled
from logit_core.limits import check_model_size
from logit_core.metrics import mean_of_defined, ratio
from logit_core.models.monomials import count_terms
from logit_core.models.multilabel import MAX_LABEL_SETS, Leads, PerLabel, Powerset, fit_labels, predicted
from logit_core.settings.model import Form, Penalty, Training
from logit_core.studies.many.areas import as_grid, coverage, middles
from logit_core.studies.many.multiclass import FEWEST_COMPARED_ROWS
from logit_core.studies.window import Grid, Window, grid_places, rows_at

FITTED_CELLS = 200_000  # training rows × scores, over the three methods
MOST_COLORED = 9  # label sets with a color of their own
MOST_OUTLINED = 20  # areas of a map
MAP_SIZE = 76
RARE = 5  # a set with fewer training rows is hard to learn


@dataclass(frozen=True)
class LabelScores:
    hamming: float
    subset: float
    micro_f1: float
    macro_f1: float
    jaccard: float
    f1s: tuple[float, ...]  # of each label


def label_scores(true: Ints, guessed: Ints, sizes: tuple[int, ...]) -> LabelScores:
    """Both have shape (labels, rows). For F1 and Jaccard, each level of a larger target counts as a label."""
    owners, levels = np.array([(at, k) for at, size in enumerate(sizes) for k in range(size == 2, size)]).T
    has, said = true[owners] == levels[:, None], guessed[owners] == levels[:, None]
    hits, total = (has & said).sum(axis=1), has.sum(axis=1) + said.sum(axis=1)
    f1s = ratio(2 * hits, total)
    return LabelScores(
        float((true != guessed).mean()),
        float((true == guessed).all(axis=0).mean()),
        float(ratio(2 * hits.sum(), total.sum())),
        float(mean_of_defined(f1s)),
        float(np.nan_to_num(ratio((has & said).sum(axis=0), (has | said).sum(axis=0)), nan=1).mean()),
        tuple(float(mean_of_defined(f1s[owners == at])) for at in range(len(sizes))),
    )


def set_numbers(sets: Ints, Y: Ints) -> Ints:
    """Each column of Y's place among the columns of `sets`, one place for equal ones; −1 if it is not there."""
    whole = np.ascontiguousarray(np.hstack([sets, Y]).T, np.uint8)
    ids = np.unique(whole.view(f"V{len(Y)}")[:, 0], return_inverse=True)[1]
    places = np.full(len(ids), -1)
    places[ids[: sets.shape[1]]] = np.arange(sets.shape[1])
    return places[ids[sets.shape[1] :]]


@dataclass(frozen=True, eq=False)
class Census:
    """The label sets of the training rows, the commonest first."""

    key: Hashable
    private: bool
    sets: Ints  # (labels, sets)
    counts: Ints
    together: Ints  # (labels, labels): rows that have both; of more than two levels, any but the first counts
    correlations: Floats
    possible: Floats  # sets of the first label, the first two, and so on
    seen: Ints
    learnable: Ints  # seen, and not rare
    new_share: float  # validation rows whose set no training row has


def census(data: Labeled) -> Census:
    Y = data.Y[:, data.split.train]
    ids, tallies = np.zeros(Y.shape[1], np.intp), []
    for y, size in zip(Y, data.sizes, strict=True):
        _, firsts, ids, counts = np.unique(ids * size + y, return_index=True, return_inverse=True, return_counts=True)
        tallies.append(counts)
    order = np.argsort(-counts, kind="stable")
    sets, has = Y[:, firsts[order]], (Y > 0).astype(float)
    together, shares = has @ has.T, has.mean(axis=1)
    spreads = np.sqrt(shares * (1 - shares))
    return Census(
        data.key,
        data.private,
        sets,
        counts[order],
        together.astype(int),
        ratio(together / Y.shape[1] - np.outer(shares, shares), np.outer(spreads, spreads)),
        np.cumprod(data.sizes, dtype=float),
        np.array([len(tally) for tally in tallies]),
        np.array([(tally >= RARE).sum() for tally in tallies]),
        float((set_numbers(sets, data.Y[:, data.split.validation]) < 0).mean()),
    )


def affordable(data: Labeled) -> Labeled:
    """As many rows as all three methods can be fitted to while the user waits."""
    scores = 2 * sum(size - 1 for size in data.sizes) + min(math.prod(data.sizes), MAX_LABEL_SETS)
    most = max(FEWEST_COMPARED_ROWS, FITTED_CELLS // scores)
    if len(data.split.train) <= most:
        return data
    split = data.split.sampled(most, strata=_rarest_levels(data))
    return replace(data, key=(data.key, split.key), split=split, notes=(*data.notes, split.sample_note))


def _rarest_levels(data: Labeled) -> Ints:
    """For each row, a number for the rarest level of any label that it has. Label sets can be too many to sample by."""
    levels = data.Y.clip(0) + np.cumsum([0, *data.sizes[:-1]])[:, None]  # a row that lacks a label is in no part
    counts = np.bincount(levels[:, data.split.train].ravel(), minlength=sum(data.sizes))
    return levels[counts[levels].argmin(axis=0), np.arange(levels.shape[1])]


@dataclass(frozen=True, eq=False)
class Method:
    key: Hashable
    private: bool
    model: PerLabel | Powerset


def fit_method(
    name: str, data: Labeled, form: Form, penalty: Penalty, training: Training, order: tuple[int, ...] = ()
) -> Method:
    dataset = data.split.dataset
    check_model_size(len(data.split.development), count_terms(dataset.indicators, form.degree))
    key = name, data.key, form, penalty, training, order
    return Method(key, data.private, fit_labels(name, data, form, penalty, training, order))


@dataclass(frozen=True, eq=False)
class Judged:
    scores: LabelScores
    unseen_share: float  # validation rows given a set that no training row has
    guessed: Ints  # (labels, validation rows)
    right: Bools  # the validation rows with every label right


def judge(method: Method, data: Labeled, known: Census, threshold: float) -> Judged:
    rows = data.split.validation
    guessed = predicted(method.model.leads(data.split.dataset.X[rows], threshold))
    unseen = set_numbers(known.sets, guessed) < 0
    true = data.Y[:, rows]
    return Judged(label_scores(true, guessed, data.sizes), float(unseen.mean()), guessed, (true == guessed).all(axis=0))


def _leads_over(method: Method, window: Window, threshold: float) -> Leads:
    places = grid_places(window.spans, MAP_SIZE)
    parts = chunks(places.shape[1], len(method.model.expansion.monomials))
    found = [method.model.leads(rows_at(window, places[:, part]), threshold) for part in parts]
    return [np.hstack(leads) for leads in zip(*found, strict=True)]


@dataclass(frozen=True, eq=False)
class SetMap:
    field: Grid  # a layer for each of `shown`
    shown: Ints  # numbers among the commonest sets, or −1 for all the others
    unseen: Floats  # the coverage of the grid by sets that no training row has
    named: Ints  # (labels, areas): the sets of the areas with room for a name
    places: Floats


def set_map(method: Method, window: Window, known: Census, threshold: float) -> SetMap:
    leads = _leads_over(method, window, threshold)
    guessed = predicted(leads)
    numbers, areas = set_numbers(known.sets, guessed), set_numbers(guessed, guessed)
    members, sizes = np.unique(areas, return_counts=True)
    largest = members[np.argsort(-sizes, kind="stable")[:MOST_OUTLINED]]
    # A set is as far ahead as the least of its labels, so only the predicted one is above zero.
    layers = np.min([lead[values] for lead, values in zip(leads, guessed[:, largest], strict=True)], axis=0)
    shown = np.where(numbers < MOST_COLORED, numbers, -1)[largest]
    if not 1 < len(members) <= MOST_OUTLINED:  # for the smaller areas, or as the runner-up that a field needs
        layers, shown = np.vstack([layers, -layers.max(axis=0)]), np.append(shown, -1)
    firmness = np.min([lead.max(axis=0) for lead in leads], axis=0)
    nodes, places = middles(window, areas, MAP_SIZE)
    unseen = coverage(np.where(numbers < 0, firmness, -firmness), MAP_SIZE)
    return SetMap(as_grid(window, layers / 2, MAP_SIZE), shown, unseen, guessed[:, nodes], places)


def label_fields(method: Method, window: Window, threshold: float, labels: range) -> list[Grid]:
    """For a two-level label, its one score; for a larger target, a score for each level."""
    leads = _leads_over(method, window, threshold)
    return [as_grid(window, leads[at][1:] if len(leads[at]) == 2 else leads[at] / 2, MAP_SIZE) for at in labels]
