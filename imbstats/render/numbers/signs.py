"""Printed numbers for formats that know Unicode."""

from collections.abc import Callable


def with_true_signs(text: str, raised: Callable[[str], str]) -> str:
    """A number with a minus sign and a power of ten, whose exponent the format raises.

    >>> with_true_signs("-1.6e-30", "^{}^".format)
    '−1.6×10^−30^'
    """
    digits, _, exponent = text.replace("-", "−").replace("inf", "∞").partition("e")
    return f"{digits}×10{raised(exponent)}" if exponent else digits
