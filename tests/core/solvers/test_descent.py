from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.neural_network._stochastic_optimizers import AdamOptimizer, SGDOptimizer

from logit_core.data.generators import generate
from logit_core.models.design import Design
from logit_core.optimizers import OPTIMIZERS, SCHEDULES
from logit_core.progress import watched
from logit_core.settings.model import Form, Training
from logit_core.solvers.descent import Stepper, minibatches
from logit_core.solvers.exact import optimum
from logit_core.solvers.train import train

FIRST_ORDER = [name for name, optimizer in OPTIMIZERS.items() if optimizer.rule]


def objective_for(alpha=0.03, share=0.0, classes=2, degree=2, seed=1):
    data = generate("blobs", 90, 0.8, classes=classes, seed=seed)
    return Design.of(data.X, data.y, classes, Form(degree)).unpenalized.penalized(alpha, share)


@pytest.mark.parametrize("name", FIRST_ORDER)
@pytest.mark.parametrize(("share", "classes"), [(0, 2), (1, 2), (0.5, 3)])
def test_every_optimizer_reaches_newtons_optimum(name, share, classes):
    objective = objective_for(share=share, classes=classes)
    # RMSProp's steps never shrink by themselves.
    schedule = "exponential" if name == "rmsprop" else "constant"
    (run,) = train(objective, [Training(name, 0.2, "all", schedule, 5000, 1e-6)])
    best = optimum(objective)[0]
    assert run.status == "converged"
    assert_allclose(run.theta[:, 1:], best[0, :, 1:], atol=2e-4)
    assert_array_equal(run.theta[:, 1:] == 0, best[0, :, 1:] == 0)


@pytest.mark.parametrize(
    ("name", "theirs"),
    [
        ("gd", lambda p: SGDOptimizer(p, 0.1, momentum=0)),
        ("momentum", lambda p: SGDOptimizer(p, 0.1, momentum=0.9, nesterov=False)),
        ("nesterov", lambda p: SGDOptimizer(p, 0.1, momentum=0.9, nesterov=True)),
        ("adam", lambda p: AdamOptimizer(p, 0.1, epsilon=1e-12)),
    ],
)
def test_update_rules_equal_scikit_learns(name, theirs):
    objective = objective_for()
    start = np.full((1, *objective.shape), 0.3)
    points, _ = Stepper([Training(name)], np.array([0.1])).walk(start, objective.gradient, 30)
    theta = [start.copy()]
    optimizer = theirs(theta)
    for _ in range(30):
        optimizer.update_params(theta, [objective.gradient(theta[0])])
    assert_allclose(points[-1], theta[0], atol=1e-5)


def test_minibatches_with_a_decaying_rate_near_the_optimum():
    objective = objective_for()
    (run,) = train(objective, [Training("sgd", 0.5, 10, "inverse", 4000)])
    assert_allclose(run.theta, optimum(objective)[0][0], atol=0.02)


def test_each_pass_uses_every_row_once():
    batches = minibatches(10, 4, seed=0)
    passes = [np.concatenate([next(batches) for _ in range(3)]).tolist() for _ in range(2)]
    assert sorted(passes[0]) == sorted(passes[1]) == list(range(10))
    assert passes[0] != passes[1]


def test_full_batch_sgd_is_gd():
    sgd, gd = (train(objective_for(), [Training(name, 0.3, 90)])[0] for name in ("sgd", "gd"))
    assert_array_equal(sgd.path, gd.path)


@given(st.sampled_from([0, 0.5, 1]), st.integers(2, 4), st.integers(1, 5), st.integers(0, 99))
def test_gd_at_one_over_l_never_raises_the_objective(share, classes, degree, seed):
    objective = objective_for(0.01, share, classes, degree, seed)
    (run,) = train(objective, [Training("gd", 1 / objective.smoothness()[0], max_steps=60)])
    assert np.diff(objective.values_at(run.path)).max() <= 1e-15


trainings = st.builds(
    Training,
    st.sampled_from(list(OPTIMIZERS)),
    st.sampled_from([0.01, 1.0, 30.0, 1e4]),
    st.sampled_from(["auto", 7, "all"]),
    st.sampled_from(list(SCHEDULES)),
    st.sampled_from([1, 49, 50, 120]),
    st.sampled_from([1e-2, 1e-6]),
)


@given(st.lists(trainings, min_size=2, max_size=6), st.sampled_from([0, 1]))
def test_a_batch_equals_single_runs(chosen, share):
    alphas = np.logspace(-3, -1, len(chosen))
    together = train(objective_for(alphas, share), chosen)
    for alpha, training, run in zip(alphas, chosen, together, strict=True):
        (alone,) = train(objective_for(alpha, share), [training])
        assert (run.status, run.bouncing) == (alone.status, alone.bouncing)
        assert_allclose(run.path, alone.path, rtol=1e-12, atol=1e-12)


@pytest.mark.parametrize("batch", ["all", 30])
def test_a_run_stops_at_the_first_step_within_tolerance(batch):
    objective = objective_for()
    (run,) = train(objective, [Training("sgd", 0.2, batch, max_steps=900, tol=0.01)])
    points = run.path[:, None]
    residuals = objective.residual(points, objective.gradient(points))[:, 0]
    assert run.status == "converged"
    assert residuals[-1] <= 0.01 < residuals[:-1].min()


@pytest.mark.parametrize("name", ["newton", "adam"])
def test_a_run_begins_at_its_start_and_a_shorter_one_is_its_beginning(name):
    long = Training(name, 0.1, 8, "sqrt", 80, 1e-9, start=((4.0, -3.0),))
    whole, short = (train(objective_for(), [training])[0] for training in (long, replace(long, max_steps=2)))
    assert whole.path[0].tolist() == [[4, -3, 0, 0, 0, 0]]
    assert short.status == "max_steps"
    assert_array_equal(short.path, whole.path[:3])


def test_a_watcher_that_raises_abandons_the_run():
    seen = []

    def watcher(share):
        seen.append(share)
        if share > 0.1:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), watched(watcher):
        train(objective_for(), [Training("sgd", max_steps=5000, tol=0)])
    assert seen == sorted(seen)
    assert seen[-1] < 0.2
