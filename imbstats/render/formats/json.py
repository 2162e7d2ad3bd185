"""The unrounded data with captions and notes, as JSON."""

import json

from imbstats.render.document import Document


def render(document: Document) -> str:
    content = document.result.content()
    return json.dumps(content, indent=1, ensure_ascii=False, allow_nan=False) + "\n"
