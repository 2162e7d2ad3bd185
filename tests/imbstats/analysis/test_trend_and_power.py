import numpy as np
import pandas as pd
import pytest
from scipy import stats as scipy_stats

import imbstats
from imbstats import InputError


@pytest.fixture
def described():
    """New gains a point for each doubling of the imbalance ratio, and Same gains nothing."""
    rng, ratio = np.random.default_rng(0), np.geomspace(1.5, 200, 16).round(1)
    base = rng.uniform(50, 80, 16)
    scores = {"New": base + np.log2(ratio), "Same": base, "Base": base}
    rows = [
        pd.DataFrame(
            {"dataset": [f"d{i}" for i in range(16)], "IR": ratio, "method": name}
            | {"type": np.where(ratio > 20, "image", "text")}
            | {"accuracy": (own + rng.normal(0, 0.3, 16)).round(2)}
        )
        for name, own in scores.items()
    ]
    return pd.concat(rows, ignore_index=True)


def test_a_gain_that_grows_with_an_attribute_is_found(described):
    new, same = imbstats.trend(described, on="ir", control="Base").data.itertuples()
    wide = described.pivot(index="IR", columns="method", values="accuracy")
    assert new.statistic == pytest.approx(
        scipy_stats.spearmanr(wide.index, wide.New - wide.Base)[0]
    )
    assert (new.significant, same.significant, new.change) == (True, False, "per doubling")
    assert new.p_adjusted == 2 * new.p_value and new.ci_low < 1 < new.ci_high
    lower = imbstats.trend(described, on="IR", control="Base", lower_is_better=True).data
    assert (lower.statistic[0], lower.p_value[0]) == (-new.statistic, new.p_value)


def test_two_types_give_the_change_from_one_to_the_other(described):
    table = imbstats.trend(described, on="type", methods="New", against="Base")
    assert table.data.change[0] == "image to text" and table.data.ci_high[0] < 0
    assert table.data.p_value[0] == pytest.approx(2 / 12870) and "exact" in table.to_text()


def test_an_ablation_shows_its_interaction(study):
    helped = (study.scheme == "OVO") & (study.classifier == "kNN") & (study.preprocessing == "ROS")
    frame = study.assign(avacc=study.avacc + 0.2 * helped)
    options = {"metric": "avacc", "on": "classifier"}
    data = imbstats.trend(frame, methods="OVO", against="OVA", **options).data
    assert list(data.preprocessing) == ["none", "ROS", "SMOTE"]
    assert list(data.significant) == [False, True, False]
    assert abs(data.estimate[1] - 0.2) < 0.05 and data.change[1] == "C4.5 to kNN"
    assert len(imbstats.trend(frame, **options).data) == 28
    by = imbstats.trend(frame, metric="avacc", on="preprocessing", by="classifier", control="OVA")
    assert list(by.data.significant) == [False, True] and "ROS" in by.to_markdown()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "IR and type"),
        ({"on": "size"}, "no column"),
        ({"on": "type", "by": "type"}, "same type"),
        ({"on": "method"}, "differ only in method"),
    ],
)
def test_a_column_that_cannot_serve_is_refused(described, options, message):
    with pytest.raises(InputError, match=message):
        imbstats.trend(described, **options)


def test_a_larger_family_or_a_smaller_effect_needs_more_data_sets(table3):
    def needed(**options):
        data = imbstats.power(table3, draws=1000, **options).data
        return data.query("method == 'SMOTE'").datasets_needed.item()

    pair = {"methods": "SMOTE", "against": "Base"}
    assert needed(effect=2, **pair) == needed(effect=2, control="Base", adjust="none")
    assert (
        needed(effect=2, **pair)
        < needed(effect=2, control="Base")
        < needed(effect=1, control="Base")
    )


@pytest.mark.parametrize(("verb", "size"), [("power", "effect"), ("bayes", "rope")])
def test_a_size_never_turns_into_a_share_unasked(cases, verb, size):
    def run(**options):
        return getattr(imbstats, verb)(cases / "defaults/rmse.csv", **{size: 0.05}, **options)

    with pytest.raises(InputError, match="differ in scale"):
        run()
    assert "5%" in run(relative=True, draws=500).to_text()
    assert "5%" not in run(absolute=True, draws=500).to_text()
