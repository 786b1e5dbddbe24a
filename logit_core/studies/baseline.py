"""The model to beat: one that ignores the features."""

import numpy as np

from logit_core.coding import coding_for
from logit_core.data.split import Split
from logit_core.metrics import Scored


def majority_baseline(split: Split) -> Scored:
    """On the validation rows. Its probabilities are the training rows' class shares."""
    data = split.dataset
    logs = np.log(np.maximum(np.bincount(data.y[split.train], split.weights_of(split.train), data.classes), 1e-9))
    z = np.diff(logs) if data.classes == 2 else logs
    rows = split.validation
    return Scored(
        coding_for(data.classes), np.tile(z[:, None], len(rows)), data.y[rows], weights=split.weights_of(rows)
    )
