"""Python that refits the current model, as a script and as a notebook.

Users' names enter the code only as `repr` literals, and the rows stay in a JSON file beside it.
"""

import io
import json
import textwrap
import zipfile
from dataclasses import dataclass

import numpy as np
import pandas as pd

from logit_core.data.source import Encoding, label_codes
from logit_core.optimizers import OPTIMIZERS
from logit_core.solvers.run import Run, Status
from logit_core.studies.fitting import Model
from logit_core.studies.problem import Problem
from logit_core.wording import counted

Cell = tuple[str, str]  # a sentence of ours, and code

_SCORES: Cell = (
    "The scores that the app shows. The table's rows are the true classes, and its columns the predicted ones.",
    """part, numbers = "Test" if FINAL else "Validation", range(len(CLASSES))
print(f"{part} accuracy: {(predicted == y)[held_out].mean():.1%}")
print(f"{part} log loss: {log_loss(y[held_out], probabilities[held_out], labels=numbers):.3f}")
print(pd.DataFrame(confusion_matrix(y[held_out], predicted[held_out], labels=numbers), CLASSES, CLASSES))""",
)


@dataclass(frozen=True)
class Recipe:
    problem: Problem
    encoding: Encoding
    model: Model
    run: Run
    optimum: Run

    @property
    def why_not_sklearn(self) -> str:
        """scikit-learn finds the optimum, so it cannot reproduce a model that is somewhere else."""
        step = self.run.last_step
        return {
            Status.MAX_STEPS: f"had not converged after {counted(step, 'step')}",
            Status.PAUSED: f"is paused at step {step:,}",
            Status.STOPPED_SHORT: "was stopped short by its tolerance",
            Status.DIVERGED: "diverged",
            Status.SEPARATED: "has no finite optimum, since the classes separate and there is no penalty",
        }.get(self.run.status, "")


def cells(recipe: Recipe) -> list[Cell]:
    """The first cell introduces the rest, and imports."""
    body = [
        _load(recipe),
        _terms(recipe),
        _our_fit(recipe) if recipe.why_not_sklearn else _sklearn_fit(recipe),
        _SCORES,
    ]
    code = "\n".join(source for _, source in body)
    imports = {
        "itertools": ["combinations"],
        "pathlib": ["Path"],
        "sklearn.compose": ["ColumnTransformer"],
        "sklearn.impute": ["SimpleImputer"],
        "sklearn.linear_model": ["LogisticRegression"],
        "sklearn.metrics": ["confusion_matrix", "log_loss"],
        "sklearn.pipeline": ["make_pipeline"],
        "sklearn.preprocessing": ["PolynomialFeatures", "StandardScaler"],
        "sklearn.utils.class_weight": ["compute_sample_weight"],
        "logit_core": ["LogitClassifier"],
    }
    used = {module: [name for name in names if f"{name}(" in code] for module, names in imports.items()}
    lines = [f"from {module} import {', '.join(names)}" for module, names in used.items() if names]
    standard = [line for line in lines if line.split()[1] in ("itertools", "pathlib")]
    header = ["import json", *standard, "", "import numpy as np", "import pandas as pd", *lines[len(standard) :]]
    return [(_introduction(recipe), "\n".join(header)), *body]


def _introduction(recipe: Recipe) -> str:
    if why := recipe.why_not_sklearn:
        return (
            f"This run {why}. scikit-learn would give another model, so the steps are repeated with logit_core, "
            "which is installed with Logit Lab."
        )
    gap = recipe.problem.disagreement(recipe.run.theta, recipe.optimum.theta)
    return (
        "The model from Logit Lab, refitted with scikit-learn 1.9 or later. This finds the exact optimum; the app "
        f"stopped at its tolerance, with validation probabilities within {gap:.1g} of it."
    )


def _load(recipe: Recipe) -> Cell:
    levels = recipe.encoding.levels
    features = "table[COLUMNS].to_numpy(float)"
    columns = f"COLUMNS = {_literal(list(levels))}"
    if any(levels.values()):
        pairs = [(name, level) for name, own in levels.items() for level in (own[1:] if own else [None])]
        columns = f"# A level turns its column into a 0/1 feature.\nCOLUMNS = {_literal(pairs)}"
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

# True gives the app's test score: a refit on the training and validation rows, scored on the test rows.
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


def _sklearn_fit(recipe: Recipe) -> Cell:
    penalty, form, classes = recipe.model.penalty, recipe.problem.form, recipe.problem.dataset.classes
    c = f"1 / (len(rows) * {penalty.strength!r})" if penalty.strength else "np.inf"
    share = penalty.l1_share * bool(penalty.strength)
    weights = 'compute_sample_weight("balanced", y[train])' if form.class_weight == "balanced" else "1"
    fit = f"""weights = np.ones(len(y))
weights[train] = {weights}


def fit(rows, labels):
    model = LogisticRegression(
        C={c}, l1_ratio={share!r}, fit_intercept={form.fit_intercept},
        solver="{"saga" if share else "newton-cholesky"}", tol=1e-9, max_iter=100_000,
    )
    return model.fit(terms[rows], labels[rows], sample_weight=weights[rows])


"""
    if classes == 2 or form.multiclass == "softmax":
        fit += "model = fit(train, y)\nprobabilities = model.predict_proba(terms)\n" + _predicted(
            recipe, "probabilities.argmax(axis=1)"
        )
    elif form.multiclass == "ovr":
        fit += """models = [fit(train, y == k) for k in range(len(CLASSES))]
probabilities = np.column_stack([model.predict_proba(terms)[:, 1] for model in models])
probabilities /= probabilities.sum(axis=1, keepdims=True)
predicted = probabilities.argmax(axis=1)"""
    else:
        fit += """beats = np.zeros((len(y), len(CLASSES), len(CLASSES)))  # the probability of one class over another
for a, b in combinations(range(len(CLASSES)), 2):
    model = fit([row for row in train if y[row] in (a, b)], y == b)
    beats[:, a, b], beats[:, b, a] = model.predict_proba(terms).T.clip(1e-300)
predicted = ((beats > 0.5).sum(axis=2) + beats.sum(axis=2) / len(CLASSES)).argmax(axis=1)  # votes, then sums
probabilities = 1 / (beats.mT / (beats + np.eye(len(CLASSES))) + np.eye(len(CLASSES))).sum(axis=2)
probabilities /= probabilities.sum(axis=1, keepdims=True)"""
    return "The fit. scikit-learn's C is 1 / (rows × α).", fit


def _our_fit(recipe: Recipe) -> Cell:
    form, penalty, training = recipe.problem.form, recipe.model.penalty, recipe.model.training
    split = recipe.problem.split
    options = {
        "standardize": False,
        "fit_intercept": form.fit_intercept,
        "class_weight": None if form.class_weight == "none" else form.class_weight,
        "multiclass": form.multiclass,
        **vars(penalty),
        **vars(training),
        "batch_size": None,
        "max_steps": recipe.model.as_training.step_limit,
        "start": [list(row) for row in training.start] or None,
    }
    texts = {name: repr(value) for name, value in options.items()}
    if OPTIMIZERS[training.optimizer].takes_batches:
        usual, final = (training.batch_rows(len(rows)) for rows in (split.train, split.development))
        texts["batch_size"] = f"{usual}" if usual == final else f"{final} if FINAL else {usual}"
    listed = "".join(f"    {name}={text},\n" for name, text in texts.items())
    code = (
        f"model = LogitClassifier(\n{listed}).fit(terms[train], y[train])\nprobabilities = model.predict_proba(terms)\n"
    )
    return "The same run, step for step.", code + _predicted(recipe, "model.predict(terms)")


def _predicted(recipe: Recipe, of_many: str) -> str:
    binary = f"(probabilities[:, 1] >= {recipe.model.threshold!r}).astype(int)"
    return f"predicted = {binary if recipe.problem.dataset.classes == 2 else of_many}"


def script(recipe: Recipe) -> str:
    (introduction, imports), *rest = cells(recipe)
    parts = [f"# {sentence}\n{code}" for sentence, code in rest]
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
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("model.py", script(recipe))
        archive.writestr("model.ipynb", notebook(recipe))
        archive.writestr(
            "data.json", json.dumps({"features": features} | {name: part.tolist() for name, part in rows.items()})
        )
    return file.getvalue()
