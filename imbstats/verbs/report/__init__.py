"""From what `compare` found to a report: a section for each `by` group, and their order."""

from imbstats.verbs.report.assembly import assemble

__all__ = ["assemble"]
