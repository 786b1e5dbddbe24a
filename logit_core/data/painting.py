"""Points painted onto the plane, at three bytes each so that they fit in a link.

Each point remembers its part of the split. A new point therefore moves no other between parts, and
a single click always lands among the training rows, where it can pull on the boundary.
"""

import base64
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from logit_core.arrays import Floats, Ints
from logit_core.data.dataset import TEST, TRAINING, VALIDATION, Dataset
from logit_core.data.generators import GOLDEN
from logit_core.errors import InputError

MOST_POINTS = 1_000
MOST_CLASSES = 10
LAST_PLACE = 511  # nine bits across and nine up; then four for the class and two for the part
SPACING = 0.03 * LAST_PLACE  # between the points of a stroke

Frame = tuple[float, float, float, float]  # left, right, bottom, top


@dataclass(frozen=True, eq=False)
class Painting:
    frame: Frame
    points: Ints  # (points, 4): across, up, class, part

    @classmethod
    def blank(cls, frame: Frame = (-3, 3, -3, 3)) -> Self:
        return cls(frame, np.zeros((0, 4), int))

    @classmethod
    def of_rows(cls, frame: Frame, places: Floats, y: Ints, parts: Ints) -> Self:
        """The rows whose places, shape (rows, 2), are inside the frame."""
        blank = cls.blank(frame)
        spots = blank.spots(places)
        inside = ((spots >= 0) & (spots <= LAST_PLACE)).all(axis=1) & (y < MOST_CLASSES)
        return blank.holding(np.column_stack([spots, y, parts])[inside][:MOST_POINTS])

    @classmethod
    def from_text(cls, text: str) -> Self:
        """Raises ValueError for anything but what `text` writes."""
        if not text:
            return cls.blank()
        edges, _, packed = text.partition("~")
        left, right, bottom, top = map(float, edges.split(","))
        data = np.frombuffer(base64.b64decode(packed, altchars="-_", validate=True), np.uint8).reshape(-1, 3)
        codes = data.astype(int) @ [1 << 16, 1 << 8, 1]
        points = np.column_stack([codes >> 15, codes >> 6 & LAST_PLACE, codes >> 2 & 15, codes & 3])
        framed = -1e99 < left < right < 1e99 and -1e99 < bottom < top < 1e99
        if not framed or len(points) > MOST_POINTS or (points[:, 2:] > [MOST_CLASSES - 1, TEST]).any():
            raise ValueError(text)
        return cls((left, right, bottom, top), points)

    @property
    def text(self) -> str:
        codes = self.points @ [1 << 15, 1 << 6, 1 << 2, 1]
        data = (codes[:, None] >> [16, 8, 0]).astype(np.uint8).tobytes()
        return ",".join(f"{edge:.12g}" for edge in self.frame) + "~" + base64.urlsafe_b64encode(data).decode()

    @property
    def places(self) -> Floats:
        corner, size = self._corner_and_size()
        return corner + self.points[:, :2] * size / LAST_PLACE

    @property
    def classes(self) -> int:
        return max(2, int(self.points[:, 2].max(initial=0)) + 1)

    def spots(self, places: Floats) -> Floats:
        corner, size = self._corner_and_size()
        return (places - corner) * LAST_PLACE / size

    def holding(self, points: np.ndarray) -> Self:
        """With other points. Past two classes, one that has lost all its points gives up its number."""
        points = np.rint(points).astype(int)
        if points[:, 2].max(initial=0) > 1:
            points[:, 2] = np.unique(points[:, 2], return_inverse=True)[1]
        return replace(self, points=points)

    def painted(
        self, stroke: Floats, class_number: int, width: float, validation_share: float, test_share: float
    ) -> Self:
        """With points scattered along a stroke, shape (places, 2). `width` is a share of the frame."""
        spots, parts = self.spots(stroke), np.array([TRAINING])
        if len(spots) > 1:
            spots = _evenly(spots, SPACING)
            spots += np.random.default_rng(len(self.points)).normal(0, width * LAST_PLACE / 2, spots.shape)
            turn = GOLDEN * (len(self.points) + np.arange(len(spots))) % 1
            parts = np.select(
                [turn < validation_share, turn < validation_share + test_share], [VALIDATION, TEST], TRAINING
            )
        if len(self.points) + len(spots) > MOST_POINTS:
            raise InputError(f"A painting holds up to {MOST_POINTS:,} points. Erase some to paint more.")
        added = np.column_stack([spots.clip(0, LAST_PLACE), np.full(len(spots), class_number), parts])
        return self.holding(np.concatenate([self.points, added]))

    def erased(self, stroke: Floats, width: float) -> Self:
        radius = max(width, 0.02) * LAST_PLACE
        distances = np.linalg.norm(self.points[:, None, :2] - _evenly(self.spots(stroke), radius / 2), axis=2)
        return self.holding(self.points[distances.min(axis=1) > radius])

    def _corner_and_size(self) -> tuple[Floats, Floats]:
        corner, far = np.array(self.frame, float).reshape(2, 2).T
        return corner, far - corner


def _evenly(spots: Floats, spacing: float) -> Floats:
    """Spots at even distances along the line through the given ones."""
    spots = spots.clip(0, LAST_PLACE)
    along = np.concatenate([[0], np.linalg.norm(np.diff(spots, axis=0), axis=1).cumsum()])
    stops = np.linspace(0, along[-1], min(int(along[-1] / spacing), 4 * MOST_POINTS) + 1)
    return np.column_stack([np.interp(stops, along, axis) for axis in spots.T])


def painted_dataset(text: str) -> Dataset:
    painting = Painting.from_text(text)
    y, (left, right, bottom, top) = painting.points[:, 2], painting.frame
    if len(np.unique(y)) < 2:
        raise InputError("The painting needs points of at least two classes. Paint them on the Data page.")
    return Dataset(
        ("painted", text),
        painting.places,
        y,
        ("x₁", "x₂"),
        tuple(map(str, range(painting.classes))),
        (False, False),
        private=True,
        parts=painting.points[:, 3],
        spans=((left, right), (bottom, top)),
    )
