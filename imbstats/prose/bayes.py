"""The sentences that say how a Bayesian test was made."""

from imbstats.selection.panel import Panel


def sampling_sentence(panel: Panel, kind: str, draws: int, seed: int) -> str:
    how = "by integration" if kind == "sign" else f"from {draws:,} draws with seed {seed}"
    return f"Bayesian {kind} test over {len(panel.datasets)} data sets, {how}."


def rope_sentence(rope: float) -> str:
    return f"Differences within ±{rope:g} count as equivalent."
