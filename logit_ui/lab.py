"""The current model and its data, for pages to ask. Each part is computed when first needed."""

from dataclasses import astuple, dataclass, replace
from typing import Any

import numpy as np
from propcache.api import cached_property

from logit_core.arrays import Floats
from logit_core.data.bundled import BUNDLED
from logit_core.data.dataset import Dataset
from logit_core.data.generators import generate
from logit_core.data.painting import painted_dataset
from logit_core.data.regions import REGIONS
from logit_core.data.source import Source, bundled_source, dataset_of, regions_source, source_of
from logit_core.data.split import Split, split_rows
from logit_core.errors import InputError
from logit_core.models.design import best_conditioned
from logit_core.settings.data import Columns
from logit_core.settings.table import Settings
from logit_core.solvers.run import Run
from logit_core.studies.fitting import Model, exact_optimum, fit_from, rate_in_use, run_training, tolerance_in_use
from logit_core.studies.frames import Frames, frames_of
from logit_core.studies.leakage import leaking_columns
from logit_core.studies.problem import Problem, prepare
from logit_core.studies.window import Window, window_on
from logit_ui.cache import cached
from logit_ui.sharing.versions import migrated_columns
from logit_ui.workspace import uploaded

_NOT_HERE = (
    "These settings are for a table or a painting that is not here. An address does not hold such data, and the "
    "app keeps it for one tab, for a limited time. If it came in a link or an experiment file, open that again. "
    "If it was a file of your own, load it on the Data page, and the settings will apply."
)


class MissingData(InputError):
    """The settings name a user's own data, and this session does not have it."""


@dataclass(frozen=True)
class Lab:
    settings: Settings

    def but(self, **values: Any) -> "Lab":
        """The same lab with some settings changed, for a comparison."""
        return Lab(self.settings.change(**values))

    @cached_property
    def source(self) -> Source | None:
        """The table behind the data; None for simulated shapes and painted data."""
        name, many = self.settings.data.dataset, self.settings.many
        if name in REGIONS:
            return cached(regions_source, self.settings.data, many.dependence, many.region_count)
        if name not in BUNDLED and name != "upload":
            return None
        if name in BUNDLED:
            return bundled_source(name)
        if upload := uploaded(self.settings.own.table_id):
            return upload.source
        raise MissingData(_NOT_HERE)

    @cached_property
    def dataset(self) -> Dataset:
        own = self.settings.own
        if self.settings.data.dataset == "painted":
            if own.private_painting and not own.painting:
                raise MissingData(_NOT_HERE)
            return painted_dataset(own.painting)
        if self.source is None:
            return cached(generate, *astuple(self.settings.data))
        return cached(dataset_of, self.source, self.columns)

    @cached_property
    def table(self) -> Source:
        """The data as a table, whatever its origin."""
        return self.source or cached(source_of, self.dataset)

    @cached_property
    def columns(self) -> Columns:
        """The choice of columns in that table."""
        columns = self.settings.columns
        if self.source and self.settings.data.dataset in REGIONS:
            # Its labels come and go with the number of regions.
            return replace(columns, target=columns.target * (columns.target in self.source.profiles), labels=None)
        if self.source and columns.guessing == "version_1":
            return cached(migrated_columns, self.source, columns)
        return columns if self.source else Columns()

    @cached_property
    def leaks(self) -> tuple[str, ...]:
        """The features of an upload that each give the target away. The examples have none, only easy classes."""
        if self.settings.data.dataset != "upload":
            return ()
        return cached(leaking_columns, self.table, self.columns, self.split)

    @cached_property
    def split(self) -> Split:
        return cached(split_rows, self.dataset, self.settings.split, self.settings.data.seed)

    @cached_property
    def window(self) -> Window:
        return cached(window_on, self.split, self.settings.view.x_axis, self.settings.view.y_axis)

    @cached_property
    def problem(self) -> Problem:
        settings = self.settings
        return cached(prepare, self.split, best_conditioned(settings.form, settings.penalty, settings.training))

    @cached_property
    def run(self) -> Run:
        """The chosen optimizer's run, every step of it."""
        return cached(run_training, self.problem, self.settings.penalty, self.settings.training)

    @cached_property
    def optimum(self) -> Run:
        return cached(exact_optimum, self.problem, self.settings.penalty)

    @cached_property
    def model(self) -> Model:
        """Its step is a number only if that really pauses the run."""
        settings = self.settings
        model = Model(settings.penalty, settings.training, settings.view.step, settings.view.threshold)
        if isinstance(model.step, int) and model.step >= model.last_frame(self.run):
            return replace(model, step="last")
        return model

    @cached_property
    def fit(self) -> Run:
        """The model that every page shows, as a run of one point."""
        if self.model.is_optimum:
            return self.optimum
        # The threshold changes no weight, so it must not miss the cache.
        return cached(fit_from, self.problem, replace(self.model, threshold=0.5), self.run, self.optimum)

    @property
    def theta(self) -> Floats:
        return self.fit.theta

    @property
    def rate(self) -> float:
        """The learning rate as a number, even where it is "auto"."""
        return cached(rate_in_use, self.problem, self.settings.penalty, self.settings.training)

    @property
    def tolerance(self) -> float:
        return tolerance_in_use(self.problem, self.settings.penalty, self.settings.training)

    @cached_property
    def frames(self) -> Frames:
        """The model as a single frame."""
        return self.frames_at(self.theta)

    def frames_at(self, theta: Floats) -> Frames:
        return frames_of(self.problem, self.window, theta[None], np.array([self.settings.view.threshold]))
