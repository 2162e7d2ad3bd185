"""Each job as a user of other libraries would do it. As a script: peers.py JOB FILE [OUTPUT].

Imports stand inside the jobs, so that a script pays only for what its job needs.
"""

import contextlib
import io
import sys

NAMES = {
    "bayes": "baycomp",
    "compare": "autorank",
    "power": "statsmodels",
    "rank_tests": "SciPy, scikit-posthocs",
    **dict.fromkeys(["contrast", "summary"], "pandas"),
    **dict.fromkeys(["pairwise", "plot", "posthoc"], "scikit-posthocs"),
    **dict.fromkeys(["leaderboard", "omnibus", "ranks", "trend"], "SciPy"),
}


def pairwise(frame):
    from scikit_posthocs import posthoc_wilcoxon

    return posthoc_wilcoxon(frame.to_numpy().T, p_adjust="holm")


def bayes(frame):
    """One pair only: the time is linear in their number."""
    from baycomp import SignedRankTest

    return SignedRankTest.probs(*frame.to_numpy().T[:2], rope=0.01, nsamples=50_000)


def ranks(frame):
    import pandas as pd
    from scipy.stats import rankdata

    means = rankdata(-frame.to_numpy(), axis=1).mean(axis=0)
    return pd.Series(means, frame.columns).sort_values()


def omnibus(frame):
    from scipy.stats import friedmanchisquare

    return friedmanchisquare(*frame.to_numpy().T)


def posthoc(frame):
    from scikit_posthocs import posthoc_siegel_friedman

    return posthoc_siegel_friedman(frame, p_adjust="holm")


def rank_tests(frame):
    return ranks(frame), omnibus(frame), posthoc(frame)


def contrast(frame):
    import pandas as pd

    medians = pd.DataFrame({name: frame.sub(frame[name], axis=0).median() for name in frame})
    means = medians.mean(axis=1).to_numpy()
    return means[:, None] - means


def summary(frame):
    best = frame.style.highlight_max(axis=1, props="textbf:--rwrap;")
    return best.format(precision=4).to_latex(hrules=True)


def plot(frame, output=None):
    import matplotlib.pyplot as plt
    from scikit_posthocs import critical_difference_diagram

    p_values = pairwise(frame).set_axis(frame.columns).set_axis(frame.columns, axis=1)
    critical_difference_diagram(ranks(frame), p_values)
    plt.savefig(output or io.BytesIO(), format="pdf")
    plt.close()


def compare(frame, output=None):
    import autorank

    with contextlib.redirect_stdout(io.StringIO()):
        result = autorank.autorank(frame, verbose=False, force_mode="nonparametric")
        autorank.create_report(result)
        autorank.latex_table(result)
    if output:
        autorank.plot_stats(result, allow_insignificant=True).figure.savefig(output)


def leaderboard(frame):
    import numpy as np
    from scipy.stats import bootstrap

    return bootstrap([frame.to_numpy()], np.mean, method="percentile").confidence_interval


def trend(frame):
    from scipy.stats import spearmanr

    size, control = frame.pop("size"), frame.pop("method0")
    return [spearmanr(size, frame[name] - control) for name in frame]


def power(frame):
    from statsmodels.stats.power import TTestPower

    control = frame.pop("method0")
    effects = 0.01 / frame.sub(control, axis=0).std()
    return [TTestPower().solve_power(e, alpha=0.05 / len(effects), power=0.8) for e in effects]


if __name__ == "__main__":
    import pandas as pd

    job, path, *output = sys.argv[1:]
    print(globals()[job](pd.read_csv(path, index_col=0), *output))
