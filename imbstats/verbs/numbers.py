"""`numbers`: the figures of a report, for an author's own prose."""

from collections.abc import Mapping
from typing import Any

from imbstats.errors import InputError
from imbstats.keywords import public, with_keywords_of
from imbstats.layout import Listing
from imbstats.render import Numbers
from imbstats.selection import Request
from imbstats.tables import Precision, quantities
from imbstats.verbs.compare import compare
from imbstats.verbs.outcome import Outcome, outcomes

MOST_PAIRS = 50_000
COMMAND_EXAMPLE = "results.csv -o numbers.tex"


@public
@with_keywords_of(compare)
def numbers(arguments: Mapping[str, Any]) -> Numbers:
    """Every number that compare reports, as macros for your own prose.

    Examples
    --------
    >>> import imbstats
    >>> found = imbstats.numbers(imbstats.example())
    >>> found.text("r-plus", "SMOTE", "NCL"), found.text("r-plus", "NCL", "SMOTE")
    ('248.0', '28.0')
    """
    request = Request.of(arguments)
    families = request.paired_panels(*(arguments[n] for n in ("methods", "against", "control")))
    if (count := sum(len(pairs) for _, pairs in families)) > MOST_PAIRS:
        raise InputError(
            f"There are {count:,} pairs, and numbers takes at most {MOST_PAIRS:,}. Compare fewer "
            "with --control or --methods."
        )
    found = outcomes(request)
    if len({"/".join(outcome.panel.group.values()) for outcome in found}) < len(found):
        raise InputError("Two groups have one name, as a level holds a '/'. Use --rename.")
    listings = [listing for outcome in found for listing in _listings(outcome, request)]
    decisions = dict.fromkeys(note for outcome in found for note in outcome.panel.notes)
    return Numbers(listings, request.scores.paths, list(decisions), request.scores.found)


def _listings(outcome: Outcome, request: Request) -> list[Listing]:
    comparison, order, standing = outcome.comparison, outcome.order, outcome.standing
    precision, summary = Precision.of(request), outcome.summary
    marks = summary.marks if summary else None
    listings = [
        quantities.study_listing(comparison, standing),
        quantities.method_listing(comparison, order, standing, marks, precision),
        quantities.pair_listing(
            comparison, order, outcome.posterior, outcome.sensitivity, precision
        ),
    ]
    if outcome.tests:
        listings.append(quantities.omnibus_listing(outcome.panel, outcome.tests, precision.digits))
    if summary is not None:
        spread = not request.keywords["no_spread"]
        listings.append(quantities.score_listing(summary, precision, spread))
    return listings
