"""The part of a report that compares methods on the folds or runs of one data set."""

from imbstats.analysis.bayes import checked_rope
from imbstats.analysis.comparison import Comparison, compare_pairs
from imbstats.analysis.procedure import Procedure
from imbstats.analysis.ranking import order_on_one_dataset
from imbstats.analysis.standing import focus_first, focus_of, shown_rows
from imbstats.keywords import took_effect
from imbstats.layout.model import Paragraph
from imbstats.prose import findings
from imbstats.render.report import Item
from imbstats.selection.pairs import Pairs
from imbstats.selection.panel import Panel
from imbstats.selection.request import Request
from imbstats.tables.bayes import correlated_result
from imbstats.tables.means import means_result
from imbstats.tables.pairwise import comparison_result
from imbstats.verbs.tabulate import tabulate


def compare_on_folds(
    request: Request, panel: Panel, pairs: Pairs, procedure: Procedure, rope: float | None
) -> tuple[Comparison, list[Item]]:
    """Folds get the corrected and the correlated t test, and runs the rank-sum test."""
    order = order_on_one_dataset(panel)
    pairs = focus_first(pairs, order, procedure.alternative)
    comparison = compare_pairs(panel, pairs, procedure)
    rows, digits = shown_rows(pairs, order), request.digits
    results = {
        "means": means_result(panel, order, digits),
        "pairwise": comparison_result(comparison, digits, rows=rows),
    }
    if (fraction := comparison.tested.test_fraction) is not None:
        took_effect("rope")
        results["bayes"] = correlated_result(
            panel, pairs.take(rows), checked_rope(rope or 0.0), fraction, procedure.alpha, digits
        )
    sentences = findings.pair_sentences(comparison, focus_of(pairs, order), order)
    tables = [tabulate(request, name, [result]) for name, result in results.items()]
    return comparison, [*tables, Paragraph("Findings", " ".join(sentences), "findings")]
