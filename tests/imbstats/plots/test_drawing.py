import io
import re
import subprocess
import sys
from dataclasses import replace
from itertools import combinations
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import same_color
from matplotlib.figure import Figure
from matplotlib.textpath import TextPath

from imbstats.plots import specs
from imbstats.plots.drawing import draw, figure_bytes
from imbstats.plots.fonts import font_for, slim_font, text_width, wrap
from imbstats.plots.scales import scale_for
from imbstats.plots.sheet import ACCENT, BLUE, INK, RULE, WHITE

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

KINDS = ["ranks", "cd", "control", "matrix", "pair", "simplex", "profile"]
AWKWARD = ("$x$", "_a", "α-mix", "A&B", "<b>x</b>", "{0}", r"$\frac$", "随机森林", "a\tb\x00")
NOTE = "Two-sided exact Wilcoxon tests, Holm's adjustment, α = 0.05"


def short_names(count):
    return tuple(f"m{i}" for i in range(count))


def long_names(count):
    return tuple(f"GradientBoosting_depth{i}+SMOTE-ENN (tuned on WWW)" for i in range(count))


def make(kind, methods, scale=1.0):
    count = len(methods)
    rng = np.random.default_rng(count)
    scores = (70 + rng.normal(size=(24, count)) * rng.uniform(0.3, 5, count)) - np.arange(count) / 4
    scores = scores * np.reshape(scale, (-1, 1))
    gaps = scores[:, :, None] - scores[:, None, :]
    wins = (gaps > 0).sum(axis=0)
    verdict = (wins > 18).astype(int) - (wins.T > 18)
    common = {"note": NOTE, "highlight": frozenset(methods[1:2])}
    ranked = {"methods": methods, "ranks": np.sort(rng.uniform(1, count, count).round())}
    ranked |= {"axis_label": "Mean rank", **common}
    x = np.arange(0.0, 101, 20)
    panels = [specs.ProfilePanel(title=t, metric="avacc", x=x, y=scores[:6]) for t in methods[:3]]
    return {
        "ranks": specs.RankBars(**ranked),
        "cd": specs.CdDiagram(differs=verdict != 0, critical_difference=count / 4, **ranked),
        "control": specs.CdDiagram(differs=verdict != 0, control=count - 1, **ranked),
        "matrix": specs.PairMatrix(
            methods=methods,
            mean_difference=gaps.mean(axis=0),
            wins=wins,
            ties=(gaps == 0).sum(axis=0),
            verdict=verdict,
            metric="avacc",
            **common,
        ),
        "pair": specs.PairScatter(
            methods=methods[:2],
            datasets=tuple(f"{methods[i % count][:12]} {i}" for i in range(24)),
            scores=scores[:, :2],
            outcome=np.sign(gaps[:, 0, 1]).astype(int),
            metric="avacc",
            **common,
        ),
        "simplex": specs.Simplex(
            methods=methods[:2],
            draws=rng.dirichlet([9, 5, 2], 500),
            probabilities=("P = 0.850", "P = 0.150", "P < 0.001"),
            **common,
        ),
        "profile": specs.Profile(
            methods=methods, x_label="overlap", panels=tuple(panels), **common
        ),
    }[kind]


def texts(figure):
    return [text.get_text() for text in figure.axes[0].texts]


def assert_labels_are_clear(ax):
    renderer = FigureCanvasAgg(ax.figure.figure).get_renderer()
    boxes = np.array([text.get_window_extent(renderer).extents for text in ax.texts])
    low, high = boxes[:, :2], boxes[:, 2:]
    assert (low >= ax.bbox.min).all() and (high <= ax.bbox.max).all()
    touching = np.triu(((low[:, None] < high) & (high[:, None] > low)).all(axis=2), 1)
    assert [(ax.texts[i], ax.texts[j]) for i, j in np.argwhere(touching)] == []


def patches(figure, **colours):
    return [
        patch.get_path()
        for patch in figure.axes[0].patches
        if all(same_color(getattr(patch, f"get_{k}")(), v) for k, v in colours.items())
    ]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    "methods",
    [short_names(2), long_names(2), short_names(13), long_names(13), long_names(40), AWKWARD],
    ids=["2", "2 long", "13", "13 long", "40 long", "awkward"],
)
def test_no_label_overlaps_or_is_clipped(kind, methods):
    figure = draw(make(kind, methods))
    assert_labels_are_clear(figure.axes[0])
    assert NOTE in " ".join(texts(figure))
    smallest = min(text.get_fontsize() for text in figure.axes[0].texts)
    assert smallest * min(1, 6 / figure.get_figwidth()) >= 5
    if methods is not AWKWARD:
        written = "".join(texts(figure)).replace(" ", "")
        named = methods[:2] if kind in {"pair", "simplex"} else methods
        assert all(method.replace(" ", "") in written for method in named)


@pytest.mark.parametrize("kind", ["ranks", "cd", "control", "matrix", "profile"])
def test_three_hundred_methods_fit_a_page_and_keep_the_highlighted(kind):
    figure = draw(replace(make(kind, short_names(300)), highlight=frozenset({"m200"})))
    assert_labels_are_clear(figure.axes[0])
    assert figure.get_figwidth() <= 6.01 and figure.get_figheight() <= 9
    assert any("m200" in text for text in texts(figure))
    assert "of the 300 methods are shown" in " ".join(texts(figure))


@pytest.mark.parametrize("kind", ["matrix", "pair", "profile"])
@pytest.mark.parametrize("scale", [1e-12, -1e9, 0, 10.0 ** np.arange(-12, 12)], ids=range(4))
def test_scores_of_any_magnitude(kind, scale):
    assert_labels_are_clear(draw(make(kind, short_names(4), scale)).axes[0])


@given(st.lists(st.floats(-1e30, 1e30).filter(lambda v: v == 0 or abs(v) > 1e-30), min_size=1))
def test_a_scale_covers_its_values_and_labels_its_ticks_truly(values):
    scale = scale_for(np.array(values), 6)
    assert (np.abs(scale.fraction(values) - 0.5) <= 0.501).all()
    labelled = [float(label.replace("−", "-")) for label in scale.labels]
    assert scale.fraction(labelled) == pytest.approx(scale.fraction(scale.ticks), abs=1e-3)


@given(st.text("aW -_/", max_size=80), st.floats(20, 200))
def test_wrapping_loses_nothing_and_fits(text, width):
    text = " ".join(text.split())
    lines = wrap(text, width, 9)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert max(text_width(line, 9) for line in lines) <= width + 1e-9


@settings(max_examples=25)
@given(st.integers(2, 12), st.integers(0, 999), st.sampled_from([0.1, 0.4]))
def test_drawn_bars_and_note_give_the_decisions_even_with_tied_ranks(count, seed, share):
    rng = np.random.default_rng(seed)
    upper = np.triu(rng.random((count, count)) < share, 1)
    figure = draw(
        specs.CdDiagram(
            methods=short_names(count),
            ranks=np.sort(rng.integers(1, 4, count)).astype(float),
            axis_label="rank",
            differs=upper | upper.T,
        )
    )
    stems = np.array([path.vertices[1, 0] for path in patches(figure, edgecolor=RULE)])
    bars = [path.get_extents() for path in patches(figure, facecolor=BLUE)]
    assert not any(a.overlaps(b) for a, b in combinations(bars, 2))
    shown = set()
    for bar in bars:
        shown |= set(combinations(np.flatnonzero((stems > bar.x0 - 1) & (stems < bar.x1 + 1)), 2))
    listed = " ".join(texts(figure)).partition("not joined:")[2]
    for first, others in re.findall(r"m(\d+) vs ([^;]+)", listed):
        shown |= {(int(first), int(other)) for other in re.findall(r"\d+", others)}
    assert shown == {pair for pair in combinations(range(count), 2) if not upper[pair]}


def test_a_long_list_of_unshown_pairs_goes_by_number():
    differs = np.eye(8, k=1, dtype=bool) | np.eye(8, k=-1, dtype=bool)
    differs[0, 4] = differs[4, 0] = True
    written = " ".join(texts(draw(replace(make("cd", long_names(8)), differs=differs))))
    assert "#1 vs #3–4, #6–8; #2 vs #4–8;" in written
    assert "#8 Gradient" in written


def test_a_control_is_marked_method_by_method():
    differs = np.zeros((4, 4), dtype=bool)
    differs[3, 1] = differs[1, 3] = True
    figure = draw(replace(make("control", short_names(4)), differs=differs, highlight=frozenset()))
    stems = [path.vertices[1, 0] for path in patches(figure, edgecolor=RULE)]
    control, different = (patches(figure, facecolor=c)[0].get_extents() for c in (BLUE, INK))
    alike = patches(figure, facecolor=WHITE)[0].to_polygons()
    assert max(path.get_extents().width for path in patches(figure, facecolor=BLUE)) < 7
    assert [control.intervalx.mean(), different.intervalx.mean()] == pytest.approx(
        [stems[3], stems[1]]
    )
    assert [dot[:, 0].mean() for dot in alike] == pytest.approx([stems[0], stems[2]], abs=0.5)
    assert "No significant difference: m3 vs m0, m2." in " ".join(texts(figure))


def test_rank_bars_start_at_zero_and_the_highlighted_stands_out():
    spec = replace(make("ranks", short_names(3)), ranks=np.array([1.0, 2.0, 4.0]))
    figure = draw(spec)
    lengths = np.array([path.get_extents().width for path in patches(figure)[:3]])
    assert lengths / lengths[0] == pytest.approx(spec.ranks)
    assert [p.get_extents().width for p in patches(figure, facecolor=ACCENT)] == [lengths[1]]
    assert [t.get_text() for t in figure.axes[0].texts if t.get_weight() == "bold"] == ["m1"]


def test_a_matrix_cell_speaks_of_its_row():
    spec = replace(
        make("matrix", ("a", "b")),
        mean_difference=np.array([[0, 1.5], [np.nan, 0]]),
        wins=np.array([[0, 7], [2, 0]]),
        ties=np.array([[10, 1], [1, 10]]),
        verdict=np.array([[0, 1], [-1, 0]]),
    )
    figure = draw(spec)
    place = {text.get_text(): np.array(text.get_position()) for text in figure.axes[0].texts}
    assert tuple(np.sign(place["7/1/2"] - place["2/1/7"])) == (1, -1)
    assert np.abs(place["+1.5"] - place["7/1/2"]).max() < 15
    assert np.abs(place["n/a"] - place["2/1/7"]).max() < 15
    assert np.abs(patches(figure, facecolor=INK)[0].vertices[0] - place["+1.5"]).max() < 20


def test_a_pair_counts_failed_runs_and_puts_the_first_method_upwards():
    spec = replace(
        make("pair", ("a", "b")),
        datasets=("high", "low", "failed"),
        scores=np.array([[9.0, 2], [1, 8], [5, -np.inf]]),
        outcome=np.array([1, -1, 1]),
    )
    figure = draw(spec)
    place = {text.get_text(): np.array(text.get_position()) for text in figure.axes[0].texts}
    assert (place["high"] < place["low"]).all()
    assert {"a better (2)", "tied (0)", "b better (1)"} <= set(place)
    assert "finite score: 1." in " ".join(texts(figure))


@pytest.mark.parametrize(
    ("corner", "label"), [(0, "a better"), (1, "practically equivalent"), (2, "b better")]
)
def test_draws_lie_at_the_corner_that_names_them(corner, label):
    figure = draw(replace(make("simplex", ("a", "b")), draws=np.eye(3)[[corner]]))
    place = next(t.get_position() for t in figure.axes[0].texts if t.get_text() == label)
    assert np.abs(patches(figure)[0].vertices[0] - place).max() < 30


def test_profile_lines_differ_without_colour():
    spec = make("profile", short_names(50))
    gap = np.where(np.arange(6)[:, None] == 2, np.nan, spec.panels[0].y)
    figure = draw(replace(spec, panels=(replace(spec.panels[0], y=gap),), highlight=frozenset()))
    key = list(figure.axes[0].patches)[-100:]
    looks = {
        (
            line.get_linestyle(),
            str((marker.get_path().vertices - line.get_path().vertices[0]).round(1) + 0.0),
            same_color(marker.get_facecolor(), WHITE),
        )
        for line, marker in zip(key[::2], key[1::2], strict=True)
    }
    assert len(looks) == 50


def test_given_axes_hold_the_whole_drawing_even_after_a_resize():
    figure = Figure(figsize=(9, 5), dpi=200)
    left, right = figure.subfigures(1, 1).subplots(1, 2)
    assert draw(make("cd", short_names(13)), right) is figure
    assert not left.texts
    figure.set_size_inches(7, 4)
    figure.savefig(io.BytesIO(), format="png")
    assert_labels_are_clear(right)


@pytest.mark.parametrize("file_format", ["pdf", "svg", "png"])
def test_bytes_depend_on_the_spec_alone(file_format, monkeypatch):
    spec = make("cd", AWKWARD)
    first = figure_bytes(spec, file_format)
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "86400")
    with matplotlib.rc_context(
        {"font.family": "serif", "text.usetex": True, "savefig.bbox": "tight"}
    ):
        before = dict.copy(matplotlib.rcParams)
        assert figure_bytes(spec, file_format) == first
        assert dict.copy(matplotlib.rcParams) == before


@pytest.mark.parametrize("name", ["Demšar α", "Лес"], ids=["slim font", "whole font"])
def test_pdf_embeds_one_truetype_font_per_weight(name):
    pdf = figure_bytes(make("ranks", (name, f"{name} in bold")), "pdf")
    assert pdf.count(b"/FontFile2") == 2 and b"/Type3" not in pdf


@pytest.mark.parametrize("bold", [False, True])
def test_the_slim_font_has_the_shapes_and_kerning_of_the_whole(bold):
    text = "AVATAR To Y. Wilcoxon's SMT-ENN k_NN Demšar α = 0.05 −1 ≤ #2–4"
    slim, whole = (
        TextPath((0, 0), text, prop=font).vertices
        for font in (slim_font(9, bold), font_for(text, 9, bold))
    )
    np.testing.assert_allclose(slim, whole, atol=0.01)


@pytest.mark.parametrize("kind", KINDS)
def test_svg_has_nothing_that_clashes_in_a_page(kind):
    elements = list(ElementTree.fromstring(figure_bytes(make(kind, AWKWARD), "svg")).iter())
    assert not any("id" in element.attrib for element in elements)
    assert {element.tag.partition("}")[2] for element in elements} == {"svg", "g", "path", "text"}


def test_names_stay_text():
    svg = ElementTree.fromstring(figure_bytes(make("ranks", AWKWARD), "svg"))
    assert {*AWKWARD[:-1], "a b[U+0000]"} <= set(svg.itertext())


def test_notebooks_get_a_picture():
    assert draw(make("ranks", short_names(2)))._repr_png_()[0].startswith(b"\x89PNG")


def test_matplotlib_is_imported_only_to_draw_and_pyplot_never():
    script = (
        "import sys, imbstats.plots.bars; assert 'matplotlib' not in sys.modules;"
        "import imbstats.plots.drawing; assert 'matplotlib.pyplot' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
