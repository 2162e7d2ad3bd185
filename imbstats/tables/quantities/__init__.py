"""Results as named quantities, each printed as the report's tables print it."""

from imbstats.tables.quantities.methods import method_listing, score_listing
from imbstats.tables.quantities.overall import omnibus_listing, study_listing
from imbstats.tables.quantities.pairs import pair_listing

__all__ = ["method_listing", "omnibus_listing", "pair_listing", "score_listing", "study_listing"]
