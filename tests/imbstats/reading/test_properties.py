"""What holds for every table: its layout and its names change no number."""

import json
from itertools import permutations

import numpy as np
import pandas as pd
import pytest

import imbstats
from imbstats.cli.main import main

AXES = ["dataset", "method", "fold"]
# Names that mean something to a guess.
LOADED = [
    "Avg", "Mean", "error", "SVM", "iris", "train", "test", "n_features", "fold1", "Rank", "time",
    "A_std", "rmse", "W/T/L", "dataset2", "Best", "2019", "seed",
]  # fmt: skip


def runs(rng, datasets=("iris", "wine", "zoo", "pima"), methods=("SVM", "kNN", "RF")):
    index = pd.MultiIndex.from_product([datasets, methods, [1, 2, 3]], names=AXES)
    level = np.repeat(rng.uniform(0.55, 0.9, len(datasets)), 3 * len(methods))
    return pd.Series(level + rng.uniform(0, 0.05, len(index)), index, name="accuracy").round(4)


def layouts(scores, folder):
    """The same scores with each axis in the rows, the header, the files or a nesting."""
    yield scores.reset_index()
    yield scores.to_xarray()
    yield scores.unstack(["method", "fold"])
    for axis in AXES:
        wide = scores.unstack(axis).rename(columns=lambda n: f"fold{n}" if n in (1, 2, 3) else n)
        (path := folder / f"{axis}.csv").write_text(wide.to_csv())
        yield path
        (folder / axis).mkdir()
        for level, part in scores.groupby(axis):
            name = f"fold{level}" if axis == "fold" else level
            (folder / axis / f"{name}.csv").write_text(part.droplevel(axis).to_csv())
        yield sorted((folder / axis).iterdir())
    for outer, inner in permutations(AXES[:2]):
        nested = {
            one: {other: own.tolist() for other, own in part.groupby(inner)}
            for one, part in scores.groupby(outer)
        }
        (path := folder / f"{outer}.json").write_text(json.dumps(nested))
        yield path
    tables = (
        f"# {n}\n{part[n].unstack().rename(columns='fold{}'.format).to_markdown()}\n"
        for n, part in scores.groupby("dataset")
    )
    (path := folder / "tables.md").write_text("\n".join(tables))
    yield path


@pytest.mark.parametrize("seed", range(3))
def test_one_table_gives_the_same_scores_wherever_its_axes_lie(seed, tmp_path):
    scores = runs(np.random.default_rng(seed))
    for source in layouts(scores, tmp_path):
        read = imbstats.read_results(source)
        (factor,) = read.factors
        data = read.data.astype({"dataset": str, factor: str}).sort_values(
            ["dataset", factor], kind="stable"
        )
        assert data.score.tolist() == scores.sort_index().tolist(), source
        assert len(read.levels("fold")) == 3


def files_of(kind, scores, folder, name):
    means = scores.groupby(AXES[:2], sort=False).mean().round(4).unstack(sort=False)
    if kind == "file per method":
        texts = {m: scores.xs(m, level="method").to_csv() for m in means}
    elif kind == "train and test":
        both = pd.concat([means.add_suffix("_train") + 0.02, means.add_suffix("_test")], axis=1)
        texts = {name: both.to_csv()}
    elif kind == "wide":
        texts = {name: means.to_csv() + "Average rank,1,2,3\n"}
    else:
        texts = {name: means.T.to_csv() if kind == "turned" else scores.to_csv()}
    folder.mkdir()
    for stem, text in texts.items():
        (folder / f"{stem}.csv").write_text(text)
    return [str(folder / f"{stem}.csv") for stem in texts]


@pytest.mark.parametrize("kind", ["wide", "turned", "long", "train and test", "file per method"])
def test_with_the_flags_of_inspect_no_name_changes_a_number(kind, tmp_path, capsys):
    def run(*arguments):
        assert main(arguments) == 0
        return json.loads(capsys.readouterr().out)

    def ranks(files):
        rows = run("ranks", *files, *flags, "--format", "json")["data"]
        return [row["mean_rank"] for row in rows]

    files = files_of(kind, runs(np.random.default_rng(0)), tmp_path / "first", "results")
    flags = run("inspect", *files, "--format", "json")["flags"]
    for seed in range(8):
        names = np.random.default_rng(seed).permutation(LOADED).tolist()
        if kind == "file per method":
            names.remove("W/T/L")
        renamed = runs(np.random.default_rng(0), names[:4], names[4:7])
        stem = names[7].replace("/", "")
        assert ranks(files_of(kind, renamed, tmp_path / str(seed), stem)) == ranks(files), names
