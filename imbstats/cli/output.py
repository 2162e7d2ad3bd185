"""A verb's result to a file or to standard output."""

from pathlib import Path
from typing import Any

from imbstats.render.output import Output


def deliver(
    result: Output, output: Path | None, output_format: str | None, style: dict[str, Any]
) -> tuple[list[str], str]:
    """The notes for standard error, and the text for standard output."""
    is_csv = output_format == "csv" or (output and output.suffix.lower() == ".csv")
    notes = list(result.decisions) if is_csv else []
    if output is None:
        return notes, result.render(output_format or "text", **style)
    result.save(output, output_format, **style)
    return notes, ""
