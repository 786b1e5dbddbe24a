"""What a two-class model's errors cost at each threshold, at the user's prices."""

from dataclasses import dataclass

from logit_core.arrays import Floats, Ints
from logit_core.studies.explaining.significance import SIGNIFICANT, binomial_p


@dataclass(frozen=True, eq=False)
class Costs:
    confusion: Ints  # (thresholds, true class, predicted class)
    false_positive: float
    false_negative: float

    @property
    def totals(self) -> Floats:
        return self.false_positive * self.confusion[:, 0, 1] + self.false_negative * self.confusion[:, 1, 0]

    @property
    def always(self) -> float:
        """The cost of an alarm on every row."""
        return self.false_positive * int(self.confusion[0, 0].sum())

    @property
    def never(self) -> float:
        """The cost of no alarm at all."""
        return self.false_negative * int(self.confusion[0, 1].sum())

    @property
    def break_even(self) -> float:
        """The share of positives at which an alarm pays: the cheapest threshold, were the probabilities exact."""
        return self.false_positive / (self.false_positive + self.false_negative)

    def differ_clearly(self, first: int, second: int) -> bool:
        """Whether the costs at two thresholds differ by more than luck."""
        return self._is_clear(abs(self.confusion[first, :, 1] - self.confusion[second, :, 1]))

    def differs_from_baseline(self, at: int) -> bool:
        """The same for a threshold, against the cheaper of always and never alarming."""
        return self._is_clear(self.confusion[at, :, int(self.never <= self.always)])

    def _is_clear(self, disputed: Ints) -> bool:
        """Only the negatives and positives on which two rules disagree tell them apart."""
        negatives, positives = disputed.tolist()
        return binomial_p(positives, negatives, self.break_even) < SIGNIFICANT
