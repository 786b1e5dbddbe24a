"""Fit a line by hand, and see how far it is from the best one."""

from dataclasses import replace

import numpy as np

from logit_core.arrays import Floats
from logit_core.studies.explaining.hand import ByHand, by_hand
from logit_core.studies.explaining.report import CLEAR_GAIN
from logit_core.studies.frames import frames_of
from logit_core.studies.reading import Advice, Reading
from logit_core.studies.window import polynomials
from logit_core.wording import decimals, number, percent
from logit_ui.board import Board, dragged
from logit_ui.cache import cached
from logit_ui.charts.boundary import axis_pickers, boundary_panel, field_mark
from logit_ui.charts.headline import headline, stat
from logit_ui.charts.marks import per_frame
from logit_ui.charts.panel import Panel, Stat
from logit_ui.charts.scoring import steepness_panel
from logit_ui.charts.theme import GREEN
from logit_ui.controls import control
from logit_ui.footer import Experiment
from logit_ui.lab import Lab
from logit_ui.scrubbing import scrub_of
from logit_ui.views.explaining import (
    Maths,
    focus,
    focus_note,
    focus_pickers,
    formulas,
    number_boxes,
    offer,
    tex,
    tex_factor,
    toolbar,
)

CLOSE = 0.005  # a gap in loss that counts as none

_LINEAR = {"model_view": "hand", "dataset": "linear", "noise": 1.0, "rows": 200}
EXPERIMENTS = (
    Experiment(
        "Right line, too timid",
        "The boundary is in the right place, yet the loss is high. Scrub ‖w‖ up: accuracy stays, and the loss falls.",
        {**_LINEAR, "hand_line": (0.0, -0.3, 0.3)},
    ),
    Experiment(
        "Right line, wrong way round",
        "The same boundary with its sides swapped is worse than guessing. Press Flip sides.",
        {**_LINEAR, "hand_line": (0.0, 2.0, -2.0)},
    ),
)


def hand_of(lab: Lab) -> ByHand:
    return cached(by_hand, lab.split, lab.window, focus(lab))


def draw(lab: Lab) -> Maths:
    hand, settings = hand_of(lab), lab.settings.explaining
    # The boxes wait for the release: a box that is rewritten during a drag reports its old value as a change.
    line = hand.line(settings.hand_line)
    with toolbar():
        labels = "Intercept b", "Weight w₁", "Weight w₂"
        number_boxes(
            "hand_line", labels, line.tolist(), 1e15, "z = b + w₁ · (across) + w₂ · (up), in the data's units."
        )
        offer("Flip sides", {"hand_line": tuple((0.0 - line).tolist())}, help="Swap the two classes' sides.")
        offer("Start over", {"hand_line": (), "hand_reveal": False}, help="Put the line back.")
        control("hand_reveal")
        if settings.hand_reveal:
            offer("Take it", {"hand_line": tuple(hand.best.tolist())}, help="Make the optimum your line.")

    line = np.array(dragged().get("hand_line", line))
    data, (lines, index) = hand.problem.dataset, hand.steeper_and_flatter(line)
    frames = frames_of(hand.problem, hand.window, lines[:, None], np.array([0.5]))
    # Rounded first, so that the three numbers on screen add up.
    gaps = frames.training_loss.round(3) - round(hand.best_loss, 3)
    losses, norms = frames.training_loss, hand.norms(lines)
    panel = boundary_panel(data, hand.window, frames, "Your line")
    best = polynomials(hand.window, hand.problem.design.expansion, hand.best[None, None])
    label = f"optimum: ({', '.join(number(value) for value in hand.best)})"
    optimum = [field_mark(best, 2, colors=(), color=GREEN, width=3, label=label)] * settings.hand_reveal
    how = "Drag a handle to turn the line, or anywhere else to slide it." if len(line) > 2 else "Drag to slide it."
    panel = replace(
        panel,
        marks=[*panel.marks, *optimum],
        pickers=[*axis_pickers(lab.dataset, lab.window), *focus_pickers(lab)],
        note=f"{how}{' It uses only the drawn features.' * bool(lab.window.hidden_features)} {panel.note}",
        handles=hand.handles(line).tolist(),
        on_drag=lambda handles: {"hand_line": tuple(hand.through(handles, line).tolist())},
    )
    flat = Panel("Loss against steepness", message="With every weight at zero, there is no boundary.")
    right = stat("Training accuracy", frames.training_accuracy, percent, "The share of training rows predicted right.")
    readings = read_lines(hand, lines, losses, frames.training_accuracy)
    Board("hand", ["boundary steepness"], columns="1.7fr 1fr").send(
        {"boundary": panel, "steepness": steepness_panel(norms, losses, hand.best_loss) if norms.all() else flat},
        scrub=scrub_of(lab, "hand_line", lines.tolist(), [f"‖w‖ = {number(norm)}" for norm in norms], index),
        stats=[
            stat("Your loss", losses, decimals, "Mean log loss on the training rows."),
            Stat("Best line's loss", decimals(hand.best_loss), "The lowest that any line can have."),
            stat("Gap", gaps, decimals, "What is left to gain."),
            right if frames.rare_class is None else headline(frames)[0],
        ],
        reading=per_frame([replace(own, text=own.text + focus_note(lab)) for own in readings]),
    )
    score = " + ".join([tex(line[0]), *(rf"{tex_factor(w)}\,x_{at}" for at, w in enumerate(line[1:], 1))])
    return formulas(
        (
            "Your line gives each row a **score**, and the sigmoid makes that a probability.",
            rf"z = {score}, \qquad p = \sigma(z)",
        ),
        (
            "The **loss** is the mean surprise at the true classes. Training is the search for its lowest value.",
            rf"-\frac1n \sum_i \big[y_i \log p_i + (1 - y_i) \log(1 - p_i)\big] = {tex(losses[index])}",
        ),
    )


def read_lines(hand: ByHand, lines: Floats, losses: Floats, accuracies: Floats) -> list[Reading]:
    """A sentence for each steepness of one boundary."""
    in_view, flip_helps, best_here = hand.is_in_view(lines[-1]), hand.flip_helps(lines[-1]), int(losses.argmin())

    def go_to(label: str, line: Floats) -> Advice:
        return Advice(label, {"hand_line": tuple(line.tolist())})

    def read(line: Floats, loss: float, right: float) -> Reading:
        gap = round(loss, 3) - round(hand.best_loss, 3)
        if hand.separated and right == 1:
            return Reading("Separated", "Every training row is right, so a steeper line is always better.", "good")
        if gap < CLOSE:
            text = f"No line does more than {CLOSE} better."
            if loss < (1 - CLEAR_GAIN) * hand.baseline_loss:
                return Reading("Optimal", text, "good")
            guess = f"Ignoring the features loses {decimals(hand.baseline_loss)}."
            return Reading("Optimal, but hardly better than guessing", f"{text} {guess}", "neutral")
        if not in_view:
            text = "One class is predicted all over the chart."
            return Reading("No boundary in view", text, "warning", Advice("Start over", {"hand_line": ()}))
        if right < 0.5 and flip_helps:
            text = f"Only {percent(right)} of rows are right, and the same line the other way round loses less."
            return Reading("Worse than guessing", text, "bad", go_to("Flip the line", 0.0 - line))
        if loss - losses[best_here] > gap / 2:
            text = f"The same boundary at another steepness ‖w‖ would lose only {decimals(losses[best_here])}."
            return Reading("Change the steepness", text, "neutral", go_to("Use that steepness", lines[best_here]))
        text = f"Your loss is {decimals(gap)} above the best. Drag the line to lower it."
        return Reading("Move the line", text, "neutral", go_to("Move it halfway", hand.halfway_to_best(line)))

    return list(map(read, lines, losses.tolist(), accuracies.tolist()))
