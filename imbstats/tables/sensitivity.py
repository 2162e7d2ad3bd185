"""How firm each claim is, as a table."""

from functools import partial

from imbstats.analysis import Sensitivity
from imbstats.array_types import Mask
from imbstats.errors import listed
from imbstats.layout import Column, Filled, Layout, filled, numbers, side_by_side
from imbstats.prose import wording
from imbstats.tables.columns import pair_columns
from imbstats.tables.result import Result

MOST_TERMINAL_ROWS = 40


def sensitivity_result(found: Sensitivity) -> Result:
    panel = found.comparison.panel
    results = {
        "p_adjusted": found.p_adjusted,
        "worst_p_adjusted": found.worst_p,
        "survives": [not datasets for datasets in found.broken_by],
        "broken_by": [", ".join(datasets) for datasets in found.broken_by],
        "posthoc_agrees": found.posthoc_agrees,
        "sign_agrees": found.sign_agrees,
    }
    return Result(panel, pair_columns(panel, found.claims, results), partial(_layout, found))


def _layout(found: Sensitivity) -> Layout:
    panel, claims = found.comparison.panel, found.claims
    sides = zip(claims.first, claims.second, strict=True)

    def agreement(title: str, agrees: Mask) -> Filled:
        return filled(Column(title, "text", "Agrees"), ("yes" if a else "no" for a in agrees))

    columns = [
        filled(Column("Claim", "stub"), (" > ".join(panel.methods[j] for j in s) for s in sides)),
        filled(Column("Largest p", latex="Largest $p$"), map(numbers.p_value, found.worst_p)),
        filled(Column("Lost without", "text"), (listed(d, 2) or "none" for d in found.broken_by)),
        agreement("Ranks", found.posthoc_agrees),
        agreement("Sign", found.sign_agrees),
    ]
    words = wording.terms(panel)
    note = (
        f"A > B: A {words.verb} significantly {words.better}. Largest p is the largest "
        "adjusted p-value with any one data set left out; the next column names those without "
        "which the claim is lost. Ranks is "
        f"the post-hoc test on mean {wording.RANK_NAMES[found.ranking.kind]}s and Sign the exact "
        "sign test, both with the same adjustment."
    )
    return Layout(
        "How firm each significant difference is.",
        *side_by_side(columns),
        legend=[note],
        notes=[wording.figure_note(found.comparison), *panel.notes],
        mention="shows how firm the differences are",
        most_terminal_rows=MOST_TERMINAL_ROWS,
    )
