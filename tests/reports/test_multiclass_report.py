import runpy
from pathlib import Path

import pandas as pd
import pytest
from scipy.stats import wilcoxon

from imblearn_core import load_dataset, read_study, run_study
from imblearn_core.datasets import PAPER_DATASETS, class_counts, describe

REPORT = Path(__file__).parents[2] / "reports" / "multiclass"
LABELS = ["dataset", "classifier", "scheme", "preprocessing", "repeat", "fold", "split"]


@pytest.fixture(scope="module")
def build():
    return runpy.run_path(str(REPORT / "build.py"))


@pytest.fixture(scope="module")
def results():
    return pd.read_csv(REPORT / "results.csv.gz")


def test_the_results_hold_all_16560_cells(results):
    assert len(results.dropna().drop_duplicates(LABELS)) == len(results) == 2 * 16_560
    assert results.dataset.unique().tolist() == list(PAPER_DATASETS)


def test_the_tables_and_the_page_follow_from_the_results(build):
    files = build["text_files"]()
    assert len(files) == 2 * 22 + 1
    for name, text in files.items():
        assert (REPORT / name).read_text(encoding="utf-8") == text, f"{name}: run build.py"


def test_a_row_of_table_15_equals_scipys_test_of_the_fold_means(build, results):
    rows = results.query("classifier == 'SVM' and preprocessing == 'SMT-ENN' and split == 'test'")
    means = rows.groupby(["dataset", "scheme"]).avacc.mean().unstack()
    expected = wilcoxon(means.OVO, means.OVA, method="exact")
    table = build["pair_table"](15).data.set_index(["classifier", "preprocessing"])
    row = table.loc["SVM", "SMT-ENN"]
    assert min(row.r_plus, row.r_minus) == expected.statistic
    assert row.p_value == pytest.approx(expected.pvalue)


def test_the_figures_can_be_drawn(build, tmp_path):
    build["save_figures"](tmp_path)
    drawn = sorted(path.name for path in tmp_path.iterdir())
    assert drawn == sorted(path.name for path in (REPORT / "figures").iterdir())


def assert_comes_out_the_same(results, study, data=None):
    fresh = run_study(study, data=data, jobs=1).scores.set_index(LABELS)
    change = fresh - results.set_index(LABELS).loc[fresh.index]
    # The SVM's kernel is rounded as the processor allows, which may move a row on the boundary.
    is_svm = change.index.get_level_values("classifier") == "SVM"
    assert change[~is_svm].abs().to_numpy().max() < 1e-12
    assert change[is_svm].abs().to_numpy().mean() < 1e-3


def test_a_slice_on_packaged_data_comes_out_the_same(results):
    assert_comes_out_the_same(results, read_study("multiclass").select(datasets=["hayes-roth"]))


def test_a_slice_on_original_folds_and_nominal_data_comes_out_the_same(results, shared):
    study = read_study("multiclass").select(datasets=["lymphography"])
    assert_comes_out_the_same(results, study, shared / "datasets")


def test_tables_1_and_2_follow_from_the_data(shared):
    datasets = [load_dataset(name, data=shared / "datasets") for name in PAPER_DATASETS]
    facts = describe(datasets).drop(columns="class_column").merge(class_counts(datasets))
    facts.insert(0, "id", [entry.abbreviation for entry in PAPER_DATASETS.values()])
    stored = (REPORT / "datasets.csv").read_text(encoding="utf-8")
    assert stored == facts.round(2).to_csv(index=False, lineterminator="\n")
