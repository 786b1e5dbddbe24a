"""The sentence about columns that give the target away, with the button that leaves them out."""

from logit_core.data.source import resolve
from logit_core.data.stated import feature_settings
from logit_core.studies.reading import Advice, Reading
from logit_core.wording import listed, quoted
from logit_ui.lab import Lab


def leak_reading(lab: Lab) -> Reading | None:
    if not lab.leaks:
        return None
    names, target = listed(lab.leaks, 3), quoted(lab.dataset.target_name)
    if len(lab.leaks) == 1:
        text, label = f"{names} alone gives {target} away. If it is", "Leave it out"
    else:
        text, label = f"{names} each give {target} away. If they are", "Leave them out"
    others = [name for name in resolve(lab.table, lab.columns).features or () if name not in lab.leaks]
    advice = Advice(label, feature_settings(lab.table, others)) if others else None
    return Reading(
        "Possible leak", f"{text} known only after the outcome, these scores will not hold.", "warning", advice
    )
