"""The colours of the matplotlib style that is in force."""

import matplotlib
from matplotlib.colors import to_rgba

Colour = tuple[float, float, float, float]


def ink() -> Colour:
    return to_rgba(matplotlib.rcParams["text.color"])


def paper() -> Colour:
    background = to_rgba(matplotlib.rcParams["figure.facecolor"])
    return to_rgba(background if background[3] else "white", alpha=1)


def muted() -> Colour:
    return tint(ink(), 0.62)


def main(highlighted: bool = False) -> Colour:
    return accent() if highlighted else to_rgba("C0")


def accent() -> Colour:
    return to_rgba("C1")


def tint(colour: Colour, strength: float) -> Colour:
    """A colour mixed with the paper's."""
    red, green, blue, _ = (p + strength * (c - p) for c, p in zip(colour, paper(), strict=True))
    return red, green, blue, 1.0
