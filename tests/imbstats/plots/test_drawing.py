import io
import re
import subprocess
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from matplotlib.colors import same_color, to_hex
from matplotlib.figure import Figure
from matplotlib.text import Text

import imbstats
from imbstats.plots import draw, figure_bytes
from imbstats.plots.area import Area
from imbstats.plots.kinds.cd import bar_sentences, cd_bars
from imbstats.templates import template_of

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

RANKED = ["ranks", "cd", "control", "matrix", "profile"]
KINDS = [*RANKED, "pair", "simplex", "forest", "leaderboard", "tradeoff", "gain", "score-profile"]
AWKWARD = ("$x$", "_a", "α-mix", "A&B", "<b>x</b>", "{0}", r"$\frac$")
COLUMN = {"inches": [3.4]}


def short_names(count):
    return tuple(f"m{i}" for i in range(count))


def long_names(count):
    return tuple(f"GradientBoosting_d{i}+SMOTE (tuned)" for i in range(count))


def chart_of(scores, kind, **options):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(imbstats.plots, "draw", lambda chart, *_: chart)
        return imbstats.plot(scores, kind, **options)


def wide(columns, kind, **options):
    """The chart of a few scores, given by method."""
    frame = pd.DataFrame(columns).rename("d{}".format)
    return chart_of(frame, kind, higher_is_better=True, **options)


def make(kind, methods, scale=1.0, **options):
    count = len(methods)
    rng = np.random.default_rng(count)
    scores = (70 + rng.normal(size=(24, count)) * rng.uniform(0.3, 5, count)) - np.arange(count) / 4
    frame = pd.DataFrame(
        {
            "dataset": np.repeat([f"{methods[i % count][:12]} {i}" for i in range(24)], count),
            "overlap": np.repeat(np.arange(24) % 6 * 20, count),
            "method": methods * 24,
            "reward": (scores * np.reshape(scale, (-1, 1))).ravel(),
            "speed": rng.uniform(1, 9, (24, count)).ravel() + np.tile(np.arange(count) * 7 % 9, 24),
        }
    )
    both, two = {"metric": ["reward", "speed"]}, {"methods": methods[:2]}
    needed = {
        "cd": {"adjust": "nemenyi"},
        "control": {"control": methods[-1]},
        "pair": two,
        "simplex": {"rope": 1, "draws": 500, **two},
        "leaderboard": {"aggregate": ["mean", "median"], "draws": 200},
        "tradeoff": both,
        "gain": {"x": "overlap", "methods": methods[1:4], "against": methods[0]},
        "profile": {"x": "overlap", **both},
    }
    reading = {"role": "overlap=attribute", "score_column": ["reward", "speed"]}
    usual = {"metric": "reward", "highlight": methods[1], "higher_is_better": True}
    options = reading | usual | {"absolute": True} | needed.get(kind, {}) | options
    return chart_of(frame, "cd" if kind == "control" else kind, **options)


def diagram(methods, ranks, differs):
    """A diagram of any ranks and decisions, which no scores need give."""
    chart = make("cd", methods, adjust="holm")
    chart.methods = chart.shown_methods = list(methods)
    chart.ranks, (chart.bars, unjoined) = ranks, cd_bars(differs)
    chart.symbols = bar_sentences(chart.bars, unjoined, methods)
    return chart


def written(figure):
    """The texts that really reach the page, each with its box."""
    FigureCanvasAgg(figure).draw()

    class PlainTextOnly(RendererAgg):
        def draw_text(self, gc, x, y, s, prop, angle, ismath=False, mtext=None):
            assert not ismath

    texts = []
    original = Text.draw
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Text, "draw", lambda text, r: (original(text, r), texts.append(text)))
        figure.set_layout_engine("none")
        renderer = PlainTextOnly(*figure.bbox.size, figure.dpi)
        figure.draw(renderer)
    shown = [text for text in texts if text.get_visible() and text.get_text().strip()]
    return {text: Text.get_window_extent(text, renderer) for text in shown}


def assert_labels_are_clear(figure, least_size=5):
    figure.set_dpi(200)
    boxes = written(figure)
    texts = list(boxes)
    extents = np.array([box.padded(-1).extents for box in boxes.values()])
    low, high = extents[:, :2], extents[:, 2:]
    outside = ((low < figure.bbox.min) | (high > figure.bbox.max)).any(axis=1)
    assert [texts[i] for i in np.flatnonzero(outside)] == []
    touching = np.triu(((low[:, None] < high) & (high[:, None] > low)).all(axis=2), 1)
    assert [(texts[i], texts[j]) for i, j in np.argwhere(touching)] == []
    assert min(text.get_fontsize() for text in texts) >= least_size
    return "".join("".join(text.get_text().split()) for text in texts)


def lines_with(ax, marker):
    return [line for line in ax.lines if line.get_marker() == marker]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    ("methods", "look"),
    [
        (long_names(2), COLUMN),
        (short_names(13), COLUMN | {"template": template_of("article")}),
        (long_names(40), {}),
        (AWKWARD, COLUMN),
    ],
    ids=["2 long", "13", "40 long", "awkward"],
)
def test_every_name_is_written_as_it_is_and_none_overlaps_or_is_clipped(kind, methods, look):
    chart = make(kind, methods)
    page = assert_labels_are_clear(draw(chart, **look))
    named = chart.methods[1:2] if kind == "tradeoff" and len(methods) > 13 else chart.methods
    assert all(method.replace(" ", "") in page for method in named)
    assert "Wilcoxon" not in page and chart.note in chart.explanation


@pytest.mark.parametrize(
    ("kind", "size"),
    [("ranks", 8), ("cd", 7), ("matrix", 6.5), ("leaderboard", 8), ("profile", 6.5)],
)
def test_forty_methods_are_legible_in_a_column(kind, size):
    methods = tuple(f"Boosted{i}+SMOTE" for i in range(40))
    assert_labels_are_clear(draw(make(kind, methods), **COLUMN), least_size=size)


@pytest.mark.parametrize("kind", RANKED)
def test_of_three_hundred_methods_the_highlighted_is_kept(kind):
    chart = make(kind, short_names(300), highlight="m200")
    assert len(chart.shown) == 50 and "m200" in chart.shown_methods
    assert "of the 300 methods are shown" in chart.key


@pytest.mark.parametrize("kind", ["matrix", "pair", "profile"])
@pytest.mark.parametrize("scale", [0, 10.0 ** np.arange(-12, 12) * np.tile([1, -1], 12)], ids="01")
def test_scores_of_any_magnitude(kind, scale):
    assert_labels_are_clear(draw(make(kind, short_names(4), scale)))


@given(st.text("aW -_/", min_size=1, max_size=60), st.floats(20, 200))
def test_wrapping_loses_nothing_and_fits(text, room):
    area = Area(200, None, 9)
    wrapped = area.wrap(text, room)
    assert "".join(wrapped.split()) == text.replace(" ", "")
    assert area.measure(wrapped) <= room


@settings(max_examples=20)
@given(st.integers(2, 9), st.integers(0, 999), st.sampled_from([0.1, 0.4]))
def test_drawn_bars_and_caption_give_the_decisions_even_with_tied_ranks(count, seed, share):
    rng = np.random.default_rng(seed)
    upper = np.triu(rng.random((count, count)) < share, 1)
    ranks = np.sort(rng.integers(1, 4, count)).astype(float)
    chart = diagram(short_names(count), ranks, upper | upper.T)
    (ax,) = draw(chart).axes
    stems = np.array(ax.collections[0].get_segments())
    assert stems[:, 0, 0].tolist() == ranks.tolist()
    shown = set()
    point = np.ptp(ax.get_xlim()) / (72 * ax.figure.get_figwidth())
    for left, right in (bar.get_xdata() for bar in ax.lines):
        under = (stems[:, 1, 0] > left - 2 * point) & (stems[:, 1, 0] < right + 2 * point)
        shown |= set(combinations(np.flatnonzero(under), 2))
    for first, others in re.findall(r"m(\d+) vs ([^;]+)", chart.key):
        shown |= {(int(first), int(other)) for other in re.findall(r"\d+", others)}
    assert shown == {pair for pair in combinations(range(count), 2) if not upper[pair]}


def test_a_long_list_of_unjoined_pairs_is_counted():
    differs = np.eye(8, k=1, dtype=bool) | np.eye(8, k=-1, dtype=bool)
    assert "no bar joins, 21 show no" in diagram(long_names(8), np.arange(8), differs).key


def test_the_diagrams_axis_crosses_the_figure_even_with_ranks_at_its_ends():
    figure = draw(diagram(long_names(13), np.arange(1.0, 14), np.eye(13, dtype=bool)), **COLUMN)
    assert_labels_are_clear(figure)
    assert figure.axes[0].get_xlim() == (1, 13)
    assert figure.axes[0].get_position().width > 0.9


def test_a_control_is_marked_method_by_method():
    scores = np.arange(12.0)
    swing = np.tile([0.5, -0.6], 6)
    chart = wide({"a": scores + 2, "b": scores, "c": scores + swing}, "cd", control="b")
    control, alike, different = (line.get_xdata() for line in draw(chart).axes[0].lines)
    assert np.concatenate([control, alike, different]) == pytest.approx([2.5, 2.5, 1], abs=0.05)
    assert len(control) == len(alike) == len(different)


def test_rank_bars_are_in_data_units_and_the_highlighted_stands_out():
    scores = {"a": [3, 9], "b": [2, 8], "c": [1, 7]}
    (ax,) = draw(wide(scores, "ranks", ranking="friedman", highlight="b")).axes
    assert [(bar.get_x(), bar.get_width()) for bar in ax.patches] == [(0, 1), (0, 2), (0, 3)]
    assert [to_hex(bar.get_facecolor()) == to_hex("C1") for bar in ax.patches] == [0, 1, 0]
    assert [t.get_text() for t in ax.get_yticklabels() if t.get_weight() == "bold"] == ["b"]


def test_a_matrix_cell_speaks_of_its_row():
    scores = 50 + np.arange(10.0)
    (ax,) = draw(wide({"a": scores + np.array([0, -1, *[2] * 8]), "b": scores}, "matrix")).axes
    cells = {text.get_text(): text.get_position() for text in ax.texts}
    assert cells == {"+1.5\n8/1/1": (1, 0), "−1.5\n1/1/8": (0, 1)}
    assert lines_with(ax, "^")[0].get_xydata().round().tolist() == [[1, 0]]


def test_a_pair_counts_shared_data_sets_and_puts_the_first_method_upwards():
    chart = wide({"a": [9, 1, 5], "b": [2, 8, np.nan]}, "pair", missing="pairwise", absolute=True)
    (ax,) = draw(chart).axes
    assert {text.get_text(): tuple(text.xy) for text in ax.texts} == {"d0": (2, 9), "d1": (8, 1)}
    key = [text.get_text() for text in ax.get_legend().get_texts()]
    assert key == ["a better (1)", "tied (0)", "b better (1)"]


def test_a_pair_of_a_hundred_thousand_data_sets_is_a_small_file():
    a, b = np.random.default_rng(0).normal(size=(2, 100_000))
    assert len(figure_bytes(wide({"a": a, "b": b}, "pair"), "svg")) < 1_000_000


@pytest.mark.parametrize(
    ("gain", "label"), [(9, "a better"), (0.1, "practically equivalent"), (-9, "b better")]
)
def test_draws_lie_at_the_corner_that_names_them(gain, label):
    scores = np.linspace(50, 60, 400)
    (ax,) = draw(wide({"a": scores + gain, "b": scores}, "simplex", rope=1, draws=200)).axes
    place = next(text.xy for text in ax.texts if text.get_text().startswith(label))
    assert np.abs(ax.collections[0].get_paths()[0].vertices - place).max() < 0.06


def test_profile_lines_differ_without_colour():
    (ax,) = draw(make("profile", short_names(20), metric="reward")).axes
    looks = {(n.get_linestyle(), n.get_marker(), str(n.get_mfc()) == "none") for n in ax.lines}
    assert len(looks) == 20


@pytest.mark.parametrize("kind", ["cd", "matrix", "profile"])
def test_a_users_axes_hold_the_drawing(kind):
    figure = Figure(figsize=(9, 4), layout="constrained")
    left, right = figure.subfigures(1, 1).subplots(1, 2)
    assert draw(make(kind, short_names(6)), right) is figure
    assert not left.has_data() and figure.get_size_inches().tolist() == [9, 4]
    assert_labels_are_clear(figure)


@pytest.mark.parametrize("kind", KINDS)
def test_thirteen_methods_are_legible_on_the_axes_of_a_column(kind):
    figure = Figure(figsize=(3.4, 3.4), layout="constrained")
    draw(make(kind, tuple(f"Boosted{i}" for i in range(13))), figure.add_subplot())
    assert_labels_are_clear(figure, least_size=6)


@pytest.mark.parametrize("layout", ["constrained", "tight", None])
@pytest.mark.parametrize("inches", [(3.4, 2.2), (3.4, 5), (6, 3)])
def test_the_corners_of_the_simplex_are_named_on_axes_of_any_shape(inches, layout):
    figure = Figure(figsize=inches, layout=layout)
    draw(make("simplex", ("Boosted trees", "Random forest")), figure.add_subplot())
    assert_labels_are_clear(figure, least_size=6)


def test_names_of_points_stay_apart_when_the_user_changes_the_scale():
    figure = draw(make("pair", ("a", "b"), np.arange(1, 25)))
    figure.axes[0].set(xscale="log", yscale="log", xticks=[], yticks=[])
    figure.axes[0].minorticks_off()
    assert_labels_are_clear(figure)


def test_the_users_style_is_followed():
    style = {"font.family": "serif", "font.size": 12, "figure.figsize": (5, 3)}
    with matplotlib.rc_context(style | {"axes.prop_cycle": "cycler(color=['green', 'red'])"}):
        figure = draw(make("cd", short_names(4)))
    (ax,) = figure.axes
    assert figure.get_figwidth() == 5 and same_color(ax.lines[0].get_color(), "green")
    assert {(t.get_fontfamily()[0], t.get_fontsize()) for t in ax.texts} == {("serif", 12)}


def test_a_size_is_kept_and_one_too_small_gets_a_message():
    figure = draw(make("ranks", short_names(13)), inches=[3, 1.8])
    assert figure.get_size_inches().tolist() == pytest.approx([3, 1.8])
    assert_labels_are_clear(figure)
    with pytest.warns(UserWarning, match="Give it more room"):
        draw(make("ranks", short_names(40)), inches=[3, 2])


def test_threads_get_the_same_bytes_and_leave_the_settings_alone(monkeypatch):
    jobs = [(make("cd", AWKWARD[:3]), form) for form in ("pdf", "svg", "png")]
    before = dict.copy(matplotlib.rcParams)
    alone = [figure_bytes(*job) for job in jobs]
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "86400")
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(lambda job: figure_bytes(*job), jobs)) == alone
    assert dict.copy(matplotlib.rcParams) == before


@pytest.mark.parametrize("template", [None, template_of("article")])
def test_a_pdf_has_its_width_and_truetype_fonts(template, caplog):
    with matplotlib.rc_context({"savefig.bbox": "tight"}):
        pdf = figure_bytes(make("ranks", ("Demšar α", "k")), "pdf", template, [3.5])
    assert b"/FontFile2" in pdf and b"/Type3" not in pdf
    assert b"/MediaBox [ 0 0 252 " in pdf and not caplog.records


def test_a_character_that_no_font_has_gets_a_message():
    with pytest.warns(UserWarning, match=r"No font .* of 'a\\U000f0001'"):
        (ax,) = draw(make("ranks", ("a\U000f0001", "b"))).axes
    assert "a[U+F0001]" in [label.get_text() for label in ax.get_yticklabels()]


def test_names_stay_text_in_svg_whose_viewer_has_its_own_fonts():
    warnings.filterwarnings("ignore", "Glyph")  # Older matplotlib warns when it measures them.
    names = (*AWKWARD, "随机森林")
    svg = ElementTree.parse(io.BytesIO(figure_bytes(make("ranks", names), "svg"))).getroot()
    assert set(names) <= set(svg.itertext())
    assert not svg.findall(".//{*}style")


def test_two_svgs_on_one_page_share_no_id_and_each_defines_those_it_uses():
    first, second = (figure_bytes(make("pair", short_names(k)), "svg") for k in (2, 3))
    ids = set(re.findall(rb' id="(.*?)"', first))
    assert ids == set(re.findall(rb'(?:url\(|href=")#([\w-]+)', first)) != set()
    assert not any(name in second for name in ids)


def test_notebooks_get_a_picture():
    assert draw(make("ranks", short_names(2)))._repr_png_()[0].startswith(b"\x89PNG")


def test_matplotlib_is_imported_only_to_draw_and_pyplot_never():
    script = (
        "import sys, imbstats.plots.kinds.cd; assert 'matplotlib' not in sys.modules;"
        "import imbstats.plots.drawing; assert 'matplotlib.pyplot' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
