"""Results as the finished numbers that each figure shows."""

from imbstats.plots.results.highlight import highlighted
from imbstats.plots.results.overall import forest, leaderboard, tradeoff
from imbstats.plots.results.pairs import gains, pair_scatter, simplex
from imbstats.plots.results.profiles import performance_profile, profile, score_profile
from imbstats.plots.results.ranked import can_draw_cd, cd_diagram, pair_matrix, rank_bars

__all__ = [
    "can_draw_cd",
    "cd_diagram",
    "forest",
    "gains",
    "highlighted",
    "leaderboard",
    "pair_matrix",
    "pair_scatter",
    "performance_profile",
    "profile",
    "rank_bars",
    "score_profile",
    "simplex",
    "tradeoff",
]
