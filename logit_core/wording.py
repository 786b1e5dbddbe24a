"""Numbers and names as they appear in sentences and on charts."""

import math
from collections.abc import Sequence

UNDEFINED = "undefined"


def number(value: float, digits: int = 3) -> str:
    """Significant digits, with a true minus sign and no exponent for everyday sizes."""
    if not math.isfinite(value):
        return UNDEFINED if math.isnan(value) else "∞" if value > 0 else "−∞"
    rounded = float(f"{value:.{digits}g}") + 0.0
    text = f"{rounded:,.10g}" if 1e-4 <= abs(rounded) < 1e6 else f"{rounded:.{digits}g}"
    return text.replace("e-0", "e-").replace("e+0", "e").replace("e+", "e").replace("-", "−")


def decimals(value: float, places: int = 3) -> str:
    """A fixed number of places, so that a moving readout keeps its width."""
    return f"{value:z.{places}f}".replace("-", "−") if abs(value) < 1e4 else number(value)


def percent(share: float, places: int = 1) -> str:
    """Never rounded to all or to none, which would hide the few rows that differ."""
    if math.isnan(share):
        return UNDEFINED
    text, step = f"{share:.{places}%}", 10 ** -(places + 2)
    if 0 < share < 1 and float(text[:-1]) in (0, 100):
        return f"<{step:.{places}%}" if share < 0.5 else f">{1 - step:.{places}%}"
    return text


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def quoted(name: object, most: int = 40) -> str:
    return f"“{shortened([str(name)], most)[0]}”"


def shortened(names: Sequence[str], most: int, ending: int = 0) -> list[str]:
    """Each in at most so many characters. The ending is kept, and a longer one if that tells more of them apart."""

    def cut(name: str, tail: int) -> str:
        return name if len(name) <= most else f"{name[: most - 1 - tail]}…{name[len(name) - tail :]}"

    ways = ([cut(name, tail) for name in names] for tail in (ending, most // 2))
    return max(ways, key=lambda way: len(set(way)))


def listed(names: Sequence[object], most: int = 5) -> str:
    """“a”, “b” and “c”; a long list ends in a count."""
    items = [quoted(name) for name in names[:most]] + [f"{len(names) - most:,} more"] * (len(names) > most)
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
