"""The real tables that come with the app."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import pandas as pd

# An installed copy keeps data/ inside this package; a checkout has it beside the package.
_HERE = Path(__file__).parent
DATA_FOLDER = _HERE / "tables" if (_HERE / "tables").is_dir() else _HERE.parents[1] / "data"


@dataclass(frozen=True)
class Bundled:
    label: str
    teaches: str
    credit: str
    load: Callable[[], pd.DataFrame]
    target: str
    axes: tuple[str, str]
    features: tuple[str, ...] | None = None  # all the other columns
    labels: tuple[str, ...] | None = None  # of multi-label data


@cache
def _from_file(name: str) -> pd.DataFrame:
    return pd.read_csv(DATA_FOLDER / name)


@cache
def _from_sklearn(name: str, target: str) -> pd.DataFrame:
    from sklearn import datasets  # slow to import, and most visits never need it

    bunch = getattr(datasets, f"load_{name}")(as_frame=True)
    return bunch.data.assign(**{target: bunch.target_names[bunch.target].astype(str)})


def _digit_labels() -> pd.DataFrame:
    frame = _from_sklearn("digits", "digit")
    digit = frame["digit"].astype(int)
    labels = {"even": digit % 2 == 0, "large": digit >= 5, "prime": digit.isin([2, 3, 5, 7])}
    return frame.drop(columns="digit").assign(**{name: holds.astype(int) for name, holds in labels.items()})


_DIGITS_CREDIT = "E. Alpaydin and C. Kaynak; UCI Machine Learning Repository, as shipped with scikit-learn."

BUNDLED = {
    "spam": Bundled(
        "Spam",
        "4,601 emails by 57 word and character counts: a filter whose two errors cost differently.",
        "Hopkins, Reeber, Forman and Suermondt (1999), Spambase, UCI Machine Learning Repository, "
        "doi:10.24432/C53G6X. CC BY 4.0.",
        partial(_from_file, "spam.csv"),
        "type",
        ("your", "charDollar"),
    ),
    "penguins": Bundled(
        "Penguins",
        "344 penguins of three species, with a few missing measurements.",
        "Kristen Gorman and Palmer Station Antarctica LTER; packaged by Horst, Hill and Gorman. CC0.",
        partial(_from_file, "penguins.csv"),
        "species",
        ("bill_length_mm", "bill_depth_mm"),
        ("bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g"),
    ),
    "iris": Bundled(
        "Iris",
        "150 flowers of three species: one is separable, and two overlap.",
        "R. A. Fisher (1936), as shipped with scikit-learn.",
        partial(_from_sklearn, "iris", "species"),
        "species",
        ("petal length (cm)", "petal width (cm)"),
    ),
    "wine": Bundled(
        "Wine",
        "178 wines by 13 measurements on very different scales: standardizing matters.",
        "M. Forina and others, PARVUS; UCI Machine Learning Repository, as shipped with scikit-learn.",
        partial(_from_sklearn, "wine", "cultivar"),
        "cultivar",
        ("alcohol", "flavanoids"),
    ),
    "breast_cancer": Bundled(
        "Breast cancer",
        "569 tumors by 30 correlated measurements: a penalty matters.",
        "Wolberg, Street and Mangasarian; UCI Machine Learning Repository, as shipped with scikit-learn.",
        partial(_from_sklearn, "breast_cancer", "diagnosis"),
        "diagnosis",
        ("worst radius", "worst texture"),
    ),
    "digits": Bundled(
        "Digits",
        "1,797 handwritten digits as 8 × 8 pixels: ten classes.",
        _DIGITS_CREDIT,
        partial(_from_sklearn, "digits", "digit"),
        "digit",
        ("pixel_2_5", "pixel_5_2"),
    ),
    "digit_labels": Bundled(
        "Digit labels (multi-label)",
        "The digits with three labels each: even, large (5 to 9) and prime. No digit has all three.",
        _DIGITS_CREDIT,
        _digit_labels,
        "even",
        ("pixel_2_5", "pixel_5_2"),
        labels=("even", "large", "prime"),
    ),
}
