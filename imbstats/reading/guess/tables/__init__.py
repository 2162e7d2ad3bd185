"""Where an input's tables stand, and which of them are read."""

from imbstats.reading.guess.tables.choosing import Chosen, choose_tables
from imbstats.reading.guess.tables.exports import preset

__all__ = ["Chosen", "choose_tables", "preset"]
