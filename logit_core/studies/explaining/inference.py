"""A model's coefficients in both kinds of unit, with standard errors where the theory behind them holds."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import ndtr, ndtri

from logit_core.arrays import Floats
from logit_core.objective import Objective
from logit_core.settings.model import Penalty
from logit_core.solvers.run import Run, Status
from logit_core.studies.problem import Problem

Z_95 = float(ndtri(0.975))
MOST_WEIGHTS = 700  # whose covariance is computed
LARGEST_CONDITION = 1e12
LARGEST_SHORTFALL = 0.1  # the distance left to the optimum, in standard errors


@dataclass(frozen=True, eq=False)
class Coefficients:
    """Arrays have shape (scores, terms). The errors are None where `obstacle` says why."""

    names: tuple[str, ...]  # of the terms that the weights in the user's units multiply
    standardized_names: tuple[str, ...]
    standardized: Floats
    in_user_units: Floats
    standardized_errors: Floats | None
    errors: Floats | None
    obstacle: str

    def strongest(self, score: int, most: int) -> list[int]:
        """The terms with the largest standardized weights, without the intercept."""
        return (1 + np.argsort(-np.abs(self.standardized[score, 1:]), kind="stable")[:most]).tolist()

    def table(self, score: int) -> pd.DataFrame:
        weights = self.in_user_units[score]
        columns = {"term": self.names, "in your units": weights}
        with np.errstate(over="ignore", invalid="ignore", divide="ignore"):  # an odds ratio may be infinite
            # The intercept is no ratio: it gives the odds where every term is zero.
            ratio = np.where(np.arange(len(weights)) > 0, 1, np.nan)
            columns["odds ratio"] = ratio * np.exp(weights)
            if self.errors is not None:
                errors = self.errors[score]
                low, high = weights - Z_95 * errors, weights + Z_95 * errors
                columns |= {"std. error": errors, "95% from": low, "95% to": high}
                columns["p-value"] = 2 * ndtr(-np.abs(weights / errors))
                columns |= {"odds ratio from": ratio * np.exp(low), "odds ratio to": ratio * np.exp(high)}
        if self.standardized_names != self.names:
            columns["standardized term"] = self.standardized_names
        return pd.DataFrame(columns | {"standardized": self.standardized[score]})


def coefficients(problem: Problem, penalty: Penalty, fit: Run) -> Coefficients:
    design = problem.design
    theta, terms = design.reported(fit.theta, penalty), design.unpenalized.terms[0]
    center, spread = terms.mean(axis=1), terms.std(axis=1)

    def standardized(weights: Floats) -> Floats:
        return np.concatenate([(weights @ center)[..., None], (weights * spread)[..., 1:]], axis=-1)

    units = standardized, design.expansion.in_user_units
    names = problem.term_names, problem.weight_names
    obstacle = _obstacle(problem, penalty, fit)
    roots = obstacle or _covariance_roots(design.unpenalized, theta)
    if isinstance(roots, str):
        return Coefficients(*names, units[0](theta), units[1](theta), None, None, roots)
    errors = [np.linalg.norm(convert(roots), axis=0) for convert in units]
    return Coefficients(*names, units[0](theta), units[1](theta), errors[0], errors[1], "")


def first_rows(problem: Problem, count: int = 5, most_terms: int = 100) -> pd.DataFrame:
    """The terms of the first training rows before any scaling, with gaps filled as the model fills them."""
    expansion, rows = problem.design.expansion, np.sort(problem.split.train)[:count]
    X = problem.dataset.X[rows]
    terms = expansion.monomials.evaluate(np.where(np.isnan(X), expansion.typical, X).T).T
    # A feature may be named like another's power, and a table's columns must differ.
    columns = dict(zip(problem.term_names[1 : most_terms + 1], terms.T[1:], strict=False))
    return pd.DataFrame(columns, index=pd.Index(problem.dataset.row_numbers(rows), name="row"))


def _obstacle(problem: Problem, penalty: Penalty, fit: Run) -> str:
    if penalty.strength:
        return "a penalty pulls the weights toward zero"
    if fit.status == Status.SEPARATED:
        return "the classes are separable, so there is no finite optimum"
    if not fit.arrived:
        return "training has not converged"
    if problem.form.class_weight != "none":
        return "with class weights, the loss is not a likelihood"
    if fit.theta.size > MOST_WEIGHTS:
        return f"the model has more than {MOST_WEIGHTS} weights"
    return ""


def _covariance_roots(objective: Objective, theta: Floats) -> Floats | str:
    """Vectors shaped like θ whose outer products sum to the inverse Fisher information; or why there are none."""
    scores, terms = theta.shape
    slope = objective.loss.slope(objective.scores(theta[None]), objective.targets)
    blocks, gradient = objective.hessian(slope), objective.gradient(theta[None])[0]
    rows = np.count_nonzero(objective.weights[0], axis=1)[:, None]  # the objective is a mean, and the likelihood a sum
    free = np.eye(terms)[objective.terms[0].any(axis=1)]
    if objective.loss.coupled:
        # Softmax ignores what is added to every class, so only changes that sum to zero count.
        information, mixes = rows[0] * blocks[0], np.linalg.svd(np.ones((1, scores)))[2][1:]
    else:
        information = np.einsum("sij,st->sitj", rows[..., None] * blocks, np.eye(scores)).reshape(theta.size, -1)
        mixes = np.eye(scores)
    basis = np.kron(mixes, free)
    information = basis @ information @ basis.T
    scale = 1 / np.sqrt(np.maximum(np.diag(information), 1e-300))
    sizes, directions = np.linalg.eigh(information * np.outer(scale, scale))
    if not len(sizes) or sizes[0] * LARGEST_CONDITION <= sizes[-1]:
        return "some terms are collinear, so the data cannot tell their weights apart"
    roots = (scale[:, None] * directions / np.sqrt(sizes)).T @ basis
    if np.linalg.norm(roots @ (rows * gradient).ravel()) > LARGEST_SHORTFALL:
        return "the tolerance stopped training too far from the optimum"
    return roots.reshape(-1, scores, terms)
