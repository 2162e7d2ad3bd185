"""Rebuild the overlap study's figures and tables from its results: python build.py [FOLDER]."""

import sys
from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure

import imbstats

HERE = Path(__file__).parent
RESULTS = HERE / "results"
SEEDS = range(5)
# In the order of the paper's panels.
METRICS = {
    "gmean": "g-mean",
    "gpr": "gpr",
    "tn_rate": "TN rate",
    "tp_rate": "TP rate",
    "precision": "precision",
    "auc": "AUC",
}
# Each experiment's figure in the paper, and what its horizontal axis shows.
FIGURES = {"I": (1, "overlap (%)"), "II": (3, "lower end of the positives' range")}
DISCUSSED = ["I-40", "II-15"]


def read(seed: int) -> pd.DataFrame:
    """One run of the study, with the metrics in per cent as in the paper."""
    scores = pd.read_csv(RESULTS / f"seed-{seed}.csv.gz")
    scores[list(METRICS)] *= 100
    return scores.drop(columns=["scheme", "preprocessing"])


def read_seeds() -> pd.DataFrame:
    """All runs of the study. Each seed draws data sets of its own."""
    runs = (
        read(seed).assign(dataset=lambda run, s=seed: run.dataset + f", seed {s}") for seed in SEEDS
    )
    return pd.concat(runs, ignore_index=True)


def write_tables(folder: Path) -> None:
    """The numbers behind Figures 1 and 3, and the two cases that the paper discusses by seed."""
    scores = read(0)
    for experiment, (number, _) in FIGURES.items():
        table = imbstats.summary(
            scores, metric=list(METRICS), where={"experiment": experiment}, rename=METRICS, digits=1
        )
        table.save(folder / f"figure{number}.md")
    runs = read_seeds().loc[lambda run: run.dataset.str.split(",").str[0].isin(DISCUSSED)]
    runs = runs.sort_values("dataset", kind="stable")
    names = {metric: METRICS[metric] for metric in ("tn_rate", "tp_rate", "precision")}
    by_seed = imbstats.summary(runs, metric=list(names), rename=names, no_spread=True, digits=1)
    by_seed.save(folder / "seeds.md")


def write_comparison(folder: Path) -> None:
    """The classifiers over all eleven data sets. README.md says what this can and cannot show."""
    names = {metric: METRICS[metric] for metric in ("gmean", "auc")}
    report = imbstats.compare(read(0), metric=list(names), rename=names, digits=1)
    report.save(folder / "comparison.md", force=True)


def write_trend(folder: Path) -> None:
    """Whether each classifier's gain over C4.5 changes with the overlap, over all five seeds."""
    runs = read_seeds()
    runs["overlap (%)"] = (100 * runs.pop("overlap")).round()
    table = imbstats.trend(
        runs,
        on="overlap (%)",
        control="C4.5",
        metric="gmean",
        by="experiment",
        rename={"gmean": METRICS["gmean"]},
    )
    table.save(folder / "trend.md")


def draw_profiles(folder: Path) -> None:
    """Figures 1 and 3."""
    scores = read(0)
    percent = (100 * scores.pop("overlap")).round()
    for experiment, (number, x) in FIGURES.items():
        imbstats.save_plot(
            scores.assign(**{x: percent if experiment == "I" else 100 - percent}),
            folder / f"figure{number}.svg",
            kind="profile",
            force=True,
            x=x,
            metric=list(METRICS),
            where={"experiment": experiment},
            rename=METRICS,
        )


def draw_points(folder: Path) -> None:
    """Figure 2: two data sets of experiment II."""
    figure = Figure(figsize=(6, 3.3), layout="constrained")
    sets = pd.read_csv(RESULTS / "points.csv.gz").groupby("dataset", sort=False)
    looks = {
        "negative": {"marker": "o", "facecolors": "none", "edgecolors": "#0072b2"},
        "positive": {"marker": "^", "color": "#b84a00"},
    }
    for ax, (name, points) in zip(figure.subplots(1, 2), sets, strict=True):
        start = 100 - int(str(name).removeprefix("II-"))
        ax.axvspan(start, 100, color="#ececec", linewidth=0)
        for label, rows in points.groupby("label"):
            ax.scatter(rows.x1, rows.x2, s=9, linewidths=0.6, label=label, **looks[str(label)])
        ax.set_title(f"positives in [{start}, 100]", fontsize=9)
        ax.set_aspect("equal")
        ax.tick_params(labelsize=8)
    handles, labels = ax.get_legend_handles_labels()
    figure.legend(handles, labels, loc="outside lower center", ncols=2, frameon=False, fontsize=8)
    figure.savefig(folder / "figure2.png", dpi=200, metadata={"Software": None})


if __name__ == "__main__":
    output = Path(sys.argv[1]) if sys.argv[1:] else HERE
    output.mkdir(parents=True, exist_ok=True)
    for step in write_tables, write_comparison, write_trend, draw_profiles, draw_points:
        step(output)
