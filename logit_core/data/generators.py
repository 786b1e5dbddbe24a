"""Simulated data in the plane, each kind with its true class probabilities.

The random draws depend on the seed and the number of rows alone, so moving the noise, the label
noise or the balance moves the same points.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr

from logit_core.arrays import Floats, Ints, chunks
from logit_core.data.dataset import Dataset, Truth
from logit_core.losses import softmax

Sample = tuple[Floats, Ints, Truth]
Sampler = Callable[[int, float, float, int, int], Sample]  # rows, noise, balance, classes, seed

GOLDEN = (5**0.5 - 1) / 2


@dataclass(frozen=True)
class Generator:
    label: str
    teaches: str
    sample: Sampler
    many_classes: bool = False
    fewest_classes: int = 2

    def classes(self, asked: int) -> int:
        return max(asked, self.fewest_classes) if self.many_classes else 2


def by_score(score: Callable[[Floats, Floats], Floats]) -> Sampler:
    """Points spread evenly over a square, in class 1 where score + noise is above a level."""

    def sample(rows: int, noise: float, balance: float, classes: int, seed: int) -> Sample:
        random = np.random.RandomState(seed)
        X, errors = random.uniform(-3, 3, (rows, 2)), random.normal(size=rows)
        level = _level(score, noise, balance)

        def truth(points: Floats) -> Floats:
            positive = ndtr((score(*points.T) - level) / max(noise, 1e-12))
            return np.array([1 - positive, positive])

        return X, (score(*X.T) + noise * errors > level).astype(np.intp), truth

    return sample


def _level(score: Callable[[Floats, Floats], Floats], noise: float, balance: float) -> float:
    """Zero at an even balance; otherwise the level above which that share of all points falls."""
    if balance == 0.5:
        return 0.0
    random = np.random.default_rng(0)
    noisy = score(*random.uniform(-3, 3, (2, 20_000))) + noise * random.normal(size=20_000)
    return float(np.quantile(noisy, 1 - balance))


def _separable(rows: int, noise: float, balance: float, classes: int, seed: int) -> Sample:
    """Two sides of a line, pushed apart. Noise narrows the gap and never closes it."""
    X, y, truth = by_score(lambda x1, x2: x2 - x1)(rows, 0, balance, classes, seed)
    return X + np.outer(2 * y - 1, [-1, 1]) * 0.5 / (1 + 4 * noise), y, truth


def by_shape(curve: Callable[[Ints, Floats, int], Floats], blur: float = 1, least_blur: float = 0) -> Sampler:
    """Each class lies along its curve(class, t, classes), in the complex plane, blurred by Gaussian noise."""

    def sample(rows: int, noise: float, balance: float, classes: int, seed: int) -> Sample:
        spread = least_blur + blur * noise
        shares = np.ones(classes)
        shares[1] = balance / (1 - balance)
        shares /= shares.sum()
        along, across = np.random.default_rng(seed).spawn(2)
        # Golden-ratio steps fill the unit interval evenly, so any number of rows has the shares asked for.
        y = shares.cumsum()[:-1].searchsorted((along.random() + GOLDEN * np.arange(rows)) % 1)
        centers = curve(y, along.random(rows), classes)
        X = np.column_stack([centers.real, centers.imag]) + spread * across.normal(size=(rows, 2))

        def truth(points: Floats) -> Floats:
            spine = curve(*np.meshgrid(np.arange(classes), np.linspace(0.0025, 0.9975, 200), indexing="ij"), classes)
            # −|point − center|²/2, less the part that all centers share.
            centers, offsets = np.stack([spine.real, spine.imag], axis=-1), np.abs(spine[..., None]) ** 2 / 2
            densities = []
            for part in chunks(len(points), spine.size, 50_000):
                logs = (centers @ points[part].T - offsets) / max(spread, 0.02) ** 2
                peak = logs.max(axis=1)
                densities.append(peak + np.log(np.exp(np.maximum(logs - peak[:, None], -50)).sum(axis=1)))
            return softmax(np.concatenate(densities, axis=1) + np.log(shares)[:, None])

        return X, y, truth

    return sample


def _turn(share: Floats) -> Floats:
    return np.exp(2j * np.pi * share)


GENERATORS = {
    "moons": Generator(
        "Moons",
        "Two interlocking arcs: a line falls short, and degree 3 is enough.",
        by_shape(lambda k, t, _: k * (1 + 0.5j) + (1 - 2 * k) * _turn(t / 2)),
    ),
    "linear": Generator(
        "Linear",
        "A straight boundary with noisy labels near it: the model that logistic regression assumes, nearly.",
        by_score(lambda x1, x2: 0.1 - x1 + x2),
    ),
    "separable": Generator(
        "Separable", "A clean gap between the classes: without a penalty, the weights grow for ever.", _separable
    ),
    "curved": Generator(
        "Curved", "A parabola: degree 2 is exactly right.", by_score(lambda x1, x2: x2 - 0.5 * x1**2 + 1.5)
    ),
    "circles": Generator(
        "Circles",
        "Rings inside rings: no line helps at all, and squared terms solve it.",
        by_shape(lambda k, t, _: (0.7 + k) * _turn(t)),
        many_classes=True,
    ),
    "xor": Generator(
        "XOR", "Opposite corners belong together: only the cross term x₁·x₂ matters.", by_score(lambda x1, x2: x1 * x2)
    ),
    "spirals": Generator(
        "Spirals",
        "Arms that wind around each other: it takes a high degree and a weak penalty.",
        by_shape(lambda k, t, n: (0.3 + 2.7 * t) * _turn(1.25 * t + k / n), blur=0.6),
        many_classes=True,
    ),
    "blobs": Generator(
        "Blobs",
        "Round Gaussian clouds: the best boundaries are straight.",
        by_shape(lambda k, t, n: (0.9 + 0.3 * n) * _turn(k / n + 1 / 8), blur=2, least_blur=0.4),
        many_classes=True,
    ),
    "stripes": Generator(
        "Stripes",
        "Classes in a row: no line separates a middle one from the rest.",
        by_shape(lambda k, t, n: 2 * k - (n - 1) + 1j * (4 * t - 2), blur=1.2, least_blur=0.1),
        many_classes=True,
        fewest_classes=3,
    ),
}


def mislabeled(y: Ints, share: float, classes: int, seed: int) -> Ints:
    """Each label swapped for another with this chance. A larger share swaps the same rows, and more."""
    chance, other = np.random.default_rng([seed, 1]).random((len(y), 2)).T
    return np.where(chance < share, (y + 1 + (other * (classes - 1)).astype(int)) % classes, y)


def generate(
    name: str,
    rows: int = 300,
    noise: float = 0.25,
    label_noise: float = 0.0,
    balance: float = 0.5,
    classes: int = 2,
    seed: int = 42,
) -> Dataset:
    """`label_noise` is the chance that a label is swapped for another; `balance` is class 1's share of two."""
    generator = GENERATORS[name]
    classes = generator.classes(classes)
    X, y, clean_truth = generator.sample(rows, noise, balance, classes, seed)
    y = mislabeled(y, label_noise, classes, seed)

    def truth(points: Floats) -> Floats:
        clean = clean_truth(points)
        return (1 - label_noise) * clean + label_noise * (1 - clean) / (classes - 1)

    key = name, rows, noise, label_noise, balance, classes, seed
    return Dataset(key, X, y, ("x₁", "x₂"), tuple(map(str, range(classes))), (False, False), truth=truth)
