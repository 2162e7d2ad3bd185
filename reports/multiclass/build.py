"""Rebuild Tables 1 to 22, the figures and the comparison with the paper from results.csv.gz.

python reports/multiclass/build.py
"""

import re
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
from tabulate import tabulate

import imbstats

HERE = Path(__file__).parent
ALPHA = 0.05
METRICS = {"avacc": "average accuracy (%)", "mfm": "mean F-measure"}
CLASSIFIERS = ["C4.5", "SVM", "kNN"]
UNDERSAMPLING = ["NCL", "OSS", "RUS", "TMK"]
BALANCING = ["ROS", "SL", "SMT-ENN", "SMOTE", "CS"]
STANDARD = {
    "direct/none": "Base",
    "OVO/none": "Std-OVO",
    "direct/Global-CS": "Global-CS",
    "direct/Static-SMT": "Static-SMT",
}
# Tables 3 to 14, and 17 to 22, in the paper's order.
RESULT_TABLES = dict(
    enumerate([(m, c, s) for m in METRICS for c in CLASSIFIERS for s in ("OVO", "OVA")], start=3)
)
PAIR_TABLES = dict(enumerate([(m, c) for c in CLASSIFIERS for m in METRICS], start=17))
PRINTED = [3, 9, 14]


def columns(scheme):
    """The methods of a results table, each with the paper's heading."""
    return {
        "direct/none": "Base",
        f"{scheme}/none": scheme,
        "direct/Global-CS": "Global-CS",
        "direct/Static-SMT": "Static-SMT",
        **{f"{scheme}/{name}": name for name in UNDERSAMPLING + BALANCING},
    }


def standard_methods(classifier):
    # The paper's SVM is OVO by itself, so it has no row against Base.
    return [m for m in STANDARD if (classifier, m) != ("SVM", "direct/none")]


def read(source):
    frame = pd.read_csv(source)
    return imbstats.read_results(frame.assign(avacc=100 * frame.avacc))


@cache
def results():
    return read(HERE / "results.csv.gz")


def results_table(number, scores=None, **where):
    metric, classifier, scheme = RESULT_TABLES[number]
    return imbstats.summary(
        scores or results(),
        metric=metric,
        where={"classifier": classifier, **where},
        methods=list(columns(scheme)),
        rename=columns(scheme),
        kind="aligned",
        no_spread=True,
        digits=2 if metric == "avacc" else 4,
    )


def pair_table(number, **options):
    if number in (15, 16):
        return imbstats.pairwise(
            results(),
            metric=list(METRICS)[number - 15],
            where={"preprocessing": BALANCING},
            methods="OVO",
            against="OVA",
            **options,
        )
    metric, classifier = PAIR_TABLES[number]
    return imbstats.pairwise(
        results(),
        metric=metric,
        where={"classifier": classifier},
        methods=[f"OVO/{name}" for name in BALANCING],
        against=standard_methods(classifier),
        rename={f"OVO/{name}": name for name in BALANCING} | STANDARD,
        **options,
    )


def analyses():
    """Tables 3 to 22, each with its caption."""
    for number, (metric, classifier, scheme) in RESULT_TABLES.items():
        yield number, results_table(number), f"{classifier} under {scheme}: {METRICS[metric]}."
    for number, metric in enumerate(METRICS.values(), start=15):
        yield number, pair_table(number), f"OVO against OVA: Wilcoxon tests on {metric}."
    for number, (metric, classifier) in PAIR_TABLES.items():
        subject = f"{classifier}, OVO with preprocessing or costs against the standard methods"
        yield number, pair_table(number), f"{subject}: Wilcoxon tests on {METRICS[metric]}."


def grid(frame, style="pipe", digits=2):
    cells = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
    return tabulate(cells, list(frame), tablefmt=style, floatfmt=f".{digits}f")


def descriptions():
    """Tables 1 and 2, each with its caption."""
    facts = pd.read_csv(HERE / "datasets.csv").convert_dtypes()
    headings = {"id": "id", "dataset": "Data set", "examples": "Examples"}
    summary = headings | {"attributes": "Attributes", "classes": "Classes", "imbalance_ratio": "IR"}
    counts = [*headings, *facts.filter(regex=r"^C\d+$")]
    yield 1, facts[list(summary)].rename(columns=summary), "The data sets."
    yield 2, facts[counts].rename(columns=headings), "Rows per class, largest first."


def table_files():
    files = {}
    for number, frame, caption in descriptions():
        files[f"table{number:02}.md"] = f"Table {number}. {caption}\n\n{grid(frame)}\n"
        files[f"table{number:02}.tex"] = (
            f"\\begin{{table}}\n\\centering\\footnotesize\n\\setlength{{\\tabcolsep}}{{3pt}}\n"
            f"\\caption{{{caption}}}\n\\label{{tab:{number}}}\n"
            f"{grid(frame, 'latex_booktabs')}\n\\end{{table}}\n"
        )
    for number, table, caption in analyses():
        files[f"table{number:02}.md"] = table.to_markdown(caption=f"Table {number}. {caption}")
        files[f"table{number:02}.tex"] = table.to_latex(caption=caption, label=f"tab:{number}")
    return {f"tables/{name}": text for name, text in files.items()}


def save_figures(folder):
    for metric, classifier in PAIR_TABLES.values():
        for kind in "ranks", "cd":
            imbstats.save_plot(
                results(),
                folder / f"{kind}-{classifier.replace('.', '').lower()}-{metric}.svg",
                kind,
                metric=metric,
                where={"classifier": classifier},
                methods=list(columns("OVO")),
                rename={m: name for m, name in STANDARD.items() if m != "OVO/none"}
                | {"OVO/none": "OVO"},
            )


def points(table, number):
    """A results table as data sets by (score or train, method), on a scale of 100."""
    metric, _, scheme = RESULT_TABLES[number]
    wide = table.data.pivot(index="dataset", columns="method", values=["score", "train"])
    wide = wide.reindex(columns=list(columns(scheme).values()), level="method")
    return wide * (1 if metric == "avacc" else 100)


def printed_points(number):
    scheme = RESULT_TABLES[number][2]
    names = pd.read_csv(HERE / "datasets.csv").set_index("id").dataset.to_dict()
    rename = names | {"SafeL.": "SL", f"{scheme}-CS": "CS"}
    return points(imbstats.summary(imbstats.example(f"table{number:02}"), rename=rename), number)


def distance(first, second):
    return (first - second).dropna().abs().mean()


def by_column(parts):
    return grid(pd.DataFrame({"Column": list(columns("OVO or OVA").values()), **parts}))


def distances_block():
    parts = {}
    for number in PRINTED:
        ours, printed = points(results_table(number), number), printed_points(number)
        gaps = distance(ours, printed)
        parts[f"T{number}: test"] = gaps["score"].to_numpy()
        parts[f"T{number}: bias"] = (ours - printed).mean()["score"].to_numpy()
        parts[f"T{number}: train"] = gaps["train"].to_numpy()
    return by_column(parts)


def causes_block():
    probes = read(HERE / "gaps.csv.gz")
    parts = {}
    for number in 3, 14:
        ours, printed = points(results_table(number), number).score, printed_points(number).score
        runs = {
            variant: points(results_table(number, probes, variant=variant), number).score
            for variant in probes.levels("variant")
        }
        departures = runs.pop("departures")
        parts[f"T{number}: ours"] = distance(ours.loc[departures.index], printed).to_numpy()
        parts[f"T{number}: departures"] = distance(departures, printed).to_numpy()
        parts[f"T{number}: chance"] = np.mean(
            [distance(run, ours) for run in runs.values()], axis=0
        )
    return by_column(parts)


def verdicts(tests, p_values):
    """1 where the first method wins significantly, -1 where it loses so, else 0."""
    return (np.sign(tests.r_plus - tests.r_minus) * (p_values < ALPHA)).astype(int)


@cache
def comparisons():
    """The 140 printed rows, with the verdicts of the paper and of our results."""
    printed = pd.read_csv(HERE / "printed_tables15_22.csv")
    sides = printed.comparison.str.split(" vs. ", expand=True, regex=False)
    printed = printed.assign(
        method=sides[0].replace("SMT", "SMOTE"), against=sides[1].fillna("OVA")
    )
    parts = []
    for number in range(15, 23):
        exact, keel = pair_table(number).data, pair_table(number, p_method="keel").data
        labels = (
            {"method": exact.preprocessing, "classifier": exact.classifier}
            if number < 17
            else {"method": exact.method, "classifier": PAIR_TABLES[number][1]}
        )
        ours = {
            "direction": np.sign(exact.r_plus - exact.r_minus),
            "keel": verdicts(keel, keel.p_value),
            "exact": verdicts(exact, exact.p_value),
            "holm": verdicts(exact, exact.p_adjusted),
        }
        parts.append(pd.DataFrame({"table": number, "against": exact.against, **labels, **ours}))
    both = printed.merge(pd.concat(parts), validate="one_to_one")
    assert len(both) == len(printed)
    return both.assign(printed=verdicts(both, both.p_value))


def agreement_block():
    rows = comparisons()
    same = pd.DataFrame(
        {
            "Rows": 1,
            "Same direction": rows.direction == np.sign(rows.r_plus - rows.r_minus),
            "Same verdict: KEEL's p": rows.keel == rows.printed,
            "exact p": rows.exact == rows.printed,
            "Holm's p": rows.holm == rows.printed,
            "Opposite verdict": rows.exact * rows.printed < 0,
        }
    )
    counts = same.groupby(rows.table.rename("Table")).sum()
    counts.loc["All"] = counts.sum()
    return grid(counts.reset_index())


def tally(outcomes):
    return f"{(outcomes > 0).sum()}/{(outcomes < 0).sum()}"


def conclusions_block():
    lines = []
    order = ["OVA", *STANDARD.values()]
    groups = comparisons().groupby(["against", "classifier"])
    for against, classifier in [(a, c) for a in order for c in CLASSIFIERS]:
        if (against, classifier) in groups.groups:
            rows = groups.get_group((against, classifier))
            line = {"Against": against, "Classifier": classifier}
            for metric, part in rows.groupby("metric"):
                line[f"{metric}: printed"] = tally(part.printed)
                line[f"{metric}: exact"] = tally(part.exact)
                line[f"{metric}: Holm"] = tally(part.holm)
            lines.append(line)
    return grid(pd.DataFrame(lines))


def retested_block():
    """The comparisons whose printed scores can be tested again, from those and from ours."""
    over = ["ROS", "SL", "SMOTE", "CS"]
    families = {
        "The 20 rows of Table 17 or 18": (BALANCING, ["Base", "OVO", "Global-CS", "Static-SMT"]),
        "ROS, SL, SMOTE, CS against NCL, OSS, RUS, TMK (16)": (over, UNDERSAMPLING),
    }
    lines = []
    for family, (methods, against) in families.items():
        for number in 3, 9:
            line = {"Comparisons of C4.5": family, "Metric": RESULT_TABLES[number][0]}
            ours = points(results_table(number), number)
            for source, scores in ("printed", printed_points(number)), ("ours", ours):
                tests = imbstats.pairwise(
                    scores.score, methods=methods, against=against, higher_is_better=True
                ).data
                line[f"{source}: exact"] = tally(verdicts(tests, tests.p_value))
                line[f"{source}: Holm"] = tally(verdicts(tests, tests.p_adjusted))
            lines.append(line)
    return grid(pd.DataFrame(lines))


def page():
    """README.md, with each table between its two markers made anew."""
    blocks = {
        "distances": distances_block,
        "causes": causes_block,
        "agreement": agreement_block,
        "conclusions": conclusions_block,
        "retested": retested_block,
    }
    return re.sub(
        r"<!-- built: (\w+) -->.*?<!-- end -->",
        lambda match: f"<!-- built: {match[1]} -->\n\n{blocks[match[1]]()}\n\n<!-- end -->",
        (HERE / "README.md").read_text(encoding="utf-8"),
        flags=re.DOTALL,
    )


def text_files():
    return {**table_files(), "README.md": page()}


if __name__ == "__main__":
    for folder in "tables", "figures":
        (HERE / folder).mkdir(exist_ok=True)
    for name, text in text_files().items():
        (HERE / name).write_text(text, encoding="utf-8", newline="\n")
    save_figures(HERE / "figures")
