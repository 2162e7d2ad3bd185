"""Numbers as they are printed. No score and no p-value prints as 0 unless it is 0."""

import math
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from imbstats.array_types import Floats

Format = Callable[[float], str]
ABSENT = "n/a"
LARGEST_PLAIN = 1e7
SMALLEST_PLAIN = 1e-3
MOST_DECIMALS = 6
UNDERFLOW = 1e-300
"""A smaller p-value may be a floor and not the true value."""
FEWEST_P_DECIMALS = 3
"""With fewer, 0.046 and 0.054 would print alike."""


def scientific(value: float, decimals: int) -> str:
    mantissa, exponent = f"{value:.{decimals}e}".split("e")
    return f"{mantissa}e{int(exponent)}"


def fixed(value: float, decimals: int) -> str:
    return ABSENT if math.isnan(value) else f"{value + 0.0:.{decimals}f}"


def two_places(value: float) -> str:
    """For ranks and test statistics."""
    return fixed(value, 2)


def with_true_signs(printed: str, raised: Callable[[str], str]) -> str:
    """A number with a minus sign and a power of ten, whose exponent the format raises.

    >>> with_true_signs("-1.6e-30", "^{}^".format)
    '−1.6×10^−30^'
    """
    digits, _, exponent = printed.replace("-", "−").replace("inf", "∞").partition("e")
    return f"{digits}×10{raised(exponent)}" if exponent else digits


def spelled(printed: str) -> str:
    """With the sign for infinity."""
    return printed.replace("-inf", "−∞").replace("inf", "∞")


def p_value(p: float, decimals: int | None = None) -> str:
    """Fixed decimals, or a power of ten where they would leave nothing.

    >>> p_value(0.0859375), p_value(1.57772e-30), p_value(0.000301, 6)
    ('0.0859', '1.6e-30', '0.000301')
    >>> p_value(1 / 32) == p_value(0.03125000000000001)
    True
    """
    if p < UNDERFLOW:
        return f"<{UNDERFLOW:g}"
    decimals = 4 if decimals is None else max(decimals, FEWEST_P_DECIMALS)
    p = float(f"{p:.12g}")  # so that 1/32 prints alike, however it was summed
    return scientific(p, 1) if p < 10.0**-decimals else fixed(p, decimals)


def p_phrase(p: float) -> str:
    """A p-value inside a sentence.

    >>> p_phrase(0.03), p_phrase(2.2e-308)
    ('p = 0.0300', 'p < 1e-300')
    """
    return phrase("p", p_value(p))


def phrase(symbol: str, printed: str) -> str:
    """A symbol with its printed value, which may be a bound.

    >>> phrase("P", "0.890"), phrase("P", ">0.999")
    ('P = 0.890', 'P > 0.999')
    """
    return f"{symbol} {with_relation(printed)}"


def with_relation(printed: str) -> str:
    return f"{printed[0]} {printed[1:]}" if printed[0] in "<>≤" else f"= {printed}"


def probability(p: float, decimals: int | None = None) -> str:
    """A posterior probability, which is never shown as certain."""
    decimals = 3 if decimals is None else max(decimals, 1)
    step = 10.0**-decimals
    if p < step:
        return f"<{step:.{decimals}f}"
    return f">{1 - step:.{decimals}f}" if p > 1 - step else fixed(p, decimals)


def confidence(alpha: float) -> str:
    return f"{100 * (1 - alpha):g}%"


def format_for(
    values: Floats,
    decimals: int | None = None,
    significant: int = 4,
    keep_small: bool = True,
) -> Format:
    """One format for numbers that stand together: `decimals`, or enough for a typical one.

    Without `keep_small`, a number near the last digit may round to 0, as a difference should.

    >>> show = format_for(np.array([81.234567, 7e-90]))
    >>> show(81.234567), show(7e-90)
    ('81.23', '7.00e-90')
    """
    places = enough_decimals(values, significant) if decimals is None else decimals
    smallest = 0.51 * 10.0**-places
    if decimals is None:
        smallest = max(smallest, min(10.0 ** (1 - places), SMALLEST_PLAIN))
    if not keep_small and np.mean((np.abs(values) > smallest) | (values == 0)) > 0.5:
        smallest /= 1000

    def show(value: float) -> str:
        if 0 < abs(value) < smallest or LARGEST_PLAIN <= abs(value) < math.inf:
            return scientific(value, max(significant - 2, 1))
        return fixed(value, places)

    return show


def effect_format(effects: Mapping[str, Any], percent: bool = False) -> Format:
    """One format for estimated differences and their intervals."""
    scale = 100 if percent else 1
    bounds = scale * np.array([effects[name] for name in ("estimate", "ci_low", "ci_high")])
    # By each interval's far end, since its near one can be as close to 0 as it likes.
    show = format_for(np.fmax.reduce(np.abs(bounds)), significant=3, keep_small=False)
    return lambda value: show(scale * value)


def justified_decimals(deviations: Floats) -> int | None:
    """Decimals that give a typical deviation two significant digits: further ones are noise.

    >>> justified_decimals(np.array([0.021, 0.034, 0])), justified_decimals(np.array([12.5]))
    (3, 0)
    """
    positive = deviations[deviations > 0]
    return max(1 - math.floor(math.log10(np.median(positive))), 0) if len(positive) else None


def enough_decimals(values: Floats, significant: int) -> int:
    sizes = np.abs(values[np.isfinite(values)])
    plain = np.sort(sizes[(sizes >= SMALLEST_PLAIN) & (sizes < LARGEST_PLAIN)])
    typical = plain[(len(plain) - 1) // 2] if len(plain) else 1.0
    return min(max(significant - 1 - math.floor(math.log10(typical)), 0), MOST_DECIMALS)


def counted(count: int, noun: str) -> str:
    """A count with its noun.

    >>> counted(1, "pair"), counted(4950, "pair")
    ('1 pair', '4,950 pairs')
    """
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
