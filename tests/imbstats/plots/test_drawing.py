import io
import re
import subprocess
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import combinations
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from matplotlib.colors import same_color, to_hex
from matplotlib.figure import Figure
from matplotlib.text import Text

from imbstats.plots import Look, draw, figure_bytes, specs
from imbstats.plots.pen import Pen

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

RANKED = ["ranks", "cd", "control", "matrix", "profile"]
KINDS = [*RANKED, "pair", "simplex", "intervals", "tradeoff", "gains"]
AWKWARD = ("$x$", "_a", "α-mix", "A&B", "<b>x</b>", "{0}", r"$\frac$")
NOTE = "Two-sided exact Wilcoxon tests."
COLUMN = Look(width=3.4)


def short_names(count):
    return tuple(f"m{i}" for i in range(count))


def long_names(count):
    return tuple(f"GradientBoosting_d{i}+SMOTE (tuned)" for i in range(count))


def make(kind, methods, scale=1.0):
    count = len(methods)
    rng = np.random.default_rng(count)
    scores = (70 + rng.normal(size=(24, count)) * rng.uniform(0.3, 5, count)) - np.arange(count) / 4
    scores = scores * np.reshape(scale, (-1, 1))
    gaps = scores[:, :, None] - scores[:, None, :]
    wins = (gaps > 0).sum(axis=0)
    verdict = (wins > 18).astype(int) - (wins.T > 18)
    common = {"note": NOTE, "highlight": frozenset(methods[1:2]), "methods": methods}
    two = common | {"methods": methods[:2]}
    ranked = common | {"ranks": np.sort(rng.uniform(1, count, count).round()), "axis_label": "Rank"}
    diagram = ranked | {"differs": verdict != 0, "limits": (1, count)}
    x = np.arange(0.0, 101, 20)
    panels = [specs.ProfilePanel(title=t, y_label="avacc", x=x, y=scores[:6]) for t in methods[:2]]
    low, middle, high = np.quantile(scores, [0.2, 0.5, 0.8], axis=0)
    interval = specs.IntervalPanel(label="Mean avacc", estimate=middle, low=low, high=high)
    return {
        "ranks": specs.RankBars(**ranked),
        "cd": specs.CdDiagram(critical_difference=count / 4, **diagram),
        "control": specs.CdDiagram(control=count - 1, **diagram),
        "matrix": specs.PairMatrix(
            mean_difference=gaps.mean(axis=0),
            wins=wins,
            ties=(gaps == 0).sum(axis=0),
            verdict=verdict,
            quantity="Mean difference in avacc",
            **common,
        ),
        "pair": specs.PairScatter(
            datasets=tuple(f"{methods[i % count][:12]} {i}" for i in range(24)),
            scores=scores[:, :2],
            outcome=np.sign(gaps[:, 0, 1]).astype(int),
            metric="avacc",
            **two,
        ),
        "simplex": specs.Simplex(
            draws=rng.dirichlet([9, 5, 2], 500),
            probabilities=("P = 0.850", "P = 0.150", "P < 0.001"),
            **two,
        ),
        "intervals": specs.IntervalRows(panels=(interval, interval), **common),
        "tradeoff": specs.TradeOff(
            points=np.column_stack([np.arange(count), np.arange(count) * 7 % count]),
            on_front=np.arange(count) < 1,
            labels=("time", "avacc"),
            logarithmic=(False, False),
            rises=(False, True),
            **common,
        ),
        "gains": specs.Gains(
            datasets=short_names(24),
            x=scores[:, 0],
            x_label="size",
            gains=gaps[:, 0, :3].T,
            y_label="Gain",
            findings=("p = 0.2",) * 3,
            **common | {"methods": methods[:3]},
        ),
        "profile": specs.Profile(x_label="overlap", panels=tuple(panels), **common),
    }[kind]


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
        (short_names(13), Look(width=3.4, font="computer-modern", font_size=8)),
        (long_names(40), Look()),
        (AWKWARD, COLUMN),
    ],
    ids=["2 long", "13", "40 long", "awkward"],
)
def test_every_name_is_written_as_it_is_and_none_overlaps_or_is_clipped(kind, methods, look):
    spec = make(kind, methods)
    page = assert_labels_are_clear(draw(spec, look=look))
    named = spec.methods[1:2] if kind == "tradeoff" and len(methods) > 13 else spec.methods
    assert all(method.replace(" ", "") in page for method in named)
    assert "Wilcoxon" not in page and NOTE in spec.explanation


@pytest.mark.parametrize("kind", ["ranks", "cd"])
def test_forty_methods_are_legible_in_a_column(kind):
    assert_labels_are_clear(draw(make(kind, short_names(40)), look=COLUMN), least_size=8)


@pytest.mark.parametrize("kind", RANKED)
def test_of_three_hundred_methods_the_highlighted_is_kept(kind):
    spec = replace(make(kind, short_names(300)), highlight=frozenset({"m200"}))
    assert len(spec.shown) == 50 and 200 in spec.shown
    assert "of the 300 methods are shown" in spec.key


@pytest.mark.parametrize("kind", ["matrix", "pair", "profile"])
@pytest.mark.parametrize("scale", [0, 10.0 ** np.arange(-12, 12) * np.tile([1, -1], 12)], ids="01")
def test_scores_of_any_magnitude(kind, scale):
    assert_labels_are_clear(draw(make(kind, short_names(4), scale)))


@given(st.text("aW -_/", min_size=1, max_size=60), st.floats(20, 200))
def test_wrapping_loses_nothing_and_fits(text, room):
    pen = Pen(200, None, 9)
    wrapped = pen.wrap(text, room)
    assert "".join(wrapped.split()) == text.replace(" ", "")
    assert pen.measure(wrapped) <= room


@settings(max_examples=20)
@given(st.integers(2, 9), st.integers(0, 999), st.sampled_from([0.1, 0.4]))
def test_drawn_bars_and_caption_give_the_decisions_even_with_tied_ranks(count, seed, share):
    rng = np.random.default_rng(seed)
    upper = np.triu(rng.random((count, count)) < share, 1)
    ranks = np.sort(rng.integers(1, 4, count)).astype(float)
    spec = specs.CdDiagram(
        methods=short_names(count), ranks=ranks, axis_label="rank", differs=upper | upper.T
    )
    (ax,) = draw(spec).axes
    stems = np.array(ax.collections[0].get_segments())
    assert stems[:, 0, 0].tolist() == ranks.tolist()
    shown = set()
    point = np.ptp(ax.get_xlim()) / (72 * ax.figure.get_figwidth())
    for left, right in (bar.get_xdata() for bar in ax.lines):
        under = (stems[:, 1, 0] > left - 2 * point) & (stems[:, 1, 0] < right + 2 * point)
        shown |= set(combinations(np.flatnonzero(under), 2))
    for first, others in re.findall(r"m(\d+) vs ([^;]+)", spec.key):
        shown |= {(int(first), int(other)) for other in re.findall(r"\d+", others)}
    assert shown == {pair for pair in combinations(range(count), 2) if not upper[pair]}


def test_a_long_list_of_unjoined_pairs_is_counted():
    differs = np.eye(8, k=1, dtype=bool) | np.eye(8, k=-1, dtype=bool)
    assert "no bar joins, 21 show no" in replace(make("cd", long_names(8)), differs=differs).key


def test_the_diagrams_axis_crosses_the_figure_even_with_ranks_at_its_ends():
    figure = draw(replace(make("cd", long_names(13)), ranks=np.arange(1.0, 14)), look=COLUMN)
    assert_labels_are_clear(figure)
    assert figure.axes[0].get_xlim() == (1, 13)
    assert figure.axes[0].get_position().width > 0.9


def test_a_control_is_marked_method_by_method():
    differs = np.zeros((4, 4), dtype=bool)
    differs[3, 1] = differs[1, 3] = True
    spec = replace(make("control", short_names(4)), differs=differs, ranks=np.arange(1.0, 5))
    control, alike, different = (
        line.get_xdata().round().tolist() for line in draw(spec).axes[0].lines
    )
    assert (control, alike, different) == ([4], [1, 3], [2])


def test_rank_bars_are_in_data_units_and_the_highlighted_stands_out():
    (ax,) = draw(replace(make("ranks", short_names(3)), ranks=np.array([1.0, 2.0, 4.0]))).axes
    assert [(bar.get_x(), bar.get_width()) for bar in ax.patches] == [(0, 1), (0, 2), (0, 4)]
    assert [to_hex(bar.get_facecolor()) == to_hex("C1") for bar in ax.patches] == [0, 1, 0]
    assert [t.get_text() for t in ax.get_yticklabels() if t.get_weight() == "bold"] == ["m1"]


def test_a_matrix_cell_speaks_of_its_row():
    spec = replace(
        make("matrix", ("a", "b")),
        mean_difference=np.array([[0, 1.5], [np.nan, 0]]),
        wins=np.array([[0, 7], [2, 0]]),
        ties=np.array([[10, 1], [1, 10]]),
        verdict=np.array([[0, 1], [-1, 0]]),
    )
    (ax,) = draw(spec).axes
    cells = {text.get_text(): text.get_position() for text in ax.texts}
    assert cells == {"+1.5\n7/1/2": (1, 0), "n/a\n2/1/7": (0, 1)}
    assert lines_with(ax, "^")[0].get_xydata().round().tolist() == [[1, 0]]


def test_a_pair_counts_failed_runs_and_puts_the_first_method_upwards():
    spec = replace(
        make("pair", ("a", "b")),
        datasets=("high", "low", "failed"),
        scores=np.array([[9.0, 2], [1, 8], [5, -np.inf]]),
        outcome=np.array([1, -1, 1]),
    )
    (ax,) = draw(spec).axes
    assert {text.get_text(): tuple(text.xy) for text in ax.texts} == {"high": (2, 9), "low": (8, 1)}
    key = [text.get_text() for text in ax.get_legend().get_texts()]
    assert key == ["a better (2)", "tied (0)", "b better (1)"]
    assert "finite score: 1." in spec.key


def test_a_pair_of_a_hundred_thousand_data_sets_is_a_small_file():
    scores = np.random.default_rng(0).normal(size=(100_000, 2))
    outcome = np.sign(scores[:, 0] - scores[:, 1])
    spec = replace(make("pair", ("a", "b")), scores=scores, outcome=outcome)
    assert len(figure_bytes(spec, "svg")) < 1_000_000


@pytest.mark.parametrize(
    ("corner", "label"), [(0, "a better"), (1, "practically equivalent"), (2, "b better")]
)
def test_draws_lie_at_the_corner_that_names_them(corner, label):
    (ax,) = draw(replace(make("simplex", ("a", "b")), draws=np.eye(3)[[corner]])).axes
    place = next(text.xy for text in ax.texts if text.get_text().startswith(label))
    assert np.abs(ax.collections[0].get_paths()[0].vertices - place).max() < 0.03


def test_profile_lines_differ_without_colour():
    spec = make("profile", short_names(20))
    (ax,) = draw(replace(spec, panels=spec.panels[:1])).axes
    looks = {(n.get_linestyle(), n.get_marker(), str(n.get_mfc()) == "none") for n in ax.lines}
    assert len(looks) == 20


@pytest.mark.parametrize("kind", ["cd", "matrix", "profile"])
def test_a_users_axes_hold_the_drawing(kind):
    figure = Figure(figsize=(9, 4), layout="constrained")
    left, right = figure.subfigures(1, 1).subplots(1, 2)
    assert draw(make(kind, short_names(6)), right) is figure
    assert not left.has_data() and figure.get_size_inches().tolist() == [9, 4]
    assert_labels_are_clear(figure)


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
    figure = draw(make("ranks", short_names(13)), look=Look(width=3, height=1.8))
    assert figure.get_size_inches().tolist() == pytest.approx([3, 1.8])
    assert_labels_are_clear(figure)
    with pytest.warns(UserWarning, match="Give it more room"):
        draw(make("ranks", short_names(40)), look=Look(width=3, height=2))


def test_threads_get_the_same_bytes_and_leave_the_settings_alone(monkeypatch):
    jobs = [(make("cd", AWKWARD[:3]), form) for form in ("pdf", "svg", "png")]
    before = dict.copy(matplotlib.rcParams)
    alone = [figure_bytes(*job) for job in jobs]
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "86400")
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(lambda job: figure_bytes(*job), jobs)) == alone
    assert dict.copy(matplotlib.rcParams) == before


@pytest.mark.parametrize("font", [None, "computer-modern"])
def test_a_pdf_has_its_width_and_truetype_fonts(font, caplog):
    with matplotlib.rc_context({"savefig.bbox": "tight"}):
        pdf = figure_bytes(make("ranks", ("Demšar α", "k")), "pdf", Look(width=3.5, font=font))
    assert b"/FontFile2" in pdf and b"/Type3" not in pdf
    assert b"/MediaBox [ 0 0 252 " in pdf and not caplog.records


def test_a_character_that_no_font_has_gets_a_message():
    with pytest.warns(UserWarning, match=r"No font .* of 'a\\U000f0001'"):
        (ax,) = draw(make("ranks", ("a\U000f0001", "b"))).axes
    assert ax.get_yticklabels()[0].get_text() == "a[U+F0001]"


def test_names_stay_text_in_svg_whose_viewer_has_its_own_fonts():
    warnings.filterwarnings("ignore", "Glyph")  # Older matplotlib warns when it measures them.
    names = (*AWKWARD, "随机森林")
    svg = ElementTree.parse(io.BytesIO(figure_bytes(make("ranks", names), "svg"))).getroot()
    assert set(names) <= set(svg.itertext())
    assert not svg.findall(".//{*}style")


def test_notebooks_get_a_picture():
    assert draw(make("ranks", short_names(2)))._repr_png_()[0].startswith(b"\x89PNG")


def test_matplotlib_is_imported_only_to_draw_and_pyplot_never():
    script = (
        "import sys, imbstats.plots.specs; assert 'matplotlib' not in sys.modules;"
        "import imbstats.plots.drawing; assert 'matplotlib.pyplot' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
