"""Sizes past which input is refused, before the memory is taken."""

from logit_core.errors import InputError

MAX_FILE_BYTES = 50 * 2**20
MAX_UNPACKED_BYTES = 200 * 2**20  # of a compressed file
MAX_ROWS = 200_000
MAX_COLUMNS = 5_000
MAX_CLASSES = 30
MAX_DEGREE = 12
MAX_TERMS = 2_000
MAX_CELLS = 10_000_000  # rows × terms, or rows × scores: 80 MB a copy
MAX_DENSE_CELLS = 50_000_000  # rows × columns of a sparse matrix that the estimator makes dense: 400 MB a copy
MAX_PATH_CELLS = 5_000_000  # steps × weights of a recorded run


def check_model_size(rows: int, terms: int, scores: int = 1) -> None:
    if terms > MAX_TERMS:
        raise InputError(
            f"This model would have {terms:,} terms, and the limit is {MAX_TERMS:,}. "
            "Lower the degree or use fewer features."
        )
    if rows * terms > MAX_CELLS:
        raise InputError(
            f"{rows:,} rows × {terms:,} terms is over the limit of {MAX_CELLS:,} cells. "
            "Lower the degree, or use fewer features or rows."
        )
    if rows * scores > MAX_CELLS:
        raise InputError(
            f"{rows:,} rows × {scores:,} two-class models is over the limit of {MAX_CELLS:,} cells. "
            "Use softmax, or fewer classes or rows."
        )
