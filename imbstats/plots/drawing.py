"""From a figure's numbers to a matplotlib figure or the bytes of a file."""

from __future__ import annotations

import io
import logging
import re
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine

from imbstats.plots import specs
from imbstats.plots.kinds import (
    cd,
    gains,
    intervals,
    matrix,
    pair,
    profile,
    ranks,
    simplex,
    tradeoff,
)
from imbstats.plots.look import Look
from imbstats.plots.pen import Pen

_KINDS: dict[type[specs.Spec], Callable[[Axes, Pen, Any], None]] = {
    specs.RankBars: ranks.draw,
    specs.CdDiagram: cd.draw,
    specs.PairMatrix: matrix.draw,
    specs.PairScatter: pair.draw,
    specs.Simplex: simplex.draw,
    specs.Profile: profile.draw,
    specs.IntervalRows: intervals.draw,
    specs.TradeOff: tradeoff.draw,
    specs.Gains: gains.draw,
}
_AS_STYLED = Look()
_NARROW, _NARROW_FONT_SIZE = 4.5 * 72, 8.0
_PRINT_DPI = 300
# Without dates and versions, the same figure gives the same bytes.
_METADATA: dict[str, dict[str, None]] = {
    "pdf": dict.fromkeys(["Creator", "Producer", "CreationDate"]),
    "svg": dict.fromkeys(["Creator", "Date", "Format", "Type"]),
    "png": dict.fromkeys(["Software"]),
}
# Publishers refuse Type 3 fonts, and an SVG's text should be text. Only settings say so.
_FILE_SETTINGS: dict[Any, Any] = {
    "pdf.fonttype": 42,
    "ps.fonttype": 42,  # The PDF backend reads it too, and would embed Greek as a second font.
    "svg.fonttype": "none",
    "svg.hashsalt": "imbstats",
}
_LOCK = threading.RLock()
"""matplotlib is not safe in threads, so figures are drawn one at a time."""


def draw(spec: specs.Spec, ax: Axes | None = None, look: Look = _AS_STYLED) -> Figure:
    """Draw on the axes given, or on a new figure that needs no display.

    >>> import numpy as np
    >>> spec = specs.RankBars(methods=("a", "b"), ranks=np.array([1.2, 1.8]), axis_label="rank")
    >>> float(draw(spec, look=Look(width=3.4)).get_figwidth())
    3.4
    """
    return _draw(spec, ax, look, file_format=None)


def figure_bytes(spec: specs.Spec, file_format: str, look: Look = _AS_STYLED) -> bytes:
    """Make a "pdf", "svg" or "png" file. The same figure in the same style gives the same bytes.

    The SVG has no style sheet or XML prologue, so it can be put into HTML as it is.
    """
    buffer = io.BytesIO()
    with _LOCK:
        figure = _draw(spec, None, look, file_format)
        # A figure that has a layout engine is drawn twice when it is saved.
        ConstrainedLayoutEngine().execute(figure)
        with _file_settings():
            figure.savefig(
                buffer,
                format=file_format,
                metadata=_METADATA[file_format],
                bbox_inches=figure.bbox_inches.frozen(),  # Not a style's "tight": widths are final.
            )
    return _fit_for_html(buffer.getvalue()) if file_format == "svg" else buffer.getvalue()


def _draw(spec: specs.Spec, ax: Axes | None, look: Look, file_format: str | None) -> Figure:
    figure = None
    if ax is None:
        width = 72 * (look.width or matplotlib.rcParams["figure.figsize"][0])
        height = look.height and 72 * look.height
        size = width / 72, (height or width) / 72
        if file_format:
            dpi = matplotlib.rcParams["savefig.dpi"]
            dpi = _PRINT_DPI if dpi == "figure" else dpi
            figure = Figure(size, dpi, layout="none")  # type: ignore[arg-type]
        else:
            figure = _NotebookFigure(size, layout="constrained")
        ax = figure.add_subplot()
    else:
        width, height = (72 * side / ax.figure.dpi for side in (ax.bbox.width, ax.bbox.height))
    pen = Pen(width, height, look.font_size or _font_size(width), look.font, spec.highlight, figure)
    ax.set_label(spec.explanation)
    with _LOCK:
        _KINDS[type(spec)](ax, replace(pen, viewer_has_fonts=file_format == "svg"), spec)
    return ax.figure.figure  # The first may be a subfigure.


def _font_size(width: float) -> float:
    """The user's size. matplotlib's own default is meant for a figure twice as wide as a column."""
    size = float(matplotlib.rcParams["font.size"])
    is_default = size == matplotlib.rcParamsDefault["font.size"]
    return _NARROW_FONT_SIZE if is_default and width < _NARROW else size


@contextmanager
def _file_settings() -> Iterator[None]:
    """Unlike `rc_context`, put back only these settings, and not those of another thread."""
    before = {name: matplotlib.rcParams[name] for name in _FILE_SETTINGS}
    font_log = logging.getLogger("fontTools.ttLib.tables._h_e_a_d")
    font_log.addFilter(_is_not_about_dates)
    matplotlib.rcParams.update(_FILE_SETTINGS)
    try:
        yield
    finally:
        matplotlib.rcParams.update(before)
        font_log.removeFilter(_is_not_about_dates)


def _is_not_about_dates(record: logging.LogRecord) -> bool:
    """Embedding matplotlib's Computer Modern logs a complaint about that font's age."""
    return "timestamp" not in record.getMessage()


def _fit_for_html(svg: bytes) -> bytes:
    """Drop what would clash in a page. The ids that remain are hashes of what they name."""
    svg = re.sub(rb"<defs>\s*<style.*?</defs>", b"", svg[svg.index(b"<svg") :], count=1, flags=re.S)
    return re.sub(rb'<g id="[^"]*"', b"<g", svg)


class _NotebookFigure(Figure):
    """A figure that notebooks show even if pyplot was never imported."""

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        buffer = io.BytesIO()
        self.savefig(buffer, format="png", dpi=200)
        return buffer.getvalue(), {"width": round(100 * self.get_figwidth())}
