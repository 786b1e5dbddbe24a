"""The Model, Optimizers and Evaluation pages: every view on every kind of data, and every claim they make."""

import numpy as np
import pytest

from logit_core.data.generators import generate
from logit_core.data.split import split_rows
from logit_core.settings.data import SplitSettings
from logit_core.settings.structured import Racer
from logit_core.settings.table import SETTINGS
from logit_ui.views import evaluation, model, optimizers
from tests.app import KINDS_OF_DATA, assert_sound, boards, open_app, run, texts

PAGES = {"model": model.VIEWS, "optimizers": optimizers.VIEWS, "evaluation": evaluation.VIEWS}
VIEWS = [(page, view) for page, views in PAGES.items() for view in views]
EXPERIMENTS = {each.label: (page, each) for page, view in VIEWS for each in PAGES[page][view].EXPERIMENTS}
LEFT_OVER = {
    "hand_line": (1e9, 0.0, 0.0),
    "point": (500.0, -3.0),
    "point_class": "gone",
    "focus_class": "gone",
    "coefficient_score": 99,
    "microscope_step": 4000,
    "demo_step": 4000,
    "race_time": 4000.0,
    "race_runs": (Racer("gd", 1e6), Racer("newton", 1.0), Racer("sgd", 0.1, 1, "sqrt")),
    "pinned": (("degree", 1), ("start", ((1.0, 2.0),))),
}
CASES = KINDS_OF_DATA | {
    "paused votes": {"dataset": "stripes", "multiclass": "ovo", "optimizer": "sgd", "step": 7, **LEFT_OVER},
    "no weights": {"rows": 20, "balance": 0.1, "penalty": "l1", "alpha": 10.0, "fit_intercept": False, **LEFT_OVER},
    "diverged": {"degree": 10, "standardize": False, "learning_rate": 1000.0, "penalty": "none", "rows": 50},
}


@pytest.mark.parametrize(
    ("view", "setting", "kind", "key"),
    [
        ("hand", "hand_line", "number_input", "hand_line:0"),
        ("point", "point", "number_input", "point:0"),
        ("point", "point_model", "button_group", "page:point_model"),
    ],
)
def test_a_task_disables_the_widgets_of_what_it_locks(view, setting, kind, key):
    for locked in (setting, "noise"):
        app = open_app("model", model_view=view, task="Try.", locked=(locked,))
        assert getattr(app, kind)(key=key).disabled == (locked == setting)


@pytest.mark.parametrize("case", CASES)
@pytest.mark.parametrize("page", PAGES)
def test_every_view_suits_every_kind_of_data(page, case):
    app = open_app(page, max_steps=40, **CASES[case])
    for view in PAGES[page]:
        app.session_state["settings"] = app.session_state["settings"].change(**{f"{page}_view": view})
        app.session_state["fold:maths"] = app.session_state["fold:race"] = True
        assert_sound(run(app))
        assert app.latex, (view, texts(app))


def test_the_settings_name_the_views():
    assert all(list(views) == list(SETTINGS[f"{page}_view"].kind.labels) for page, views in PAGES.items())


class Seen:
    """An experiment on screen, with any changes that its claim asks for."""

    def __init__(self, label, **changes):
        self.label, (page, experiment) = label, EXPERIMENTS[label]
        self.app = open_app(page, **{**experiment.values, **changes})

    def but(self, **changes):
        return Seen(self.label, **changes)

    def board(self, frame=None):
        return list(boards(self.app, frame).values())[-1]

    def press(self, label):
        run(next(button for button in self.app.button if button.label.startswith(label)).click())
        return self

    def verdict(self, frame=None):
        return self.board(frame)["reading"]["verdict"]

    def stat(self, label, frame=None):
        return value_of(self.board(frame)["stats"][label])

    def marks(self, panel, kind, frame=None):
        return [mark for mark in self.board(frame)["panels"][panel]["marks"] if mark["kind"] == kind]

    def table(self, panel):
        return self.marks(panel, "Table")[0]["rows"]

    def heads(self, panel, frame=None):
        """Where each moving point stands on the vertical axis."""
        return [mark["y"][0] for mark in self.marks(panel, "Points", frame)]


def value_of(text):
    return float(text.replace("−", "-").replace(",", "").rstrip("%"))


def too_timid(seen):
    steeper = seen.board()["scrub"]["index"] + 15
    same = seen.stat("Training accuracy", steeper) == seen.stat("Training accuracy")
    return seen.verdict() == "Change the steepness" and same and seen.stat("Gap", steeper) < seen.stat("Gap") / 5


def shifts_without_turning(seen):
    low, high = (seen.marks("boundary", "Field", frame)[0] for frame in (10, 90))
    return low["coefficients"].shape == (1, 2, 2) and low["coefficients"][0, 1, 1] == 0 and low["level"] < high["level"]


def ring_widens(seen):
    cuts = (seen.board(frame)["panels"]["scene"]["traces"][2] for frame in (30, 70))
    inner, outer = (np.hypot(cut["x"], cut["y"]) for cut in cuts)
    return inner.max() < outer.min() < outer.max() < 1.3 * outer.min()


def charges(seen):
    points = seen.marks("losses", "Points")
    log, squared = (
        max(mark["y"].max() for mark in points if name in mark["tips"]) for name in ("log loss", "squared error")
    )
    return log > 2 and squared <= 1


def only_the_cross_term(seen):
    table = seen.app.dataframe[0].value[1:]
    return table["term"][table["95% from"] * table["95% to"] > 0].tolist() == ["x₁·x₂"]


def path_of(seen):
    return seen.marks("surface", "Line")[0]


def same_bottom(seen):
    ends = [(path["x"][-1], path["y"][-1]) for path in map(path_of, (seen, seen.but(start=((0.0, -2.0, -1.0),))))]
    return "whole surface" in seen.board()["panels"]["surface"]["note"] and np.allclose(*ends, atol=0.01)


def passes_then_steps(seen):
    (descent, stochastic), at_the_end = seen.heads("gap"), seen.heads("gap", 10**6)
    return stochastic < descent / 2 and at_the_end[0] < at_the_end[1]


def wide_and_uphill(seen):
    readings = [seen.board(frame)["reading"] for frame in range(40)]
    wide = [each["verdict"] for each in readings if int(each["text"].split("°")[0].split()[-1]) > 90]
    return len(wide) >= 8 and set(wide) == {"Uphill"}


def safe_rate(seen):
    return next(rule["x"] for rule in seen.marks("rates", "Rule") if rule["label"].startswith("1/L"))


def free_norms(seen):
    return next(line["y"] for line in seen.marks("norm", "Line") if line["label"] == "no penalty")


def only_flipped_rows(seen):
    clean, noisy = generate("separable"), generate("separable", label_noise=0.08)
    rows = [int(row[3]) - 1 for row in seen.table("worst")]
    return rows and set(rows) <= set(np.flatnonzero(clean.y != noisy.y)) & set(
        split_rows(noisy, SplitSettings(), 42).validation
    )


def spam_filter(seen):
    words = seen.board()["panels"]["weights"]["y"]["ticks"].values()
    counts = seen.press("Reveal").marks("test", "Labels")[0]["texts"]
    return {"free", "remove"} <= set(words) and seen.stat("Accuracy") == 0.920 and counts == ["506", "25", "49", "341"]


def overfit(seen):
    trained = boards(open_app(**{**EXPERIMENTS[seen.label][1].values, "folds": 2}))["playground"]["stats"]
    return trained["Training accuracy"] == "100.0%" and seen.press("Reveal").stat("Accuracy") < 0.9


CLAIMS = {
    "Right line, too timid": too_timid,
    "Right line, wrong way round": lambda s: (
        s.verdict() == "Worse than guessing" and s.press("Flip").stat("Gap") < 0.02
    ),
    "Work the three-point example": lambda s: (
        [row[4] for row in s.table("example")] == ["0.0064", "1.0371", "1.3851", "2.4287"]
    ),
    "Sure and wrong": lambda s: s.heads("loss")[0] > 100 * s.but(point_class="1").heads("loss")[0],
    "Slide a straight boundary": shifts_without_turning,
    "Cut a bowl": ring_widens,
    "Start from ignorance": lambda s: s.stat("Log loss") == 0.693 > s.stat("Log loss", 5) > s.stat("Log loss", 50),
    "Mislabel some rows": charges,
    "Find the terms that matter": only_the_cross_term,
    "Lose the standard errors": lambda s: (
        "separable" in s.board()["reading"]["text"] and "std. error" not in s.app.dataframe[0].value
    ),
    "Check a gradient": lambda s: (
        s.board()["stats"]["Gradient"] == "(0.4, −1)" and s.board(1)["stats"]["Place (x, y)"] == "(0.92, −0.8)"
    ),
    "Overshoot the steep wall": lambda s: (
        s.verdict() == "Diverged" and s.but(warmup_start=(1.0, 1.0)).verdict() == "Downhill all the way"
    ),
    "See a whole surface": same_bottom,
    "Roll past the bottom": lambda s: np.diff(path_of(s)["tips"]["true loss J"]).max() > 0.005,
    "Count passes, not steps": passes_then_steps,
    "Let the noise die down": lambda s: s.heads("gap")[1] < s.heads("gap")[0] / 5,
    "Bring in Newton": lambda s: s.verdict() == "Newton wins" and int(s.table("results")[2][3]) < 10,
    "One row at a time": wide_and_uphill,
    "A bigger batch": lambda s: int(s.board()["reading"]["text"].split("°")[0].split()[-1]) <= 20,
    "Cross the limit": lambda s: (s.verdict(), s.verdict(10**6)) == ("Converged", "Diverged"),
    "Shrink the safe zone": lambda s: 50 * safe_rate(s) < safe_rate(s.but(standardize=True)),
    "Round the valley": lambda s: (
        s.stat("Condition, raw") > 100 * s.stat("Condition, standardized")
        and "and converges" in s.board()["reading"]["text"]
    ),
    "Nothing to fix": lambda s: 1 / 3 < s.stat("Condition, raw") / s.stat("Condition, standardized") < 3,
    "Stall squared error": lambda s: (
        s.stat("Right by cross-entropy") > 90
        and s.stat("Right by squared error") < 10
        and ["not convex" in s.board()["panels"][name]["title"] for name in ("entropy", "squared")] == [False, True]
    ),
    "Start nearer": lambda s: min(s.stat("Right by cross-entropy"), s.stat("Right by squared error")) > 90,
    "Grow without end": lambda s: (
        s.verdict() == "Separable"
        and (np.diff(free_norms(s)) > 0).all()
        and not s.marks("free", "Points", 9)[-1]["only"][:180].any()
    ),
    "Spoil the gap": lambda s: s.verdict() == "Not separable" and np.ptp(free_norms(s)[-20:]) < 1e-6,
    "Be fooled by accuracy": lambda s: (
        s.stat("Validation accuracy") > 90
        and s.board()["stats"]["Rare class found"] == "1 of 20" != s.board(4)["stats"]["Rare class found"]
    ),
    "Price a lost email": lambda s: s.press("Cheapest").app.session_state["settings"]["threshold"] > 0.7,
    "Make it timid": lambda s: s.verdict() == "Underconfident",
    "Make it brash": lambda s: s.verdict() == "Overconfident",
    "Make it honest": lambda s: s.verdict() == "As sure as it should be" and value_of(s.table("scores")[-1][1]) < 0.05,
    "Find the wrong labels": only_flipped_rows,
    "See which digits fool it": lambda s: (
        s.stat("Validation accuracy") > 95 and int(s.board()["reading"]["text"].split("carry ")[1].split("%")[0]) > 40
    ),
    "A real difference": lambda s: s.verdict() == "The current model is better",
    "A difference of luck": lambda s: s.verdict() == "Too close to tell",
    "Open the Spam filter": spam_filter,
    "Catch an overfit": overfit,
}


@pytest.mark.parametrize("label", EXPERIMENTS)
def test_every_claim_holds(label):
    seen = Seen(label)
    assert CLAIMS[label](seen), (seen.board()["stats"], seen.board()["reading"])


def test_looks_at_the_test_rows_are_counted_by_model():
    seen = Seen("Catch an overfit")
    assert "final" not in boards(seen.app)
    assert "consulted for 1 model." in " ".join(texts(seen.press("Reveal").app, "aside"))
    run(seen.app.slider("sidebar:degree").set_value(2))
    assert "final" not in boards(seen.app)
    assert "consulted for 2 models." in " ".join(texts(seen.press("Reveal").app, "aside"))
    run(seen.app.slider("sidebar:degree").set_value(9))
    assert "final" in boards(seen.app)


def test_a_pin_keeps_its_model_while_the_settings_move():
    seen = Seen("A real difference", pinned=())
    before = [row[1] for row in seen.table("scores")]
    run(seen.press("Pin this").app.slider("sidebar:degree").set_value(1))
    assert [row[1] for row in seen.table("scores")] == before != [row[2] for row in seen.table("scores")]
    too_large = seen.but(dataset="spam", pinned=(("degree", 9),))
    assert "does not suit this data" in too_large.board()["panels"]["pinned"]["message"]


def test_runs_can_be_added_changed_and_removed():
    app = open_app("optimizers", {"fold:race": True}, race_runs=(Racer("gd", 1.0),) * 5, max_steps=20)
    add = next(button for button in app.button if button.label == "Add a run")
    assert run(add.click()).selectbox("race:learning_rate:5").value == "auto"
    run(app.selectbox("race:learning_rate:5").set_value(0.5))
    assert next(button for button in app.button if button.label == "Add a run").disabled
    run(app.button("race:remove:0").click())
    assert app.session_state["settings"]["race_runs"] == (*(Racer("gd", 1.0),) * 4, Racer("adam", 0.5, "auto"))


def test_a_loss_that_leaves_its_chart_says_so():
    app = open_app("optimizers", optimizers_view="rate", optimizer="gd", alpha=0.03)
    titles = [boards(app, frame)["rate"]["panels"]["loss"]["title"] for frame in (0, -1)]
    assert titles == ["Loss by step", "Loss by step · off the top"]
