"""The tables of README.md: what was printed, beside both studies."""

import re
from functools import cache

import numpy as np
import pandas as pd
from paper_tables import (
    BALANCING,
    CLASSIFIERS,
    HERE,
    PAIR_TABLES,
    RESULT_TABLES,
    STANDARD,
    STUDIES,
    columns,
    facts,
    folds,
    grid,
    pair_table,
    results_table,
)

import imbstats

ALPHA = 0.05
WITH_FOLDS = [
    "autos", "cleveland", "contraceptive", "ecoli", "glass", "lymphography", "new-thyroid",
    "post-operative", "thyroid", "wine", "zoo",
]  # fmt: skip
HALF_A_DIGIT = {3: 0.00501, 9: 0.000501, 14: 0.000501}


@cache
def points(source, number):
    """A table's test scores as data sets by methods, out of 100: "printed", or a study's."""
    metric, _, scheme = RESULT_TABLES[number]
    if source == "printed":
        rename = facts().set_index("id").dataset.to_dict() | {"SafeL.": "SL", f"{scheme}-CS": "CS"}
        table = imbstats.summary(imbstats.example(f"table{number:02}"), rename=rename)
    else:
        table = results_table(source, number)
    wide = table.data.pivot(index="dataset", columns="method", values="score")
    return wide.loc[facts().dataset, list(columns(scheme).values())] * (
        100 if metric == "mfm" else 1
    )


def distances(study, number):
    return (points(study, number) - points("printed", number)).abs()


def distances_block():
    lines = {}
    for number, half_a_digit in HALF_A_DIGIT.items():
        for study in STUDIES:
            everywhere = distances(study, number)
            gaps = everywhere.loc[WITH_FOLDS].to_numpy()
            lines[number, study] = {
                "Median": np.median(gaps),
                "Mean": gaps.mean(),
                f"Equal, of {gaps.size}": (gaps < half_a_digit).sum(),
                "Median, 24 sets": np.median(everywhere),
            }
    return grid(
        pd.DataFrame.from_dict(lines, "index").rename_axis(["Table", "Study"]).reset_index()
    )


def scores_block():
    parts = {"Column": list(columns("OVO, OVA").values())}
    for number in 3, 14:
        parts[f"Table {number}"] = points("printed", number).mean().to_numpy()
        for study in STUDIES:
            parts[f"{number}: {study}"] = points(study, number).mean().to_numpy()
        equal = distances("KEEL", number).loc[WITH_FOLDS] < HALF_A_DIGIT[number]
        parts[f"{number}: equal"] = equal.sum().to_numpy()
    return grid(pd.DataFrame(parts), digits=1)


def verdicts(tests, p_values):
    """1 where the first method wins significantly, -1 where it loses so, else 0."""
    return (np.sign(tests.r_plus - tests.r_minus) * (p_values < ALPHA)).astype(int)


def _tested(number):
    outcomes = {}
    for study in STUDIES:
        keel = pair_table(study, number, p_method="keel").data
        outcomes[study] = verdicts(keel, keel.p_value)
    exact = pair_table("definitions", number).data
    outcomes["Holm"] = verdicts(exact, exact.p_adjusted)
    if number < 17:
        labels = {"method": exact.preprocessing, "classifier": exact.classifier}
    else:
        labels = {"method": exact.method, "classifier": PAIR_TABLES[number][1]}
    return pd.DataFrame({"table": number, "against": exact.against, **labels, **outcomes})


@cache
def comparisons():
    """The 140 printed rows, with the verdicts of the paper and of both studies."""
    printed = pd.read_csv(HERE / "printed_tables15_22.csv")
    sides = printed.comparison.str.split(" vs. ", expand=True, regex=False)
    printed = printed.assign(
        method=sides[0].replace("SMT", "SMOTE"), against=sides[1].fillna("OVA")
    )
    both = printed.merge(pd.concat(map(_tested, range(15, 23))), validate="one_to_one")
    assert len(both) == len(printed)
    return both.assign(printed=verdicts(both, both.p_value))


def agreement_block():
    rows = comparisons()
    same = rows[list(STUDIES)].eq(rows.printed, axis=0).assign(Rows=1)[["Rows", *STUDIES]]
    counts = same.groupby(rows.classifier).sum().loc[CLASSIFIERS]
    counts.loc["All"] = counts.sum()
    return grid(counts.rename_axis("Classifier").reset_index())


def conclusions_block():
    lines = []
    groups = comparisons().groupby(["against", "classifier"])
    for key in [(a, c) for a in ["OVA", *STANDARD.values()] for c in CLASSIFIERS]:
        if key in groups.groups:
            by_metric = groups.get_group(key).groupby("metric")
            counts = {
                source: ", ".join(_record(part[source]) for _, part in by_metric)
                for source in ["printed", *STUDIES, "Holm"]
            }
            lines.append({"Against": key[0], "Classifier": key[1], **counts})
    return grid(pd.DataFrame(lines))


def _record(outcomes):
    wins, losses = (outcomes > 0).sum(), (outcomes < 0).sum()
    return f"{wins}−{losses}" if losses else str(wins)


def trends(study):
    tests = folds(study).query("split == 'test'")
    ratios = tests.dataset.map(facts().set_index("dataset").imbalance_ratio)
    return imbstats.trend(
        tests.assign(IR=ratios),
        on="IR",
        metric="avacc",
        methods=[f"OVO/{name}" for name in BALANCING],
        against="OVO/none",
    ).data


def trend_block():
    parts = {}
    for study in STUDIES:
        tests = trends(study).groupby("classifier")
        parts[study] = tests.statistic.agg(
            lambda values: f"{values.min():.2f} to {values.max():.2f}"
        )
        parts[f"{study}: significant"] = tests.p_adjusted.agg(lambda p: (p < ALPHA).sum())
    return grid(pd.DataFrame(parts).loc[CLASSIFIERS].rename_axis("Classifier").reset_index())


BLOCKS = {
    "distances": distances_block,
    "scores": scores_block,
    "agreement": agreement_block,
    "conclusions": conclusions_block,
    "trend": trend_block,
}


def page():
    """README.md, with each table between its two markers made anew."""
    return re.sub(
        r"<!-- built: (\w+) -->.*?<!-- end -->",
        lambda match: f"<!-- built: {match[1]} -->\n\n{BLOCKS[match[1]]()}\n\n<!-- end -->",
        (HERE / "README.md").read_text(encoding="utf-8"),
        flags=re.DOTALL,
    )
