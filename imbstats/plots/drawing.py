"""From a chart to a matplotlib figure or the bytes of a file."""

import hashlib
import io
import logging
import re
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine

from imbstats.plots.area import Area
from imbstats.plots.chart import Chart
from imbstats.templates import POINTS_PER_INCH, Template

_NARROW_WIDTH, _PRINT_FONT_SIZE = 4.5 * 72, 8.0
_PRINT_DPI = 300
# Without dates and versions, the same figure gives the same bytes.
_METADATA: dict[str, dict[str, None]] = {
    "pdf": dict.fromkeys(["Creator", "Producer", "CreationDate"]),
    "svg": dict.fromkeys(["Creator", "Date", "Format", "Type"]),
    "png": dict.fromkeys(["Software"]),
}
# Publishers refuse Type 3 fonts, and an SVG's text should be text. Only settings say so.
_FONT_TYPES: dict[str, dict[Any, Any]] = {
    "pdf": {"pdf.fonttype": 42},
    "svg": {"svg.fonttype": "none"},
    "png": {},
}
_ID = re.compile(rb'<[^<>]* id="(\w+)"')
_LOCK = threading.RLock()
"""matplotlib is not safe in threads, so figures are drawn one at a time."""


def draw(
    chart: Chart,
    ax: Axes | None = None,
    template: Template | None = None,
    inches: Sequence[float] = (),
) -> Figure:
    """Draw on the axes given, or on a new figure that needs no display.

    `inches` holds a width, and perhaps a height. Without it the width is the template's or
    matplotlib's, and the height is what the content needs.
    """
    return _draw(chart, ax, template, inches, file_format=None)


def figure_bytes(
    chart: Chart, file_format: str, template: Template | None = None, inches: Sequence[float] = ()
) -> bytes:
    """Make a "pdf", "svg" or "png" file. The same figure in the same style gives the same bytes.

    The SVG has no style sheet or XML prologue, so it can be put into HTML as it is.
    """
    buffer = io.BytesIO()
    with _LOCK:
        figure = _draw(chart, None, template, inches, file_format)
        # A figure that has a layout engine is drawn twice when it is saved.
        ConstrainedLayoutEngine().execute(figure)
        with _font_settings(file_format, template):
            figure.savefig(
                buffer,
                format=file_format,
                metadata=_METADATA[file_format],
                bbox_inches=figure.bbox_inches.frozen(),  # Not a style's "tight": widths are final.
            )
    return _fit_for_html(buffer.getvalue()) if file_format == "svg" else buffer.getvalue()


def _draw(
    chart: Chart,
    ax: Axes | None,
    template: Template | None,
    inches: Sequence[float],
    file_format: str | None,
) -> Figure:
    figure = None
    if ax is None:
        usual = matplotlib.rcParams["figure.figsize"][0]
        inches = inches or [chart.width_on(template) / POINTS_PER_INCH if template else usual]
        width, height = 72 * inches[0], 72 * inches[1] if len(inches) > 1 else None
        figure = _new_figure((inches[0], inches[-1]), is_file=file_format is not None)
        ax = figure.add_subplot()
    else:
        width, height = 72 * ax.bbox.width / ax.figure.dpi, _height_of(ax)
    font_size = _PRINT_FONT_SIZE if template else _font_size(width)
    typeface = template.typeface if template else None
    area = Area(width, height, font_size, typeface, chart.highlight, figure, file_format == "svg")
    ax.set_label(chart.explanation)
    with _LOCK:
        chart.draw(ax, area)
    return ax.figure.figure  # The first may be a subfigure.


def _height_of(ax: Axes) -> float:
    """The points that a user's axes have, with the margins that a layout engine would give out."""
    figure, place = ax.figure.figure, ax.get_subplotspec()
    pixels = ax.bbox.height
    if place is not None and figure.get_constrained_layout():
        margins = figure.subplotpars
        share = place.get_position(figure).height / (margins.top - margins.bottom)
        pixels = share * ax.figure.bbox.height
    return 72 * pixels / figure.dpi


def _new_figure(size: tuple[float, float], is_file: bool) -> Figure:
    if not is_file:
        return _NotebookFigure(size, layout="constrained")
    dpi = matplotlib.rcParams["savefig.dpi"]
    dpi = _PRINT_DPI if dpi == "figure" else dpi
    return Figure(size, dpi, layout="none")  # type: ignore[arg-type]


def _font_size(width: float) -> float:
    """The user's size. matplotlib's own default is meant for a figure twice as wide as a column."""
    size = float(matplotlib.rcParams["font.size"])
    is_default = size == matplotlib.rcParamsDefault["font.size"]
    return _PRINT_FONT_SIZE if is_default and width < _NARROW_WIDTH else size


@contextmanager
def _font_settings(file_format: str, template: Template | None) -> Iterator[None]:
    """Unlike `rc_context`, put back only our setting, and not those of another thread."""
    before = {name: matplotlib.rcParams[name] for name in _FONT_TYPES[file_format]}
    font_log = logging.getLogger("fontTools.ttLib.tables._h_e_a_d")
    if file_format == "pdf" and template and template.typeface == "computer-modern":
        font_log.addFilter(_is_not_about_dates)
    matplotlib.rcParams.update(_FONT_TYPES[file_format])
    try:
        yield
    finally:
        matplotlib.rcParams.update(before)
        font_log.removeFilter(_is_not_about_dates)


def _is_not_about_dates(record: logging.LogRecord) -> bool:
    """Embedding matplotlib's Computer Modern logs a complaint about that font's age."""
    return "timestamp" not in record.getMessage()


def _fit_for_html(svg: bytes) -> bytes:
    """Drop what would clash in a page, and name the rest after the content, and not at random."""
    svg = re.sub(rb"<defs>\s*<style.*?</defs>", b"", svg[svg.index(b"<svg") :], count=1, flags=re.S)
    svg = re.sub(rb'<g id="[^"]*"', b"<g", svg)
    ids = list(dict.fromkeys(_ID.findall(svg)))
    if not ids:
        return svg
    any_id = re.compile(b"|".join(ids))
    digest = hashlib.sha256(any_id.sub(b"", svg)).hexdigest()[:10].encode()
    return any_id.sub(lambda found: b"i%s-%d" % (digest, ids.index(found[0])), svg)


class _NotebookFigure(Figure):
    """A figure that notebooks show even if pyplot was never imported."""

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        buffer = io.BytesIO()
        self.savefig(buffer, format="png", dpi=200)
        return buffer.getvalue(), {"width": round(100 * self.get_figwidth())}
