import json
import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats as scipy_stats

import imbstats
from imbstats import InputError
from imbstats.layout.model import Figure


def wide(values):
    values = np.asarray(values, dtype=float)
    index = pd.Index([f"d{i}" for i in range(len(values))], name="dataset")
    return pd.DataFrame(values, index, [f"m{j}" for j in range(values.shape[1])])


def claims_in(text):
    """Every (winner, loser) that the sentences assert, and the pairs that they leave open."""
    wins, undecided = set(), set()
    text = re.sub(r" \(by an estimated [^)]*\)", "", text)
    for subject, clauses in re.findall(r"(m\d+) is ((?:significantly|not shown)[^.]*)\.", text):
        for how, others in re.findall(r"(?:^|; it is )([a-z ]+) (m\d[^;]*)", clauses):
            for other in re.findall(r"m\d+", others):
                if how == "not shown to differ from":
                    undecided.add(frozenset((subject, other)))
                else:
                    assert how in ("significantly better than", "significantly worse than")
                    wins.add((subject, other) if "better" in how else (other, subject))
    return wins, undecided


@given(st.integers(0, 10_000), st.integers(2, 7), st.integers(5, 30), st.booleans())
def test_text_tables_and_bars_tell_one_story(seed, k, n, with_control):
    rng = np.random.default_rng(seed)
    frame = wide((rng.normal(size=(n, k)) * rng.uniform(0.2, 2, k) + rng.normal(size=k)).round(1))
    control = "m0" if with_control else None
    report = imbstats.compare(frame, control=control, higher_is_better=True)
    family = imbstats.pairwise(frame, control=control, higher_is_better=True).data
    true_wins = {
        (row.method, row.against) if row.r_plus > row.r_minus else (row.against, row.method)
        for row in family[family.p_adjusted <= 0.05].itertuples()
    }
    differing = {frozenset(pair) for pair in true_wins}

    wins, undecided = claims_in(report.findings)
    assert wins <= true_wins
    assert bool(wins) == bool(true_wins)
    assert not undecided & differing
    if len(family) > max(len(true_wins), 1):
        assert f"{len(true_wins) or 'none'} of the {len(family)} differences" in report.findings

    shown = report.table("pairwise")
    for row, cells in zip(shown.data.itertuples(), shown.layouts[0].rows(), strict=True):
        is_bold = any(cell.emphasis == "bold" for cell in cells)
        assert is_bold == (frozenset((row.method, row.against)) in differing)
    if k > 2 and not with_control:
        matrix = report.table("matrix").data.query("verdict == 1")
        assert set(zip(matrix.method, matrix.against, strict=True)) == true_wins
        for row in report.table("ranks").data.itertuples():
            assert row.best_place == 1 + sum(loser == row.method for _, loser in true_wins)
            assert row.worst_place == k - sum(winner == row.method for winner, _ in true_wins)

    diagram = next(i.chart for i in report if isinstance(i, Figure) and i.name == "cd")
    names = diagram.methods
    ranks = report.table("ranks").data.set_index("method").friedman_rank
    assert diagram.ranks.tolist() == ranks[list(names)].tolist() == sorted(ranks)
    assert {frozenset((names[a], names[b])) for a, b in np.argwhere(diagram.differs)} == differing
    for start, end in diagram.bars:
        assert not any(pair <= set(names[start : end + 1]) for pair in differing)


def test_table_3_fits_a_terminal(table3):
    report = imbstats.compare(table3, sensitivity=True)
    assert max(map(len, report.to_text().splitlines())) <= 80
    assert len(report.table("pairwise").data) == 12
    assert len(report.data) == 78


def test_identical_methods_have_no_best(cases):
    report = imbstats.compare(cases / "identical.csv")
    assert (report.data.p_adjusted == 1).all()
    assert report.table("ranks").data.mean_rank.nunique() == 1
    assert (report.table("omnibus").data.p_value == 1).all()
    assert report.table("ranks").data.could_be_best.all()
    assert not re.search("best|highest|first", report.findings)
    assert not re.search(r"nan|\*\*\d", report.to_text() + report.tables[0].to_markdown())


def test_two_data_sets_cannot_reach_significance(cases):
    # 6 pairs at 0.05 need 2 / 2**n <= 0.05 / 6, so n = 8; a step-up procedure needs only n = 6.
    for adjust, needed in (("holm", 8), ("hochberg", 6)):
        findings = imbstats.compare(cases / "two_datasets.csv", adjust=adjust).findings
        assert "no pair can reach significance" in findings
        assert f"at least {needed} data sets" in findings
    assert imbstats.compare(
        wide(np.tile([4, 3, 2, 1], (8, 1))), higher_is_better=True
    ).data.significant.all()


def test_the_test_names_the_winner_and_not_the_median(cases):
    assert "A is significantly better than B" in (
        imbstats.compare(cases / "median_misleads.csv", higher_is_better=True).findings
    )


def test_an_omnibus_rejection_without_a_pair_is_explained():
    findings = imbstats.compare(wide(np.tile([4, 3, 2, 1], (6, 1))), higher_is_better=True).findings
    assert "no single comparison locates" in findings
    assert "does not show that the methods are equivalent" in findings


def test_a_test_against_the_ranking_is_pointed_out():
    # m1 beats m0 narrowly on 19 data sets; its one collapse costs it many Friedman places.
    rows = [[50, 51 + i / 100] + [0] * 22 for i in range(19)] + [[50, -1] + [0] * 22]
    options = {"kind": "friedman", "control": "m0", "higher_is_better": True, "keep": "-1"}
    report = imbstats.compare(wide(rows), **options)
    assert "favours m1 over m0, against the order" in report.findings


def test_sensitivity_equals_leaving_out_by_hand(table3):
    frame = imbstats.summary(table3).data.pivot(index="dataset", columns="method", values="score")
    found = imbstats.compare(frame, control="SMOTE", sensitivity=True).table("sensitivity").data
    reruns = {
        name: imbstats.pairwise(frame.drop(name), control="SMOTE").data.set_index("method")
        for name in frame.index
    }
    signs = imbstats.pairwise(frame, control="SMOTE", test="sign").data.set_index("method")
    assert set(found.survives) == {True, False}
    for row in found.itertuples():
        p = {name: rerun.p_adjusted[row.against] for name, rerun in reruns.items()}
        assert row.worst_p_adjusted == max(p.values())
        assert row.broken_by == ", ".join(name for name in p if p[name] > 0.05)
        assert row.sign_agrees == signs.significant[row.against]


def folds_of_one_dataset():
    rng = np.random.default_rng(3)
    rows = [("iris", m, r, f) for m in "AB" for r in range(3) for f in range(5)]
    frame = pd.DataFrame(rows, columns=["dataset", "method", "repeat", "fold"])
    return frame.assign(error=rng.normal(0.2, 0.02, 30) + 0.05 * (frame.method == "B"))


def test_one_data_set_gets_the_corrected_t_test():
    frame = folds_of_one_dataset()
    report = imbstats.compare(frame)
    gains = frame.error[15:].to_numpy() - frame.error[:15].to_numpy()
    t = gains.mean() / np.sqrt(gains.var(ddof=1) * (1 / 15 + 0.2 / 0.8))
    assert report.data.p_value[0] == pytest.approx(2 * scipy_stats.t.sf(t, 14))
    assert report.table("bayes").data.p_better[0] == pytest.approx(scipy_stats.t.cdf(t, 14))
    assert "ρ = 0.2" in report.to_text()
    assert "Wilcoxon" not in report.to_markdown()
    with pytest.raises(InputError, match="two or more data sets"):
        imbstats.compare(frame, test="wilcoxon")


def test_folds_that_may_be_repeats_are_not_guessed():
    frame = folds_of_one_dataset()
    flat = frame.assign(fold=frame.fold + 5 * frame["repeat"]).drop(columns="repeat")
    with pytest.raises(InputError, match="Give folds"):
        imbstats.compare(flat)
    assert imbstats.compare(flat, folds=5).data.equals(imbstats.compare(frame).data)


@pytest.mark.parametrize("missing", ["drop", "worst", "pairwise"])
def test_every_table_records_the_missing_policy(missing):
    frame = wide(np.random.default_rng(4).random((9, 3)))
    frame.iloc[2, 1] = np.nan
    report = imbstats.compare(frame, missing=missing, sensitivity=True)
    assert all(set(report.decisions) <= set(t.layouts[0].notes) for t in report.tables)
    assert len(report.decisions) > 1
    assert "nan" not in report.to_markdown()
    assert ("Skillings-Mack" in report.findings) == (missing == "pairwise")


def test_by_gives_a_part_per_level_with_its_own_labels(study):
    report = imbstats.compare(study, metric=["avacc", "mfm"], by="classifier")
    assert len(report.findings.splitlines()) == 4
    labels = re.findall(r"\\label\{(.*?)\}", report.to_latex())
    assert len(labels) == len(set(labels)) == 10
    assert set(re.findall(r"\\ref\{(.*?)\}", report.to_latex())) <= set(labels)
    assert report.to_latex().count("We ordered") == 1


def test_the_data_may_not_pick_the_side(table3):
    with pytest.raises(InputError, match="named beforehand"):
        imbstats.compare(table3, alternative="greater")


def test_keels_p_values_give_no_verdict_on_unnamed_sides(table3):
    for analysis in (imbstats.compare, imbstats.plot):
        with pytest.raises(InputError, match="first-named"):
            analysis(table3, p_method="keel")
    findings = imbstats.compare(table3, methods="NCL", against="SMOTE", p_method="keel").findings
    assert "cannot show" in findings


def test_the_control_comes_first_and_its_gain_is_stated(table3):
    report = imbstats.compare(table3, control="SMOTE")
    shown = report.table("pairwise").data
    assert set(shown.method) == {"SMOTE"}
    gains = shown.estimate[shown.significant]
    assert f"(by an estimated {gains.min():.2f} to {gains.max():.2f})" in report.findings


@pytest.mark.parametrize(
    ("sides", "phrase"),
    [({"control": "m0"}, "worse than m1"), ({"methods": "m0"}, "better than m2")],
)
def test_a_one_sided_test_leaves_only_its_own_side_open(sides, phrase):
    frame = wide(np.tile([2, 1, 3], (10, 1)))
    findings = imbstats.compare(
        frame, alternative="greater", **sides, higher_is_better=True
    ).findings
    assert re.search(rf"m0 is significantly [^;]*; it is not shown to be {phrase}\.", findings)


def test_the_floor_of_sampled_permutations_is_a_bound():
    frame = wide(np.random.default_rng(0).normal(size=(12, 5)) + 2 * np.arange(5))
    assert "p ≤ 0.0001" in imbstats.compare(frame, higher_is_better=True).findings


def test_methods_that_never_met_get_no_verdict():
    frame = wide(np.random.default_rng(0).random((8, 3)))
    frame.iloc[:4, 0] = frame.iloc[4:, 1] = np.nan
    with pytest.raises(InputError, match="m0 and m1 share no data set"):
        imbstats.compare(frame, missing="pairwise")
    assert "up to 8" in imbstats.pairwise(frame, missing="pairwise", control="m2").note


def test_notes_use_display_names_and_disclose_ratios():
    frame = wide(np.random.default_rng(0).uniform(0.5, 1, (8, 3)))
    frame.iloc[0, 0] = np.nan
    names = {"m0": "Ours", "d0": "Iris", "accuracy": "Acc"}
    options = {"metric": "accuracy", "missing": "worst", "fill": 0.5, "relative": True}
    for table in imbstats.compare(frame, rename=names, **options).tables:
        assert not re.search("m0|d0|accuracy", table.to_markdown())
        assert "relative differences" in table.note


def test_json_records_version_options_and_hash(table3):
    content = json.loads(imbstats.compare(table3, control="Base", alpha=0.1).to_json())
    assert content["options"] == {"alpha": 0.1, "control": "Base"}
    assert (content["version"], content["sha256"]) == (imbstats.__version__, table3.sha256)
    assert [i["name"] for i in content["items"] if i["type"] == "figure"] == ["cd"]
    tables = {i["name"] for i in content["items"] if i["type"] == "table" and i["data"]}
    assert tables == {"summary", "ranks", "omnibus", "pairwise"}


def test_many_methods_stay_readable():
    text = repr(imbstats.compare(wide(np.random.default_rng(6).random((20, 120)))))
    assert len(text.splitlines()) < 140
