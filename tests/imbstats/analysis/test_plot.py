import numpy as np
import pytest
from matplotlib.figure import Figure

import imbstats
from imbstats.analysis import plot as plotting


@pytest.fixture(scope="module")
def frame(table3):
    return imbstats.summary(table3).data.pivot(index="dataset", columns="method", values="score")


@pytest.mark.parametrize(
    "options",
    [
        {"kind": "cd", "adjust": "nemenyi"},
        {"kind": "cd", "control": "Base", "adjust": "bonferroni-dunn", "rename": "Base=C4.5"},
        {"kind": "ranks", "highlight": "SMOTE"},
        {"kind": "matrix", "methods": ["Base", "SMOTE", "NCL"]},
        {"kind": "pair", "methods": ["SMOTE", "Base"]},
        {"kind": "simplex", "methods": "SMOTE", "against": "Base", "rope": 1, "draws": 500},
    ],
)
def test_plot_draws_on_the_axes_given(table3, options):
    ax = Figure().add_subplot()
    assert imbstats.plot(table3, ax=ax, **options) is ax.figure
    assert any("SMOTE" in text.get_text() for text in ax.texts)


def spec_of(source, kind, **options):
    ((_, spec),) = plotting._Plotter.of(source, options).describe(kind)
    return spec


def test_the_matrix_figure_holds_the_tables_numbers(frame):
    spec = spec_of(frame, "matrix")
    for row in imbstats.pairwise(frame).data.itertuples():
        at = spec.methods.index(row.method), spec.methods.index(row.against)
        assert (spec.wins[at], spec.ties[at], spec.wins.T[at]) == (row.wins, row.ties, row.losses)
        assert spec.verdict[at] == np.sign(row.r_plus - row.r_minus) * row.significant
        difference = (frame[row.method] - frame[row.against]).mean()
        assert spec.mean_difference[at] == pytest.approx(difference, abs=1e-9)


def test_a_profile_averages_over_equal_x(study):
    sized = study.assign(overlap=study.dataset.str[1:].astype(int) % 3 * 20)
    where = {"scheme": "OVO", "preprocessing": "ROS"}
    spec = spec_of(sized, "profile", x="overlap", metric=["avacc", "mfm"], where=where)
    kept = sized.query("scheme == 'OVO' and preprocessing == 'ROS'")
    for panel in spec.panels:
        expected = kept.pivot_table(panel.metric, "overlap", "classifier")
        assert panel.x.tolist() == [0, 20, 40]
        np.testing.assert_allclose(panel.y, expected[list(spec.methods)])


def test_a_profile_over_a_factor_of_the_methods(study):
    tuned = study.query("scheme == 'OVO'").replace({"none": "10", "ROS": "2", "SMOTE": "5"})
    (panel,) = spec_of(tuned, "profile", x="preprocessing", metric="mfm").panels
    expected = tuned.pivot_table("mfm", "preprocessing", "classifier").loc[["2", "5", "10"]]
    np.testing.assert_allclose(panel.y, expected)


def test_save_plot_writes_a_file_per_group(study, tmp_path):
    imbstats.save_plot(study, tmp_path / "r.svg", "ranks", metric="mfm", by="classifier")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["r-C4.5.svg", "r-kNN.svg"]
