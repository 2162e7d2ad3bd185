import runpy
from functools import cache
from importlib import import_module
from pathlib import Path

import pandas as pd
import pytest
from scipy.stats import wilcoxon

from imblearn_core import load_dataset, read_study, run_study
from imblearn_core.datasets import PAPER_DATASETS, class_counts, describe

REPORT = Path(__file__).parents[2] / "reports" / "multiclass"
LABELS = ["dataset", "classifier", "scheme", "preprocessing", "repeat", "fold", "split"]
FILES = {"multiclass": "results.csv.gz", "multiclass-keel": "results-keel.csv.gz"}
each_study = pytest.mark.parametrize("study", FILES)


@pytest.fixture(scope="module")
def build():
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(REPORT)
        return runpy.run_path(str(REPORT / "build.py")) | vars(import_module("page_tables"))


@cache
def results(study):
    return pd.read_csv(REPORT / FILES[study])


@each_study
def test_the_results_hold_all_16560_cells(study):
    scores = results(study)
    assert len(scores.dropna().drop_duplicates(LABELS)) == len(scores) == 2 * 16_560
    assert scores.dataset.unique().tolist() == list(PAPER_DATASETS)


def test_the_tables_and_the_page_follow_from_the_results(build):
    files = build["text_files"]()
    assert len(files) == 2 * 22 + 20 + 1
    for name, text in files.items():
        assert (REPORT / name).read_text(encoding="utf-8") == text, f"{name}: run build.py"


def test_a_row_of_table_15_equals_scipys_test_of_the_fold_means(build):
    rows = results("multiclass").query(
        "classifier == 'SVM' and preprocessing == 'SMT-ENN' and split == 'test'"
    )
    means = rows.groupby(["dataset", "scheme"]).avacc.mean().unstack()
    expected = wilcoxon(means.OVO, means.OVA, method="exact")
    table = build["pair_table"]("definitions", 15).data.set_index(["classifier", "preprocessing"])
    row = table.loc["SVM", "SMT-ENN"]
    assert min(row.r_plus, row.r_minus) == expected.statistic
    assert row.p_value == pytest.approx(expected.pvalue)


def test_the_figures_can_be_drawn(build, tmp_path):
    build["save_figures"](tmp_path)
    drawn = sorted(path.name for path in tmp_path.iterdir())
    assert drawn == sorted(path.name for path in (REPORT / "figures").iterdir())


def assert_comes_out_the_same(study, dataset, data=None):
    part = read_study(study).select(datasets=[dataset])
    fresh = run_study(part, data=data, jobs=1).scores.set_index(LABELS)
    change = fresh - results(study).set_index(LABELS).loc[fresh.index]
    # The SVM's kernel is rounded as the processor allows, which may move a row on the boundary.
    is_svm = change.index.get_level_values("classifier") == "SVM"
    assert change[~is_svm].abs().to_numpy().max() < 1e-12
    assert change[is_svm].abs().to_numpy().mean() < 1e-3


@each_study
def test_a_slice_on_packaged_data_comes_out_the_same(study):
    assert_comes_out_the_same(study, "hayes-roth")


@each_study
def test_a_slice_on_original_folds_and_nominal_data_comes_out_the_same(study, shared):
    assert_comes_out_the_same(study, "lymphography", shared / "datasets")


def test_tables_1_and_2_follow_from_the_data(shared):
    datasets = [load_dataset(name, data=shared / "datasets") for name in PAPER_DATASETS]
    facts = describe(datasets).drop(columns="class_column").merge(class_counts(datasets))
    facts.insert(0, "id", [entry.abbreviation for entry in PAPER_DATASETS.values()])
    stored = (REPORT / "datasets.csv").read_text(encoding="utf-8")
    assert stored == facts.round(2).to_csv(index=False, lineterminator="\n")
