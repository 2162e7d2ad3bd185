"""The unrounded data with captions and notes, as JSON."""

import io
import json

from imbstats.render.document import Document


def render(document: Document) -> str:
    text = io.StringIO()  # `dumps` would keep every token until the end.
    json.dump(document.result.content(), text, indent=1, ensure_ascii=False, allow_nan=False)
    text.write("\n")
    return text.getvalue()
