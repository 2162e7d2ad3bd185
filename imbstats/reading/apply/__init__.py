"""A table and its reading, to scores. Nothing here knows a name or a threshold."""

from imbstats.reading.apply.labelling import apply, scored_fields

__all__ = ["apply", "scored_fields"]
