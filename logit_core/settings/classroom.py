"""Settings of a lecture or a piece of homework."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from logit_core.settings.kinds import Name, Names, Switch, setting, whole

MOST_CONDITIONS = 4

# What a goal may ask about, each with its label. studies/goals.py measures them.
QUANTITIES = {
    "cv_accuracy": "CV accuracy",
    "cv_auc": "CV AUC",
    "cv_log_loss": "CV log loss",
    "validation_accuracy": "Validation accuracy",
    "validation_auc": "Validation AUC",
    "validation_f1": "Validation F1",
    "validation_log_loss": "Validation log loss",
    "nonzero_weights": "Non-zero weights",
    "degree": "Degree",
    "steps_to_converge": "Steps to converge",
}


class Condition(NamedTuple):
    quantity: str
    side: str  # "min" for at least, "max" for at most
    bound: float


class Goal:
    accepts = f"up to {MOST_CONDITIONS} conditions such as cv_accuracy:min:0.9,nonzero_weights:max:6"
    samples = ((), (Condition("cv_accuracy", "min", 0.9), Condition("steps_to_converge", "max", 50.0)))

    def parse(self, text: str) -> tuple[Condition, ...]:
        conditions = []
        for part in text.split(",") if text else ():
            found = re.fullmatch(r"(\w+):(min|max):(.+)", part)
            if not found or found[1] not in QUANTITIES or not 0 <= float(found[3]) <= 1e9:
                raise ValueError(text)
            conditions.append(Condition(found[1], found[2], float(found[3])))
        if len(conditions) > MOST_CONDITIONS:
            raise ValueError(text)
        return tuple(conditions)

    def text(self, value: tuple[Condition, ...]) -> str:
        return ",".join(f"{quantity}:{side}:{str(bound).removesuffix('.0')}" for quantity, side, bound in value)


class TaskText:
    longest = 600
    accepts = f"text of up to {longest} characters"
    samples = ("", "Reach **0.9** with <b>few</b> weights.")

    def parse(self, text: str) -> str:
        if len(text) > self.longest:
            raise ValueError(text)
        return text

    def text(self, value: str) -> str:
        return value


@dataclass(frozen=True)
class Assignment:
    task: str = setting("", "Task", TaskText(), "What the student is asked to do, shown as plain text.")
    locked: tuple[str, ...] | None = setting(
        None, "Locked controls", Names(), "The settings that the task holds still. Locks guide, and do not secure."
    )
    goal: tuple[Condition, ...] = setting((), "Goal", Goal(), "What the app checks the student's model for.")

    @property
    def is_set(self) -> bool:
        return bool(self.task or self.locked or self.goal)


@dataclass(frozen=True)
class Lecture:
    presenter: bool = setting(
        False, "Presenter mode", Switch(), "Large type and marks, no sidebar, space to play and arrows to step."
    )
    lesson: str = setting("", "Lesson", Name(), "The lesson under way, by the name of its file.")
    lesson_step: int = setting(1, "Lesson step", whole(1, 99), "The step of that lesson, from 1.")
