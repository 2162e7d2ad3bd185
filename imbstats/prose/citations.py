"""The list of references that ends a report."""

from imbstats.layout import SOURCES


def references(text: str) -> str:
    """The sources that the text cites, one on each line."""
    # A citation opens a bracket or follows another: "Hommel, 1988" is also the end of a longer one.
    cited = (name for name in SOURCES if f"({name}" in text or f"; {name}" in text)
    return "\n".join(str(SOURCES[name]) for name in sorted(cited))
