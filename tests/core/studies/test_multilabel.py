import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from sklearn import metrics
from sklearn.multioutput import ClassifierChain, MultiOutputClassifier

from logit_core.data.guesses import guess_labels
from logit_core.data.labels import MAX_LABELS, labeled
from logit_core.data.regions import regions_table
from logit_core.data.source import bundled_source, dataset_of, uploaded_source
from logit_core.data.split import split_rows
from logit_core.errors import InputError
from logit_core.models.multilabel import METHODS, chain_order, fit_labels, predicted
from logit_core.settings.data import Columns, SplitSettings
from logit_core.settings.model import EXACT, Form, Penalty, Training
from logit_core.studies.fitting import run_training
from logit_core.studies.many.multilabel import census, fit_method, judge, label_scores, set_map
from logit_core.studies.problem import prepare
from logit_core.studies.window import grid_places, window_on
from tests.reference import ByAlpha, pipeline

NAMES = ("A", "B", "C")


def table(dependence="correlated", count=3, rows=400):
    return regions_table(rows, 0.5, 0, 1, dependence, count)


def data_of(frame, names=NAMES, many_levels=False, target=""):
    source = uploaded_source(frame)
    split = split_rows(dataset_of(source, Columns(target, labels=names)), SplitSettings(), 0)
    return labeled(source, split, names, many_levels)


def ours(method, data, order=()):
    return fit_labels(method, data, Form(2), Penalty(), EXACT, order).leads(data.split.dataset.X, 0.5)


def theirs(model, data, targets):
    X, train = data.split.dataset.X, data.split.train
    return pipeline(2, model).fit(X[train], targets[train])


DATA = data_of(table())
X = DATA.split.dataset.X


def test_binary_relevance_equals_scikit_learns():
    assert (
        theirs(MultiOutputClassifier(ByAlpha()), DATA, DATA.Y.T).predict(X) == predicted(ours("relevance", DATA)).T
    ).all()


@pytest.mark.parametrize("first", [None, ("C", "gone", "A")])
def test_the_chain_equals_scikit_learns(first):
    order = chain_order(NAMES, first)
    assert order == ((2, 0, 1) if first else (0, 1, 2))
    chain = theirs(ClassifierChain(ByAlpha(), order=list(order)), DATA, DATA.Y.T)
    scores = np.array([lead[1] for lead in ours("chain", DATA, order)])
    assert pytest.approx(chain.decision_function(X), abs=1e-4) == scores.T


@pytest.mark.parametrize("frame", [table(), table().assign(B=lambda rows: 1 - rows.A, C=0)])
def test_the_powerset_equals_a_multinomial_fit_to_the_sets(frame):
    data, bits = data_of(frame), np.array([4, 2, 1])
    assert (bits @ predicted(ours("powerset", data)) == theirs(ByAlpha(), data, bits @ data.Y).predict(X)).all()


@given(arrays(int, (2, 3, 8), elements=st.integers(0, 1)).filter(np.any))
def test_scores_equal_scikit_learns(both):
    scores, (true, guessed) = label_scores(*both, (2, 2, 2)), both.mT
    assert scores.hamming == pytest.approx(metrics.hamming_loss(true, guessed))
    assert scores.subset == pytest.approx(metrics.accuracy_score(true, guessed))
    assert scores.jaccard == pytest.approx(metrics.jaccard_score(true, guessed, average="samples", zero_division=1))
    for average, value in [("micro", scores.micro_f1), ("macro", scores.macro_f1)]:
        assert value == pytest.approx(metrics.f1_score(true, guessed, average=average, zero_division=np.nan))


@pytest.mark.parametrize("penalty", [Penalty("none"), Penalty("l1", 0.01)])
@pytest.mark.parametrize("optimizer", ["newton", "momentum", "sgd", "adam"])
def test_a_label_alone_has_the_model_that_other_pages_show(optimizer, penalty):
    training, problem = Training(optimizer, 0.3, max_steps=60), prepare(DATA.split, Form(2))
    shown = problem.design.expansion.scores(run_training(problem, penalty, training).theta, X)[0]
    for method in ("relevance", "chain"):
        first = fit_labels(method, DATA, Form(2), penalty, training).leads(X, 0.5)[0][1]
        assert first == pytest.approx(shown, abs=1e-6)


def test_degenerate_labels():
    frame = pd.DataFrame({"x": [1, 2, 5, 3, 6, 7], "A": [0, 0, 1, 0, 1, 1], "B": 0, "C": [0, 1, 2, 0, 1, 2]})
    data = data_of(frame)
    assert (data.names, data.split.dataset.feature_names) == (("A", "B"), ("x",))
    assert "“C” is refused: it has 3 levels" in data.notes[0]
    assert "Constant" in data.notes[1]
    assert "“B”" in data.notes[1]
    for method in METHODS:
        leads = fit_labels(method, data, Form(1), Penalty(), EXACT).leads(np.array([[1.0], [7.0]]), 0.5)
        assert predicted(leads).tolist() == [[0, 1], [0, 0]]


def test_only_binary_relevance_takes_more_levels():
    data = data_of(table().assign(C=lambda rows: rows.C + rows.A), many_levels=True)
    assert data.sizes == (2, 2, 3)
    assert (
        theirs(MultiOutputClassifier(ByAlpha()), data, data.Y.T).predict(X) == predicted(ours("relevance", data)).T
    ).all()
    with pytest.raises(InputError, match="Only binary relevance"):
        ours("chain", data)


def test_words_and_gaps_in_labels():
    frame = table().assign(A=lambda rows: rows.A.map({0: "no", 1: "yes"}).mask(rows.index < 5), C="yes")
    data = data_of(frame.assign(B=frame.B.mask(frame.index > 389)))
    assert (data.Y[0] == table().A[5:]).all()
    assert data.Y[2].all()
    assert data.Y[:, data.split.development].min() == 0
    assert "10 rows with a missing label" in data.notes[0]


def test_a_set_names_a_level_where_the_label_alone_would_not_do():
    data = data_of(table().assign(B=lambda rows: rows.B.map({0: "female", 1: "male"})))
    assert data.set_name(np.array([1, 0, 0])) == "A + B = female"
    assert DATA.set_name(np.zeros(3, int)) == "none"


def test_too_many_labels_or_sets_are_refused():
    names = tuple(f"l{at}" for at in range(MAX_LABELS + 1))
    frame = pd.DataFrame(np.random.default_rng(0).integers(0, 2, (400, len(names))), columns=names).assign(x=X[:, 0])
    with pytest.raises(InputError, match="label columns, and the limit"):
        data_of(frame, names)
    with pytest.raises(InputError, match="2 to 100 label sets"):
        ours("powerset", data_of(frame, names[:10]))


def test_every_label_has_the_same_split_and_none_is_a_feature():
    splits = [data_of(table(), target=name).split for name in NAMES]
    assert {tuple(split.test) for split in splits} == {tuple(splits[0].test)}
    assert {split.dataset.feature_names for split in splits} == {("x₁", "x₂")}
    assert len(dataset_of(bundled_source("digit_labels"), Columns("prime")).feature_names) == 64


def test_the_longest_run_of_two_valued_columns_is_guessed():
    frame = table().assign(size=X[:, 0], flag=lambda rows: rows.A, mark=lambda rows: rows.B)
    assert guess_labels(uploaded_source(frame).profiles) == NAMES
    assert guess_labels(uploaded_source(frame[["x₁", "A", "x₂", "B"]]).profiles) == ()


def test_the_census_counts_as_pandas_does():
    data = data_of(table("independent", 6), tuple("ABCDEF"))
    known, rows = census(data), pd.DataFrame(data.Y[:, data.split.train].T)
    assert dict(zip(map(tuple, known.sets.T), known.counts, strict=True)) == rows.value_counts().to_dict()
    assert known.correlations == pytest.approx(rows.corr().to_numpy())
    assert known.seen.tolist() == [len(rows.iloc[:, :count].drop_duplicates()) for count in range(1, 7)]


@pytest.mark.parametrize("name", METHODS)
def test_the_map_and_the_share_of_unseen_sets_follow_the_predictions(name):
    data = data_of(table("exclusive"))
    known, window = census(data), window_on(data.split)
    method = fit_method(name, data, Form(2), Penalty(), EXACT)
    held = predicted(method.model.leads(X[data.split.validation], 0.2))
    assert judge(method, data, known, 0.2).unseen_share == (held.sum(axis=0) > 1).mean()
    if name != "chain":
        assert (held.sum(axis=0) > 1).any() == (name == "relevance")
    found = set_map(method, window, known, 0.2)
    guessed = predicted(method.model.leads(grid_places(window.spans, found.unseen.shape[1]).T, 0.2))
    drawn = found.shown[found.field.values[0].argmax(axis=0).ravel()]
    assert ((drawn < 0) == (guessed.sum(axis=0) > 1)).all()
    assert (known.sets[:, drawn] == guessed)[:, drawn >= 0].all()
