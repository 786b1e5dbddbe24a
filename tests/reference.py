"""scikit-learn's answer to the same question."""

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler


class ByAlpha(LogisticRegression):
    """LogisticRegression whose C is 1/(nα) for however many rows it is given."""

    def __init__(self, alpha=1e-3, l1_ratio=0.0, fit_intercept=True, class_weight=None):
        solver, tol = ("saga", 1e-10) if l1_ratio else ("newton-cholesky", 1e-12)
        super().__init__(
            l1_ratio=l1_ratio,
            fit_intercept=fit_intercept,
            class_weight=class_weight,
            solver=solver,
            tol=tol,
            max_iter=10**5,
        )
        self.alpha = alpha

    def fit(self, X, y):
        self.C = 1 / (len(y) * self.alpha) if self.alpha else np.inf
        return super().fit(X, y)


def pipeline(degree, model, standardize=True):
    terms = PolynomialFeatures(degree, include_bias=False)
    return (
        make_pipeline(StandardScaler(), terms, StandardScaler(), model) if standardize else make_pipeline(terms, model)
    )
