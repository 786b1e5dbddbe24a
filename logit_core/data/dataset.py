"""Rows as the models take them."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass

from logit_core.arrays import Floats, Ints

TRAINING, VALIDATION, TEST = range(3)

Truth = Callable[[Floats], Floats]  # rows → each class's true probability, shape (classes, rows)


@dataclass(frozen=True, eq=False)
class Dataset:
    key: Hashable  # equal keys mean equal data
    X: Floats  # (rows, features); NaN where a value is missing
    y: Ints  # class numbers; of two classes, 1 is the positive one
    feature_names: tuple[str, ...]
    class_names: tuple[str, ...]
    indicators: tuple[bool, ...]  # 0/1 features, which are not raised to powers
    target_name: str = "class"
    usual_axes: tuple[str, ...] = ()  # the features to draw, unless the user picks others
    notes: tuple[str, ...] = ()  # what was done to get here, in plain words
    private: bool = False  # one user's own data
    truth: Truth | None = None  # known for simulated data only
    parts: Ints | None = None  # each row's part of the split, where the data brings its own
    spans: tuple[tuple[float, float], ...] = ()  # each feature's range on charts, where that is fixed
    strata: Ints | None = None  # what a split is stratified by, if not by class
    table_rows: Ints | None = None  # each row's place in the user's table, if some were left out

    @property
    def classes(self) -> int:
        return len(self.class_names)

    def row_numbers(self, rows: Ints) -> Ints:
        """As the user counts the rows of their table, from 1."""
        return 1 + (rows if self.table_rows is None else self.table_rows[rows])
