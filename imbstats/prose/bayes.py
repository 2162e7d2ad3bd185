"""The sentences that say how a Bayesian test was made, and what it found."""

import numpy as np

from imbstats.analysis import FEWEST_MARKED, Posterior, seeds_of
from imbstats.errors import listed
from imbstats.layout import counted
from imbstats.prose.wording import POOLED
from imbstats.selection import count_of_folds


def rope_sentence(rope: float, relative: bool) -> str:
    if relative and rope:
        return f"Scores within {100 * rope:g}% of each other count as equivalent."
    return f"Differences within ±{rope:g} count as equivalent."


def method_sentences(posterior: Posterior) -> list[str]:
    panel, test = posterior.panel, posterior.test
    how = f"from {test.draws:,} draws with seed {test.seed}"
    how = "by integration" if test.kind == "sign" else how
    sampling = f"Bayesian {test.kind} test over {len(panel.datasets)} data sets, {how}."
    if posterior.correlations is None:
        return [sampling]
    rhos = dict.fromkeys(f"{rho:.3g}" for rho in np.sort(posterior.correlations)[[0, -1]])
    details = f"ρ = {' to '.join(rhos)}"
    if any(seeds_of(panel, i) is not None for i in range(len(panel.datasets))):
        details += POOLED
    if len(panel.datasets) == 1:
        sample = f"{count_of_folds(panel)} of {panel.datasets[0]}"
        return [f"Bayesian correlated t test on the {sample}, with {details}."]
    return [
        sampling,
        f"It models every fold, with {details}, and tells how often each outcome is the likeliest "
        "on a next data set.",
    ]


def bold_means(posterior: Posterior) -> str:
    name = "sign" if posterior.test.kind == "sign" else "Wilcoxon"
    name = "corrected t" if len(posterior.panel.datasets) == 1 else name
    alpha = posterior.test.alpha
    return f"at least {1 - alpha:g} and, for a winner, p ≤ {alpha:g} in the two-sided {name} test"


def caveats(posterior: Posterior) -> list[str]:
    """Why a cell is empty, or a high probability is not marked."""
    sentences = []
    if 1 < len(posterior.panel.datasets) < FEWEST_MARKED:
        sentences.append(f"Nothing is marked on fewer than {FEWEST_MARKED} data sets.")
    if np.isnan(posterior.probabilities).any():
        sentences.append("A pair is left out if it needs the score of a failed run.")
    if posterior.unsettled is not None and len(posterior.unsettled):
        pairs = _meetings(posterior, posterior.unsettled.tolist())
        sentences.append(
            f"The chains did not converge for {pairs}, "
            "so those probabilities are rough and unmarked; more draws may settle them."
        )
    return sentences


def equivalence_sentence(posterior: Posterior) -> str:
    """The finding of a report: which of the pairs are practically the same."""
    test, rows = posterior.test, np.flatnonzero(posterior.marked[1]).tolist()
    size = f"{100 * test.rope:g}%" if posterior.panel.relative else f"±{test.rope:g}"
    claim = f"practically equivalent (within {size}) with probability {1 - test.alpha:g} or more"
    if not rows:
        return f"No pair shown is {claim}."
    verb = "is" if len(rows) == 1 else "are"
    return f"{counted(len(rows), 'pair')} {verb} {claim}: {_meetings(posterior, rows)}."


def _meetings(posterior: Posterior, rows: list[int]) -> str:
    names, pairs = posterior.panel.methods, posterior.pairs
    return listed((f"{names[pairs.first[i]]} vs. {names[pairs.second[i]]}" for i in rows), 6)
