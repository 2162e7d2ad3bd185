"""From a figure's description to a matplotlib figure or the bytes of a file."""

from __future__ import annotations

import io
import re
import warnings
from collections.abc import Callable
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch
from matplotlib.text import Text

from imbstats.plots import cd, fonts, matrix, pair, profile, ranks, simplex, specs
from imbstats.plots.sheet import WHITE, Label, Sheet

_LAYOUTS: dict[type[specs.Spec], Callable[[Sheet, Any], None]] = {
    specs.RankBars: ranks.lay_out,
    specs.CdDiagram: cd.lay_out,
    specs.PairMatrix: matrix.lay_out,
    specs.PairScatter: pair.lay_out,
    specs.Simplex: simplex.lay_out,
    specs.Profile: profile.lay_out,
}
# Without dates and versions, the same figure gives the same bytes.
_METADATA: dict[str, dict[str, None]] = {
    "pdf": dict.fromkeys(["Creator", "Producer", "CreationDate"]),
    "svg": dict.fromkeys(["Creator", "Date", "Format", "Type"]),
    "png": dict.fromkeys(["Software"]),
}
_FILE_SETTINGS: dict[Any, Any] = {
    "pdf.fonttype": 42,  # Publishers refuse the default, Type 3.
    "ps.fonttype": 42,  # The PDF backend reads it too, and would embed Greek as a second font.
    "svg.fonttype": "none",
    "font.sans-serif": [fonts.FAMILY, "Helvetica", "Arial"],
    "text.hinting": "no_hinting",
    "savefig.dpi": 300,
}


def draw(spec: specs.Spec, ax: Axes | None = None) -> Figure:
    """Draw a figure, with no display and no change to matplotlib's settings.

    Parameters
    ----------
    spec
        What to draw.
    ax
        Axes to fill. The drawing, labels and note included, is scaled to fit inside them.
        Without them it gets a new figure of its natural size.

    Examples
    --------
    >>> import numpy as np
    >>> spec = specs.RankBars(methods=("a", "b"), ranks=np.array([1.2, 1.8]), axis_label="rank")
    >>> float(draw(spec).get_figwidth())
    4.5
    """
    return _paint(_lay_out(spec, installed_fonts_only=True), ax)


def figure_bytes(spec: specs.Spec, file_format: str) -> bytes:
    """Make a "pdf", "svg" or "png" file: always the same bytes, whatever matplotlib's settings.

    The SVG has no ids, style sheet or XML prologue, so it can be put into HTML as it is.

    Examples
    --------
    >>> import numpy as np
    >>> spec = specs.RankBars(methods=("a", "b"), ranks=np.array([1.2, 1.8]), axis_label="rank")
    >>> figure_bytes(spec, "svg")[:4]
    b'<svg'
    """
    is_svg = file_format == "svg"
    settings: dict[Any, Any] = dict(matplotlib.rcParamsDefault)
    del settings["backend"]
    buffer = io.BytesIO()
    with matplotlib.rc_context(settings | _FILE_SETTINGS), warnings.catch_warnings():
        if is_svg:  # Its text is drawn by the viewer, whose fonts may have what ours lack.
            warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not")
        sheet = _lay_out(spec, installed_fonts_only=not is_svg)
        slim = file_format == "pdf" and fonts.fits_slim_font(sheet.text)
        figure = _paint(sheet, slim=slim)
        figure.savefig(buffer, format=file_format, metadata=_METADATA[file_format])
    return _fit_for_html(buffer.getvalue()) if is_svg else buffer.getvalue()


def _fit_for_html(svg: bytes) -> bytes:
    svg = re.sub(rb"<defs>\s*<style.*?</defs>", b"", svg[svg.index(b"<svg") :], count=1, flags=re.S)
    return re.sub(rb'<g id="[^"]*"', b"<g", svg)


def _lay_out(spec: specs.Spec, *, installed_fonts_only: bool) -> Sheet:
    sheet = Sheet(spec.highlight, installed_fonts_only)
    _LAYOUTS[type(spec)](sheet, spec)
    return sheet


class _NotebookFigure(Figure):
    """A figure that notebooks show even if pyplot was never imported."""

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        buffer = io.BytesIO()
        self.savefig(buffer, format="png", dpi=240)
        return buffer.getvalue(), {"width": round(120 * self.get_figwidth())}


class _ScaledText(Text):
    """Text that keeps its share of the drawing when a layout engine or a user resizes the axes."""

    def __init__(self, label: Label, ax: Axes, slim: bool) -> None:
        self._ax, self._natural_size = ax, label.block.size
        size, bold = label.block.size * _magnification(ax), label.block.bold
        font = fonts.slim_font(size, bold) if slim else fonts.font_for(label.text, size, bold)
        super().__init__(
            label.x,
            label.y,
            label.text,
            color=label.block.colour,
            fontproperties=font,
            horizontalalignment=label.align,
            verticalalignment="baseline",
            rotation=90 if label.upright else 0,
            rotation_mode="anchor",
            usetex=False,
            parse_math=False,
            clip_on=False,
            in_layout=False,
        )
        # Matplotlib 3.11 began to use ligatures, for which a PDF embeds the font a second time.
        if hasattr(self, "set_fontfeatures"):
            self.set_fontfeatures(["-liga"])

    def draw(self, renderer: RendererBase) -> None:
        self.set_fontsize(self._natural_size * _magnification(self._ax))
        super().draw(renderer)


def _magnification(ax: Axes) -> float:
    """Points on paper per point of the sheet."""
    return round(float(ax.bbox.width / ax.figure.dpi * 72 / ax.viewLim.width), 4)


def _paint(sheet: Sheet, ax: Axes | None = None, *, slim: bool = False) -> Figure:
    if ax is None:
        size = (sheet.width / 72, sheet.height / 72)
        figure = _NotebookFigure(size, dpi=200, facecolor=WHITE)
        figure.set_layout_engine("none")
        ax = figure.add_axes((0, 0, 1, 1))
    ax.set_axis_off()
    ax.set(xlim=(0, sheet.width), ylim=(sheet.height, 0), aspect="equal")
    ax.apply_aspect()
    magnification = _magnification(ax)
    for shape in sheet.shapes:
        patch = PathPatch(
            shape.path,
            facecolor=shape.fill,
            edgecolor=shape.stroke,
            linewidth=shape.width * magnification,
            linestyle=(0, shape.dashes) if shape.dashes else "solid",
            joinstyle="round",
            clip_on=False,
            in_layout=False,
            snap=False,
        )
        ax.add_artist(patch)
    for label in sheet.labels:
        ax.add_artist(_ScaledText(label, ax, slim))
    return ax.figure.figure  # The first may be a subfigure.
