"""The paper's Tables 3 to 22 as analyses of either study's results."""

from functools import cache
from pathlib import Path

import pandas as pd
from tabulate import tabulate

import imbstats

HERE = Path(__file__).parent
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
STUDIES = {"KEEL": "results-keel.csv.gz", "definitions": "results.csv.gz"}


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


@cache
def facts():
    return pd.read_csv(HERE / "datasets.csv")


@cache
def folds(study):
    frame = pd.read_csv(HERE / STUDIES[study])
    return frame.assign(avacc=100 * frame.avacc)


@cache
def results(study):
    return imbstats.read_results(folds(study))


@cache
def results_table(study, number):
    metric, classifier, scheme = RESULT_TABLES[number]
    return imbstats.summary(
        results(study),
        metric=metric,
        where={"classifier": classifier},
        methods=list(columns(scheme)),
        rename=columns(scheme),
        kind="aligned",
        no_spread=True,
        digits=2 if metric == "avacc" else 4,
    )


@cache
def pair_table(study, number, **options):
    if number in (15, 16):
        return imbstats.pairwise(
            results(study),
            metric=list(METRICS)[number - 15],
            where={"preprocessing": BALANCING},
            methods="OVO",
            against="OVA",
            **options,
        )
    metric, classifier = PAIR_TABLES[number]
    return imbstats.pairwise(
        results(study),
        metric=metric,
        where={"classifier": classifier},
        methods=[f"OVO/{name}" for name in BALANCING],
        against=standard_methods(classifier),
        rename={f"OVO/{name}": name for name in BALANCING} | STANDARD,
        **options,
    )


def analyses(study):
    """Tables 3 to 22, each with its caption."""
    for number, (metric, classifier, scheme) in RESULT_TABLES.items():
        yield (
            number,
            results_table(study, number),
            f"{classifier} under {scheme}: {METRICS[metric]}.",
        )
    for number, metric in enumerate(METRICS.values(), start=15):
        yield number, pair_table(study, number), f"OVO against OVA: Wilcoxon tests on {metric}."
    for number, (metric, classifier) in PAIR_TABLES.items():
        subject = f"{classifier}, OVO with preprocessing or costs against the standard methods"
        yield number, pair_table(study, number), f"{subject}: Wilcoxon tests on {METRICS[metric]}."


def grid(frame, style="pipe", digits=2):
    cells = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
    return tabulate(cells, list(frame), tablefmt=style, floatfmt=f".{digits}f")
