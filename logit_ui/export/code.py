"""Python that gives the current model's scores, as a script and as a notebook. It needs no part of Logit Lab.

The scores come from the app's own weights, which no other solver would find to the last digit. Where those are
the optimum, scikit-learn then refits them as a check.

Users' names enter the code only as `repr` literals, and the rows stay in a JSON file beside it.
"""

import io
import json
import re
import textwrap
import zipfile
from dataclasses import dataclass

import numpy as np
import pandas as pd

from logit_core.data.source import Encoding, label_codes
from logit_core.solvers.run import Run, Status
from logit_core.studies.final import final_fit
from logit_core.studies.fitting import Model
from logit_core.studies.problem import Problem

Cell = tuple[str, str]  # a sentence of ours, and code

SAGA_BUDGET = 10**9  # rows × weights × passes: about ten seconds

_SCORES: Cell = (
    "The scores that the app shows. The table's rows are the true classes, and its columns the predicted ones.",
    """part, numbers = "Test" if FINAL else "Validation", range(len(CLASSES))
print(f"{part} accuracy: {(predicted == y)[held_out].mean():.1%}")
print(f"{part} log loss: {-log_probabilities[held_out, y[held_out]].mean():.3f}")
print(pd.DataFrame(confusion_matrix(y[held_out], predicted[held_out], labels=numbers), CLASSES, CLASSES))""",
)


@dataclass(frozen=True)
class Recipe:
    name: str  # of the model, with no text of the user's
    problem: Problem
    encoding: Encoding
    model: Model
    fit: Run

    @property
    def strategy(self) -> str:
        return "binary" if self.problem.dataset.classes == 2 else self.problem.form.multiclass


def cells(recipe: Recipe) -> list[Cell]:
    """The first cell introduces the rest, and imports."""
    body = [_load(recipe), _terms(recipe), _predictions(recipe), _SCORES]
    if recipe.fit.status == Status.CONVERGED:
        body.append(_refit(recipe))
    code = "\n".join(source for _, source in body)
    imports = {
        "scipy.special": ["expit", "log_expit", "log_softmax", "logit", "logsumexp"],
        "sklearn.compose": ["ColumnTransformer"],
        "sklearn.impute": ["SimpleImputer"],
        "sklearn.linear_model": ["LogisticRegression"],
        "sklearn.metrics": ["confusion_matrix"],
        "sklearn.pipeline": ["make_pipeline"],
        "sklearn.preprocessing": ["PolynomialFeatures", "StandardScaler"],
        "sklearn.utils.class_weight": ["compute_sample_weight"],
    }
    used = {module: [name for name in names if re.search(rf"\b{name}\(", code)] for module, names in imports.items()}
    lines = [f"from {module} import {', '.join(names)}" for module, names in used.items() if names]
    header = ["import json", "from pathlib import Path", "", "import numpy as np", "import pandas as pd", *lines]
    return [(_introduction(recipe), "\n".join(header)), *body]


def _introduction(recipe: Recipe) -> str:
    if recipe.fit.status == Status.CONVERGED:
        method = "The app's weights are read from data.json and scored, then refitted with scikit-learn 1.9 or later."
    else:
        method = (
            "The app's weights are read from data.json and scored. They are not refitted: they are not an optimum, "
            "so scikit-learn would find another model."
        )
    return f"From Logit Lab: {recipe.name}. {method}"


def _load(recipe: Recipe) -> Cell:
    levels = recipe.encoding.levels
    features = "table[COLUMNS].to_numpy(float)"
    columns = f"COLUMNS = {_literal(list(levels))}"
    if any(levels.values()):
        pairs = [(name, level) for name, own in levels.items() for level in (own[1:] if own else [None])]
        comment = "# A level turns its column into a 0/1 feature."
        if recipe.encoding.rare:
            comment += " Rare levels are grouped: they give 0 in all of their column's features."
        columns = f"{comment}\nCOLUMNS = {_literal(pairs)}"
        features = (
            "np.column_stack([\n"
            "    table[name].astype(float) if level is None\n"
            "    else np.where(table[name].isna(), np.nan, table[name] == level)\n"
            "    for name, level in COLUMNS\n])"
        )
    return (
        "The rows, split as in the app. y numbers the classes in the order of CLASSES.",
        f"""{columns}
CLASSES = {_literal(list(recipe.problem.dataset.class_names))}

# True gives the app's test score: its fit to the training and validation rows, scored on the test rows.
FINAL = False

saved = json.loads(Path("data.json").read_text())
table, y = pd.DataFrame(saved["features"]), np.array(saved["y"])
train, held_out = saved["train"], saved["validation"]
if FINAL:
    train, held_out = train + held_out, saved["test"]
X = {features}""",
    )


def _literal(items: list[object] | list[str] | list[tuple[str, str | None]]) -> str:
    lines = [""]
    for text in map(repr, items):
        lines += [""] * (len(lines[-1] + text) > 100 and bool(lines[-1]))
        lines[-1] += text + ", "
    return f"[{lines[0][:-2]}]" if len(lines) == 1 else "[\n" + "".join(f"    {line[:-1]}\n" for line in lines) + "]"


def _terms(recipe: Recipe) -> Cell:
    data, form = recipe.problem.dataset, recipe.problem.form
    powers = [f"PolynomialFeatures({form.degree}, include_bias=False)"]
    curved = [at for at, is_indicator in enumerate(data.indicators) if not is_indicator]
    if any(data.indicators):
        higher = f"PolynomialFeatures((2, {form.degree}), include_bias=False)"
        inputs = f'("all", "passthrough", slice(0, {len(data.indicators)}))'
        powers = [f'ColumnTransformer([{inputs}, ("powers", {higher}, {curved})])']
    scale = ["StandardScaler()"] * form.standardize
    steps = [
        "SimpleImputer(keep_empty_features=True)",
        *scale,
        *([*powers, *scale] * (form.degree > 1 and bool(curved))),
    ]
    listed = "".join(f"    {step},\n" for step in steps)
    return (
        "The terms, learned from the training rows alone.",
        f"expand = make_pipeline(\n{listed})\nterms = expand.fit(X[train]).transform(X)",
    )


def _predictions(recipe: Recipe) -> Cell:
    by_strategy = {
        "binary": f"""log_probabilities = log_expit(np.column_stack([-z, z]))
predicted = (z[:, 0] >= logit({recipe.model.threshold!r})).astype(int)  # the threshold""",
        "softmax": """log_probabilities = log_softmax(z, axis=1)
predicted = z.argmax(axis=1)""",
        "ovr": """log_probabilities = log_softmax(log_expit(z), axis=1)  # the sigmoids, rescaled to sum to 1
predicted = z.argmax(axis=1)""",
        "ovo": """first, second = np.triu_indices(len(CLASSES), 1)  # each score is of a second class over a first
lead = np.zeros((len(y), len(CLASSES), len(CLASSES)))
lead[:, second, first], lead[:, first, second] = z, -z
votes = np.triu(lead > 0).sum(axis=2) + np.tril(lead >= 0, -1).sum(axis=2)
predicted = (votes + expit(lead).sum(axis=2) / len(CLASSES)).argmax(axis=1)  # the sums break ties
log_probabilities = log_softmax(-logsumexp(-lead, axis=2), axis=1)""",
    }
    return (
        "The model. Each row of theta holds an intercept, then a weight for each term.",
        f"""fitted = saved["final model" if FINAL else "model"]
theta = np.array(fitted["weights"])
z = theta[:, 0] + terms @ theta[:, 1:].T
{by_strategy[recipe.strategy]}""",
    )


def _refit(recipe: Recipe) -> Cell:
    penalty, form = recipe.model.penalty, recipe.problem.form
    c = f"1 / (len(rows) * {penalty.strength!r})" if penalty.strength else "np.inf"
    share = penalty.l1_share if penalty.strength else 0.0
    if share:
        passes = SAGA_BUDGET // (len(recipe.problem.split.train) * recipe.fit.theta.size)
        solver = f'solver="saga", tol=1e-8, max_iter={np.clip(passes, 10, 10_000)}, random_state=0'
    else:
        solver = 'solver="newton-cg", tol=1e-8'
    row_weights, weighted = "", ""
    if form.class_weight == "balanced":
        row_weights = (
            'row_weights = np.ones(len(y))\nrow_weights[train] = compute_sample_weight("balanced", y[train])\n'
        )
        weighted = ", sample_weight=row_weights[rows]"
    models = {
        "ovr": "[refit(train, y == k, theta[[k]]) for k in range(len(CLASSES))]",
        "ovo": """[
        refit([row for row in train if y[row] in (a, b)], y == b, theta[[pair]])
        for pair, (a, b) in enumerate(zip(first, second))
    ]""",
    }.get(recipe.strategy, "[refit(train, y, theta)]")
    sentence = "The refit, from the app's weights: from zero it is slow under a weak penalty. C is 1 / (rows × α)."
    if share and not recipe.fit.theta[:, 1:].any(axis=1).all():
        sentence += " Where every weight is zero, saga stops before its intercept has settled."
    return (
        sentence,
        f"""def refit(rows, labels, start):
    model = LogisticRegression(
        C={c}, l1_ratio={share!r}, fit_intercept={form.fit_intercept},
        {solver}, warm_start=True,
    )
    model.intercept_, model.coef_ = start[:, 0].copy(), start[:, 1:].copy()
    return model.fit(terms[rows], labels[rows]{weighted})


{row_weights}if fitted["is optimum"]:
    models = {models}
    refitted = np.vstack([np.column_stack([model.intercept_, model.coef_]) for model in models])
    gap, largest = np.abs(refitted - theta).max(), np.abs(theta).max()
    print(f"scikit-learn's weights are within {{gap:.1g}} of the app's, whose largest is {{largest:.3g}}.")
else:
    print("On these rows the app's weights are not an optimum, so they are not refitted.")""",
    )


def script(recipe: Recipe) -> str:
    (introduction, imports), *rest = cells(recipe)
    parts = [
        f"{textwrap.fill(sentence, 115, initial_indent='# ', subsequent_indent='# ')}\n{code}"
        for sentence, code in rest
    ]
    return "\n\n".join([f'"""{textwrap.fill(introduction, 110)}\n"""', imports, *parts]) + "\n"


def notebook(recipe: Recipe) -> str:
    made: list[dict[str, object]] = []
    for index, (sentence, code) in enumerate(cells(recipe)):
        made.append({"cell_type": "markdown", "id": f"text-{index}", "metadata": {}, "source": sentence})
        made.append(
            {
                "cell_type": "code",
                "id": f"code-{index}",
                "metadata": {},
                "source": code,
                "outputs": [],
                "execution_count": None,
            }
        )
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return json.dumps({"nbformat": 4, "nbformat_minor": 5, "metadata": {"kernelspec": kernel}, "cells": made}, indent=1)


def code_archive(recipe: Recipe, labeled_rows: pd.DataFrame) -> bytes:
    """model.py, model.ipynb and data.json. `labeled_rows` are the table's rows that have a target."""
    features = {}
    for name, levels in recipe.encoding.levels.items():
        column = labeled_rows[name]
        if levels:
            codes, labels = label_codes(column)
            column = pd.Series(np.array([*labels, None], object)[codes])
        features[name] = column.astype(object).where(column.notna(), None).tolist()
    split = recipe.problem.split
    rows = {"y": split.dataset.y, "train": split.train, "validation": split.validation, "test": split.test}
    saved = {
        "features": features,
        **{name: part.tolist() for name, part in rows.items()},
        "model": _saved_model(recipe.problem, recipe.fit, recipe.model),
        "final model": _saved_model(*final_fit(split, recipe.problem.form, recipe.model), recipe.model),
    }
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("model.py", script(recipe))
        archive.writestr("model.ipynb", notebook(recipe))
        archive.writestr("data.json", json.dumps(saved))
    return file.getvalue()


def _saved_model(problem: Problem, fit: Run, model: Model) -> dict[str, object]:
    # The app zeroes a term that is constant on the training rows. The script does not, so its weight is zeroed.
    weights = problem.design.reported(fit.theta, model.penalty) * (problem.design.expansion.terms.gain != 0)
    # The score of a class with no training rows falls for ever, though the solver stops.
    has_every_class = len(np.unique(problem.dataset.y[problem.split.train])) == problem.dataset.classes
    return {"weights": weights.tolist(), "is optimum": bool(fit.status == Status.CONVERGED and has_every_class)}
